#!/usr/bin/env bash
# What SystemDS does at run time: eval(), recompilation's rewrites, and work that it leaves on Spark.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

write_scripts() {
    cat >grid.dml <<'END'
X = rand(rows=60000, cols=20)
y = rand(rows=60000, cols=1)
loss = function(Matrix[Double] X, Matrix[Double] y, Matrix[Double] B) return (Matrix[Double] l) {
  l = as.matrix(sum((y - X %*% B)^2))
}
[B, best] = gridSearch(X=X, y=y, train="lm", predict="loss", numB=20, params=list("reg", "tol"),
  paramValues=list(10^seq(0, -5), 10^seq(-6, -9)), verbose=FALSE)
print(sum(B))
END
    for nodes in 2000 200000; do
        printf '%s\n' "# explain: --input G=${nodes}x$nodes,nnz=${nodes}0" 'G = read("G")' \
            'p = pageRank(G=G, max_iter=3)' 'print(sum(p))' >"chain$nodes.dml"
    done
    cat >masked.dml <<'END'
W = rand(rows=20000, cols=5000, sparsity=0.01) != 0
U = rand(rows=20000, cols=10)
V = rand(rows=5000, cols=10)
for (i in 1:2) {
  if (i == 1) S = U else S = V
  if (i == 1) U = U - 1e-4 * (W * (S %*% t(V))) %*% V
}
print(sum(U))
END
    cat >grows.dml <<'END'
grow = function(Matrix[Double] S, Matrix[Double] X) return (Matrix[Double] S) {
  for (i in 1:2)
    S = cbind(S, X[, i] * max(S))
}
print(sum(grow(rand(rows=20000, cols=1), rand(rows=20000, cols=20))))
END
    sed '1s/Matrix\[Double\] S,/Matrix[Double] first,/; 1a S = first' grows.dml >copies.dml
    cat >cached.dml <<'END'
# explain: --input X=1000000x100
centre = function(Matrix[Double] X) return (Matrix[Double] X) {
  m = colMeans(X)
  X = X - m
  while (FALSE) {}
}
X = read("X")
Y = centre(X)
print(sum(Y^2))
END
}

# holds SCRIPT CONDITION: on its section `s` in the summary.
holds() {
    json_is out "[$2 for f in d['files'] if f['name'] == '$1' for s in f['sections']] == [True]"
}

test_calls_rewrites_and_places_at_run_time() {
    write_scripts
    exits 0 summary ./*.dml --heap 2g --cores 2 --json
    holds ./grid.dml "'.builtinNS::m_lmDS' in s['calls'] and s['expected_on_spark'] == 0"
    holds ./grid.dml "1.1e7 < s['peak']['bytes'] <= s['peak']['high_bytes'] < 1.4e7"
    holds ./chain200000.dml "s['expected_on_spark'] == 0 and s['peak']['bytes'] < 1e8"
    holds ./chain2000.dml "3.1e7 < s['peak']['bytes'] < 3.4e7"
    json_is out "not [x for f in d['files'] if f['name'] == './chain200000.dml' for x in f['findings']]"
    holds ./masked.dml "s['expected_on_spark'] == 0 and s['peak']['bytes'] < 4e7"
    holds ./grows.dml "s['expected_on_spark'] > 0"
    holds ./copies.dml "s['expected_on_spark'] == 0"
    holds ./cached.dml "s['expected_on_spark'] == 2 and s['peak']['bytes'] < 9e8"
}

run_tests
