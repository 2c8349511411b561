/* What must hold for every dump, tried on all the samples and on seeded random changes to them. */
#include "tests/support/support.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/text.h"
#include "ir/plan.h"
#include "parse/read_dump.h"
#include "tests/fuzz/exercise.h"
#include "view/section_view.h"

#define SEED 0x9e3779b97f4a7c15U
#define PICK(random, array) ((array)[below(random, COUNT_OF(array))])

struct sample {
    const char *name, *text;
    size_t length;
};

typedef VEC(struct sample) sample_vec;

static uint32_t below(uint64_t *random, size_t limit) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*random >> 33) % limit);
}

static struct sample load(struct arena *arena, const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    struct writer *text = writer_to_memory(arena);
    char chunk[4096];
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, file)) > 0;)
        write_bytes(text, chunk, got);
    fclose(file);
    return (struct sample){arena_copy(arena, path, strlen(path)), writer_text(text), text->length};
}

static sample_vec files_like(struct arena *arena, const char *pattern) {
    const char *root = getenv("SOURCE_DIR");
    glob_t found;
    assert_int_equal(glob(arena_format(arena, "%s/tests/%s", root ? root : ".", pattern),
                          GLOB_BRACE, NULL, &found),
                     0);
    sample_vec samples = {0};
    for (size_t at = 0; at < found.gl_pathc; at++)
        VEC_PUSH(arena, samples, load(arena, found.gl_pathv[at]));
    globfree(&found);
    return samples;
}

static sample_vec all_dumps(struct arena *arena) {
    return files_like(arena, "dumps/*.{txt,log,lineage}");
}

// NOLINTNEXTLINE(misc-no-recursion): the documents are at most JSON_MAX_DEPTH deep
static void forget_dump_lines(json_t *value) {
    size_t index;
    const char *key;
    json_t *child;
    json_object_del(value, "line");
    json_array_foreach(value, index, child) forget_dump_lines(child);
    json_object_foreach(value, key, child) forget_dump_lines(child);
}

/* The whole IR as text, but for where in the input each part stood. */
static const char *ir_of(struct arena *arena, const struct section *section) {
    struct json json = {.out = writer_to_memory(arena)};
    json_open_document(&json);
    json_put_string(&json, "kind", section_kind_name(section->kind));
    json_put_bool(&json, "truncated", section->truncated);
    view_of(section)->full_json(&json, arena, section);
    json_close(&json);
    json_t *document = json_loads(writer_text(json.out), 0, NULL);
    assert_non_null(document);
    forget_dump_lines(document);
    char *text = json_dumps(document, JSON_COMPACT);
    const char *copy = arena_copy(arena, text, strlen(text));
    free(text);
    json_decref(document);
    return copy;
}

static const char *raw_of(struct arena *arena, const struct dump *dump,
                          const struct section *section) {
    struct writer *raw = writer_to_memory(arena);
    view_of(section)->raw(raw, dump, section);
    /* The empty line that parts it from a later section. */
    if (section->kind == SECTION_LINEAGE && text_ends_with(writer_text(raw), "\n\n"))
        raw->length--;
    return writer_text(raw);
}

static void assert_same(const char *name, const char *got, const char *wanted) {
    size_t at = 0;
    while (got[at] && got[at] == wanted[at])
        at++;
    size_t from = at > 80 ? at - 80 : 0;
    if (got[at] != wanted[at])
        fail_msg("%s:\n%.160s\ninstead of\n%.160s", name, got + from, wanted + from);
}

static void assert_raw_reads_back(struct arena *arena, const char *name, const char *text) {
    const struct dump *dump = dump_from_text(arena, text);
    VEC_EACH (section, dump->sections) {
        /* Read back alone, a plan lacks the sizes that its recompiled blocks give. */
        if (section_is(section, PLAN_SECTIONS))
            section->plan->reprints.count = 0;
        const char *raw = raw_of(arena, dump, section);
        const struct dump *again = dump_from_text(arena, raw);
        const char *where = arena_format(arena, "%s:%u", name, section->line);
        assert_same(where, raw_of(arena, again, again->sections.items), raw);
        assert_same(where, ir_of(arena, again->sections.items), ir_of(arena, section));
        assert_int_equal(again->sections.count, 1);
    }
}

TEST(raw_reads_back_as_the_same_ir) {
    sample_vec dumps = all_dumps(arena);
    struct arena *scratch = arena_child(arena);
    VEC_EACH (dump, dumps) {
        assert_raw_reads_back(scratch, dump->name, dump->text);
        arena_reset(scratch);
    }
}

static void write_random_literal(struct writer *out, uint64_t *random) {
    static const char *const parts[] = {
        "word", " ",      "  ",       "\n", "\n\n", ".",    "a.b",   "=",     "\t",    "\"",
        "\\n",  "\\",     "é",        "数", "> ",   "<br>", "<pre>", "&lt;",  "[1]",   "(2)",
        "#012", "{\"a\"", "12:00:00", "-",  "1.5",  "%",    "\r!",   "\n...", "\n```",
    };
    for (uint32_t count = below(random, 8); count > 0; count--)
        write_text(out, PICK(random, parts));
}

