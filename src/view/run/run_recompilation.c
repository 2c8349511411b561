/* What recompilation changed, block by block. */
#include "view/run/run_profile.h"
#include "view/script/line_words.h"

enum { BLOCKS_SHOWN = 10, VERSIONS_SHOWN = 3, OPCODES_SHOWN = 5 };

/* "3 became local: 2 × mapmm, uarsqk+" */
static void note_changes(struct line_words *words, const struct block_version *version,
                         enum replan_kind kind) {
    static const struct line_note verbs[] = {
        [REPLAN_TO_DISTRIBUTED] = {TONE_DISTRIBUTED, "became distributed"},
        [REPLAN_TO_LOCAL] = {TONE_GOOD, "became local"},
        [REPLAN_REMOVED] = {TONE_PLAIN, "removed"},
        [REPLAN_ADDED] = {TONE_PLAIN, "added"}};
    struct writer *out = writer_to_memory(words->arena);
    uint32_t listed = 0, total = 0;
    VEC_EACH (change, version->changes) {
        total += change->kind == kind ? change->count : 0;
        if (change->kind != kind || listed++ >= OPCODES_SHOWN)
            continue;
        write_text(out, out->length ? ", " : "");
        if (change->count > 1)
            write_format(out, "%u × ", change->count);
        write_text(out, change->opcode);
    }
    if (total)
        add_line_note(words, verbs[kind].tone, "%u %s: %s%s", total, verbs[kind].text,
                      writer_text(out), listed > OPCODES_SHOWN ? ", …" : "");
}

static void add_block(struct table *table, const struct recompiled_block *recompiled, bool all) {
    struct arena *arena = table->arena;
    struct model *model = recompiled->model;
    const struct block *block = &model->plan->blocks.items[recompiled->block];
    const char *name =
        arena_format(arena, "%s%s",
                     model->plan->is_recompiled ? describe_lines(block).text
                                                : describe_block(arena, model, recompiled->block),
                     block->kind == BLOCK_GENERIC ? "" : " (condition)");
    uint32_t count = recompiled->versions.count,
             shown = all ? count : smaller(count, VERSIONS_SHOWN);
    VEC_RANGE (version, recompiled->versions, 0, shown) {
        const struct plan *plan = version->first->plan;
        struct line_words words = {arena};
        for (enum replan_kind kind = 0; kind <= REPLAN_ADDED; kind++)
            note_changes(&words, version, kind);
        if (version->sized)
            add_line_note(
                &words, TONE_QUIET, "%u size%s became known%s %s", version->sized,
                plural(version->sized), version->sized > 1 ? ", up to" : ":",
                describe_shape(arena, version->first->model, op_in(plan, version->largest)));
        const char *prints = arena_format(arena, "%s of %s", format_count(version->prints).text,
                                          format_count(recompiled->prints).text);
        const char *reference = arena_format(arena, "@%u", plan->blocks.items[0].line);
        VEC_EACH (note, words.notes) {
            table_row(table, 0, block->line);
            TABLE_TEXTS(table, TONE_PLAIN, name, prints);
            table_text(table, TONE_QUIET, reference);
            table_text(table, note->tone, note->text);
            name = prints = reference = "";
        }
    }
    table_more(table, 1, count - shown, "version");
}

void describe_run_recompilation(struct document *document, const struct run *run, bool all) {
    if (!run->recompiled.count)
        return;
    struct table *table = TABLE_BEGIN(document, {"block", COLUMN_TEXT}, {"prints", COLUMN_NUMBER},
                                      {NULL, COLUMN_TEXT}, {"against its first plan", COLUMN_TEXT});
    const struct recompilation *recompilation = find_recompilation(table->arena, run);
    uint32_t changed = 0, sized = 0;
    VEC_EACH (block, recompilation->blocks) {
        if (block->versions.count && (changed + sized < BLOCKS_SHOWN || all))
            add_block(table, block, all);
        changed += block->changes_operations;
        sized += block->versions.count && !block->changes_operations;
    }
    if (changed + sized > BLOCKS_SHOWN && !all)
        table_more(table, 0, changed + sized - BLOCKS_SHOWN, NULL);
    document_heading(document, 2, "Recompilation");
    document_text(document, TONE_PLAIN,
                  "%s (%s of blocks, %s of conditions); not every reprint ran.",
                  format_counted(run->recompiled.count, "reprint").text,
                  format_count(run->recompiled.count - recompilation->predicate_prints).text,
                  format_count(recompilation->predicate_prints).text);
    if (changed)
        document_text(document, TONE_PLAIN, "Operations changed in %u block%s.", changed,
                      plural(changed));
    if (sized)
        document_text(document, TONE_PLAIN, "Only sizes became known in %u block%s.", sized,
                      plural(sized));
    if (!changed && !sized)
        document_text(document, TONE_PLAIN, "No operation changed, and no size became known.");
    table_finish(table);
}
