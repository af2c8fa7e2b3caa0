"""Runs UDF batches in helper processes, so that DuckDB's threads do not queue for one interpreter lock.

The helpers are loky's. The standard library's would either fork DuckDB's threads or run the user's script again.
"""

import gc
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from functools import cache
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait

import pyarrow as pa

from python_udfs.runtime.registry import all_udfs

_ENVIRONMENT = {
    # Else glibc returns each batch's arrays to the system, and the next batch waits for fresh pages.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    # Else loky takes the functions' caches for a leak, and restarts the helper.
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(sys.maxsize),
    # No file in the user's folder may stand in for a module.
    "PYTHONSAFEPATH": "1",
}
# A pool of several would start one for every core at once, so each executor has one. The last used has warm caches.
_idle: "queue.LifoQueue[Executor]" = queue.LifoQueue()
# Nothing is ever sent. The pipe closes when this process ends, however it ends.
_lifeline = cache(lambda: multiprocessing.Pipe(duplex=False))
_starting = threading.Lock()


def call_in_worker(name: str, columns: tuple[pa.ChunkedArray, ...]) -> pa.Array:
    """One helper is started for each thread that calls at the same time."""
    if multiprocessing.current_process().daemon:
        # Such a process, as in a task queue, may have no children.
        return all_udfs()[name](*columns)
    try:
        worker = _idle.get_nowait()
    except queue.Empty:
        worker = _start()
    try:
        outcome = worker.submit(_call, name, columns)
        if isinstance(error := outcome.exception(), BrokenExecutor):
            raise error
    except BrokenExecutor as error:
        raise RuntimeError(f"The process that ran {name} ended. {error}") from None
    _idle.put(worker)
    return outcome.result()


def stop_workers() -> None:
    while not _idle.empty():
        _idle.get().shutdown()


def _start() -> Executor:
    from loky import ProcessPoolExecutor

    environment = {name: os.environ.get(name, value) for name, value in _ENVIRONMENT.items()}
    with _starting, _interrupts_blocked():
        worker = ProcessPoolExecutor(1, initializer=_prepare, initargs=(_lifeline()[0],), env=environment)
        # The first task is what starts the process.
        worker.submit(os.getpid)
    return worker


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Ctrl-C is for the parent. A process that is started here is deaf to it even while Python loads."""
    if sys.platform == "win32":
        yield
        return
    # loky would start this tracker, which unblocks the signal as it starts.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(lifeline: Connection) -> None:
    def end_with_parent() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    # The functions make no cycles, and the collector would search their caches again and again.
    gc.disable()


def _call(name: str, columns: tuple[pa.ChunkedArray, ...]) -> pa.Array:
    result = all_udfs()[name](*columns)
    # loky collects between tasks, even with the collector off.
    gc.freeze()
    return result
