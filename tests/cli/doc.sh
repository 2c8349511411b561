#!/usr/bin/env bash
# explain doc. Most tests hide SystemDS: what they ask for comes from the text alone.
# shellcheck disable=SC2016
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

project=$SOURCE_DIR/examples/project

without_systemds() {
    export SYSTEMDS_ROOT=$PWD/nowhere
}

# Every place that text from a script can reach, with what Markdown, HTML and Mermaid would act on.
write_hostile() {
    mkdir -p scripts/sub
    cat >'scripts/a [b] (c)#--><i>.dml' <<'DML'
# <script>alert(1)</script> **bold** [link](missing.md) ![x](y) `code` {{ 7 }} a|b & $x$ ~~c~~
#
# # no heading
#
# ```
#   <b>fenced</b>  text
source("sub/index.dml") as lib
X = read($in + "\"<img src=x>|`end`")  # <u>beside</u> | `x`
Y = lib::f(X, "%%{init: 1}%% --> [x]")
write(Y, ifdef($out, "<em>out</em>"))
DML
    cat >scripts/sub/index.dml <<'DML'
f = function(matrix[double] X, string s = "</pre><i>") return (matrix[double] Y) {
  /* <i>inside</i> _under_ */
  Y = X
}
DML
    echo 'print(sum(read("<em>out</em>")))' >scripts/README.dml
}

test_a_project_with_the_real_compiler() {
    cp -r "$project" scripts
    echo 'print(missing)' >scripts/typo.dml
    echo 'save = function(Matrix[Double] M, String path) { write(M, path) }' >scripts/lib/io.dml
    printf '%s\n' 'setwd("lib")' 'source("io.dml") as io' 'io::save(rand(rows=10, cols=3), "a")' \
        'io::save(rand(rows=70, cols=9), $b)' >scripts/two.dml
    exits 0 doc scripts -o site
    has err "typo.dml:1"
    has site/typo.md "typo.dml:1: Undefined Variable (missing)"
    lacks site/typo.md scripts/
    lacks site/train.md "Not compiled"
    lacks site/prepare.md "Not compiled"
    has site/prepare.md '| prepare.dml:9 | `y = raw[, ncol(raw)]` |'
    has site/prepare.md "to stay off Spark"
    has site/train.md "Nothing: all runs on the driver."
    # The figures have their own tests.
    sed -s '/^## At the declared sizes/,$d' site/{prepare,train,lib/scaling}.md >out
    sed 's/[0-9]* operations/N operations/' site/index.md >>out
    golden doc-project.md
    has site/two.md '| writes | `a` | `M` | 10 x 3 |'
    has site/two.md '| writes | `$b` | `M` | 70 x 9 |'
    # From another folder, and by another name.
    cd scripts
    exits 0 doc "$PWD" -o ../site --check
    # Neither a compiler that fails nor a command for one script costs a page its plan.
    cp -r ../site ../before
    exits 2 doc . -o ../site --timeout 0.01
    has err "would lose its plan"
    without_systemds
    exits 2 doc . -o ../site
    exits 0 doc lib/scaling.dml -o ../site
    diff -r ../site ../before
}

test_one_script_renews_its_page_and_keeps_the_others() {
    without_systemds
    cp -r "$project" scripts
    exits 0 doc scripts -o site
    sed -i '1i # Now with a remark.' scripts/train.dml
    exits 0 doc scripts/train.dml -o site
    exits 0 doc scripts/lib -o site
    exits 0 doc scripts -o whole
    has site/index.md "Now with a remark."
    diff -r site whole
    mkdir other
    echo 'print(1)' >other/train.dml
    exits 2 doc other -o site
    has err "holds the pages of other scripts"
    diff -r site whole
    rm scripts/prepare.dml
    exits 0 doc scripts/train.dml -o site
    [[ ! -e site/prepare.md ]]
    lacks site/index.md prepare
}

test_pages_of_unknown_scripts_are_kept() {
    without_systemds
    cp -r "$project" scripts
    exits 0 doc scripts -o site
    cp site/index.md index.md
    rm site/.explain-doc-md
    exits 0 doc scripts -o site --check
    exits 0 doc scripts/train.dml -o site
    has err "site/prepare.md: note: kept"
    cmp site/index.md index.md
    # From here the list leads nowhere, which does not mean that the scripts are gone.
    exits 0 doc scripts -o site
    mkdir deeper
    mv site deeper
    exits 0 doc scripts/train.dml -o deeper/site
    [[ -f deeper/site/prepare.md ]]
}

