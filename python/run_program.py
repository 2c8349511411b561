"""What explain analyze starts. Python then finds the package beside this file."""

import sys

writes_bytecode, sys.dont_write_bytecode = not sys.dont_write_bytecode, True
from explain_plan.program import main  # noqa: E402

sys.dont_write_bytecode = not writes_bytecode
main()
