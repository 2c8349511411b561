#!/usr/bin/env bash
# A data file that is there gives its own size, except to check.
# shellcheck disable=SC2016 # $X is DML's
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# script FILE LINE...
script() {
    printf '%s\n' "${@:2}" >"$1"
}

test_files_are_counted_as_the_script_reads_them() {
    printf 'kind;price\r\na;1.5\r\nb;2\r\na;3\r\n' >f.csv
    printf '%%%%MatrixMarket matrix coordinate real general\n50 40 1\n1 1 1\n' >m.mtx
    printf '0,0,1\nNA,2,0\n' >s.csv
    echo '{"rows": 2, "cols": 3, "format": "csv", "naStrings": ["NA"]}' >s.csv.mtd
    # Too large to be read whole, and of a length that no estimate hits.
    awk 'BEGIN { for (r = 0; r < 40123; r++) printf "%0999d,0\n", r }' >X.csv
    awk 'BEGIN { for (r = 0; r < 40123; r++) print r % 7 + 1 }' >y.csv
    script a.dml '# explain: --input M=7x7' 'titled = TRUE' \
        'print(toString(read("f.csv", data_type="frame", format="csv", sep=";", header=titled)))' \
        'print(sum(read($M)) + sum(read("s.csv")))' \
        'print(sum(t(read("X.csv", format="csv")) %*% read("y.csv", format="csv")))' \
        'y = read("y.csv", format="csv")' 'H = table(seq(1, nrow(y)), y)' 'write(H, "H")'
    exits 0 compile a.dml --arg M=m.mtx -o a.plan
    exits 0 summary a.plan --json
    follows_schema out summary
    json_is out '{c["path"]: (c["rows"], c["cols"], c["column_types"], c["share_read"] == 1)
        for c in d["files"][0]["sections"][0]["script"]["counted"]} == {
        "f.csv": (3, 2, ["text", "number"], True), "m.mtx": (50, 40, [], True),
        "s.csv": (2, 3, [], True), "X.csv": (40123, 2, [], False), "y.csv": (40123, 1, [], True)}'
    json_is out '"classes" not in str(d["files"][0]["sections"][0]["assumptions"])'
    exits 0 a.plan --json
    json_is out '[l["cols"] for l in d["sections"][0]["script"]["files"][0]["lines"]
        if l["line"] == 7] == [7]'
    exits 0 a.plan
    has out "X.csv: its size and values are extrapolated from 8"
    exits 0 a.plan --raw --redact
    lacks out .csv
}

test_check_opens_no_data_and_diff_tells_both_faults() {
    printf '%%%%MatrixMarket matrix coordinate real general\n5 5 0\n' >m.mtx
    printf '1,2\n3;4\n' >d.csv
    script market.dml 'print(sum(read("m.mtx")))'
    script old.dml 'print(sum(read("d.csv", format="csv")))'
    script new.dml 'print(missing)'
    exits 2 check market.dml --max-distributed 0
    has err "check opens no data file"
    exits 2 diff old.dml new.dml
    has err "old.dml:1: d.csv:2: '3;4' in column 1 is not a number"
    has err "new.dml:1: "
}

run_tests
