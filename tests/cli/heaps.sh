#!/usr/bin/env bash
# Peaks and heaps against SystemDS 3.4. tests/scripts has the scripts, their plans at 4 GB and two
# cores, and in peaks.tsv the bytes that `explain analyze` measured.
# HEAP_SCRIPTS names other scripts to run; docs/figures.md has the figures for all ten.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

scripts=$SOURCE_DIR/tests/scripts

# systemds MEGABYTES SCRIPT: a real run, into the file "log".
systemds() {
    local opens=() package
    for package in nio io util lang lang.ref lang.invoke util.concurrent; do
        opens+=("--add-opens=java.base/java.$package=ALL-UNNAMED")
    done
    java "-Xmx$1m" -XX:+UseG1GC -XX:ActiveProcessorCount=2 --add-modules=jdk.incubator.vector \
        "${opens[@]}" --add-opens=java.base/sun.nio.ch=ALL-UNNAMED '-Dspark.master=local[2]' \
        -Dspark.app.name=test -Dspark.driver.host=127.0.0.1 -Dspark.driver.bindAddress=127.0.0.1 \
        -Dspark.ui.enabled=false \
        -cp "$SYSTEMDS_ROOT/SystemDS.jar:$SYSTEMDS_ROOT/lib/*:$SPARK_HOME/jars/*" \
        org.apache.sysds.api.DMLScript -f "$2" -exec hybrid -explain runtime -stats >log 2>&1 || true
}

# heap NAME KEY
heap() {
    "$EXPLAIN" memory "$scripts/$1.runtime.txt" --json |
        python3 -c 'import json, sys; print(json.load(sys.stdin)["heaps"][sys.argv[1]])' "$2"
}

ran() {
    has log 'Heavy hitter'
    lacks log 'OutOfMemoryError'
    lacks log 'An Error Occurred'
}

test_peaks_are_the_measured_ones() {
    local name bytes
    while read -r name bytes; do
        exits 0 memory "$scripts/$name.runtime.txt" --json
        json_is out "abs(d['peak']['bytes'] / $bytes - 1) < 0.02"
        json_is out "d['peak']['low_bytes'] / 1.01 < $bytes < d['peak']['high_bytes'] * 1.01"
    done <"$scripts/peaks.tsv"
    exits 0 memory "$scripts/smooth.hops.txt" --json
    json_is out "abs(d['peak']['bytes'] / $(awk '$1 == "smooth" { print $2 }' "$scripts/peaks.tsv") - 1) < 0.02"
}

test_the_advised_heaps_hold() {
    local name local_heap
    for name in ${HEAP_SCRIPTS-covariance kernel stack}; do
        local_heap=$(heap "$name" without_spark_mb)
        if [[ $(heap "$name" to_run_mb) != "$local_heap" ]]; then
            systemds "$(heap "$name" to_run_mb)" "$scripts/$name.dml"
            ran
        fi
        systemds "$local_heap" "$scripts/$name.dml"
        ran
        grep -qE 'executed Spark inst:\s+0\.' log || fail "$name used Spark"
        systemds "$(heap "$name" without_eviction_mb)" "$scripts/$name.dml"
        ran
        grep -qE 'Cache writes.*:\s+[0-9]+/[0-9]+/0/' log || fail "$name evicted"
    done
}

test_an_out_of_memory_error_is_explained() {
    systemds 120 "$scripts/kernel.dml"
    exits 0 profile log --json
    json_is out 'd["failure"]["match"]["memory"]["to_run_mb"] > 120'
    json_is out '"over-heap" in [finding["id"] for finding in d["findings"]]'
    exits 0 profile log
    has out 'at once, in a heap of 120 MB: try -Xmx'
}

test_over_heap_needs_no_run() {
    exits 0 summary "$scripts/kernel.runtime.txt"
    lacks out 'over-heap'
    sed 's/remote = 2867MB/remote = 80MB/' "$scripts/kernel.runtime.txt" >small
    exits 0 summary small
    has out 'over-heap'
    has out 'solve('
}

test_no_heap_that_no_machine_has() {
    sed 's/200000 500/200000000000 500/; s/ 100000000 copy/ -1 copy/' \
        dumps/ridge-regressed.large.3.4.runtime.txt >huge
    exits 0 memory huge
    has out 'belongs on the cluster'
    ! grep -E 'Xmx[0-9]{5,}g' out || fail "absurd advice"
}

run_tests
