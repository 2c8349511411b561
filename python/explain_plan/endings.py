"""How a program or a cell ended, for its journal."""

from __future__ import annotations

import time
import traceback
from typing import Any

from .calls import call_of_trace
from .hooks import Watch


def _message(failure: BaseException) -> str:
    """Of a Java stack trace, the last line that is no frame names the root cause."""
    if isinstance(failure, SystemExit):
        return f"the program ended with sys.exit({failure.code!r})"
    text = failure.msg if isinstance(failure, SyntaxError) else str(failure)
    lines = [line for line in text.splitlines() if line[:1].strip()]
    if "\n\tat " in text:
        return lines[-1].replace("Caused by: ", "", 1).lstrip(": ")
    return ": ".join([type(failure).__name__, *lines[:1]])


def _describe(watch: Watch, failure: BaseException | None) -> dict[str, Any]:
    if failure is None or (isinstance(failure, SystemExit) and failure.code in (None, 0)):
        return {}
    frames = traceback.walk_tb(failure.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(failure, SyntaxError) and failure.filename and failure.lineno:
        places.append((failure.filename, failure.lineno))
    if isinstance(failure, KeyboardInterrupt):
        return {"call": call_of_trace(places), "is_interrupted": True}
    # Closing the context of a JVM that died raises again.
    causes: list[int] = []
    cause: BaseException | None = failure
    while cause and id(cause) not in causes:
        causes.append(id(cause))
        cause = cause.__cause__ or cause.__context__
    tag = watch.failed[1] if watch.failed and watch.failed[0] in causes else None
    return {"call": call_of_trace(places), "failure": _message(failure), "tag": tag}


def tell_end(watch: Watch, failure: BaseException | None) -> None:
    if watch.journal:
        seconds = time.perf_counter() - watch.journal.started
        watch.attempt(lambda: watch.add("end", seconds=seconds, **_describe(watch, failure)))
