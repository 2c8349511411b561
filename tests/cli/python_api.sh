#!/usr/bin/env bash
# A program and a notebook on the real Python API.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# As after "pip install systemds", without Spark.
export PYTHONPATH=$packages/.packages:$packages/.packages/python PYTHONDONTWRITEBYTECODE=1
unset SYSTEMDS_ROOT SPARK_HOME

test_a_program_is_measured_and_compiled_again() {
    cp "$SOURCE_DIR"/examples/python/*.py .
    exits 0 analyze fit.py --heap 512m --save fit.record --json -- 2000
    has err "first weight: 1.0"
    line='[l for l in d["lines"] if l["source"] == {"file": "%s", "line": %d}][0]%s'
    # shellcheck disable=SC2059 # the format is above
    of_line() { json_is out "$(printf "$line" "$@")"; }
    of_line model.py 5 '["runs"] == 5'
    of_line model.py 6 '["result"]["rows"] == 100'
    of_line fit.py 10 '["waits"][0]["kind"] == "send"'
    of_line fit.py 10 '["waits"][0]["bytes"] == 5 * 2000 * 100 * 8'
    of_line fit.py 14 '["waits"][-1]["bytes"] == 5 * 100 * 8'
    exits 0 memory fit.record --scale 1000 --heap 64g --json
    json_is out '1.6e9 <= d["peak"]["bytes"] <= 3.4e9 and d["peak"]["source"]["file"][-3:] == ".py"'
    json_is out 'd["heaps"]["to_run_mb"] * 2**20 > d["peak"]["bytes"]'
}

test_a_notebook_shows_lines_plans_and_failures() {
    cp -r "$SOURCE_DIR/python" source
    command python3 -m pip install --quiet --no-index --no-build-isolation --target site ./source
    PYTHONPATH=$PWD/site:$PYTHONPATH EXPLAIN=$EXPLAIN IPYTHONDIR=$PWD JUPYTER_RUNTIME_DIR=$PWD \
        command python3 "$SOURCE_DIR/tests/cli/python_notebook.py" \
        "$SOURCE_DIR/examples/python/fit.ipynb"
}

run_tests
