#!/usr/bin/env bash
# What is typed, on the command line or in a script's comment, is understood or refused.
# shellcheck disable=SC2016 # $X is DML's
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# script FILE COMMENT-LINE...
script() {
    printf '%s\n' "${@:2}" 'X = read($X)' 'n = ifdef($steps, 1)' 'print(sum(X) + n)' >"$1"
}

# A Java that keeps the job that it is sent, a field on each line, and dies.
listening_java() {
    mkdir -p jdk/bin
    cat >jdk/bin/java <<SH
#!/usr/bin/env bash
[[ \$* == *explain.Main* ]] || exec $(command -v java) "\$@"
while IFS= read -rd '' key && [[ -n \$key ]] && IFS= read -rd '' value; do
    [[ \$key == text ]] || echo "\$key \$value"
done >job
SH
    chmod +x jdk/bin/java
    export JAVA_HOME=$PWD/jdk
}

# asks TEXT ARGUMENT...: the compiler is asked for this.
asks() {
    rm -f job
    exits 2 "${@:2}"
    [[ -f job ]] || fail "${*:2}: $(<err)"
    has job "$1"
}

test_thousands_commas_are_understood() {
    listening_java
    script a.dml
    asks "rows=1000000 cols=10000" a.dml --input X=1000000x10,000
    asks "rows=1000000 cols=1001 nnz=500500000" a.dml --input X=1,000,000x1,001,0.5
    asks "rows=2000 cols=10 nnz=1000 format=csv" a.dml --input X=2,000x10,nnz=1,000,csv
    asks "rows=1500000 cols=10 nnz=150000" a.dml --input X=1.500e6x10,density=0.010
    asks "rows=10 cols=10 nnz=-1" a.dml --input 'X=10x10,nnz=?'
    asks "rows=10 cols=10 nnz=0" a.dml --input X=10x10,0
    asks "heap 1207959552" a.dml --heap 1.125g
}

test_a_number_with_two_meanings_is_refused() {
    script a.dml
    for size in 1.000x100 100x1.000 1.000.000x5 9x999,nnz=1.000; do
        exits 2 a.dml --input X=$size
        has err "is ambiguous"
    done
    for size in 9x9,density=0,01 9x9,density=0,1 9x9,density=1,0 9x9,0,001 9x1000,000 9x10,00 \
        9x10,0000 9999x9,nnz=1000,000 9x9,nnz=1,0; do
        exits 2 a.dml --input X=$size
        has err "the comma before"
    done
    for size in 9x9,nnz=5,density=0.5 9x9,csv,binary; do
        exits 2 a.dml --input X=$size
        has err "a second time"
    done
    for option in --heap=4.096m --executor-memory=8.192MB --scale=1.000 --max-input=1.000k; do
        exits 2 summary dumps/ridge.large.3.4.runtime.txt a.dml $option
        has err "is ambiguous"
    done
    exits 2 a.dml --assume 1:trips=1.000
    has err "is ambiguous"
    exits 2 memory a.dml --scale 1,050
    has err "the comma before"
}

test_a_comment_is_obeyed_however_it_is_set() {
    listening_java
    for comment in '# Explain: --heap 512m' '# explain : --heap 512m' '#EXPLAIN:--heap=512m' \
        '# explain --heap 512m' '/* explain: --heap 512m */' "#' explain: --heap 512m" \
        $'/*\n * explain: --cores 2\n *   --heap 512m\n */' $'#\xc2\xa0explain:\xc2\xa0--heap 512m' \
        $'# explain: --cores 8 \\\n#    --heap 512m' $'# Explain:\n#  --cores 8\n#  --heap 512m'; do
        script a.dml "$comment"
        asks "heap 536870912" a.dml
    done
}

test_a_comment_that_only_resembles_options_is_refused() {
    for comment in '# explian: --heap 512m' '# Explain: heap=512m' '# for explain: --heap 512m' \
        '# explain: –heap 512m' '# Explain: -heap 512m' $'# explain: --cores 8\n\n# --heap 512m' \
        $'# explain: --cores 8\n# --haep 512m' $'# explain: --input X=5x5\n#   y=5x1'; do
        script a.dml "$comment"
        exits 2 a.dml
        has err "a.dml:$(wc -l <<<"$comment"): "
    done
}

test_prose_stays_prose() {
    listening_java
    script a.dml '# Explain: the heap is what limits this.' '# Example: --heap 1g' \
        '# explain a.dml --heap 1g' '# Explained variance: scale 2' '# explain: --cores 2' '# -----' \
        '# - a list' 's = "# explain: --heap 1g"'
    asks "heap 4294967296" a.dml
}

test_a_file_on_the_command_line_beats_the_comment() {
    listening_java
    script a.dml '# explain: --input X=1000x100'
    echo '{"rows": 5, "cols": 5}' >big.csv.mtd
    asks "value big.csv" a.dml --arg X=big.csv
    lacks job "rows=1000"
    asks "rows=7 cols=7" a.dml --arg X=big.csv --input X=7x7
    asks "rows=1000 cols=100" a.dml --arg X=elsewhere.csv
}

test_a_misspelt_name_is_refused_among_several_scripts() {
    script a.dml '# explain: --input X=10x10'
    echo 'print(sum(read("data/y")))' >b.dml
    exits 2 check a.dml b.dml --input data/y=5x5 --input x=1e9x100 --baseline kept/ --update
    has err "--input 'x' names nothing that a script reads; did you mean X?"
    [[ ! -e kept ]]
    exits 2 summary a.dml b.dml --input data/y=5x5 --arg step=9
    has err "did you mean steps?"
    exits 2 analyze a.dml --arg Steps=9
    has err "did you mean steps?"
}

run_tests