test_what_the_text_tells() {
    without_systemds
    cat >fit.dml <<'DML'
#!/usr/bin/env systemds
# Copyright 2026 Example
# Licensed under the License.

# Fits things. More words.
#
# NAME  TYPE   DEFAULT  MEANING
# ------------------------------
# dir   String ---      Where the data is,
#                       and more
# ------------------------------
file = $dir + "/X"; steps = ifdef($steps,
    10 * 2)
X = read(file, format="csv") s = "write(no, \"no\")" # read("neither")
[U, V] = split2(X)
if (steps > 1) U = U * 2
else V = eval("again", V)
unused = read("unused")
write(U + V, $dir + "/out")
split2 = function(matrix[double] A) return (matrix[double] U, matrix[double] V) { U = A; V = again(A) }
again <- function(matrix[double] A) return (matrix[double] B) { B = again(A) }
DML
    exits 0 doc fit.dml
    has err "no script is compiled"
    golden doc-text.md
    exits 2 doc fit.dml --strict
}

test_a_path_that_a_branch_may_change_is_not_guessed() {
    without_systemds
    printf '%s\n' 'p = "a"' 'if (x) { p = "b"; q = $q; write(X, q) }' 'write(X, p)' 'r = "main"' \
        'f = function(string r) { if (x) r = "inner"; write(X, r) }' 'write(X, r)' >paths.dml
    exits 0 doc paths.dml
    has out '| writes | `$q` |'
    has out '| writes | `p` |'
    has out '| writes | `r` |'
    has out '| writes | `main` |'
}

test_a_path_is_followed_through_calls_and_setwd() {
    without_systemds
    mkdir -p scripts/lib
    cat >scripts/lib/io.dml <<'DML'
save = function(Matrix[Double] M, String dir, String fmt = "csv") { put(fmt=fmt, path=dir + "/W", M=M) }
put = function(Matrix[Double] M, String path, String fmt) { write(M, path, format=fmt) }
again = function(String p) { print(sum(read(p))); again(p + "x") }
DML
    printf '%s\n' 'setwd("lib")' 'source("io.dml") as io' 'X = read("in")' 'io::save(X, "a")' \
        'io::save(X, "b", "mm")' 'io::save(X, "a")' >scripts/train.dml
    printf '%s\n' 'load = function(String path) return (Matrix[Double] M) { M = read(path) }' \
        'unused = function(String path) { write(1, path) }' 'print(sum(load("b/W")))' >scripts/use.dml
    printf '%s\n' 'source("lib/io.dml") as io' 'io::again("x")' >scripts/endless.dml
    exits 0 doc scripts -o site
    [[ $(grep -cF '| writes | `"a" + "/W"` (`a/W`) | `M` |  | csv | lib/io.dml:2 |' site/train.md) == 1 ]]
    has site/train.md '| writes | `"b" + "/W"` (`b/W`) | `M` |  | mm |'
    has site/lib/io.md '| writes | `path`, from the caller |'
    has site/index.md 'n0[("b/W")]'
    lacks site/index.md '`path`'
}

