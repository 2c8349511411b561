#!/usr/bin/env bash
# What `make install` leaves: the program, the library, the manual page and the completions.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

stage=$(mktemp -d)
env -u MAKEFLAGS make -C "$BUILD_DIR" install DESTDIR="$stage" >"$stage/log" 2>&1
prefix=$(dirname "$(find "$stage" -type d -name bin)")
plan=dumps/ridge-regressed.large.3.4.runtime.txt

installed_config() {
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig:${PKG_CONFIG_PATH-} \
        pkg-config --define-variable=prefix="$prefix" "$@" explain-plan
}

# compile LINK-ARGUMENT...: the example, against the installed copy.
compile() {
    local flags
    read -ra flags <<<"${CC:-cc} ${CFLAGS-} $(installed_config --cflags)"
    "${flags[@]}" "$SOURCE_DIR/examples/library/spark_in_loops.c" "$@" -o example
}

test_installed_program_draws_a_plan_outside_the_checkout() {
    "$prefix/bin/explain" --dot <"$plan" | dot -Tsvg >plan.svg
    has plan.svg max
}

test_installed_program_compiles_a_script_outside_the_checkout() {
    "$prefix/bin/explain" "$SOURCE_DIR/examples/ridge-regressed.dml" >out
    has out "ridge-regressed.dml:12"
}

# An API that lacks all its methods spares us the JVM.
test_installed_program_starts_a_python_program_outside_the_checkout() {
    mkdir systemds
    touch systemds/__init__.py
    echo 'import systemds; print("it ran")' >job.py
    EXPLAIN=$prefix/bin/explain exits 2 analyze job.py --python /usr/bin/python3
    has err "the program runs unmeasured"
    has err "it ran"
    [[ -z $(find "$prefix" -name __pycache__) ]]
}

test_example_builds_against_the_shared_library() {
    local libraries
    read -ra libraries <<<"$(installed_config --libs)"
    compile "${libraries[@]}"
    LD_LIBRARY_PATH=$prefix/lib:${LD_LIBRARY_PATH-} ./example "$plan" >out
    has out "5 distributed"
    has out "script lines 12-20: %22 = max(X, %21)"
}

test_example_builds_against_the_static_library() {
    local libraries
    read -ra libraries <<<"$(installed_config --print-requires-private | xargs pkg-config --libs)"
    compile "$prefix/lib/libexplain-plan.a" "${libraries[@]}" -lm
    ./example "$plan" >out
    has out "script lines 12-20: %22 = max(X, %21)"
}

exported() {
    nm --defined-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort
}

test_libraries_export_exactly_the_public_functions() {
    grep -oE '\bexplain_[a-z_]+\(' "$prefix/include/explain/plan.h" | tr -d '(' | sort -u >declared
    exported --dynamic "$prefix/lib/libexplain-plan.so" | diff declared -
    exported --extern-only "$prefix/lib/libexplain-plan.a" | diff declared -
}

test_manual_and_completions_are_in_step_with_help() {
    "$SOURCE_DIR/scripts/manual" "$EXPLAIN" man | diff - "$prefix/share/man/man1/explain.1"
    "$SOURCE_DIR/scripts/manual" "$EXPLAIN" bash |
        diff - "$prefix/share/bash-completion/completions/explain"
    "$SOURCE_DIR/scripts/manual" "$EXPLAIN" zsh | diff - "$prefix/share/zsh/site-functions/_explain"
}

test_manual_page_formats_without_warnings() {
    LC_ALL=C groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/explain.1" >out 2>err
    has out "--max-distributed"
    lacks err "warning"
}

completions_of() {
    COMP_WORDS=(explain "$@")
    COMP_CWORD=$#
    _explain
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_and_choices() {
    # shellcheck source=completions/explain
    source "$prefix/share/bash-completion/completions/explain"
    [[ $(completions_of su) == summary ]]
    [[ $(completions_of memory plan.txt --hea) == --heap ]]
    [[ $(completions_of plan.txt --bud) == "" ]]
    [[ $(completions_of plan.txt --view o) == ops ]]
}

test_zsh_offers_the_options_of_the_command() {
    zsh -fc '_arguments() { print -l -- "$@" }; words=(explain memory --); CURRENT=3
        complete() { source $1 }; complete $1' zsh "$prefix/share/zsh/site-functions/_explain" >out
    has out "--heap["
    lacks out "--baseline["
}

run_tests
rm -rf "$stage"
