"""The `plainly` program."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["hook"] and len(arguments) > 1 and not arguments[1].startswith("-"):
        # A hook runs on each tool call, so it does not pay for the command-line library.
        from plainly.resident.client import run_hook

        sys.exit(run_hook(arguments[1:]))
    from plainly.cli.main import run

    sys.exit(run(arguments))


if __name__ == "__main__":
    main()
