#!/usr/bin/env bash
# Scripts, compiled by the real SystemDS. A JVM takes seconds to start, so each gets many scripts.
# shellcheck source=tests/support/cli.sh
# shellcheck disable=SC2016 # $X is DML's
source "$(dirname "$0")/../support/cli.sh"

saved=dumps/pipeline.compiled.3.4.plan

# script FILE LINE...
script() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

test_a_script_compiles_to_the_saved_text_and_leaves_nothing() {
    cp -R "$SOURCE_DIR/examples/pipeline.dml" "$SOURCE_DIR/examples/lib" .
    chmod -R u+w lib
    exits 0 compile pipeline.dml
    [[ -z ${UPDATE_GOLDEN-} ]] || cp out $saved
    cmp out $saved
    [[ $(echo ./*) == "./dumps ./err ./lib ./out ./pipeline.dml" && ! -s err ]]
}

test_saved_text_is_read_without_systemds() {
    export SYSTEMDS_ROOT=/nowhere
    exits 0 $saved
    golden pipeline.script.txt
    exits 0 $saved --raw
    cmp out $saved
    exits 0 $saved --function loss
    has out "l = sum((X %*% w - y) ^ 2) / nrow(X)"
    lacks out "colSds"
    exits 2 $saved --function lose
    has err "loss"
    exits 0 $saved --plan hops
    has out "Hop plan"
    exits 0 $saved --dot
    has out "scaling.dml:9: sd = colSds(Y)"
}

test_a_plan_saved_without_statements_keeps_its_lines() {
    exits 0 dumps/pipeline.no-statements.3.4.plan --raw
    cmp out dumps/pipeline.no-statements.3.4.plan
    exits 0 dumps/pipeline.no-statements.3.4.plan
    has out "), 13 operations on Spark"
    grep -qE '^ +4 +25% +200 x 200 +313 KB +SPARK' out
}

test_json_names_the_lines() {
    exits 0 summary $saved --json
    follows_schema out summary
    json_is out '{"file": "pipeline.dml", "line": 6, "last_line": 6,
        "text": "w = solve(A, t(X) %*% y)"} in [f["source"] for f in d["files"][0]["findings"]]'
    exits 0 $saved --json
    follows_schema out show
    json_is out 'd["sections"][0]["script"]["files"][1]["lines"][8]["cols"] == 200'
}

test_redaction_covers_the_lines() {
    local secret
    exits 0 $saved --raw --redact -o shared.plan
    for secret in pipeline scaling standardize losses diverged explain:; do
        lacks shared.plan $secret
    done
    exits 0 shared.plan --strict
    has out "= colSds(v"
}

test_source_quotes_the_script_beside_a_dump() {
    local plan=dumps/ridge-regressed.large.3.4.runtime.txt
    cp "$SOURCE_DIR/examples/ridge-regressed.dml" ridge.dml
    exits 0 summary $plan --source ridge.dml --json
    json_is out 'd["files"][0]["findings"][0]["source"]["line"] == 12'
    exits 0 memory $plan --source ridge.dml
    has out "ridge.dml:12-20"
    exits 0 $plan --source ridge.dml --dot
    has out "ridge.dml:12-20"
    script other.dml 'print(1)'
    exits 0 summary $plan --source other.dml
    has err "no block agrees"
}

test_inputs_of_every_kind() {
    script 'a b/é.dml' '# explain: --input "my data/d=1=1e6x10,density=0.01"' \
        'source("lib.dml") as lib' 'X = read("my data/d=1")' 'print(lib::total(X))'
    script 'a b/lib.dml' 'total = function(matrix[double] X) return (double s) { s = sum(X) }'
    script data/A.mtd '{"data_type": "matrix", "rows": 5000, "cols": 30, "format": "csv"}'
    script metadata.dml 'folder = "data"' 'A = read(folder + "/A")' 'print(sum(A))'
    script frame.dml '# explain: --input F=1000x12,frame,csv --input S=scalar,string' \
        'F = read($F)' '[X, M] = transformencode(target=F, spec=read($S))' 'print(sum(X))'
    script remote.dml '# explain: --input hdfs://localhost:1/X=7x3 --exec spark' \
        'X = read("hdfs://localhost:1/X")' 'write(X, "written")'
    script unused.dml 'file = ifdef($W, "none")' 'W = rand(rows=2, cols=2)' \
        'if (file != "none") W = read(file)' 'print(sum(W))'
    script strings.dml 'print("\n# EXPLAIN (RUNTIME):\n------CP + a b c\n" + sum(rand(rows=2, cols=2)))'
    script builtin.dml '# explain: --input X=1e7x100 --input y=1e7x1' \
        'w = lmCG(X=read($X), y=read($y))' 'write(w, "w")'
    printf '\xef\xbb\xbf# explain: --input 1=4x5\r\nX = read($1)\r\nprint(sum(X))' >windows.dml
    LC_ALL=C exits 0 summary --json --strict 'a b/é.dml' metadata.dml frame.dml remote.dml \
        unused.dml strings.dml windows.dml builtin.dml
    json_is out '[f["file"] for f in d["files"][0]["sections"][0]["script"]["files"]] == [
        "a b/é.dml", "a b/lib.dml"]'
    json_is out 'd["files"][0]["sections"][0]["peak"]["bytes"] < 4e7'
    json_is out '1e6 < d["files"][1]["sections"][0]["peak"]["bytes"] < 2e6'
    json_is out 'd["files"][3]["sections"][0]["script"]["exec"] == "spark"'
    json_is out '{(f["source"]["file"], f["source"]["line"])
        for f in d["files"][7]["findings"]} == {("builtin.dml", 2)}'
    [[ ! -e written && ! -e scratch_space ]]
}

test_mistakes_name_their_line() {
    script undefined.dml 'X = rand(rows=2, cols=2)' '' 'print(sum(Z))'
    script lib/broken.dml 'f = function() return (double y) {' 'y = = 3 }'
    script sources.dml 'source("lib/broken.dml") as b' 'print(b::f())'
    script arguments.dml 'file = $X' 'X = read(file)' 'Y = X * $k' 'write(Y, $OUT)'
    script crashes.dml 'if (TRUE) {' 'X = read($F)' 'print(sum(X)) }'
    script unsized.dml '' 'X = read("data/x y")' 'print(sum(X))'
    script inside.dml 'X = rand(rows=9, cols=2)' 'Y = rand(rows=9, cols=1)' \
        'print(getAccuracy(y=Y, yhat=X))'
    script empty.dml ''
    script secret.txt 'hunter2'
    script leaks.dml 'source("secret.txt") as s'
    exits 2 check ./*.dml --max-distributed 0
    has err "empty.dml: the script is empty"
    has err "undefined.dml:3: Undefined Variable (Z)"
    has err "lib/broken.dml:2: no viable alternative"
    has err "arguments.dml:1: an argument has no value; add --input X=ROWSxCOLS --arg k=VALUE"
    has err "crashes.dml:2: an argument has no value; add --input F="
    has err "unsized.dml:2: check opens no data file, so the size of an input is not known; add --input 'data/x y=ROWSxCOLS'"
    has err "inside.dml:3: "
    has err "(inside SystemDS's scripts/builtin/getAccuracy.dml:"
    has err "leaks.dml:1: cannot source secret.txt"
    lacks err hunter2
}

test_a_sweep_multiplies_the_rows() {
    exits 0 memory "$SOURCE_DIR/examples/ridge-regressed.dml" --scale 1,10 --heap 2g,8g,32g --json
    follows_schema out memory-sweep
    json_is out '[p["local"] for p in d["sweep"]] == [False, True, True, False, False, True]'
    json_is out '[p["source"]["line"] for p in d["sweep"] if p["source"]] == [12, 12, 12]'
    json_is out '9.9 < d["sweep"][5]["peak_bytes"] / d["sweep"][2]["peak_bytes"] < 10.1'
    json_is out '[c["heap_mb"] for c in d["smallest_heaps"]] == [8192, 32768]'
}

test_a_sourced_file_is_not_overwritten() {
    script lib.dml 'f = function() return (double y) { y = 1 }'
    ln lib.dml alias.plan
    script main.dml 'source("lib.dml") as lib' 'print(lib::f())'
    exits 2 compile main.dml -o alias.plan
    has alias.plan "y = 1"
}

test_a_script_describes_only_data_and_machine() {
    local option
    for option in "-o x" "--output=x" "--systemds ." "--config c.xml" "--timeout 9" other.dml; do
        script greedy.dml "" "# explain: --heap 1g $option"
        exits 2 greedy.dml
        has err "greedy.dml:2: '${option%%[ =]*}' may not stand in a script"
    done
}

test_bad_options_are_named() {
    local option
    script a.dml 'print(1)'
    for option in --input=X --input=X=10 --input=X=2x2,nnz=5 --input=X=2x2,density=2 \
        --input=X=2x2,xls --arg=x --heap=8 --heap=2g,4g --cores=0 --executor-memory=1m --scale=0; do
        exits 2 a.dml $option
        has err "${option%%=*}"
    done
    exits 2 memory $saved --heap 2g,4g
    has err "needs a script"
    exits 2 $saved --input X=2x2
    has err "needs a script"
}

test_what_is_missing_is_named() {
    script a.dml 'print(1)'
    exits 2 a.dml --systemds .
    has err "holds no SystemDS.jar"
    JAVA_HOME='' PATH=/nowhere "$EXPLAIN" a.dml 2>err || true
    has err "apt-get install openjdk-17"
    mkdir bin
    ln -s "$(command -v java)" bin/java
    cp "$EXPLAIN" bin/explain
    SYSTEMDS_ROOT='' PATH=$PWD/bin bin/explain a.dml 2>err || true
    has err "pip install systemds"
}

# A Java that never answers, and says which process it is.
hanging_java() {
    script jdk/bin/java '#!/bin/sh' 'echo $$ >pid' 'exec sleep 60'
    chmod +x jdk/bin/java
    export JAVA_HOME=$PWD/jdk
    script a.dml 'print(1)'
}

# eventually COMMAND...
eventually() {
    for _ in $(seq 100); do
        "$@" && return
        sleep 0.1
    done
    fail "never: $*"
}

is_gone() {
    ! grep -qs '^State:.[RSD]' "/proc/$(<pid)/status"
}

test_a_hung_java_is_killed() {
    hanging_java
    exits 2 a.dml --timeout 1
    has err "a.dml: SystemDS has no plan after"
    is_gone
}

test_java_does_not_outlive_an_interrupted_command() {
    hanging_java
    "$EXPLAIN" a.dml -o out.html &
    eventually test -s pid
    kill -KILL $!
    eventually is_gone
    [[ $(echo ./*) == "./a.dml ./dumps ./jdk ./pid" ]]
}

# The compiler takes P for dense, but the loop is compiled again once it exists.
test_a_density_that_the_run_learns_keeps_a_loop_local() {
    printf '%s\n' 'G = read("G")' 'P = G / max(rowSums(G), 1)' 'r = matrix(1, 1, nrow(G))' \
        'while (sum(r) > 1) { r = r %*% P }' 'print(max(r))' >rank.dml
    exits 0 rank.dml --input G=100000x100000,nnz=2000000
    has out "no computation on Spark"
    lacks out SPARK
    has out "640m to stay off Spark"
    lacks out spark-in-loop
}

test_a_power_of_a_sparse_matrix_stays_sparse() {
    script power.dml 'S = read("S")' 'C = S ^ -1' 'write(C, "C")'
    exits 0 power.dml --input S=30000x30000,nnz=150000 --heap 32g --json
    json_is out 'd["sections"][0]["script"]["files"][0]["lines"][1]["bytes"] < 5e7'
}

test_a_size_that_the_data_decides_is_assumed_and_named() {
    script classes.dml 'y = read("y")' 'T = table(y, y + 1)' 'print(max(T))'
    exits 0 classes.dml --input y=1000x1
    has out "no computation on Spark"
    has out "y has 10 classes  line 1  --input y=1000x1,classes=N"
}

run_tests