test_only_descriptions_describe() {
    without_systemds
    mkdir scripts
    printf '%s\n' '# uncomment for the other form' '# source("old.dml") as old' '' '#### SET-UP ####' \
        '' '/* Doubles its input. */' '' '# --- Helpers ---' 'f = function() {}' '' \
        '# g = function(Double x)' '#   return (Double y) {' '#   y = x' '# }' 'g = function() {}' \
        '# Halves it.' '# print(x)' 'h = function() {}' \
        '# Minimises' '#   L = sum(r^2)' 'k = function() {}' >scripts/layer.dml
    printf '%s\n' '# Imports' 'source("layer.dml") as l' 'print(1)' >scripts/label.dml
    exits 0 doc scripts -o site
    has site/index.md '(layer.md) | Doubles its input. |'
    has site/layer.md "Halves it."
    has site/layer.md "L = sum(r^2)"
    [[ $(cat site/*.md | grep -ciE 'uncomment|old\.dml|set-up|helpers|y = x|print|imports') == 0 ]]
}

test_a_heading_describes_nothing() {
    without_systemds
    mkdir scripts
    printf '%s\n' 'source("title.dml") as t' '' '/*' ' * Mixing and baking.' ' */' '' \
        'mix = function() {' '  /* Stirs the dough. */' '}' '' '/* Oven care. */' '' \
        'heat = function() {}' '#Tidying' 'wipe = function() {}' '# Cuts a slice.' '' \
        'cut = function() { /* Preamble */ }' >scripts/sections.dml
    printf '%s\n' '/* Bread recipes. */' '' '/* Oven care. */' '' 'f = function() {}' >scripts/title.dml
    printf '%s\n' '# Overview' '# --------' '# Weighs the flour.' '' 'print(1)' >scripts/word.dml
    printf '%s\n' '# === Oven care ===' '# Sets the timer.' '' 'print(1)' >scripts/banner.dml
    printf '%s\n' '# Usage' '#' '# Call it at dawn.' '' 'print(1)' >scripts/usage.dml
    exits 0 doc scripts -o site
    has site/index.md '(sections.md) | `mix`: Stirs the dough. |'
    has site/index.md '(title.md) | Bread recipes. |'
    has site/index.md '(word.md) | Weighs the flour. |'
    has site/index.md '(banner.md) | Sets the timer. |'
    has site/index.md '(usage.md) |  |'
    has site/sections.md "Cuts a slice."
    [[ $(cat site/*.md | grep -cE 'Mixing|Oven|Tidying|Preamble') == 0 ]]
}

test_two_spaces_in_a_sentence_make_no_table() {
    without_systemds
    mkdir scripts
    printf '%s\n' '# Weighs the  flour.' 'print(1)' >scripts/line.dml
    printf '%s\n' '# Stirs  the dough until' '# it is smooth.' 'print(1)' >scripts/lines.dml
    printf '%s\n' '# Sets the  timer.' '# hot    220' '# warm   160' 'print(1)' >scripts/above.dml
    printf '%s\n' '# wheat flour  500 g' '# salt         10 g' 'print(1)' >scripts/aligned.dml
    printf '%s\n' '# rye  dark bread' '# spelt  light bread' 'print(1)' >scripts/ragged.dml
    exits 0 doc scripts -o site
    has site/index.md '(line.md) | Weighs the  flour. |'
    has site/index.md '(lines.md) | Stirs  the dough until it is smooth. |'
    has site/index.md '(above.md) | Sets the  timer. |'
    has site/index.md '(aligned.md) |  |'
    has site/index.md '(ragged.md) |  |'
}

test_a_meaning_keeps_its_first_word() {
    without_systemds
    cat >rows.dml <<'DML'
# NAME  TYPE    DEFAULT  MEANING
# a     Int              2 is the least
# b     String  all of them  Columns that count
# c     String  ", "     Separator
# d Int 10 Number of runs
# e Int Number of folds
# f     String  auto     Solver
print($a + $b + $c + $d + $e + $f)
if ($a) g = ifdef($g, 1) else g = ifdef($g, 2)
DML
    exits 0 doc rows.dml
    [[ $(grep '^| `\$[a-f]' out | cut -d'|' -f4 | tr -d '\n') == \
        " 2 is the least  Columns that count  Separator  Number of runs  Number of folds  Solver " ]]
    has out '| `$g` | `1 or 2` |'
}

test_a_script_with_mistakes_keeps_what_is_known() {
    without_systemds
    mkdir scripts
    printf '# Half done.\nX = read("in")\nif (a { X = sum(X }\nwrite(X, "out")\nf = function(\n"' >scripts/half.dml
    printf 'a\0b' >scripts/binary.dml
    : >scripts/empty.dml
    exits 0 doc scripts -o site
    has site/index.md '| Half done. | `in` | `out` |'
    has site/binary.md "not a DML script"
}

test_a_dump_serves_where_there_is_no_script() {
    without_systemds
    mkdir files
    cp dumps/{pipeline,ridge}.large.3.4.runtime.txt files
    echo "# The script." >files/ridge.dml
    echo "no plan" >files/notes.txt
    exits 0 doc files -o site
    [[ $(cd site && echo *) == "index.md pipeline.large.3.4.runtime.md ridge.md" ]]
    has site/pipeline.large.3.4.runtime.md '| reads | `data/large-y` | `y` | 200,000 x 1 | text |'
    has site/pipeline.large.3.4.runtime.md "loop-invariant-product"
    exits 2 doc files/notes.txt -o site
}

test_check_finds_every_difference_and_writes_nothing() {
    without_systemds
    cp -r "$project" scripts
    exits 1 doc scripts -o site --check
    [[ ! -e site ]]
    exits 0 doc scripts -o site
    sed -i 's/$/\r/' site/index.md
    exits 0 doc scripts -o site --check
    sed -i 's/Subtracts/Removes/' scripts/lib/scaling.dml
    exits 1 doc scripts -o site --check
    has out "site/lib/scaling.md: out of date"
    lacks out prepare.md
    has site/lib/scaling.md Subtracts
    rm scripts/train.dml
    exits 1 doc scripts -o site --check
    has out "site/train.md: its script is gone"
    exits 0 doc scripts -o site
    [[ ! -e site/train.md ]]
    exits 0 doc scripts -o site --check
}

test_other_files_are_never_touched() {
    without_systemds
    mkdir site
    echo "mine" >site/train.md
    exits 2 doc "$project" -o site
    has err "site/train.md"
    [[ $(cd site && echo *) == train.md && $(<site/train.md) == mine ]]
    mv site/train.md notes.md
    ln -s ../notes.md site/train.md
    exits 2 doc "$project" -o site
    rm site/train.md
    exits 0 doc "$project" -o site
    # A copy of a page is its owner's, although it has a mark.
    cp site/train.md site/mine.md
    exits 0 doc "$project" -o site
    [[ -f site/mine.md && $(<notes.md) == mine ]]
    exits 2 doc "$project" -o notes.md
    exits 2 doc "$project"
    has err "-o site/"
}

test_mkdocs_accepts_the_pages_and_text_stays_text() {
    without_systemds
    write_hostile
    cp -r "$project" dumps/pipeline.large.3.4.runtime.txt scripts
    mkdir scripts/{templates,.lib}
    cat >scripts/templates/list.dml <<'DML'
# Takes:
#  - `X`: the data, which
#      goes on
#    - within
#
# Steps:
# 1. First
# 2. Second
source(".lib/hidden.dml") as hidden
DML
    echo 'f = function() {}' >scripts/.lib/hidden.dml
    exits 0 doc scripts -o docs
    echo "site_name: Scripts" >mkdocs.yml
    mkdocs build --strict --quiet
    [[ -f site/dot.lib/hidden/index.html ]]
    tr -d '\n' <site/templates_/list/index.html >lists
    has lists '<li><code>X</code>: the data, which goes on<ul><li>within</li></ul></li>'
    has lists '<ol><li>First</li><li>Second</li></ol>'
    cat site/a*/index.html site/sub/index.dml/index.html >pages
    has pages '&#60;script&#62;alert(1)&#60;/script&#62; **bold** [link](missing.md)'
    [[ $(grep -cE '<(script>alert|(i|b|u|em|del)>|img src=x)' pages) == 0 ]]
    has pages 'sub/index.dml/#function-f"'
    has pages 'id="function-f"'
}

test_a_mermaid_plugin_draws_the_diagrams_offline() {
    [[ ${EXPLAIN_SKIP_BROWSER-} != 1 ]] || return 0
    without_systemds
    write_hostile
    cp -r "$project" dumps/pipeline.large.3.4.{runtime,hops}.txt scripts
    exits 0 doc scripts -o docs
    exits 0 dumps/control.large.3.4.runtime.txt --view ops -o docs/plan.md
    cp "$SOURCE_DIR/node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js" docs/mermaid.js
    printf '%s\n' "site_name: Scripts" "theme: {name: mkdocs, highlightjs: false}" \
        "plugins: [mermaid2: {javascript: mermaid.js}]" >mkdocs.yml
    PYTHONPATH=$SOURCE_DIR/build-tools/mkdocs mkdocs build --strict --quiet
    NODE_PATH=${NODE_PATH:+$NODE_PATH:}$SOURCE_DIR/node_modules \
        node "$SOURCE_DIR/tests/browser/diagrams.js" site/{,*/,*/*/,*/*/*/}index.html >drawn
    [[ $(wc -l <drawn) == $(cat docs/{,*/,*/*/}*.md | grep -c '^```mermaid') ]]
    has drawn 'Y = lib::f(X, "%%{init: 1}%% --> [x]")'
    has drawn '<em>out</em>'
    has docs/index.md ', [project/prepare.dml](project/prepare.md), '
}

test_the_html_site_stands_alone() {
    without_systemds
    write_hostile
    exits 0 doc scripts -o site --html
    python3 - <<'P'
import html.parser, pathlib, urllib.parse
class Page(html.parser.HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("img", "em", "u", "i"), tag
        target = dict(attributes).get("href", "data:")
        if not target.startswith("data:"):
            path, _, anchor = target.partition("#")
            other = file.parent / urllib.parse.unquote(path) if path else file
            assert not anchor or f'id="{anchor}"' in other.read_text(), target
            links.add(other.resolve(strict=True))
links, files = set(), list(pathlib.Path("site").rglob("*.html"))
for file in files:
    Page().feed(file.read_text())
assert len(files) == 4 and links == {file.resolve() for file in files}
P
    exits 0 doc scripts -o site --html --check
}

test_markdown_leads_with_what_the_script_does() {
    sed 's/\.defaultNS::loss/.builtinNS::loss/; s/\.defaultNS loss/.builtinNS loss/' \
        dumps/pipeline.small.3.4.runtime.log >run.log
    exits 0 run.log --markdown
    has out '| reads | `data/small-y` | `y` | 2,000 x 1 |'
    has out "## Data flow"
    lacks out "## function loss"
    exits 0 run.log --markdown --all
    has out "## function loss"
}

run_tests
