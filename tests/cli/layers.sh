#!/usr/bin/env bash
# scripts/lint-layers, on a small tree with planted violations.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# plant FILE HEADER...
plant() {
    mkdir -p "src/${1%/*}"
    local header
    for header in "${@:2}"; do echo "#include \"$header\""; done >"src/$1"
}

lint() {
    mkdir -p scripts build/src build/grammar
    cp "$SOURCE_DIR/scripts/lint-layers" scripts/
    local file
    while read -r file; do
        cc -MM -Isrc "$file" >"build/src/${file//\//_}.Po"
    done < <(find src -name '*.c')
    scripts/lint-layers 2>err
}

refused() {
    ! lint || fail "passed"
    has err "$1"
}

good_tree() {
    plant base/arena.h
    plant model/cache.h base/arena.h
    plant model/model.h base/arena.h
    plant view/plan/tree.h model/model.h
    plant view/plan/tree.c view/plan/tree.h
    lint
}

test_a_folder_may_not_use_a_later_one() {
    good_tree
    plant ir/plan.h view/plan/tree.h
    plant ir/plan.c ir/plan.h
    refused "src/ir/plan.c needs src/view/plan/tree.h"
}

test_a_new_folder_needs_a_row() {
    good_tree
    plant extra/more.c base/arena.h
    refused "src/extra/more.c needs src/base/arena.h"
}

test_the_model_has_one_door() {
    good_tree
    plant view/plan/tree.c model/cache.h
    refused "Only model/model.h"
}

test_folders_form_no_circle() {
    good_tree
    plant view/diff/change.h view/plan/tree.h
    plant view/plan/tree.c view/diff/change.h
    refused "in a circle"
}

run_tests
