"""What the journal says of the API's nodes and of the script that it writes for them."""

from __future__ import annotations

from types import FrameType
from typing import Any, Iterator

# The attributes that we add to the API's objects.
CALL, NAME, CODE = "_explain_call", "_explain_name", "_explain_code"

_node_types: set[type] = set()


def note(node: Any, call: object) -> None:
    _node_types.add(type(node))
    setattr(node, CALL, call)


def take_names(frame: FrameType) -> None:
    """A node goes by the first variable that is seen to hold it."""
    for name, value in list(frame.f_locals.items()):
        if type(value) in _node_types and not name.startswith("_"):
            vars(value).setdefault(NAME, name)


def graph_of(root: Any) -> Iterator[Any]:
    seen, waiting = {id(root)}, [root]
    while waiting:
        node = waiting.pop()
        yield node
        results = list(node) if str(node) == "MultiReturnNode" else []
        inputs = [*node.unnamed_input_nodes, *node.named_input_nodes.values()]
        for other in (*inputs, *results, node._source_node):
            if hasattr(type(other), "dml_name") and id(other) not in seen:
                seen.add(id(other))
                waiting.append(other)


def bytes_of(data: Any) -> int:
    """Of an array, a sparse matrix, a data frame or a list of them; 0 for a scalar."""
    if isinstance(data, list):
        return sum(map(bytes_of, data))
    if hasattr(data, "memory_usage"):
        usage = data.memory_usage(index=False, deep=True)
        return int(usage.sum() if hasattr(usage, "sum") else usage)
    if hasattr(data, "nnz"):
        parts = ("data", "indices", "indptr", "row", "col")
        return sum(int(getattr(getattr(data, part, None), "nbytes", 0)) for part in parts)
    return int(getattr(data, "nbytes", 0))


def _variable(node: Any) -> dict[str, Any]:
    variable = {"name": getattr(node, NAME, ""), "type": type(node).__name__}
    if node.is_python_local_data:
        is_frame = hasattr(node, "_pd_dataframe")
        data = node._pd_dataframe if is_frame else node._np_array
        rows, cols = (*data.shape, 1)[:2]
        variable.update(rows=int(rows), cols=int(cols), bytes=bytes_of(data), is_frame=is_frame)
        if not is_frame:
            variable["nonzeros"] = int(data.nnz if hasattr(data, "nnz") else (data != 0).sum())
    return variable


def program_of(pieces: list[str], root: Any, call: object) -> dict[str, Any]:
    """The API adds a piece of code for each of V0, V1, ..., and then those that `call` asks for."""
    nodes = {node.dml_name: node for node in graph_of(root) if node.dml_name}
    code = [
        [line, getattr(nodes.get(f"V{number}"), CALL, None) or call]
        for number, piece in enumerate(pieces)
        for line in piece.replace("\r", " ").split("\n")
    ]
    variables = {key: _variable(node) for key, node in nodes.items()}
    return {"call": call, "code": code, "variables": variables}
