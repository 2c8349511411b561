"""Wraps a few methods of SystemDS's API. Each does what it did, whatever befalls its hook."""

from __future__ import annotations

import functools
import importlib.util
import itertools
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any, Callable, Iterator

from . import nodes
from .calls import Call, current_call
from .journal import Journal

JAVA, TAG = "_explain_java", "_explain_tag"
CONTEXT = "systemds.context.systemds_context:SystemDSContext"
NODE = "systemds.operator.operation_node:OperationNode"
SCRIPT = "systemds.script_building.script:DMLScript"


@dataclass
class Watch:
    """What the hooks share. Without a journal they only tie lines."""

    folder: Path
    probe: str
    java_options: list[str]
    journal: Journal | None = None
    problem: str = ""
    failed: tuple[int, int] | None = None  # the id() of an exception, and the tag of its compute

    def __post_init__(self) -> None:
        self.numbers = itertools.count(1)

    def give_up(self, problem: str) -> None:
        if not self.problem:
            self.problem = problem
            print(f"explain: the program runs unmeasured: {problem}", file=sys.stderr)
            self.attempt(self.add, "declined", force=True)

    def attempt(self, step: Callable[..., Any], *arguments: Any, force: bool = False) -> Any:
        try:
            return step(*arguments) if force or not self.problem else None
        except RecursionError:
            return None  # the program is about to meet it too
        except Exception as problem:
            self.give_up(f"this release of SystemDS's API is not understood ({problem!r})")
            return None

    def add(self, event: str, **fields: Any) -> None:
        if self.journal:
            self.journal.add(event, **fields)

    @contextmanager
    def timed(self, event: str, describe: Callable[[], dict[str, Any]]) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            seconds = time.perf_counter() - started
            if self.journal:
                self.attempt(lambda: self.add(event, seconds=seconds, **describe()))


def here() -> Call | None:
    return current_call(nodes.take_names)


# A hook takes the watch, the original method with its arguments bound, and those arguments.
Proceed = Callable[..., Any]


def _start(watch: Watch, proceed: Proceed, context: Any, *_: Any) -> Any:
    def ask_machine() -> None:
        runtime = context.java_gateway.jvm.java.lang.Runtime.getRuntime()
        getattr(context, JAVA).update(heap=runtime.maxMemory(), cores=runtime.availableProcessors())

    with watch.timed("start", lambda: {"call": here(), **getattr(context, JAVA, {})}):
        proceed()
        watch.attempt(ask_machine)


def _launch(watch: Watch, proceed: Proceed, context: Any, *arguments: Any) -> Any:
    def attach() -> None:
        command, record = arguments[0], watch.folder / f"java-{next(watch.numbers)}"
        jar = command[command.index("-cp") + 1]
        agent = f"-javaagent:{watch.probe}={record}"
        command[1:1] = [agent, "-Dexplain.command=python", *watch.java_options]
        setattr(context, JAVA, {"record": str(record), "jar": jar})

    watch.attempt(attach)
    return proceed()


def _build(watch: Watch, proceed: Proceed, node: Any, *_: Any) -> Any:
    watch.attempt(lambda: nodes.note(node, here()))
    return proceed()


def _add_code(watch: Watch, proceed: Proceed, script: Any, *arguments: Any) -> Any:
    watch.attempt(lambda: vars(script).setdefault(nodes.CODE, []).append(arguments[0]))
    return proceed()


def _build_code(watch: Watch, proceed: Proceed, script: Any, *arguments: Any) -> Any:
    def tell() -> None:
        java, tag = getattr(script.sds_context, JAVA, {}), next(watch.numbers)
        program = nodes.program_of(getattr(script, nodes.CODE), arguments[0], here())
        watch.add("compute", tag=tag, **java, **program)
        setattr(script, TAG, tag)

    result = proceed()
    if watch.journal:
        watch.attempt(tell)
    return result


def _execute(watch: Watch, proceed: Proceed, script: Any, *_: Any) -> Any:
    """A comment at the script's end tells the probe which compute this is."""
    tag, text = getattr(script, TAG, None), getattr(script, "dml_script", None)
    if not tag or not text or not watch.journal or watch.problem:
        return proceed()
    script.dml_script = f"{text}# compute {tag}\n"
    try:
        with watch.timed("done", lambda: {"tag": tag}):
            return proceed()
    except Exception as failure:
        watch.failed = id(failure), tag
        raise
    finally:
        script.dml_script = text


def _send(watch: Watch, proceed: Proceed, node: Any, *_: Any) -> Any:
    with watch.timed("send", lambda: {"variable": node.dml_name}):
        return proceed()


def _fetch(watch: Watch, proceed: Proceed, node: Any, *_: Any) -> Any:
    result = None
    with watch.timed("fetch", lambda: {"bytes": nodes.bytes_of(result)}):
        result = proceed()
    return result


_HOOKS: list[tuple[str, str, Callable[..., Any]]] = [
    (CONTEXT, "__init__", _start),
    (CONTEXT, "_SystemDSContext__try_startup", _launch),
    (NODE, "__init__", _build),
    (SCRIPT, "add_code", _add_code),
    (SCRIPT, "build_code", _build_code),
    (SCRIPT, "execute", _execute),
    (SCRIPT, "execute_with_lineage", _execute),
    (SCRIPT, "get_lineage", _execute),
    (NODE, "pass_python_data_to_prepared_script", _send),
    (NODE, "_parse_output_result_variables", _fetch),
]


def _wrap(watch: Watch, owner: type, name: str, hook: Callable[..., Any]) -> None:
    original = vars(owner)[name]

    @functools.wraps(original)
    def wrapped(*arguments: Any, **named: Any) -> Any:
        proceed = functools.partial(original, *arguments, **named)
        return hook(watch, proceed, *arguments, *named.values())

    setattr(owner, name, wrapped)


def _owner(path: str) -> Any:
    module, name = path.split(":")
    return getattr(sys.modules.get(module), name, object)


def _install(watch: Watch) -> None:
    for path, name, _ in _HOOKS:
        if name not in vars(_owner(path)) or _owner(path) is object:
            method = f"{path.split(':')[1]}.{name}"
            return watch.give_up(f"this release of SystemDS's API has no {method}")
    for path, name, hook in _HOOKS:
        overriders = _owner(path).__subclasses__() if hook in (_send, _fetch) else []
        for owner in (_owner(path), *overriders):
            if name in vars(owner):
                _wrap(watch, owner, name, hook)


class _Finder:
    """Waits for the program's own import, before which it may set its path or its environment."""

    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.is_searching = False

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != "systemds" or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_searching = False
        loader: Any = spec and spec.loader
        if loader:
            load = loader.exec_module

            def load_and_install(module: Any) -> None:
                load(module)
                if module.__name__ == name and self in sys.meta_path:
                    sys.meta_path.remove(self)
                    _install(self.watch)

            loader.exec_module = load_and_install
        return spec


def install(watch: Watch) -> None:
    if "systemds" in sys.modules:
        _install(watch)
    else:
        sys.meta_path.insert(0, _Finder(watch))
