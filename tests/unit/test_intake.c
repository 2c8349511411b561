/* What the grammars get to see of text that was framed, wrapped or coloured. */
#include "tests/support/support.h"

#include "base/writer.h"
#include "input/lines.h"

#define TITLE "# EXPLAIN (RUNTIME):"
#define MAIN "--MAIN PROGRAM"
#define BLOCK "----GENERIC (lines 1-2) [recompile=false]"
#define RMVAR "------CP rmvar x"
#define STATISTICS "SystemDS Statistics:"
#define TOTAL "Total execution time:\t\t0.4 sec."
#define ITEM "(1) (L) 2·SCALAR·INT64·true"
#define BAR "\r[Stage 17:=======>       (1 + 1) / 2]"
#define WIPE "\r                                        \r"

/* Without `clean`, the input must stay as it is. `numbers` are those of the clean lines, where they
 * do not count from 1. */
static struct row {
    const char *name, *input, *clean, *numbers;
} rows[] = {
    {"trailing spaces", RMVAR " \n  \n", NULL, NULL},
    {"no final newline", MAIN "\n" BLOCK, MAIN "\n" BLOCK "\n", NULL},
    {"CRLF, also doubled by a terminal", MAIN "\r\n" BLOCK "\r\r\n", MAIN "\n" BLOCK "\n", NULL},
    {"carriage returns alone", MAIN "\r" BLOCK "\r", MAIN "\n" BLOCK "\n", NULL},
    {"marks of joined files", "\ufeff" MAIN "\n\ufeff" BLOCK "\n", MAIN "\n" BLOCK "\n", NULL},
    {"ISO-8859-1", "(1) (L) \xc4\xb7SCALAR\xb7STRING\xb7true\n", "(1) (L) Ä·SCALAR·STRING·true\n",
     NULL},
    {"UTF-8 cut inside a character", "(1) (L) 2·SCALAR·INT64\xc2", "(1) (L) 2·SCALAR·INT64\ufffd\n",
     NULL},
    {"colour, title and character set", "\x1b]0;sh\a\x1b[1;31m--MAIN\x1b[K PROGRAM\x1b(B\x1b[m\n",
     MAIN "\n", NULL},
    {"a broken escape takes no text", "a\x1b]b\n", "a]b\n", NULL},
    {"progress bar before a line", MAIN "\n" BAR WIPE BLOCK "\n", MAIN "\n" BLOCK "\n", NULL},
    {"progress bar inside a line", "------CP rm" BAR WIPE "var x\n", RMVAR "\n", NULL},
    {"progress bar on its own line", MAIN "\n[Stage 1:>  (0 + 2) / 2]\n" BLOCK "\n",
     MAIN "\n" BLOCK "\n", "1 3 "},
    {"another program's progress", "10%\r20%\r" TITLE "\n", "10%\n20%\n" TITLE "\n", "1 1 1 "},

    {"indentation", "  " MAIN "\n  " RMVAR "\n\n  " ITEM "\n", MAIN "\n" RMVAR "\n\n" ITEM "\n",
     NULL},
    {"first line without the indentation", TITLE "\n\t" MAIN "\n", TITLE "\n" MAIN "\n", NULL},
    {"quote marks trimmed on empty lines", "> > " RMVAR "\n> >\n> >  a\n", RMVAR "\n\n a\n", NULL},
    {"timestamps across a month",
     "Mar 31 23:59:59.5 h java[9]: " STATISTICS "\nMar 31 23:59:59.75 h java[9]: " TOTAL
     "\nApr  1 00:00:00 h java[9]:   1  tsmm\nApr  1 00:00:01 h java[9]:\n",
     STATISTICS "\n" TOTAL "\n  1  tsmm\n\n", NULL},
    {"padded line numbers", "  9\t" MAIN "\n 10\t" RMVAR "\n100\tmore\n",
     MAIN "\n" RMVAR "\nmore\n", NULL},
    {"grep -n -A", "8:" TITLE "\n9-" MAIN "\n10-" BLOCK "\n11-\n",
     TITLE "\n" MAIN "\n" BLOCK "\n\n", NULL},
    {"a diff's removed lines", "-" TITLE "\n-" MAIN "\n-" BLOCK "\n",
     TITLE "\n" MAIN "\n" BLOCK "\n", NULL},
    {"words that vary", "[ab] " MAIN "\n[cd] " BLOCK "\n[ef] more\n[ab] " RMVAR "\n",
     MAIN "\n" BLOCK "\nmore\n" RMVAR "\n", NULL},
    {"another container's line", "driver | " MAIN "\nworker | ready\ndriver | " BLOCK "\n",
     MAIN "\n" BLOCK "\n", "1 3 "},
    {"a prefix for each part",
     "a| " MAIN "\na| " RMVAR "\n\n> " STATISTICS "\n> " TOTAL "\n" ITEM "\n> said\n",
     MAIN "\n" RMVAR "\n\n" STATISTICS "\n" TOTAL "\n" ITEM "\n> said\n", NULL},
    {"a logger before the title alone", "\t15:56:22 INFO a.B: " STATISTICS "\n\t" TOTAL "\n",
     "15:56:22 INFO a.B: " STATISTICS "\n" TOTAL "\n", NULL},
    {"no-break spaces outside literals",
     "--MAIN\u00a0PROGRAM\n------CP\u00a0rmvar\u00a0x\n--CP + a\u00a0b\n\u00a0c\n",
     MAIN "\n" RMVAR "\n--CP + a\u00a0b\n\u00a0c\n", NULL},
    {"the rule above a title", "> ----\n> CPLAN: A\n> ----\n", "----\nCPLAN: A\n----\n", NULL},
    {"words before a trace", "trace: " ITEM "\n(2) (I) exp (1)\n\nagain: " ITEM "\n" ITEM "\n",
     ITEM "\n(2) (I) exp (1)\n\n" ITEM "\n" ITEM "\n", NULL},
    {"a label that ends like a known one", TOTAL "\nFed Cache hits (Mem): 1.\nJIT: 2.\n", NULL,
     NULL},
    {"prose that quotes a step", "why is ------CP rmvar x slow\nand so on\n", NULL, NULL},
    {"double spacing", TITLE "\n\n" MAIN "\n\n" BLOCK "\n\n\n\nend\n",
     TITLE "\n" MAIN "\n" BLOCK "\n\nend\n", "1 3 5 7 9 "},
    {"traces of one item", ITEM "\n\n" ITEM "\n\n" ITEM "\n", NULL, NULL},

    {"a literal that quotes a plan",
     "------CP print a\n> " MAIN "\n> " RMVAR "\n> .SCALAR.STRING.true\n" RMVAR "\n", NULL, NULL},
    {"a literal that holds markup",
     MAIN "\n------CP print <pre>&lt;<br>" RMVAR "\n\"" RMVAR
          "\\n\",\n<pre>&lt;.SCALAR.STRING.true\n" RMVAR "\n",
     NULL, NULL},
    {"a lineage literal that quotes an item", "(3) (L) a\n  " ITEM "\n" ITEM "\n", NULL, NULL},

    {"quoted lines", " \"text\": [\n  \"" MAIN "\\n\",\n  \"\\u00e9\\t\\\"\\n\"\n ]\nwhy?\n",
     " \"text\": [\n" MAIN "\né\t\"\nwhy?\n", "1 2 3 5 "},
    {"a line split between outputs",
     "\"" MAIN "\\n\",\n\"------CP rm\"\n]},\n{\"name\": \"stdout\", \"text\": [\n\"var x\\n\"\n",
     MAIN "\n" RMVAR "\n", "1 2 "},
    {"a notebook on one line",
     "{\"cells\":[{\"outputs\":[{\"text\":\"" MAIN "\\n" RMVAR "\"}],\"source\":[\"run()\"]}]}",
     MAIN "\n" RMVAR "\n```\n", "1 1 1 "},
    {"quoted lines before an anchor", "\"----\\n\",\n\"CPLAN: A\\n\"\n", "----\nCPLAN: A\n", NULL},
    {"records with a prefix", "[a] {\"m\":\"" MAIN "\"}\n[a] {\"m\":\"x\"}\n", MAIN "\nx\n", NULL},
    {"records with newlines",
     "{\"log\":\"" MAIN "\\n\",\"stream\":\"stdout\"}\n{\"log\":\"\\n\",\"stream\":\"stdout\"}\n",
     MAIN "\n\n", NULL},
    {"records without newlines",
     "{\"t\":1,\"message\":\"" MAIN "\"}\n{\"t\":2,\"message\":\"\"}\n{\"message\":\"end\"}\n",
     MAIN "\n\nend\n", NULL},
    {"break tags", "x\n<span>" MAIN "<br/>------CP &lt; a &#233;<BR>------CP <= b</span>\n",
     "x\n" MAIN "\n------CP < a é\n------CP <= b\n", "1 2 2 2 "},
    {"a break tag on each line", BLOCK "<br>\n" RMVAR "<br>\n<br>\n", BLOCK "\n" RMVAR "\n\n",
     NULL},
    {"a web page", "<pre class=\"log\">" MAIN "\n<b>------CP &amp;&amp; a</b>\n</pre>\n&lt;\n",
     MAIN "\n------CP && a\n\n&lt;\n", NULL},
    {"printed bytes", "b'(1) (L) 2\\xc2\\xb7SCALAR\\n(2) (I) r\\' (1)\\n'\n",
     "(1) (L) 2·SCALAR\n(2) (I) r' (1)\n\n", "1 1 1 "},
    {"syslog", STATISTICS "#012Total execution time:#011#0110.4 sec.\n", STATISTICS "\n" TOTAL "\n",
     "1 1 "},
};

static void check(struct arena *arena, const struct row *row) {
    struct diagnostics diagnostics = {arena, "test", .omitted = 0};
    struct input input = {.bytes = row->input, .length = strlen(row->input)};
    struct lines *lines = lines_open(arena, &input, &diagnostics);
    struct writer *text = writer_to_memory(arena), *numbers = writer_to_memory(arena);
    uint32_t count = 0;
    for (const struct line *line; (line = lines_peek(lines, 0)); lines_advance(lines)) {
        assert_int_equal(line->length, strlen(line->text));
        assert_int_equal(line->dashes, strspn(line->text, "-"));
        write_format(text, "%s\n", line->text);
        write_format(numbers, "%u ", line->number);
        if (!row->numbers)
            assert_int_equal(line->number, ++count);
    }
    assert_string_equal(writer_text(text), row->clean ? row->clean : row->input);
    if (row->numbers)
        assert_string_equal(writer_text(numbers), row->numbers);
    assert_int_equal(diagnostics.warnings.count, 0);
}

static void check_row(void **state) {
    struct arena *arena = arena_create();
    check(arena, *state);
    arena_destroy(arena);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(rows)];
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        tests[at] = (struct CMUnitTest){rows[at].name, check_row, .initial_state = &rows[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
