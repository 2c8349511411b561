#!/usr/bin/env bash
# analyze with --repeat and lists. A stand-in for Java answers with saved records.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Notes its options in "calls", and is twice as fast with reuse. Then runs its argument, which may
# use `write NAME ROWS...` and $reuses. The real Java compares what was written.
fake_java() {
    mkdir -p jdk/bin tmp
    cat >jdk/bin/java <<SH
#!/usr/bin/env bash
for word; do
    case \$word in
    -Dexplain.folder=*) folder=\${word#*=} ;;
    -Dexplain.outputs=*) outputs=\${word#*=} ;;
    -Dexplain.script=*compare.dml) exec $(command -v java) "\$@" ;;
    esac
done
[[ -n \$folder ]] || exec $(command -v java) "\$@"
echo "\$*" | grep -oE -- '-Xmx[0-9]+m|-lineage \w+|-exec \w+|Count=[0-9]+|setting\.\S+' | xargs >>calls
[[ \$* != *-lineage* ]] || reuses=1
sed 's/^run finished.*/&\ncpu 7000000000/' \
    "$SOURCE_DIR/examples/analyze/select\${reuses:+-mended}.record" >"\$folder/run.record"
write() {
    local file=\${outputs:?}/00000000-0000-0000-0000-000000000000-\$1
    printf '%s\n' "\${@:2}" >"\$file"
    echo "{\"data_type\": \"matrix\", \"rows\": \$((\$# - 1)), \"cols\": 2, \"format\": \"csv\"}" >"\$file.mtd"
}
${1-}
echo "SystemDS Statistics:"
echo "Total execution time: \$RANDOM sec."
SH
    chmod +x jdk/bin/java
    export JAVA_HOME=$PWD/jdk TMPDIR=$PWD/tmp
    echo 'print(1)' >a.dml
}

test_combinations_run_in_turns() {
    fake_java 'echo "loss 0.5"'
    exits 0 analyze a.dml --lineage none,reuse_full --heap '1g, 2g' --repeat 2 --json --save all.record
    follows_schema out profile-runs
    printf -- '-Xmx%sm -exec hybrid%s\n' 1024 '' 1024 ' -lineage reuse_full' 2048 '' \
        2048 ' -lineage reuse_full' >round
    cat round round | diff - calls
    json_is out '[g["labels"]["lineage"] for g in d["groups"]] == ["none", "reuse_full"] * 2'
    json_is out '{(g["runs"], round(g["median_cpu_seconds"])) for g in d["groups"]} == {(2, 7)}'
    json_is out 'all(c["speedup"] > 2 for c in d["comparisons"]) and len(d["comparisons"]) == 2'
    json_is out 'd["results"]["same"] is True and d["results"]["printed_lines"] == 1'
    [[ -z $(ls tmp) ]]
    exits 0 profile all.record
    has out "8 runs in 4 groups, by heap and lineage"
}

test_the_fastest_of_several_lists_is_named() {
    fake_java
    exits 0 analyze a.dml --lineage none,reuse_full --codegen off,on --compression cost
    has calls "setting.sysds.codegen.enabled=true setting.sysds.compressed.linalg=cost"
    has out "codegen off, lineage reuse_full is 2.34× faster than codegen off, lineage none"
    has out "CPU"
    has out "None to compare"
}

test_cores_in_a_comment_reach_the_run() {
    fake_java
    exits 0 analyze a.dml
    lacks calls Count
    printf '%s\n' '# explain: --cores 3' 'print(1)' >a.dml
    exits 0 analyze a.dml
    has calls Count=3
}

test_what_varies_anyway_is_not_blamed_on_a_setting() {
    # shellcheck disable=SC2016
    fake_java 'echo "took $(wc -l <calls) s"; echo "loss 0.5000000${reuses:-0}"; echo "in 1${reuses-} steps"'
    exits 0 analyze a.dml --lineage none,reuse_full --repeat 2
    has out "lineage reuse_full gives other results than lineage none"
    has out 'printed: "in 1 steps" → "in 11 steps"'
    has out 'printed: "took 1 s" → "took 3 s"'
    lacks out "took 2 s"
    lacks out loss
    exits 0 analyze a.dml --lineage none,reuse_full --redact
    has out "gives other results"
    lacks out steps
}

test_written_matrices_are_compared_by_their_cells() {
    # shellcheck disable=SC2016
    fake_java 'write rounded 1,NaN "3,4.00000000${reuses-}"; write other 1,2 "${reuses:-3},4"
        write longer 1,2 ${reuses:+3,4}'
    exits 0 analyze a.dml --lineage none,reuse_full --exec singlenode --json
    json_is out 'd["results"]["same"] is False and d["results"]["files"] == 3'
    json_is out '[(x["file"], x["relative"], x["compared"]) for x in d["results"]["differences"]]\
        == [("longer", None, True), ("other", 0.5, True)]'
}

test_a_run_that_cannot_start_keeps_the_earlier_ones() {
    # shellcheck disable=SC2016
    fake_java '[[ -z $reuses ]] || { rm "$folder/run.record"; exit 1; }'
    exits 1 analyze a.dml --lineage none,reuse_full --repeat 2
    has err "Java ended with status 1"
    has out "stopped after 1 of 4"
}

test_bad_lists_cost_no_run() {
    fake_java
    local option
    for option in --heap=1g,2 '--heap=1g,' --lineage=none,full --codegen=on,on --repeat=0 --cores=1,x; do
        exits 2 analyze a.dml "$option"
        has err "${option%%=*}"
    done
    exits 2 analyze a.dml --repeat 2 --folded
    [[ ! -e calls ]]
}

run_tests
