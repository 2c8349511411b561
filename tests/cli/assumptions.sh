#!/usr/bin/env bash
# What the data decides, on scripts that the real SystemDS compiles. Each JVM gets many of them.
# shellcheck source=tests/support/cli.sh
# shellcheck disable=SC2016 # $X is DML's
source "$(dirname "$0")/../support/cli.sh"

# script FILE LINE...
script() {
    printf '%s\n' "${@:2}" >"$1"
}

# holds NAME EXPRESSION: over the plan `p` of NAME.dml in the summary, and its assumptions `a`.
holds() {
    json_is out "[(lambda p: (lambda a: $2)(p['assumptions']))(f['sections'][0])
        for f in d['files'] if f['name'] == '$1.dml'] == [True]"
}

write_unknowns() {
    local labels=('y = read($y)' 'B = matrix(1, 1000, max(y))' 'print(sum(B + rand(rows=1000, cols=1)))')
    script classes.dml '# explain: --input y=5000x1' "${labels[@]}"
    script stated.dml '# explain: --input y=5000x1,classes=500' "${labels[@]}"
    script column.dml '# explain: --input T=5000x3,classes=?/500' 'T = read($T)' 'y = T[, 2]' "${labels[@]:1}"
    script encoded.dml '# explain: --input F=1000x4,frame,csv,classes=5/20,chars=8' 'F = read($F)' \
        '[X, M] = transformencode(target=F, spec="{ids: true, dummycode: [1, 2, 3], bin: [{id: 3, method: equi-width, numbins: 974}]}")' \
        'print(max(t(X) %*% X))'
    local grows=('while (sum(Q) < 1e9) Q = rbind(Q, X)' 'print(sum(Q))')
    script growing.dml 'X = rand(rows=1000, cols=100)' 'Q = X' "${grows[@]}"
    script trips.dml 'X = rand(rows=1000, cols=100)' 'Q = X' '# explain: --assume trips=49' "${grows[@]}"
    script filter.dml '# explain: --input X=10000x100 --assume 3:rows=100' 'X = read($X)' \
        'K = removeEmpty(target=X, margin="rows", select=X[, 1] > 0)' 'print(max(K %*% t(K)))'
    script groups.dml '# explain: --input X=10000x100 --input y=10000x1' 'X = read($X)' 'y = read($y)' \
        'for (k in 1:4) {' 'K = removeEmpty(target=X, margin="rows", select=y == k)' 'print(max(K %*% t(K))) }'
    script turned.dml 'X = rand(rows=100000, cols=1)' 'if (sum(X) > 9) Y = X + 1' \
        'else Y = matrix(-1, 1, 100000)' 'print(max(exp(Y)))'
    script unsized.dml '# explain: --input X=?x100' 'X = read($X)' 'print(max(t(X) %*% X))'
}

write_control_flow() {
    local data='X = rand(rows=1000, cols=1000)' heavy='print(max(X %*% (X + i)))'
    script five.dml "$data" "for (i in 1:5) $heavy"
    script nth.dml "$data" "for (i in 1:5000) if (i %% 1000 == 0) $heavy"
    script rarely.dml "$data" 'for (i in 1:5000)' \
        "if (as.scalar(X[1, 1]) > i) $heavy # explain: --assume taken=0.1%"
    script stops.dml "$data" 'Q = X[1:100, ]' 'for (i in 1:5000) if (i <= 40) Q = rbind(Q, X[1:100, ])' \
        'print(max(Q))'
    script clamp.dml "$data" 'n = as.integer(min(1000, sum(X)))' 'for (first in seq(1, 1000, 2)) {' \
        'last = first + 1' 'if (last > n) last = n' 'B = X[first:last, ]' 'print(max(B %*% X)) }'
}

