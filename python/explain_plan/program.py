"""Runs a program as `python PROGRAM ARGUMENT...` would, with a journal."""

from __future__ import annotations

import atexit
import builtins
import importlib.util
import linecache
import os
import signal
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType, TracebackType

from .endings import tell_end
from .hooks import Watch, install
from .journal import Journal
from .sources import Source, declare


def _without_our_frames(trace: TracebackType | None) -> TracebackType | None:
    entries = []
    while trace:
        if trace.tb_frame.f_globals.get("__package__") != __package__:
            entries.append(trace)
        trace = trace.tb_next
    for entry in reversed(entries):
        trace = TracebackType(trace, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return trace


def _run(filename: str) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    loader = SourceFileLoader("__main__", filename)
    vars(module).update(
        __file__=filename, __loader__=loader, __cached__=None, __builtins__=builtins
    )
    exec(compile(Path(filename).read_bytes(), filename, "exec", dont_inherit=True), vars(module))


def main() -> None:
    """src/session/python.c gives the arguments."""
    folder, probe, java_options, spare_packages, *sys.argv = sys.argv[1:]
    filename = os.path.abspath(sys.argv[0])
    sys.path[0] = os.path.dirname(os.path.realpath(filename))
    if spare_packages and not getattr(importlib.util.find_spec("systemds"), "origin", None):
        sys.path += spare_packages.split(os.pathsep)
    source = Source(sys.argv[0], linecache.getlines(filename))
    declare(filename, source)
    watch = Watch(Path(folder), probe, java_options.split())
    watch.journal = Journal(Path(folder, "journal"), source)
    install(watch)
    # explain passes Ctrl-C on as this signal.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(filename)
    except BaseException as failure:
        tell_end(watch, failure)
        if isinstance(failure, SystemExit):
            raise
        trace = _without_our_frames(failure.__traceback__)
        sys.excepthook(type(failure), failure.with_traceback(trace), trace)
        sys.exit(1)
    # Its threads may go on computing.
    atexit.register(tell_end, watch, None)