static const char *random_plan(struct arena *arena, uint64_t *random) {
    struct writer *out = writer_to_memory(arena);
    uint32_t prints = 1 + below(random, 6);
    write_format(out,
                 "# EXPLAIN (RUNTIME):\n# Memory Budget local/remote = 1434MB/?MB/?MB/?MB\n"
                 "# Degree of Parallelism (vcores) local/remote = 2/?\n"
                 "PROGRAM ( size CP/SP = %u/0 )\n--MAIN PROGRAM\n"
                 "----GENERIC (lines 1-9) [recompile=false]\n",
                 prints);
    for (uint32_t at = 0; at < prints; at++) {
        write_text(out, "------CP print ");
        write_random_literal(out, random);
        write_format(out, ".SCALAR.STRING.true _Var%u.SCALAR.STRING 2\n", at);
    }
    return writer_text(out);
}

TEST(any_literal_comes_back_byte_for_byte) {
    uint64_t random = SEED;
    struct arena *scratch = arena_child(arena);
    for (int round = 0; round < 2000; round++) {
        const char *text = random_plan(scratch, &random);
        const struct dump *dump = dump_from_text(scratch, text);
        const char *raw = raw_of(scratch, dump, dump->sections.items);
        assert_same(text, arena_copy(scratch, raw, strnlen(raw, strlen(text))), text);
        if (dump->diagnostics.warnings.count)
            fail_msg("%s\n%s", text, dump->diagnostics.warnings.items[0].message);
        arena_reset(scratch);
    }
}

/* `#` is a number that changes from line to line. */
static const char *random_prefix(struct arena *arena, uint64_t *random) {
    static const char *const parts[] = {
        "    ", "\t",           "> ",
        "# ",   "driver-1  | ", "2026-03-04T10:11:#.#Z ",
        "[#] ", "job (#)\t",    "[main] INFO - ",
    };
    const char *first = PICK(random, parts);
    return arena_format(arena, "%s%s", first, below(random, 2) ? PICK(random, parts) : "");
}

static const char *framed(struct arena *arena, uint64_t *random, const char *text) {
    const char *prefix = random_prefix(arena, random);
    const char *colour = below(random, 2) ? "\x1b[32m" : "",
               *end = below(random, 2) ? "\r\n" : "\n";
    bool trims_empty_lines = below(random, 2);
    struct writer *out = writer_to_memory(arena);
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        write_text(out, colour);
        size_t start = out->length;
        for (const char *at = prefix; *at; at++) {
            if (*at == '#' && at[1] != ' ')
                write_integer(out, below(random, 1000));
            else
                write_char(out, *at);
        }
        while (!length && trims_empty_lines && out->length > start &&
               strchr(" \t", out->buffer[out->length - 1]))
            out->length--;
        write_bytes(out, text, length);
        write_text(out, end);
    }
    return writer_text(out);
}

TEST(framing_changes_nothing) {
    uint64_t random = SEED;
    sample_vec dumps = all_dumps(arena);
    struct arena *scratch = arena_child(arena);
    VEC_EACH (dump, dumps) {
        for (int round = 0; round < 6; round++) {
            const char *text = framed(scratch, &random, dump->text);
            const char *name = arena_format(scratch, "%s as \"%.70s\"", dump->name, text);
            const struct dump *clean = dump_from_text(scratch, dump->text);
            const struct dump *read = dump_from_text(scratch, text);
            assert_int_equal(read->sections.count, clean->sections.count);
            for (uint32_t at = 0; at < clean->sections.count; at++) {
                assert_int_equal(read->sections.items[at].line, clean->sections.items[at].line);
                assert_same(name, raw_of(scratch, read, &read->sections.items[at]),
                            raw_of(scratch, clean, &clean->sections.items[at]));
            }
            arena_reset(scratch);
        }
    }
}

static void assert_survives(const char *name, const char *bytes, size_t length) {
    struct outcome outcome = {FAILURE_MEMORY, "out of memory"};
    const char *fault = exercise(bytes, length, &outcome);
    if (fault)
        fail_msg("%s, %zu bytes: %s", name, length, fault);
}

/* One sample of each grammar at every byte, and every sample at a few. */
TEST(a_dump_may_be_cut_at_any_byte) {
    sample_vec dense = files_like(arena, "fuzz/inputs/every-grammar.log");
    VEC_EACH (dump, dense) {
        for (size_t at = 0; at <= dump->length; at++) {
            size_t from = at > 1000 ? at - 1000 : 0;
            assert_survives(dump->name, dump->text + from, at - from);
        }
    }
    uint64_t random = SEED;
    sample_vec dumps = all_dumps(arena);
    VEC_EACH (dump, dumps)
        for (int round = 0; round < 8; round++)
            assert_survives(dump->name, dump->text, below(&random, dump->length));
}

TEST(the_fuzzers_kept_inputs_do_no_harm) {
    sample_vec inputs = files_like(arena, "fuzz/inputs/*");
    VEC_EACH (input, inputs)
        assert_survives(input->name, input->text, input->length);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_reads_back_as_the_same_ir),
        cmocka_unit_test(any_literal_comes_back_byte_for_byte),
        cmocka_unit_test(framing_changes_nothing),
        cmocka_unit_test(a_dump_may_be_cut_at_any_byte),
        cmocka_unit_test(the_fuzzers_kept_inputs_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
