"""The `plainly` program."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["hook"] and len(arguments) > 1 and not arguments[1].startswith("-"):
        # A hook runs on each tool call, so it does not pay for the command-line library.
        from plainly.resident.client import run_hook

        sys.exit(run_hook(arguments[1:]))
    import signal

    from plainly.cli.main import run

    # A request to stop takes the path of Ctrl-C, which also ends the child process of a writer.
    for stop in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    sys.exit(run(arguments))


if __name__ == "__main__":
    main()
