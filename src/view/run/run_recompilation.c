/* What recompilation changed, block by block. */
#include "view/plan/describe.h"
#include "view/run/run_profile.h"

enum { BLOCKS_SHOWN = 10, VERSIONS_SHOWN = 3, OPCODES_SHOWN = 5 };

/* "2 × mapmm, uarsqk+" */
static const char *list_opcodes(struct arena *arena, const struct block_version *version,
                                enum replan_kind kind, uint32_t *total) {
    struct writer *out = writer_to_memory(arena);
    uint32_t listed = 0;
    *total = 0;
    VEC_EACH (change, version->changes) {
        *total += change->kind == kind ? change->count : 0;
        if (change->kind != kind || listed++ >= OPCODES_SHOWN)
            continue;
        write_text(out, out->length ? ", " : "");
        if (change->count > 1)
            write_format(out, "%u × ", change->count);
        write_text(out, change->opcode);
    }
    write_text(out, listed > OPCODES_SHOWN ? ", …" : "");
    return writer_text(out);
}

/* What the next row starts with. Each text is told only once. */
struct row_start {
    uint32_t line;
    const char *block, *prints, *reference;
};

static void start_row(struct table *table, struct row_start *start) {
    table_row(table, 0, start->line);
    TABLE_TEXTS(table, TONE_PLAIN, start->block, start->prints);
    table_text(table, TONE_QUIET, start->reference);
    *start = (struct row_start){start->line, "", "", ""};
}

static void add_moves(struct table *table, struct row_start *start,
                      const struct block_version *version, bool to_local) {
    uint32_t count;
    const char *opcodes = list_opcodes(table->arena, version,
                                       to_local ? REPLAN_TO_LOCAL : REPLAN_TO_DISTRIBUTED, &count);
    if (!count)
        return;
    start_row(table, start);
    table_cell(table, to_local ? TONE_GOOD : TONE_DISTRIBUTED, "%u became %s: %s", count,
               to_local ? "local" : "distributed", opcodes);
}

static void add_version(struct table *table, struct row_start *start,
                        const struct block_version *version) {
    add_moves(table, start, version, false);
    add_moves(table, start, version, true);
    uint32_t removed, added;
    const char *old = list_opcodes(table->arena, version, REPLAN_REMOVED, &removed);
    const char *new = list_opcodes(table->arena, version, REPLAN_ADDED, &added);
    if (removed || added)
        start_row(table, start);
    if (removed && added)
        table_cell(table, TONE_PLAIN, "rewritten: %s → %s", old, new);
    else if (removed || added)
        table_cell(table, TONE_PLAIN, "%s: %s", added ? "added" : "removed", added ? new : old);
    if (!version->sized)
        return;
    struct model *model = version->first->model;
    start_row(table, start);
    table_cell(table, TONE_QUIET, "%u size%s became known%s %s", version->sized,
               plural(version->sized), version->sized > 1 ? ", up to" : ":",
               describe_shape(table->arena, model, &model->plan->ops.items[version->largest]));
}

static void add_block(struct table *table, const struct recompiled_block *recompiled, bool all) {
    struct arena *arena = table->arena;
    struct model *model = recompiled->model;
    const struct block *block = &model->plan->blocks.items[recompiled->block];
    struct row_start start = {block->line,
                              arena_format(arena, "%s%s",
                                           model->plan->is_recompiled
                                               ? describe_lines(block).text
                                               : describe_block(arena, model, recompiled->block),
                                           block->kind == BLOCK_GENERIC ? "" : " (condition)")};
    uint32_t count = recompiled->versions.count,
             shown = all ? count : smaller(count, VERSIONS_SHOWN);
    VEC_RANGE (version, recompiled->versions, 0, shown) {
        start.prints = arena_format(arena, "%s of %s", format_count(version->prints).text,
                                    format_count(recompiled->prints).text);
        start.reference = arena_format(arena, "@%u", version->first->plan->blocks.items[0].line);
        add_version(table, &start, version);
    }
    if (shown < count) {
        start_row(table, &start);
        table_text(table, TONE_QUIET, describe_more(arena, count - shown, NULL));
    }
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
                  format_count(recompilation->block_prints).text,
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
