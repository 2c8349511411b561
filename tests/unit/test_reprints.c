/* A reprint that is taken from an earlier one is just what parsing it would give. */
#include "tests/support/support.h"

#include "base/map.h"
#include "base/text.h"
#include "base/writer.h"
#include "ir/plan.h"

static const char block[] =
    "GENERIC (lines 2-3):\n"
    "--CP createvar _mVar14 scratch//_p7_127.0.0.1//_t0/temp9 true MATRIX binary 20 1 1000 -1 "
    "copy\n"
    "--CP rightIndex A1.MATRIX.FP64 1.SCALAR.INT64.true 20.SCALAR.INT64.true 7.SCALAR.INT64.true "
    "7.SCALAR.INT64.true _mVar14.MATRIX.FP64\n"
    "--CP createvar _mVar15 scratch//_p7_127.0.0.1//_t0/temp8 true MATRIX binary -1 1 1000 -1 "
    "copy\n"
    "--CP rmempty margin=rows select=_mVar14 target=A1 _mVar15.MATRIX.FP64\n"
    "--CP + a 3 b.SCALAR.STRING.true 3.SCALAR.INT64.true _Var16.SCALAR.STRING\n"
    "--CP * 0.5.SCALAR.FP64.true _mVar15.MATRIX.FP64 _mVar14.MATRIX.FP64 2\n"
    "--CP rmvar _mVar14 _Var16\n";

static uint32_t draw(uint64_t *seed, uint32_t below) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % below;
}

/* The block with one number changed, everywhere or in one place. */
static void write_variant(struct writer *out, uint64_t *seed) {
    static const char *const numbers[] = {"14", "15", "16", "7", "3",    "5", "1",
                                          "20", "9",  "8",  "2", "1000", ""};
    const char *old = numbers[draw(seed, COUNT_OF(numbers) - 1)],
               *new = numbers[draw(seed, COUNT_OF(numbers))];
    new = draw(seed, 2) ? new : arena_format(out->arena, "%u", draw(seed, 300));
    bool everywhere = draw(seed, 3);
    for (const char *at = block; *at;) {
        size_t digits = strspn(at, "0123456789");
        if (digits == strlen(old) && text_starts_with(at, old) && (everywhere || !draw(seed, 3)))
            write_text(out, new);
        else
            write_bytes(out, at, digits ? digits : 1);
        at += digits ? digits : 1;
    }
}

/* Without the blank that SystemDS ends it with, a title never leads to the shortcut. */
static struct dump *log_of(struct arena *arena, const char *title) {
    struct writer *out = writer_to_memory(arena);
    uint64_t seed = 1;
    for (int count = 0; count < 3000; count++) {
        write_format(out, "%s\n", title);
        write_variant(out, &seed);
        write_text(out, draw(&seed, 50) ? "\n" : "\n--CP rmvar late\n\n");
    }
    return dump_from_text(arena, writer_text(out));
}

#define ASSERT_SAME(field)                                                                         \
    do {                                                                                           \
        assert_int_equal(a->field.count, b->field.count);                                          \
        assert_memory_equal(a->field.items, b->field.items,                                        \
                            a->field.count * sizeof *a->field.items);                              \
    } while (0)

static void assert_same_plan(const struct plan *a, const struct plan *b) {
    ASSERT_SAME(ops);
    ASSERT_SAME(operands);
    assert_int_equal(a->symbols.entries.count, b->symbols.entries.count);
    for (symbol name = 0; name < a->symbols.entries.count; name++)
        assert_string_equal(plan_text(a, name), plan_text(b, name));
    for (uint32_t op = 0; op < a->ops.count; op++) {
        assert_int_equal(op_shape(a, &a->ops.items[op])->rows,
                         op_shape(b, &b->ops.items[op])->rows);
        assert_int_equal(op_block(a, &a->ops.items[op])->line,
                         op_block(b, &b->ops.items[op])->line);
        assert_int_equal(op_block(a, &a->ops.items[op])->last_line,
                         op_block(b, &b->ops.items[op])->last_line);
    }
    assert_int_equal(a->header.title_line, b->header.title_line);
    assert_int_equal(a->functions.items->line, b->functions.items->line);
}

static uint32_t count_operand_tables(struct arena *arena, const struct dump *dump) {
    struct map seen = {.arena = arena};
    VEC_EACH (section, dump->sections)
        map_put(&seen, (uintptr_t)section->plan->operands.items, 0);
    return seen.count;
}

TEST(the_shortcut_reads_as_the_grammar_does) {
    const struct dump *quick = log_of(arena, "EXPLAIN RECOMPILE "),
                      *slow = log_of(arena, "EXPLAIN RECOMPILE");
    assert_int_equal(quick->sections.count, slow->sections.count);
    assert_int_equal(quick->diagnostics.warnings.count, slow->diagnostics.warnings.count);
    for (uint32_t at = 0; at < quick->sections.count; at++) {
        const struct section *a = &quick->sections.items[at], *b = &slow->sections.items[at];
        assert_true(a->kind == b->kind && a->line == b->line && a->last_line == b->last_line &&
                    a->truncated == b->truncated);
        assert_same_plan(a->plan, b->plan);
    }
    assert_true(count_operand_tables(arena, quick) < count_operand_tables(arena, slow));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_shortcut_reads_as_the_grammar_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
