#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

small_heap=dumps/pipeline.medium.heap1g.3.4.hops.txt
large_heap=dumps/pipeline.medium.heap8g.3.4.hops.txt
runtime=dumps/ridge-regressed.large.3.4.runtime.txt
unknown=dumps/frames.small.3.4.runtime.txt

test_hop_plan() {
    exits 0 memory "$small_heap"
    golden memory-hops.txt
}

test_all_lists_every_row() {
    local plan=dumps/pipeline.large.3.4.runtime.txt
    exits 0 memory "$plan"
    has out 'more (--all)'
    exits 0 memory "$plan" --all
    lacks out 'more (--all)'
}

test_headline_tells_of_a_cut() {
    head -n 40 "$runtime" >cut.txt
    exits 0 memory cut.txt
    has out 'Runtime plan (truncated):'
}

test_runtime_plan() {
    exits 0 memory "$runtime"
    golden memory-runtime.txt
}

test_what_if_moves_either_way() {
    exits 0 memory "$small_heap" --heap 4g
    has out '8 operations become local'
    lacks out 'replace('
    exits 0 memory "$large_heap" --budget 2867m
    has out '3 operations become distributed'
    has out 'replace('
    exits 0 memory "$small_heap" --heap 1GB
    has out 'Nothing moves'
}

test_the_smallest_heap_is_the_smallest() {
    exits 0 memory "$small_heap" --json --heap 4361m
    json_is out 'd["local_heap_mb"] == 4361 and all(o["predicted"] != "SPARK" for o in d["operations"])'
    exits 0 memory "$small_heap" --json --heap 4360m
    json_is out 'any(o["predicted"] == "SPARK" for o in d["operations"])'
}

test_unknown_sizes_promise_nothing() {
    exits 0 memory "$unknown"
    has out 'of unknown size'
    has out 'No heap can be promised'
    exits 0 memory "$unknown" --json
    json_is out 'd["local_heap_mb"] is None and d["peak"]["at_least"]'
}

test_a_cut_plan_gives_lower_bounds() {
    head -n 60 "$runtime" >part
    exits 0 memory part --json
    json_is out 'd["peak"]["high_bytes"] is None and d["peak"]["certainty"] == "unknown"'
    head -n 30 "$small_heap" >part
    exits 0 memory part --json
    json_is out 'd["peak"]["high_bytes"] is None and d["local_heap_mb"] is None'
}

test_what_if_on_instructions() {
    exits 0 memory "$runtime" --heap 4g
    has out '1 operation becomes local'
    exits 0 memory "$runtime" --heap 1g
    has out 'operations become distributed'
}

test_what_if_needs_a_budget() {
    grep -v 'Memory Budget' "$small_heap" >bare
    exits 2 memory bare --heap 8g
    has err 'Memory Budget'
    cat "$runtime" "$small_heap" >both
    exits 0 memory both --heap 8g
    has out '11 operations become local'
}

test_bad_sizes() {
    local size
    for size in lots -1g 0 8 8x 1e999g ''; do
        exits 2 memory "$small_heap" --heap "$size"
        has err '--heap'
    done
    exits 2 memory "$small_heap" --heap 8g --budget 4g
    has err 'not both'
}

test_json_follows_its_schema() {
    local plan
    for plan in "$small_heap" "$runtime" "$unknown" dumps/pipeline.large.3.4.runtime.txt; do
        exits 0 memory "$plan" --json
        follows_schema out memory
    done
}

test_markdown() {
    exits 0 memory "$small_heap" --markdown
    has out '## Which heap?'
    has out '| 7.6 MB |'
}

test_plot_keeps_names_as_text() {
    sed 's/\bsd\b/<b>\&/g' "$small_heap" >hostile
    exits 0 memory hostile -o plot.svg
    python3 -c 'import sys, xml.etree.ElementTree as tree
sys.exit("<b>& = sqrt" not in "".join(tree.parse("plot.svg").getroot().itertext()))'
    has plot.svg 'peak: 38 MB'
}

test_absurd_dimensions() {
    sed 's/200000 500/9223372036854775807 9223372036854775807/' "$runtime" >absurd
    exits 0 memory absurd --json
    json_is out 'd["peak"]["bytes"] > 1e20'
    exits 0 memory absurd
    has out 'over 2^31 rows or columns'
    exits 0 memory absurd --svg
    lacks out 'nan'
}

test_a_single_node_plan_is_named_and_moves_nothing() {
    sed 's|/?MB/?MB/?MB|/?MB/?MB|' dumps/pipeline.medium.heap8g.3.4.hops.txt >single.txt
    exits 0 memory single.txt --heap 512m --json
    json_is out '{o["predicted"] for o in d["operations"]} == {"CP", None}'
    for command in summary memory "memory --heap 512m" "check --max-distributed 0"; do
        # shellcheck disable=SC2086
        exits 0 $command single.txt
        has out "-exec hybrid"
    done
    exits 0 summary single.txt dumps/pipeline.medium.heap8g.3.4.hops.txt \
        dumps/pipeline.huge.mr.1.2.runtime.txt --json
    json_is out '[f["sections"][0]["single_node"] for f in d["files"]] == [True, False, False]'
}

run_tests
