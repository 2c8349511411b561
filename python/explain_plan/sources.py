"""Which files are the user's own, and where their statements and functions lie."""

from __future__ import annotations

import ast
import linecache
import os
import sys
from pathlib import Path
from typing import Iterator


def _functions(body: list[ast.stmt]) -> Iterator[tuple[str, int, int]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _functions(node.body)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield node.name, node.lineno, node.end_lineno or node.lineno


class Source:
    """A module or a notebook's cell, under the name that answers show."""

    def __init__(self, name: str, lines: list[str], code: str = "") -> None:
        """`code` is what runs in place of lines that are not plain Python."""
        self.name = name
        self.lines = [line.rstrip("\r\n") for line in lines]
        self._statements: dict[int, tuple[int, int]] = {}
        try:
            tree = ast.parse(code or "\n".join(self.lines))
        except (SyntaxError, ValueError):
            tree = ast.parse("")
        self.functions = list(_functions(tree.body))
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt) and not hasattr(node, "body") and node.end_lineno:
                for line in range(node.lineno, node.end_lineno + 1):
                    self._statements[line] = node.lineno, node.end_lineno

    def statement_at(self, line: int) -> tuple[int, int]:
        """Its first and its last line."""
        return self._statements.get(line, (line, line))


_known: dict[str, Source | None] = {}


def declare(filename: str, source: Source) -> None:
    _known[filename] = source


def _is_library(path: Path) -> bool:
    """A library's work counts on the line that calls it."""
    modules = (os, sys.modules[__name__], *map(sys.modules.get, ("systemds", "IPython")))
    folders = [Path(str(module.__file__)).resolve().parent for module in modules if module]
    return any(
        folder in folders or folder.name in ("site-packages", "dist-packages")
        for folder in path.parents
    )


def _cell_name(filename: str) -> str | None:
    ipython = sys.modules.get("IPython")
    compiler = getattr(ipython and ipython.get_ipython(), "compile", None)
    named = getattr(compiler, "format_code_name", lambda _: None)(filename)
    return str(named[1]) if named else None


def _read(filename: str) -> Source | None:
    name, path = _cell_name(filename), Path(filename).resolve()
    if not name and (not path.is_file() or _is_library(path)):
        return None
    if not name:
        name = os.path.relpath(path) if Path.cwd() in path.parents else str(path)
    return Source(name, linecache.getlines(filename))


def source_of(filename: str) -> Source | None:
    """None for code that is not the user's."""
    if filename not in _known:
        _known[filename] = _read(filename)
    return _known[filename]