test_unknowns_are_named_and_the_measured_algorithms_keep_their_scores() {
    local algorithms=("$SOURCE_DIR/tests/cli/algorithms.py" "$SOURCE_DIR/tests/scripts/algorithms.txt")
    python3 "${algorithms[0]}" write "${algorithms[1]}"
    write_unknowns
    write_control_flow
    exits 0 summary --json --heap 2g --cores 2 -- *.dml
    python3 "${algorithms[0]}" score "${algorithms[1]}" out

    holds classes 'a[0]["option"] == "--input y=5000x1,classes=N" and a[0]["value"] == 10'
    holds classes 'p["peak"]["certainty"] == "assumed" and p["peak"]["high_bytes"] is None'
    holds stated 'not a and 4e6 < p["peak"]["high_bytes"] < 9e6'
    holds column 'not a and 4e6 < p["peak"]["high_bytes"] < 9e6'
    holds encoded 'not a and 8e6 < p["peak"]["high_bytes"] < 9e6'
    holds growing 'a[0]["option"] == "--assume 3:trips=N" and 16e6 < p["peak"]["bytes"] < 19e6'
    holds turned 'a[0]["option"] == "--assume 2:taken=SHARE" and p["peak"]["bytes"] < 3e6'
    holds trips 'not a and 79e6 < p["peak"]["high_bytes"] < 81e6'
    holds filter 'not a and p["peak"]["high_bytes"] < 9e6'
    holds groups 'p["peak"]["bytes"] < 20e6 and p["peak"]["high_bytes"] > 8e8'
    holds unsized 'a[0]["option"] == "--input X=Nx100" and p["peak"]["certainty"] == "unknown"'

    holds five '1e10 < p["work"]["flops"] < 1.1e10'
    holds nth 'not a and 1e10 < p["work"]["flops"] < 1.3e10'
    holds rarely 'not a and 1e10 < p["work"]["flops"] < 1.1e10'
    holds stops '72e6 < p["peak"]["bytes"] < 75e6'
    holds clamp 'p["work"]["flops"] < 3e9'
}

test_saved_plans_and_baselines_keep_what_is_stated() {
    script fit.dml '# explain: --input y=5000x1,classes=500' 'y = read($y)' \
        'step = function(Matrix[Double] B) return (Matrix[Double] B) {' \
        'while (sum(B) > 1) B = B / 2' '}' 'print(max(step(matrix(1, 1000, max(y)))))'
    exits 0 compile fit.dml --assume 4:trips=700 -o saved.plan
    exits 0 check saved.plan --baseline kept/ --update
    exits 0 summary saved.plan --redact --json
    json_is out '(lambda p: not p["assumptions"] and p["work"]["flops"] > 700 * 5e5)(d["files"][0]["sections"][0])'
    exits 0 check saved.plan --baseline kept/
    has kept/saved.plan 'stated classes 0 500'
    has kept/saved.plan 'stated trips 0 700'
    sed -i 's/^stated trips 0 /stated trips 9 /' saved.plan
    exits 2 saved.plan
    has err 'this "stated" record does not fit'
    exits 2 fit.dml --assume 2:trips=7
    has err "--assume '2:trips=7' names nothing that is left to the data"
}

test_another_value_of_a_stated_fact_is_weighed() {
    local body=('y = read($y)' 'B = matrix(1, 100000, max(y))' 'while (sum(B) > 1) B = B / 2' 'print(sum(B))')
    while read -r name classes trips; do
        script fit.dml "# explain: --input y=5000x1,classes=$classes ${trips:+--assume 4:trips=$trips}" "${body[@]}"
        exits 0 compile fit.dml -o "$name.plan"
    done <<'END'
old 10 5
longer 10 5000
wider 500 5
near 11 5
silent 10
END
    exits 0 check old.plan --baseline kept.plan --update
    for baseline in old.plan kept.plan; do
        exits 1 check longer.plan --baseline $baseline
        has out "more-trips"
        has out "stated trips 5 → 5000"
        exits 1 check wider.plan --baseline $baseline
        has out "more-work"
        exits 0 check near.plan --baseline $baseline
        exits 1 check near.plan --baseline $baseline --exact
        exits 0 diff $baseline old.plan
    done
    exits 0 check longer.plan --baseline old.plan --tolerance more-trips=1000000%
    exits 1 diff longer.plan old.plan
    has out "The plan got better"
    exits 1 diff old.plan wider.plan --json
    follows_schema out diff
    json_is out '[c["details"][0] for c in d["changes"] if "facts" in c["aspects"]] == ["stated classes 10 → 500"]'
    # What only one side states holds for both.
    exits 0 diff silent.plan longer.plan
    exits 0 diff longer.plan silent.plan
}

test_unclear_statements_are_refused() {
    script s.dml 'print(1)'
    while IFS='|' read -r option value message; do
        exits 2 s.dml "$option" "$value"
        has err "$message"
    done <<'END'
--input|y=9x1,classes=0|classes= needs a whole number
--input|y=9x1,classes=2.5|classes= needs a whole number
--input|y=9x2,classes=3/|classes= needs a whole number
--input|y=9x1,classes=3/4|more numbers than there are columns
--input|y=9x2,classes=3,4|the comma before '4' is unclear
--input|y=9x1,classes=3,classes=4|a second time
--input|F=9x1,frame,chars=long|chars= needs
--assume|trips=3|say on which line
--assume|3:trip=3|write a line and trips=
--assume|x:trips=3|LINE or FILE:LINE
--assume|3:trips=-1|a whole number
--assume|3:taken=50|a share from 0 to 1
END
}

run_tests
