"""%%explain and show(): they write a journal, and the program explain answers."""

from __future__ import annotations

import ast
import atexit
import base64
import html
import importlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import nodes
from .endings import tell_end
from .hooks import JAVA, Watch, here, install
from .journal import Journal
from .sources import Source, declare


class ExplainError(Exception):
    """The program explain is missing, or could not answer."""


def _program() -> Path:
    found = shutil.which(os.environ.get("EXPLAIN") or "explain")
    if not found:
        raise ExplainError("the program explain is not on PATH; install it, or name it in EXPLAIN")
    return Path(found).resolve()


def _probe() -> str:
    folder = _program().parent
    for place in (folder, folder.parent / "share" / "explain"):
        if (place / "explain-probe.jar").is_file():
            return str(place / "explain-probe.jar")
    raise ExplainError(f"{_program()} has no explain-probe.jar; build it again with a JDK")


def _ask(*words: str | Path) -> str:
    done = subprocess.run(
        [_program(), *words], stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    if done.returncode not in (0, 1):
        raise ExplainError(done.stderr.strip())
    sys.stderr.write(done.stderr)
    return done.stdout


@dataclass(frozen=True, repr=False)
class Picture:
    """A plan, which a notebook draws."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        """JupyterLab would cut off a wide SVG."""
        data = base64.b64encode(self.svg.encode()).decode()
        return f'<img alt="plan" style="max-width: 100%" src="data:image/svg+xml;base64,{data}">'

    def __repr__(self) -> str:
        return "<the plan as a picture; .svg holds it>"


def show(node: Any, *options: str) -> Picture:
    """Draws what node.compute() would run, without running it. The options are explain show's."""
    try:
        script = importlib.import_module("systemds.script_building").DMLScript(node.sds_context)
        pieces: list[str] = []
        script.add_code = pieces.append
        try:
            # The class's own method would write to the journal of a running %%explain.
            build = type(script).build_code
            getattr(build, "__wrapped__", build)(script, node)
            made = getattr(node, nodes.CALL, None)
            if made:
                here()
            program = nodes.program_of(pieces, node, made)
        finally:
            script.clear(node)
    except AttributeError as lack:
        raise ExplainError(
            f"this is no node of a release of SystemDS that is known: {lack}"
        ) from None
    jar = Path(str(sys.modules["systemds"].__file__)).with_name("SystemDS.jar")
    java = {"jar": str(jar)} if jar.is_file() and "SYSTEMDS_ROOT" not in os.environ else {}
    with tempfile.TemporaryDirectory(prefix="explain-") as folder:
        journal = Journal(Path(folder, "journal"), made and made.source)
        journal.add("plan", **getattr(node.sds_context, JAVA, java), **program)
        return Picture(_ask("show", "--svg", *options, journal.path))


def _run_cell(shell: Any, watch: Watch, cell: str) -> Any:
    """Not by run_cell(), which would keep a failure from stopping the notebook."""
    __tracebackhide__ = True
    text = "# %%explain\n" + shell.transform_cell(cell)
    # Releases of IPython disagree on when execution_count moves on.
    outer = here()
    name = outer.source.name if outer else f"In[{shell.execution_count}]"
    filename = shell.compile.cache(text, int("0" + "".join(filter(str.isdecimal, name))))
    source = Source(name, ["%%explain", *cell.splitlines()], text)
    declare(filename, source)
    tree = ast.parse(text, filename)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    watch.journal = Journal(watch.folder / "journal", source)
    exec(shell.compile(tree, filename, "exec"), shell.user_ns)
    if isinstance(last, ast.Expr):
        return eval(shell.compile(ast.Expression(last.value), filename, "eval"), shell.user_ns)
    return None


def _answer(shell: Any, watch: Watch, options: list[str], failure: BaseException | None) -> None:
    tell_end(watch, failure)
    journal, watch.journal = watch.journal, None
    if not journal or watch.problem:
        return
    try:
        text = _ask("profile", *options, journal.path)
    except ExplainError as problem:
        print(str(problem).replace(str(journal.path), "%%explain"), file=sys.stderr)
        return
    # A listing must not wrap.
    page = f'<pre style="white-space: pre; overflow-x: auto">{html.escape(text)}</pre>'
    if text:
        shell.display_pub.publish({"text/plain": text, "text/html": page})


_watch: Watch | None = None


def load_ipython_extension(shell: Any) -> None:
    """From now on nodes remember their lines, and each new context can be measured."""
    global _watch
    if not _watch:
        _watch = Watch(
            probe=_probe(), folder=Path(tempfile.mkdtemp("", "explain-")), java_options=[]
        )
        atexit.register(shutil.rmtree, _watch.folder, ignore_errors=True)
        install(_watch)
    watch = _watch

    def explain(line: str, cell: str) -> Any:
        """Runs the cell, and shows what each line took. The options are explain profile's."""
        __tracebackhide__ = True
        options = shlex.split(line)
        try:
            result = _run_cell(shell, watch, cell)
        except BaseException as failure:
            _answer(shell, watch, options, failure)
            raise
        _answer(shell, watch, options, None)
        return result

    shell.register_magic_function(explain, "cell")
