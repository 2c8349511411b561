/* What recompilation changed, block by block. */
#include "base/text.h"
#include "base/units.h"
#include "view/plan/describe.h"
#include "view/run/run_profile.h"

enum { BLOCKS_SHOWN = 10, VERSIONS_SHOWN = 3, OPCODES_SHOWN = 5 };

struct change_rows {
    struct table *table;
    const struct recompiled_block *block;
    const struct block_version *version;
    bool names_block, names_version; /* the next row still has to */
};

/* "2 mapmm, uarsqk+" */
static const char *list_opcodes(struct arena *arena, const struct block_version *version,
                                enum replan_kind kind, uint32_t *total) {
    struct writer *out = writer_to_memory(arena);
    uint32_t listed = 0;
    *total = 0;
    VEC_EACH (change, version->changes) {
        if (change->kind != kind)
            continue;
        *total += change->count;
        if (listed++ >= OPCODES_SHOWN)
            continue;
        write_text(out, out->length ? ", " : "");
        if (change->count > 1)
            write_format(out, "%u × ", change->count);
        write_text(out, change->opcode);
    }
    write_text(out, listed > OPCODES_SHOWN ? ", …" : "");
    return writer_text(out);
}

static const char *block_name(struct arena *arena, const struct recompiled_block *recompiled) {
    struct model *model = recompiled->model;
    const struct block *block = &model->plan->blocks.items[recompiled->block];
    return arena_format(arena, "%s%s",
                        model->plan->is_recompiled
                            ? describe_lines(block).text
                            : describe_block(arena, model, recompiled->block),
                        block->kind == BLOCK_GENERIC ? "" : " (condition)");
}

static void add_row(struct change_rows *rows, enum tone tone, const char *text) {
    struct table *table = rows->table;
    const struct plan *reprint = rows->version->first->plan;
    uint32_t line = reprint->blocks.items[0].line;
    table_row(table, 0, rows->block->model->plan->blocks.items[rows->block->block].line);
    table_text(table, TONE_PLAIN, rows->names_block ? block_name(table->arena, rows->block) : "");
    table_text(table, TONE_PLAIN,
               rows->names_version ? arena_format(table->arena, "%s of %s",
                                                  format_count(rows->version->prints).text,
                                                  format_count(rows->block->prints).text)
                                   : "");
    table_text(table, TONE_QUIET,
               rows->names_version ? arena_format(table->arena, "@%u", line) : "");
    table_text(table, tone, text);
    rows->names_block = rows->names_version = false;
}

static void add_version(struct change_rows *rows) {
    struct arena *arena = rows->table->arena;
    const struct block_version *version = rows->version;
    uint32_t count, removed, added;
    const char *opcodes = list_opcodes(arena, version, REPLAN_TO_DISTRIBUTED, &count);
    if (count)
        add_row(rows, TONE_DISTRIBUTED,
                arena_format(arena, "%u became distributed: %s", count, opcodes));
    opcodes = list_opcodes(arena, version, REPLAN_TO_LOCAL, &count);
    if (count)
        add_row(rows, TONE_GOOD, arena_format(arena, "%u became local: %s", count, opcodes));
    const char *old = list_opcodes(arena, version, REPLAN_REMOVED, &removed);
    const char *new = list_opcodes(arena, version, REPLAN_ADDED, &added);
    if (removed && added)
        add_row(rows, TONE_PLAIN, arena_format(arena, "rewritten: %s → %s", old, new));
    else if (removed || added)
        add_row(rows, TONE_PLAIN,
                arena_format(arena, "%s: %s", added ? "added" : "removed", added ? new : old));
    if (version->sized) {
        struct model *model = version->first->model;
        add_row(
            rows, TONE_QUIET,
            arena_format(arena, "%u size%s became known%s %s", version->sized,
                         plural(version->sized), version->sized > 1 ? ", up to" : ":",
                         describe_shape(arena, model, &model->plan->ops.items[version->largest])));
    }
}

static void add_block(struct table *table, const struct recompiled_block *block, bool all) {
    struct change_rows rows = {.table = table, .block = block, .names_block = true};
    uint32_t shown = 0;
    VEC_EACH (version, block->versions) {
        rows.version = version;
        if (shown++ == VERSIONS_SHOWN && !all) {
            add_row(&rows, TONE_QUIET,
                    describe_more(table->arena, block->versions.count - VERSIONS_SHOWN, NULL));
            return;
        }
        rows.names_version = true;
        add_version(&rows);
    }
}

static void describe_blocks(struct document *document, const struct recompilation *recompilation,
                            bool all) {
    static const struct column columns[] = {{"block", COLUMN_TEXT},
                                            {"prints", COLUMN_NUMBER},
                                            {NULL, COLUMN_TEXT},
                                            {"against its first plan", COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t changed = 0;
    VEC_EACH (block, recompilation->blocks)
        if (block->versions.count && (changed++ < BLOCKS_SHOWN || all))
            add_block(table, block, all);
    if (changed > BLOCKS_SHOWN && !all) {
        table_row(table, 0, 0);
        table_text(table, TONE_QUIET, describe_more(table->arena, changed - BLOCKS_SHOWN, NULL));
    }
    table_finish(table);
}

void describe_run_recompilation(struct document *document, const struct run *run, bool all) {
    if (!run->recompiled.count)
        return;
    struct arena *scratch = arena_child(document->arena);
    const struct recompilation *recompilation = find_recompilation(scratch, run);
    uint32_t changed = 0, sized = 0;
    VEC_EACH (block, recompilation->blocks) {
        changed += block->changes_operations;
        sized += block->versions.count && !block->changes_operations;
    }
    document_heading(document, 2, "Recompilation");
    document_text(document, TONE_PLAIN,
                  "%s reprint%s (%s of blocks, %s of conditions); not every reprint ran.",
                  format_count(run->recompiled.count).text, plural(run->recompiled.count),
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
    describe_blocks(document, recompilation, all);
    arena_destroy(scratch);
}
