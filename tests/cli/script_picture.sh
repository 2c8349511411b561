#!/usr/bin/env bash
# The picture of a script is its statements, with data flowing between them.
# shellcheck source=tests/support/cli.sh
# shellcheck disable=SC2016 # $Y is DML's
. "$(dirname "$0")/../support/cli.sh"

saved=dumps/pipeline.compiled.3.4.plan

# draw ARGUMENT...: "nodes" gets each node's words, and "edges" has "FROM | TO | LABEL".
draw() {
    exits 0 "$@" --dot
    dot -Tjson out | python3 -c 'import html, json, re, sys
graph = json.load(sys.stdin)
def words(text):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())
names = {each["_gvid"]: words(each["label"]) for each in graph["objects"] if "pos" in each}
open("nodes", "w").writelines(name + "\n" for name in names.values())
with open("edges", "w") as file:
    for edge in graph.get("edges", []):
        if edge.get("style") != "invis":
            print(names[edge["tail"]], names[edge["head"]], " ".join(edge.get("label", "").split()), sep=" | ", file=file)'
}

test_data_flows_from_the_inputs_to_the_outputs() {
    draw $saved --depth 0
    [[ -z $(sort nodes | uniq -d) ]]
    grep -qE '^read\(.*standardize.* \| 1,000,000 x 200$' edges
    grep -qE '^y = read\(\$Y\).* \| SPARK w = fit.* \| y: 1,000,000 x 1$' edges
    grep -qE 'line 35 · 13% \| write\(w, \$OUT\) line 37 \| w: 200 x 1$' edges
    has out "parfor (k in 1:8)"
    has out "8 trips"
    lacks nodes "colMeans"
    lacks nodes "print"
}

test_a_call_opens_into_its_function() {
    draw $saved --function fit
    grep -qE '^arguments \| SPARK A = t\(X\) %\*% X' edges
    has edges "| results | w: 200 x 1"
    lacks nodes "descend" # its branch is never taken
    lacks nodes "standardize"
    draw $saved --lines 31
    has nodes "l = sum((X %*% w - y) ^ 2)"
    lacks nodes "fit("
}

test_a_budget_merges_the_cheapest_neighbours() {
    draw $saved --max-nodes 6
    (($(wc -l <nodes) <= 6))
    has nodes "more in lines"
    has nodes "line 26 · 72%"
}

test_a_record_is_heated_by_its_time() {
    draw dumps/calls.3.4.record
    has out "share of the measured time"
    lacks nodes SPARK
}

test_data_flows_through_a_branch_that_only_copies() {
    printf '%s\n' 'B = rand(rows=100, cols=10)' 'mode = 0' 'if (mode == 2) {' 'out = B * 2' \
        '} else {' 'out = B;' '}' 'write(out, "B")' >copy.dml
    draw copy.dml
    grep -qE ' \| write\(out' edges
    lacks nodes "B * 2"
}

test_operations_can_still_be_drawn() {
    draw $saved --view ops
    has nodes "colVars"
}

test_printed_expressions_keep_their_brackets() {
    printf '%s\n' 'X = rand(rows=1e6, cols=1000)' 'Y = (-2) ^ X' 'print(max((!X) * Y))' >signs.dml
    exits 0 signs.dml --plan runtime
    has out "(-2) ^ X"
    has out "(!X) * Y"
}

run_tests
