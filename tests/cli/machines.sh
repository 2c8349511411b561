#!/usr/bin/env bash
# Which machine: the executors' cache, and sweeps over arguments and clusters.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# loop NAME OPTIONS BODY: X and Y have 7.5 GB each, unless the options say otherwise.
loop() {
    cat >"$1.dml" <<DML
# explain: --input X=10000000x100 --input Y=10000000x100 --heap 2g --executor-memory 4g $2
f = function(matrix[double] A, double i) return (double s) { while (FALSE) {}; s = sum(A * i > 1) }
g = function(matrix[double] B, double i) return (double s) { while (FALSE) {}; s = sum(B * i < 1) }
X = read(\$X)
Y = read(\$Y)
for (i in 1:20) print($3)
print(sum(Y))
DML
}

test_what_a_loop_reads_must_fit_the_cache() {
    # An executor of 4 GB caches 2.2 GB.
    loop few '--num-executors 3' 'sum(X > i)'
    loop enough '--num-executors 4' 'sum(X > i)'
    loop two '--num-executors 4' 'sum(X > i) + sum(Y > i)'
    loop passed '--num-executors 4' 'f(X, i) + g(X, i)'
    loop sparse '--num-executors 1 --input X=10000000x100,density=0.1' 'sum(X > i)'
    exits 0 summary few.dml enough.dml two.dml passed.dml sparse.dml --json
    json_is out '[f["name"] for f in d["files"] for x in f["findings"]\
        if x["id"] == "over-cluster-memory"] == ["few.dml", "two.dml"]'
    has out "loop over 7.5 GB, of which the executors cache 6.7 GB"
    has out "Give it --num-executors 4, or --executor-memory 5g."
}

test_no_heap_is_promised_for_a_line_that_none_makes_local() {
    loop tall '--input X=3000000000x1' 'max(X * i) + max(Y * i)'
    exits 0 summary tall.dml
    has out "warning spark-in-loop"
    lacks out "local with -Xmx"
}

test_what_the_heap_cannot_hold_has_its_line() {
    echo 'print(sum(exp(rand(rows=100000, cols=10000)) > 2))' >large.dml
    exits 0 memory large.dml --heap 1g --exec singlenode
    has out "The heap cannot hold the operation in large.dml:1:"
}

test_a_sweep_over_an_argument_and_machines() {
    cat >batch.dml <<'DML'
# explain: --input X=1000000x1000
X = read($X)
W = rand(rows=$batch, cols=100000)
for (i in 1:10) print(sum(exp(W * i) > 2) + sum(X > i))
DML
    exits 0 memory batch.dml --arg batch=100,1000,10000 --heap 1g,8g --num-executors 1,16 --json
    follows_schema out memory-sweep
    json_is out '[(p["arguments"]["batch"], p["executors"]) for p in d["sweep"]][1:5]\
        == [("100", 1), ("100", 16), ("100", 16), ("1000", 1)]'
    json_is out '[(c["heap_mb"], c["value"], c["with_least_on_spark"]) for c in d["largest_arguments"]]\
        == [(1024, None, "100"), (8192, None, "1000")]'
    json_is out 'd["sweep"][0]["uncached_share"] > 0 == d["sweep"][2]["uncached_share"]'
    json_is out 'd["sweep"][0]["seconds"] > 4 * d["sweep"][2]["seconds"]'
}

test_an_unclear_list_is_refused() {
    echo 'print(1)' >a.dml
    exits 2 memory a.dml --arg n=1,000
    has err "the comma before '000' in --arg n is unclear"
    exits 2 memory a.dml --cores 2,0
    has err "--cores needs"
    exits 2 memory a.dml --scale 1,2 --view executors -o a.png
    has err "one of map|size"
}

run_tests
