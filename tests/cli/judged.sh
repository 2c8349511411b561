#!/usr/bin/env bash
# check judges a script only on what is known of it.
# shellcheck disable=SC2016 # $X is DML's
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# edit NAME SED-EXPRESSION LINE...: old/NAME.dml has the lines, and new/NAME.dml their edit.
edit() {
    mkdir -p old new
    printf '%s\n' "${@:3}" >"old/$1.dml"
    sed "$2" "old/$1.dml" >"new/$1.dml"
}

test_assumptions_neither_hide_nor_make_a_regression() {
    local descent=('# explain: --input X=9000000x100 --heap 64g' 'X = read($X)'
        'W = matrix(1, 100, 100); change = 1; i = 0'
        'while (change > 1e-6 & i < 3000) {'
        '  G = t(X) %*% (X %*% W); W = W - G; change = sum(G ^ 2); i = i + 1' '}'
        'write(W, "W")')
    edit sorted '$a S = order(target=X, by=2); print(sum(S[1:10, ]))' "${descent[@]}"
    edit summed '$a print(sum(X))' "${descent[@]}"
    edit unstated '1s/ --assume.*//; $a print(i)' "${descent[0]} --assume 4:trips=30" "${descent[@]:1}"
    edit counted 's/rowMaxs(N)/rowMaxs(N) * rowMins(N) + rowIndexMax(N)/' \
        '# explain: --input A=300000x12' 'A = read($A)' 'for (c in 2:12) {' \
        '  N = table(A[, 1], A[, c]); print(max(rowMaxs(N) / rowSums(N)))' '}'
    exits 1 check new/ --baseline old/ --json
    json_is out '{f["name"][4:-4]: [each["id"] for each in f["failures"]] for f in d["files"]} == {
        "sorted": ["more-work", "peak-memory"], "summed": [], "unstated": [], "counted": []}'
}

run_tests
