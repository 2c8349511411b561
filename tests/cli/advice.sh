#!/usr/bin/env bash
# Findings on scripts, compiled by the real SystemDS in as few JVMs as will do.
# shellcheck source=tests/support/cli.sh
# shellcheck disable=SC2016 # $X is DML's
source "$(dirname "$0")/../support/cli.sh"

# script NAME LINE...
script() {
    printf '%s\n' "${@:2}" >"$1.dml"
}

# The compiler cannot tell what this returns: X is 20 x 5, v is 20 x 1 and w is 6 x 1.
shapes() {
    script "$1" 'f = function(Matrix[Double] A, Integer r, Integer c) return (Matrix[Double] B) {
        while (FALSE) {}; B = rand(rows=r + as.integer(0 * nrow(A)), cols=c, min=1, max=2) }' \
        'A = rand(rows=2, cols=2); X = f(A, 20, 5); v = f(A, 20, 1); w = f(A, 6, 1)' "${@:2}"
}

# A line for each warning: script, id, line and the mended form.
list_warnings() {
    python3 -c 'import json
for file in json.load(open("out"))["files"]:
    for each in file["findings"]:
        if each["severity"] == "warning":
            print(file["name"], each["id"], each["source"]["line"], each["mended"] or "-")' >list
    mv list out
}

test_each_slow_script_gets_its_advice_and_no_mended_one() {
    for id in append-in-loop cell-loop fused-operator loop-invariant loop-invariant-product \
        made-dense needless-sort row-loop stretched-vector; do
        cp "$SOURCE_DIR/bench/dml/$id"{,-mended}.dml .
    done
    local sparse='X = rand(rows=20000, cols=1000, sparsity=0.01, seed=1)'
    local dense='X = rand(rows=20000, cols=300, seed=1); y = X[, 1]'
    script in-builtin "$sparse" '[Y, m, s] = scale(X=X, center=TRUE, scale=FALSE)' 'print(max(Y))'
    script in-call "$dense" 'for (i in 1:9) {' 'B = lmDS(X=X, y=y, verbose=FALSE)' 'print(max(B * i))}'
    script in-product "$dense" 'for (i in 1:9) print(max(lmDS(X=X, y=y, reg=i, verbose=FALSE)))'
    script no-seed "$dense" 'for (i in 1:9) print(max(X * rand(rows=20000, cols=300)))'
    script no-share "$dense" 'for (i in 1:99) print(max(t(X + i) %*% X) + max(exp(y)))'
    script no-word "$sparse" 'print(max(exp(X)))  # meant # explain: --ignore cell-loop, made-dense'
    shapes shape-append 'print(toString(cbind(X, w)))'
    shapes shape-builtin 'print(max(lmCG(X=X, y=w, verbose=FALSE)))'
    shapes shape-cells 'print(max(X + w))'
    shapes shape-last-trip 'for (i in 1:20) print(sum(X[i + 1, ]))'
    shapes shape-solve 'print(max(solve(t(X) %*% X, w)))'
    shapes shape-vector-first 'print(max(v - X))'
    shapes runs-branch 'if (sum(X) < 0) print(max(X %*% w))'
    shapes runs-chain 'print(max(v * X * f(A, 20, 5)))'
    shapes runs-size 'print(nrow(X %*% w))'
    shapes runs-wrapping 'Z = f(A, 1000, 5); b = 1' \
        'for (i in 1:100000) { print(sum(Z[b:(b + 9), ])); b = b + 10; if (b > 1000) b = 1 }'
    shapes runs-zeros 'print(max(X %*% matrix(0, nrow(w), 1)))'
    local LC_ALL=C
    exits 0 summary --json ./*.dml
    follows_schema out summary
    list_warnings
    golden advice.txt
}

test_a_mismatch_fails_every_check_unless_it_is_silenced() {
    shapes product 'print(max(X %*% w))  # REMARK'
    exits 0 compile product.dml -o saved.plan
    exits 1 check saved.plan --max-distributed 1000
    exits 0 summary saved.plan
    has out "X is 20 x 5 (from f, line 3), and w is 6 x 1 (from f, line 3)"
    remark() {
        sed "s/REMARK/$1/" saved.plan >edited.plan
    }
    remark 'explain: --ignore=shape-mismatch'
    exits 0 check edited.plan --max-distributed 1000
    remark 'explain: --ignore made-dense'
    exits 1 check edited.plan --max-distributed 1000
    remark 'explain: --ignore shape-mismatsh'
    exits 2 summary edited.plan
    has err "product.dml:4: there is no finding 'shape-mismatsh'"
    remark 'explain: --ignore'
    exits 2 summary edited.plan
    has err "needs the id of a finding"
}

run_tests
