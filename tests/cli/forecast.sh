#!/usr/bin/env bash
# analyze --sample on a real SystemDS, and --like on a saved record and saved plans.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Of tests/scripts/converge.dml: a run on 2,000 x 10 with 4 classes, and the plan for 2,000,000 rows.
record=dumps/converge.3.4.record plan=dumps/converge.3.4.plan
section="d['files'][0]['sections'][0]"

test_without_a_record_the_rates_are_nominal_and_said_to_be() {
    exits 0 $plan
    has out "converge.dml: about "
    has out "at nominal rates"
    exits 0 summary $plan --json
    follows_schema out summary
    json_is out "[f['nominal'] and 0 < f['low_seconds'] < f['seconds'] < f['high_seconds'] and
        abs(sum(f['parts'].values()) / f['seconds'] - 1) < 0.01 for f in [${section}['forecast']]] == [True]"
}

test_a_record_settles_classes_filters_and_trips() {
    exits 0 $plan --like $record
    has out "1,000,000 x 10"
    has out "2,000,000 x 4"
    lacks out "Assumed"
    lacks out "nominal"
    exits 0 summary $plan --like $record --json
    json_is out "not ${section}['forecast']['nominal']"
}

test_a_run_forecasts_itself() {
    local seconds
    exits 0 profile $record --json
    seconds=$(jq .seconds.execution out)
    exits 0 summary $record --like $record --json
    json_is out "abs(${section}['forecast']['seconds'] / $seconds - 1) < 0.05"
}

test_a_slower_machine_gives_a_longer_forecast() {
    local seconds
    exits 0 summary $plan --like $record --json
    seconds=$(jq '.files[0].sections[0].forecast.parts | .arithmetic + .memory_read' out)
    sed -E 's/^((node [0-9]+ op .*|count warm) [0-9]+)$/\100/' $record >slow.record
    exits 0 summary $plan --like slow.record --json
    json_is out "sum(${section}['forecast']['parts'][p] for p in ('arithmetic', 'memory_read')) > 5 * $seconds"
}

test_an_edited_script_uses_the_lines_that_still_match() {
    sed 's/select=y <= 2)"/select=y <= 3)"/' $plan >edited.plan
    exits 0 edited.plan --like $record
    has out "1 new or changed line"
    has out "2,000,000 x 4"
    lacks out "1,000,000 x 10"
}

test_what_cannot_teach_or_learn_is_refused() {
    exits 2 "$SOURCE_DIR/examples/train.plan" --like $record
    has err "a run of another script (converge.dml)"
    exits 2 $plan --like $plan
    has err "--like needs a record"
    sed 's/^run finished/run interrupted/' $record >cut.record
    exits 2 $plan --like cut.record
    has err "did not finish"
    exits 2 "$SOURCE_DIR/examples/ridge.txt" --like $record
    has err "not a log"
    for share in 0 5 150% 2,5% some; do
        exits 2 analyze "$SOURCE_DIR/tests/scripts/converge.dml" --sample $share
        has err "such as 2% or 0.02"
    done
}

# The first column of each input numbers its rows. The script ends in a failure, after its writes.
test_a_sample_has_the_same_rows_in_every_format_and_writes_nothing() {
    cat >make.dml <<'END'
id = seq(1, 4000)
D = cbind(id, rand(rows=4000, cols=1100, sparsity=0.5))
S = cbind(id, rand(rows=4000, cols=1100, sparsity=0.001))
T = S[, 1:9]
W = matrix(1, 1101, 9)
write(D, "D", format="binary")
write(S, "S", format="binary")
write(W, "W", format="binary")
write(T, "csv", format="csv", header=TRUE)
write(T, "cells", format="text")
write(T, "market", format="mm")
END
    cat >use.dml <<'END'
D = read("D"); S = read("S"); W = read("W")
C = read("csv", rows=4000, cols=9); T = read("cells"); M = read("market")
same = sum(D[, 1] == S[, 1] & rowSums(abs(S[, 1:9] - C) + abs(C - T) + abs(T - M)) == 0)
print("same " + same + " of " + nrow(D) + ", spread " + (min(D[, 1]) <= 20 & max(D[, 1]) > 3980))
print("filled " + (abs(mean(S[, 2:1101] != 0) - 0.001) < 0.0005 & abs(mean(D[, 1001:1101] != 0) - 0.5) < 0.1))
P = D %*% W
write(P, "model")
for (i in 1:2) { write(P, "part" + i, format="binary") }
if (sum(P) > 0) { stop("too few rows") }
END
    exits 0 analyze make.dml --exec singlenode
    echo real >model
    mkdir private
    TMPDIR=$PWD/private exits 1 analyze use.dml --exec singlenode --sample 5%
    has err "same 200.0 of 200, spread TRUE"
    has err "filled TRUE"
    has out "on a sample of 5% of the rows"
    has err "no forecast"
    [[ $(cat model) == real && ! -e part1 && ! -e model.mtd && -z $(ls private) ]]
}

test_a_graph_is_refused() {
    echo 'print(sum(read("G") %*% read("p")))' >rank.dml
    echo '{"data_type": "matrix", "rows": 5000, "cols": 5000, "nnz": 9, "format": "text"}' >G.mtd
    echo '{"data_type": "matrix", "rows": 5000, "cols": 1, "format": "text"}' >p.mtd
    exits 2 analyze rank.dml --sample 5%
    has err "rank.dml:1: G cannot be sampled by rows: it is square"
}

test_an_edge_list_is_refused() {
    seq 2000 | awk '{ print $1 % 300 + 1 "," $1 * 7 % 299 + 1 }' >E.csv
    cat >rank.dml <<'END'
adjacency = function(matrix[double] E) return (matrix[double] G) {
  while (FALSE) {}
  G = table(E[, 1], E[, 2])
}
G = adjacency(read("E.csv", format="csv"))
print(max(G %*% rowSums(G)))
END
    exits 2 analyze rank.dml --exec singlenode --sample 5%
    has err "rank.dml:5: E.csv cannot be sampled by rows: they are like the edges of a graph"
    has err "since rank.dml:3 takes their cells"
}

test_tables_of_classes_and_permutations_are_sampled() {
    seq 2000 | awk '{ print $1 % 30 + 1 "," $1 * 7 % 29 + 1 }' >X.csv
    cat >count.dml <<'END'
X = read("X.csv", format="csv")
confusion = table(X[, 1], X[, 2])
shuffle = table(seq(1, nrow(X)), sample(nrow(X), nrow(X)), nrow(X), nrow(X))
print(max(confusion) + max(shuffle %*% X))
END
    exits 0 analyze count.dml --exec singlenode --sample 5%
    has err "running on a sample: 100 rows of X.csv"
}

run_tests
