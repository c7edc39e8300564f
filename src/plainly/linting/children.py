"""What each process that a lint starts has in common."""

import multiprocessing
import os
import signal
import threading

from plainly.tuning import own_process

DIED = "A worker process died, perhaps for lack of memory. Try `--jobs 1`."


def become_child() -> None:
    own_process()
    # A signal can reach the whole process group. The parent answers it, and then ends its children.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN if name == "SIGINT" else signal.SIG_DFL)


def end_with_parent() -> None:
    """It starts a thread, so the caller must not fork after it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
