"""The user's statement that is running now, and the statements that led to it."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from types import FrameType
from typing import Callable, Iterable

from .sources import Source, source_of


@dataclass(eq=False)
class Call:
    """One execution of a statement: each trip of a loop has a Call of its own."""

    source: Source
    lines: tuple[int, int]
    caller: Call | None


class _Visit:
    """What is remembered of a frame.

    A reference to the frame would keep its variables alive, and it takes no weak one. So this
    stands in as its trace function, which is idle unless a debugger runs.
    """

    call: Call | None = None
    offset = -1
    callee: _Visit | None = None

    def __call__(self, *event: object) -> None:
        return None


def _visit_of(frame: FrameType) -> _Visit:
    if frame.f_trace is None:
        frame.f_trace = _Visit()
    return frame.f_trace if isinstance(frame.f_trace, _Visit) else _Visit()


def _stack() -> list[FrameType]:
    """From the main program or the cell inward."""
    frames = []
    frame = inspect.currentframe()
    while frame:
        frames.append(frame)
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
            break
        frame = frame.f_back
    return frames[:0:-1]


def _call_at(source: Source, line: int, caller: Call | None) -> Call:
    """A recursion, or a comprehension's own frame, counts as the call that began it."""
    lines = source.statement_at(line)
    outer = caller
    while outer and (outer.source, outer.lines) != (source, lines):
        outer = outer.caller
    return outer or Call(source, lines, caller)


def current_call(on_statement: Callable[[FrameType], None]) -> Call | None:
    """`on_statement` gets each frame that has reached another statement since it was last seen."""
    call = None
    frames = _stack()
    for frame, inner in zip(frames, frames[1:]):
        source = source_of(frame.f_code.co_filename)
        if not source:
            continue
        visit, callee = _visit_of(frame), _visit_of(inner)
        goes_on = frame.f_lasti > visit.offset or callee is visit.callee
        if not (goes_on and visit.call and visit.call.lines == source.statement_at(frame.f_lineno)):
            visit.call = _call_at(source, frame.f_lineno, call)
            on_statement(frame)
        visit.offset, visit.callee, call = frame.f_lasti, callee, visit.call
    return call


def call_of_trace(places: Iterable[tuple[str, int]]) -> Call | None:
    """From a traceback's files and lines."""
    call = None
    for filename, line in places:
        source = source_of(filename)
        call = _call_at(source, line, call) if source else call
    return call
