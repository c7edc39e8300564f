"""The `plainly` program."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["hook"] and len(arguments) > 1 and not arguments[1].startswith("-"):
        # A hook runs on each tool call, so it does not pay for the command-line library.
        from plainly.servers.resident.client import run_hook

        sys.exit(run_hook(arguments[1:]))
    import gc
    import signal

    from plainly.linting.early_start import early_host
    from plainly.tuning import own_process

    own_process()
    with early_host(arguments):
        from plainly.cli.main import run

        # A request to stop takes the path of Ctrl-C, which also ends the child process of a writer.
        for stop in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
            if signal.getsignal(stop) == signal.SIG_DFL:
                signal.signal(stop, signal.default_int_handler)
        code = run(arguments)
    gc.freeze()  # The collection at the exit would only free memory that the system takes back anyway.
    sys.exit(code)


if __name__ == "__main__":
    main()
