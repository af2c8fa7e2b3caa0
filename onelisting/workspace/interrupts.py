"""Ctrl-C during a run or a push."""

import functools
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = "Interrupted. Nothing is half published, and the next run finishes the job."


def _end(message: str, *_: object) -> None:
    # Not through sys.stderr, in the middle of whose writing this may have been called.
    os.write(2, b"\n" * os.isatty(2) + message.encode() + b"\n")
    # A shell stops its script only if the command died of the signal.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.raise_signal(signal.SIGINT)


@contextmanager
def ending_on_interrupt(message: str = INTERRUPTED) -> Iterator[None]:
    """End the process at once, which a run survives. dbt and DuckDB would take a KeyboardInterrupt for a failure."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    # The helper processes end with this one, and their tracker would warn that it has to clean up after them.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    signal.signal(signal.SIGINT, functools.partial(_end, message))
    try:
        yield
    except KeyboardInterrupt:
        # Spark puts in a handler of its own, which raises this.
        _end(message)
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
