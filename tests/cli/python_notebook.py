"""Executes the example notebook, and one more cell that fails."""

import re
import sys

import nbclient
import nbformat

notebook = nbformat.read(sys.argv[1], as_version=4)
notebook.cells.append(nbformat.v4.new_code_cell("%%explain\nwrong = X @ X\nwrong.sum().compute()"))
nbclient.NotebookClient(notebook, allow_errors=True, timeout=600).execute()
_, _, drawn, measured, failed = (cell.outputs for cell in notebook.cells)


def shown(outputs, kind):
    found = [output.data[kind] for output in outputs if kind in output.get("data", {})]
    assert found, outputs
    return found[0]


picture = shown(drawn, "image/svg+xml")
assert "solve" in picture and "In[2]:3: gram = X.t() @ X" in picture, picture

listing = shown(measured, "text/plain")
assert re.search(r"100 x 100 .* gram = X\.t\(\) @ X", listing), listing
assert re.search(r"X = sds\.from_py.*\n.*sending 15 MB to Java", listing), listing
assert not re.search(r"src=|href=|<script", shown(measured, "text/html"))
assert measured[-1].output_type == "execute_result", measured
assert "1.0" in measured[-1].data["text/plain"], measured

listing = shown(failed, "text/plain")
assert re.search(r"In\[5\]:2: wrong = X @ X\n.*\noperand: X, 20,000 x 100", listing), listing
assert failed[-1].output_type == "error", failed
