/* Reads one plan, and judges whether all of it was there. */
#include "parse/plan_reader.h"
#include "parse/sections.h"

/* SystemDS states how many instructions it printed. Returns whether some are missing. */
static bool falls_short_of_header(const struct plan *plan, struct diagnostics *diagnostics,
                                  uint32_t last_line) {
    const struct plan_header *header = &plan->header;
    struct counts counts = count_plan(plan);
    int64_t local = counts.cp, distributed = counts.distributed;
    if (local == header->cp_size && distributed == header->distributed_size)
        return false;
    bool missing = local + distributed - header->cp_size < header->distributed_size;
    warn_at(diagnostics, missing ? last_line : header->program_line,
            "%s: the header counts %" PRId64 " local and %" PRId64
            " distributed instructions, but %" PRId64 " and %" PRId64 " were read",
            missing ? "the plan is truncated" : "the plan was edited, or a string imitates one",
            header->cp_size, header->distributed_size, local, distributed);
    return missing;
}

static const struct unread_line *first_elision(const struct plan *plan) {
    VEC_EACH (unread, plan->unread)
        if (unread->elision)
            return unread;
    return NULL;
}

static bool has_headless_part(const struct plan *plan) {
    VEC_EACH (block, plan->blocks)
        if (block->implicit || plan->functions.items[block->function].implicit)
            return true;
    return false;
}

static bool is_truncated(struct plan *plan, struct diagnostics *diagnostics,
                         const struct section *section) {
    const struct unread_line *elision = first_elision(plan);
    plan->is_fragment = !plan->is_recompiled && (elision || !plan->header.program_line);
    if (plan->header.cp_size != UNKNOWN && plan->header.distributed_size != UNKNOWN &&
        !plan->is_hops)
        return falls_short_of_header(plan, diagnostics, section->last_line);
    if (elision)
        warn_at(diagnostics, elision->line, "the plan is truncated: lines were left out here");
    else if (plan->is_recompiled && !plan->blocks.count)
        warn_at(diagnostics, section->last_line, "the recompiled block is truncated");
    else if (!plan->is_recompiled && has_headless_part(plan))
        warn_at(diagnostics, section->line, "the plan is truncated: this is only a fragment");
    else if (!plan->is_recompiled && plan->functions.items[plan->main].implicit)
        warn_at(diagnostics, section->last_line,
                "the plan is truncated: it ends before its main program");
    else
        return false;
    return true;
}

static const char *cause_of_damage(const char *text) {
    if (contains_any(text, WORD_LIST("&gt;", "&lt;", "&#")))
        return "it is escaped as HTML";
    if (contains_any(text, WORD_LIST("|", "│", "\t")))
        return "it stands in a table with other columns";
    if (strchr(text, '"'))
        return "it is quoted, as in CSV";
    return strchr(text, '\\') ? "it is escaped" : "its lines seem to be wrapped, cut or edited";
}

static bool is_operation(const char *text) {
    return anchor_at(text) == ANCHOR_STEP && !strstr(text, " (lines ");
}

/* Counts of the few lines that are left would only mislead. */
static void refuse_if_mostly_unread(const struct plan *plan,
                                    const struct diagnostics *diagnostics) {
    enum { FEWEST = 3 };
    const struct unread_line *first = NULL;
    uint32_t count = 0;
    VEC_EACH (unread, plan->unread)
        if (is_operation(unread->text) && !count++)
            first = unread;
    if (count >= FEWEST && count > plan->ops.count)
        refuse_at(diagnostics, first->line,
                  "%u of the plan's %u operations cannot be read: %s; use the output as SystemDS "
                  "printed it",
                  count, count + plan->ops.count, cause_of_damage(first->text));
}

void parse_plan(struct lines *lines, struct dump *dump, struct arena *scratch) {
    bool packs = strstr(lines_peek(lines, 0)->text, "EXPLAIN RECOMPILE") != NULL;
    if (packs && read_like_earlier(lines, dump))
        return;
    uint64_t warnings = dump->diagnostics.warnings.count + dump->diagnostics.omitted;
    arena_expect(scratch, 32 << 10);
    struct plan_reader *reader = NEW_WITH(scratch, struct plan_reader, .lines.lines = lines);
    struct section section = {.line = lines_peek(lines, 0)->number};
    builder_init(&reader->builder, packs ? scratch : dump->arena, scratch, &dump->diagnostics);
    reader_parse(reader);

    struct plan *plan = section.plan = builder_finish(&reader->builder);
    refuse_if_mostly_unread(plan, &dump->diagnostics);
    plan->closed = reader->lines.closed;
    if (!plan->ops.count)
        plan->is_hops = strstr(plan_text(plan, plan->header.mode), "HOPS") != NULL;
    section.kind = plan->is_recompiled ? SECTION_RECOMPILE
                   : plan->is_hops     ? SECTION_HOPS
                                       : SECTION_RUNTIME;
    section.last_line = reader->lines.last_number;
    section.truncated = plan->is_truncated = is_truncated(plan, &dump->diagnostics, &section);
    if (packs)
        section.plan = pack_plan(dump, plan);
    if (packs && warnings == dump->diagnostics.warnings.count + dump->diagnostics.omitted)
        keep_as_model(dump, plan, &section);
    dump_add(dump, section);
}
