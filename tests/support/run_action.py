"""Runs the shell steps of a composite action as GitHub's runner would.

usage: run_action.py FOLDER-OF-THE-ACTION [INPUT=VALUE...]
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

folder = Path(sys.argv[1])
action = yaml.safe_load((folder / "action.yml").read_text())
inputs = {name: spec["default"] for name, spec in action["inputs"].items()}
inputs.update(given.split("=", 1) for given in sys.argv[2:])


def expand(text):
    return re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda found: inputs[found[1]], text)


for step in action["runs"]["steps"]:
    if "if" in step and inputs[re.fullmatch(r"inputs\.(\w+) == ''", step["if"])[1]]:
        continue
    environment = {name: expand(value) for name, value in step.get("env", {}).items()}
    done = subprocess.run(
        [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
        cwd=expand(step.get("working-directory", ".")),
        env={**os.environ, "GITHUB_ACTION_PATH": str(folder), **environment},
        check=False,
    )
    if done.returncode:
        sys.exit(done.returncode)
