# shellcheck shell=bash
# For tests of the command line. A test is a function named test_*; run_tests runs each in a
# fresh directory that has dumps/ in it, stops it at its first failing command, and prints TAP.

: "${SOURCE_DIR:=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}"
: "${BUILD_DIR:=$SOURCE_DIR/build}"
: "${EXPLAIN:=$BUILD_DIR/explain}"

# The real SystemDS that scripts/test installs, whatever else this machine has. Under distcheck
# the checkout is some folders further up.
packages=$SOURCE_DIR
until [[ -d $packages/.packages || $packages == / ]]; do packages=$(dirname "$packages"); done
if [[ -d $packages/.packages ]]; then
    export SYSTEMDS_ROOT=$packages/.packages/systemds SPARK_HOME=$packages/.packages/pyspark
fi

# The one that has the Debian packages, and that starts without a version manager's delay.
python3() {
    /usr/bin/python3 "$@"
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# exits STATUS ARGUMENT...: runs explain into the files "out" and "err".
exits() {
    local wanted=$1 status=0
    shift
    "$EXPLAIN" "$@" >out 2>err || status=$?
    [[ $status == "$wanted" ]] || fail "explain $*: status $status, not $wanted" "$(head err)"
    [[ $status != 2 || ! -s out ]] || fail "explain $*: output with status 2"
}

# has FILE TEXT, lacks FILE TEXT
has() {
    grep -qaF -- "$2" "$1" || fail "$1 lacks: $2" "$(head -n 40 "$1")"
}

lacks() {
    [[ -f $1 ]] || fail "$1 does not exist"
    ! grep -aF -- "$2" "$1" || fail "$1 has: $2"
}

# json_is FILE PYTHON-EXPRESSION: the expression, over the document `d`, is true.
json_is() {
    python3 -c 'import json, sys
d = json.load(open(sys.argv[1], encoding="utf-8"))
sys.exit(not eval(sys.argv[2]))' "$1" "$2" || fail "not true of $1: $2"
}

# follows_schema FILE NAME: the document is valid by docs/schemas/NAME.schema.json.
follows_schema() {
    local schema
    schema=$(realpath "$SOURCE_DIR/docs/schemas/$2.schema.json")
    python3 -W ignore -m jsonschema --base-uri "file://$schema" \
        --error-format $'{error.json_path}: {error.message:.200}\n' \
        -i "$1" "$schema"
}

# golden NAME: "out" equals tests/golden/NAME. UPDATE_GOLDEN=1 rewrites it: read the result.
golden() {
    local file=$SOURCE_DIR/tests/golden/$1
    [[ -z ${UPDATE_GOLDEN-} ]] || cp out "$file"
    diff -u "$file" out
}

run_tests() {
    local name number=0 scratch status
    scratch=$(mktemp -d)
    for name in $(compgen -A function test_); do
        number=$((number + 1))
        mkdir "$scratch/$name"
        ln -s "$SOURCE_DIR/tests/dumps" "$scratch/$name/dumps"
        (
            set -eo pipefail
            cd "$scratch/$name"
            "$name"
        ) >"$scratch/log" 2>&1 </dev/null
        status=$?
        if ((status == 0)); then
            echo "ok $number - $name"
        else
            echo "not ok $number - $name"
            sed 's/^/# /' "$scratch/log"
        fi
    done
    echo "1..$number"
    rm -rf "$scratch"
}
