#!/bin/sh
# Usage: embed.sh FILE...
# Writes the C source of src/render/html.h from the page's .html, .css and .js files.
set -eu

# The modules become one script, in the order given: they share a scope, so imports can go.
join_modules() {
    awk '/^import / { importing = 1 }
         importing { importing = $0 !~ /;$/; next }
         { sub(/^export /, ""); print }' "$@"
}

# Indentation, blank lines and comments that fill their lines only make the page larger.
compact() {
    awk '{ sub(/^ +/, "") }
         commented || /^\/\*/ && !/\*\/./ { commented = $0 !~ /\*\/$/; next }
         $0 != "" && !/^\/\// { print }'
}

# files_ending SUFFIX COMMAND FILE...: runs the command on each file that has the suffix.
files_ending() {
    suffix=$1 command=$2
    shift 2
    for file; do
        case $file in *"$suffix") "$command" "$file" ;; esac
    done
}

# define NAME TEXT
define() {
    echo "const char $1[] = {"
    printf '%s' "$2" | od -An -v -to1 | sed "s/ \([0-7]*\)/'\\\\\1',/g"
    echo "0};"
}

for file; do
    [ -r "$file" ] || { echo "embed.sh: cannot read $file" >&2 && exit 1; }
done
script=$(files_ending .js join_modules "$@" | compact)
digest=$(printf '%s' "$script" | sha256sum | cut -c1-64 | tr a-f A-F | basenc --base16 -d | base64)
[ -n "$digest" ]

echo '#include "render/html.h"'
define html_shell "$(files_ending .html cat "$@" | compact)"
define html_style "$(files_ending .css cat "$@" | compact)"
define html_script "$script"
define html_script_digest "$digest"
