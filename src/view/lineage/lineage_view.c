/* A lineage trace as text: the short program that it is a run of. */
#include "base/units.h"
#include "ir/lineage_raw.h"
#include "view/lineage/lineage_json.h"
#include "view/lineage/lineage_parts.h"

enum { ROWS_PER_TABLE = 10000, LEAST_WORTH_DEDUP = 1000 };

static const struct column columns[] = {
    {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_TEXT}};

static void add_row(struct table *table, const struct lineage_listing *listing,
                    const struct listing_line *line) {
    uint32_t at = listing->program->values->dag->items.items[line->item].line;
    const char *remark = listing_line_remark(table->arena, listing, line);
    table_row(table, line->depth, at);
    if (line->kind == LISTING_LOOP) {
        table_cell(table, TONE_STRONG, "%s:", line->text);
        return;
    }
    table_text(table, line->in_focus ? TONE_NOTE : TONE_PLAIN,
               listing_line_text(table->arena, line));
    table_text(table, TONE_QUIET, at ? arena_format(table->arena, "@%u", at) : "");
    if (remark)
        table_text(table, TONE_NOTE, remark);
}

static void describe_listing(struct document *document, const struct lineage_listing *listing) {
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    VEC_EACH (line, listing->lines) {
        if (table->rows.count == ROWS_PER_TABLE) {
            table_finish(table);
            table = table_begin(document, columns, COUNT_OF(columns));
        }
        add_row(table, listing, line);
    }
    table_finish(table);
}

static void describe_unread(struct document *document, const struct lineage *lineage) {
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    VEC_EACH (unread, lineage->unread) {
        table_row(table, 0, unread->line);
        table_text(table, TONE_BAD, lineage_text(lineage, unread->text));
        table_cell(table, TONE_QUIET, "@%u", unread->line);
        table_text(table, TONE_BAD, "not understood");
    }
    table_finish(table);
}

static bool has_dedup_items(const struct lineage *lineage) {
    VEC_EACH (item, lineage->trace.items)
        if (item->kind == LINEAGE_DEDUP)
            return true;
    return false;
}

static void describe_savings(struct document *document, struct arena *arena,
                             const struct lineage_listing *listing) {
    const struct lineage_program *program = listing->program;
    const struct lineage *lineage = program->values->lineage;
    bool deduplicated = has_dedup_items(lineage);
    bool sees_all = !deduplicated || program->values->dag != &lineage->trace;
    if (program->recomputed || (sees_all && program->operations > 1))
        document_text(document, program->recomputed ? TONE_NOTE : TONE_QUIET, "%s",
                      lineage_reuse_verdict(arena, listing));
    if (!deduplicated && program->repeated >= LEAST_WORTH_DEDUP)
        document_text(document, TONE_NOTE,
                      "%s of %s operations repeat a loop's body; -lineage dedup would record it "
                      "once.",
                      format_count(program->repeated).text, format_count(program->operations).text);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    struct arena *arena = arena_child(document->arena);
    lineage_part_vec parts = lineage_parts(arena, section, options, LISTING_FOR_TEXT);
    VEC_EACH (part, parts) {
        if (part->patch)
            document_heading(document, 2, "patch_%s",
                             lineage_text(section->lineage, part->patch->name));
        describe_listing(document, part->listing);
    }
    describe_unread(document, section->lineage);
    if (!options->focus && !options->has_depth && !section->truncated)
        describe_savings(document, arena, parts.items[0].listing);
    arena_destroy(arena);
}

/* An empty line ends each patch, and keeps a trace apart from what follows it. */
static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    lineage_write_raw(out, section->lineage);
    if (section->lineage->patches.count || section != &VEC_LAST(dump->sections))
        write_char(out, '\n');
}

const struct section_view lineage_view = {.headline = lineage_headline,
                                          .describe = describe,
                                          .summary_json = lineage_summary_json,
                                          .full_json = lineage_full_json,
                                          .raw = raw,
                                          .graph = lineage_graph};
