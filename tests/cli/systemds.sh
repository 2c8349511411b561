#!/usr/bin/env bash
# A script is taken as SystemDS takes it, and alike by compile and analyze.
# shellcheck source=tests/support/cli.sh
# shellcheck disable=SC2016 # $X is DML's
source "$(dirname "$0")/../support/cli.sh"

# script FILE LINE...
script() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# config KEY VALUE...
config() {
    {
        echo '<root>'
        while (($#)); do
            echo "<sysds.$1>$2</sysds.$1>"
            shift 2
        done
        echo '</root>'
    } >SystemDS-config.xml
}

# The runtime plan in a saved text, without the folders and numbers of one process.
operations() {
    sed -n '/^# EXPLAIN (RUNTIME)/,/^# SCRIPT/p' "$1" | grep -oE -- '-(CP|SPARK) [^ ]+'
}

test_compile_and_analyze_agree() {
    config optlevel 1 caching.bufferpoollimit 40
    script scripts/lib/twice.dml 'twice = function(Double x) return (Double y) { y = 2 * x }'
    script job/lib/twice.dml 'twice = function(Double x) return (Double y) { y = 3 * x }'
    script job/near.dml 'one = function() return (Double y) { y = 1 }'
    script job/a.dml '# explain: --heap 1g --num-executors 3' 'source("lib/twice.dml") as t' \
        'source("near.dml") as n' 'X = matrix(n::one(), rows=100, cols=10)' \
        'print($label + (sum(X * X) + t::twice($1)))'
    exits 0 compile job/a.dml --arg 1=-7 --arg label=n= -o a.plan
    exits 0 analyze job/a.dml --arg 1=-7 --arg label=n= --save a.record
    has err "n=986.0"
    diff <(operations a.plan) <(operations a.record)
    diff <(grep -E '^(cluster|config|file) ' a.plan) <(grep -E '^(cluster|config|file) ' a.record)
    has a.plan 'config "SystemDS-config.xml" 40'
    has a.plan "-CP uak+"
    exits 0 a.plan
    has out "3 executors of 8.0 GB and 4 cores; configured by SystemDS-config.xml"
    exits 0 a.plan --plan runtime
    has out "configured by SystemDS-config.xml"
    exits 0 summary a.plan --json
    json_is out 'd["files"][0]["sections"][0]["script"]["config"] == "SystemDS-config.xml"'
    exits 0 a.plan --raw --redact
    lacks out SystemDS-config
}

test_the_buffer_pool_counts_in_the_heaps() {
    local saved=dumps/pipeline.compiled.3.4.plan usual
    exits 0 memory $saved --json
    usual=$(python3 -c 'import json; print(json.load(open("out"))["heaps"])')
    sed '/^cluster /a config "c.xml" 60' $saved >larger.plan
    exits 0 memory larger.plan --json
    json_is out "d['heaps']['without_eviction_mb'] < ${usual}['without_eviction_mb'] / 2"
}

test_what_needs_no_value_and_what_metadata_says() {
    script k.mtd '{"data_type": "scalar", "value_type": "int", "format": "text"}'
    script S.mtd '{"rows": 1000, "cols": 100, "nnz": 1000, "format": "csv", "header": true}'
    script F.mtd '{"data_type": "frame", "rows": 10, "cols": 3, "format": "csv"}'
    script reads.dml '# explain: --input S=50000x100 --input F=70x3' 'k = read("k")' 'print(k * 2)' \
        'print(sum(read("S")))' 'print(toString(read("F")))' \
        'print(sum(read("T", rows=11, cols=2)))'
    script outputs.dml 'save = function(Matrix[Double] M, String to) { write(M, to + ".csv") }' \
        'X = rand(rows=9, cols=2)' 'file = $B' 'print("to " + file)' \
        'if (file != "") write(X, file)' 'save(X, $folder + "/X")' 'write(X, $1)'
    script bound.dml '# explain: --input X=100000x20 --input y=100000x1 --arg k=2' \
        'X = X - colMeans(X)' 'w = t(X) %*% y / k'
    script constant.dml '# explain: --exec spark' 'k = 1 + 2' 'print(k)'
    exits 0 summary --json --strict outputs.dml constant.dml bound.dml
    json_is out '1.6e7 < d["files"][2]["sections"][0]["peak"]["bytes"] < 6e7'
    exits 0 compile reads.dml
    grep -qE 'createvar pREAD[^ ]* S .* csv 50000 100 -1 50000 copy true' out
    grep -qE 'createvar pREAD[^ ]* F .* FRAME csv 70 3 ' out
    grep -qE 'createvar pREAD[^ ]* T .* text 11 2 ' out
    grep -qE 'CP read [^ ]*SCALAR.INT64.false k' out
}

test_every_mistake_is_told_with_its_line() {
    local X='X = rand(rows=3, cols=3)'
    local f='f = function(Matrix[Double] A, Double b) return (Matrix[Double] B, Double c) {
        B = A * b; c = 1 }'
    script external.dml '' 't = externalFunction(Integer n) implemented in (classname="T")'
    script undefined.dml "$X" 'for (k in 1:3) {' '[B, C] = smoothen(X)' 'print(sum(B)) }'
    script short.dml "$f" "$X" '[Y, c] = f(X)' 'print(sum(Y))'
    script bare.dml "$X" '[a, b] = eigen()' 'print(sum(a))'
    script ifdef.dml "$X" 'if (TRUE) { Y = read(ifdef($a, "x")) }'
    script endless.dml 'f = function(Double x) return (Double y) {' 'y = f(x) }' 'print(f(1))'
    script unnamed.dml "$X" 'write(colSums(X), $totals)'
    script loops.dml "$X" 'parfor (i in 1:3) {' 'parfor (j in 1:3) {' 'X[1, j] = i } }'
    script free.dml '' 'print(sum(A %*% B) * pi)'
    script lib/needy.dml 'g = function() return (Double y) { y = $inner }'
    script needs.dml 'source("lib/needy.dml") as n' 'if (TRUE) { A = read($dir + "/A") }' \
        'A = A * $k' 'write(A, $dir + $name, format=$fmt)'
    exits 2 summary ./*.dml
    has err "external.dml:2: t is an externalFunction"
    has err "undefined.dml:3: Function smoothen() is undefined"
    has err "short.dml:4: Wrong number of function input arguments"
    has err "bare.dml:2: SystemDS's compiler fails here"
    has err "ifdef.dml:2: ifdef must stand alone"
    has err "endless.dml:2: SystemDS's compiler ran out of stack"
    has err "unnamed.dml:2: SystemDS can only write a variable"
    has err "loops.dml:2: PARFOR loop dependency"
    has err "hands it in, add --input A=ROWSxCOLS --input B=ROWSxCOLS"
    has err "add --arg dir=VALUE --arg k=VALUE --arg fmt=VALUE --arg inner=VALUE"
    lacks err "name="
    lacks err "java."
    lacks err "pi="
    exits 2 analyze undefined.dml --exec singlenode
    has err "explain: undefined.dml:3: Function smoothen() is undefined"
}

# Sets `port`. A connection leaves the file "connected".
listen() {
    /usr/bin/python3 -c 'import socket
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
while True:
    server.accept()[0].close()
    open("connected", "w")' >port &
    # shellcheck disable=SC2064 # this process, not a later one
    trap "kill $!" EXIT
    until [[ -s port ]]; do sleep 0.05; done
    port=$(<port)
}

# A version manager's shim, with no JDK around it. It may first do what the arguments say.
shim() {
    script shims/java '#!/bin/sh' "$@" "exec '$(command -v java)' \"\$@\""
    chmod +x shims/java
    export JAVA_HOME='' PATH=$PWD/shims:$PATH
}

test_compiling_opens_no_data_and_connects_to_nothing() {
    local port
    listen
    # As Java 24 and later answer.
    shim 'case "$*" in *security.manager=allow*) : >asked' \
        'echo "Enabling a Security Manager is not supported."; exit 1; esac'
    config local.spark true native.blas mkl
    mkfifo pipe
    script market.dml 'X = read("pipe", format="MM", rows=5, cols=5)' \
        "Y = read(\"hdfs://127.0.0.1:$port/Y\", format=\"Mm\", rows=5, cols=5)" \
        'L = read("./pipe", format="mm", data_type="list")' 'print(sum(X + Y) + length(L))'
    exits 0 market.dml --exec spark --timeout 60
    [[ -e asked ]]

    config federated.planner compile_cost_based
    script workers.dml '' \
        "X = federated(addresses=list(\"127.0.0.1:$port/X\"), ranges=list(list(0, 0), list(9, 9)))" \
        'print(sum(X))'
    exits 2 workers.dml
    has err "workers.dml:2: the configuration's sysds.federated.planner asks"

    script SystemDS-config.xml "<!DOCTYPE root [<!ENTITY e SYSTEM 'http://127.0.0.1:$port/e'>]>" \
        '<root>&e;</root>'
    exits 2 market.dml
    has err "cannot use SystemDS-config.xml:2: "
    [[ ! -e connected ]]
}

test_an_old_java_behind_a_shim_is_named() {
    shim 'echo "java.lang.module.FindException: Module jdk.incubator.vector not found"; exit 1'
    script a.dml 'print(1)'
    exits 2 a.dml
    has err "is an older Java, and SystemDS needs 17"
}

test_an_unknown_release_runs_nothing() {
    script META-INF/maven/org.apache.systemds/systemds/pom.properties version=9.0.0
    mkdir -p other/lib
    python3 -m zipfile -c other/SystemDS.jar META-INF
    ln -s "$SYSTEMDS_ROOT"/lib/*.jar "$SYSTEMDS_ROOT/SystemDS.jar" other/lib
    script a.dml 'write(1, "written")'
    exits 2 analyze a.dml --systemds other
    has err "a.dml: the script was not run"
    has err "this is 9.0.0"
    [[ ! -e written ]]
}

test_systemds_3_3_compiles_and_runs() {
    script a.dml 'X = matrix(1 + 2, rows=$1, cols=4)' '[e, V] = eigen(t(X) %*% X)' 'print(round(sum(e)))'
    exits 0 a.dml --arg 1=50 --exec spark --systemds "$packages/.packages/older"
    has out "SystemDS 3.3.0, spark"
    exits 0 analyze a.dml --arg 1=50 --json --systemds "$packages/.packages/older"
    has err 1800
    json_is out '{l["source"]["line"]: l["runs"] for l in d["lines"]} == {1: 1, 2: 1, 3: 1}'
}

run_tests
