"""What a program did, as lines of JSON. src/session/python_journal.c reads them."""

from __future__ import annotations

import json
import os
import threading
import time
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from .calls import Call
from .sources import Source

TITLE = "# PYTHON JOURNAL (version 1):\n"


class Journal:
    """Each event is written at once, so that a killed program leaves what came before."""

    def __init__(self, path: Path, main: Source | None) -> None:
        self.path = path
        self.started = time.perf_counter()
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._sources: dict[Source, int] = {}
        self._calls: WeakKeyDictionary[Call, int] = WeakKeyDictionary()
        self._call_count = 0
        path.write_text(TITLE)
        if main:
            self._source_number(main)

    def add(self, event: str, **fields: Any) -> None:
        """A Call among the fields, at any depth, is written as its number."""
        if os.getpid() != self._process:
            return
        with self._lock:
            text = json.dumps({"event": event, **fields}, default=self._number, ensure_ascii=False)
            with self.path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(text + "\n")

    def _source_number(self, source: Source) -> int:
        if source not in self._sources:
            self.add("file", name=source.name, lines=source.lines, functions=source.functions)
            self._sources[source] = len(self._sources)
        return self._sources[source]

    def _number(self, call: Call) -> int:
        if call not in self._calls:
            file, (first, last) = self._source_number(call.source), call.lines
            self.add("call", file=file, first=first, last=last, caller=call.caller)
            self._calls[call] = self._call_count
            self._call_count += 1
        return self._calls[call]
