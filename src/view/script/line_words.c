/* What a line gives, where it runs and why. */
#include "analysis/facts.h"
#include "analysis/script/sweep.h"
#include "base/text.h"
#include "view/memory/memory_brief.h"
#include "view/plan/describe_source.h"
#include "view/plan/sizes.h"
#include "view/script/listing.h"

enum { EXPRESSION_WIDTH = 44 };

/* SystemDS stores a matrix sparsely below this. */
#define SPARSE_BELOW 0.4

static void describe_result_of(struct arena *arena, const struct line_facts *line,
                               struct line_words *words) {
    const struct plan *plan = line->result_plan;
    if (!plan || !shows_result(plan, line->result))
        return;
    const struct operation *op = &plan->ops.items[line->result];
    const struct shape *shape = op_shape(plan, op);
    double cells = (double)shape->rows * (double)shape->cols;
    words->shape = describe_shape(arena, plan, op);
    words->size = arena_copy_text(arena, describe_size(plan, line->result).text);
    if (shape->rows > 0 && shape->cols > 1 && shape->nonzeros > 0 &&
        (double)shape->nonzeros < SPARSE_BELOW * cells)
        words->shape = arena_format(arena, "%s (%s)", words->shape,
                                    format_percent((double)shape->nonzeros / cells).text);
}

/* Of some instructions, those that compute away from the driver. */
struct remote {
    uint32_t count;
    uint32_t worst;
    uint32_t load; /* a reblock, or NO_INDEX */
};

static struct remote remote_among(const struct plan *plan, index_vec ops) {
    struct remote remote = {0, NO_INDEX, NO_INDEX};
    VEC_EACH (op, ops) {
        const struct operation *operation = &plan->ops.items[*op];
        if (operation->exec == EXEC_CP || operation->exec == EXEC_NONE)
            continue;
        if (op_class_of(operation) == OP_REBLOCK)
            remote.load = *op;
        if (!is_work(plan, *op))
            continue;
        remote.count++;
        remote.worst = likeliest_cause(plan, remote.worst, *op);
    }
    return remote;
}

static const char *describe_why(struct arena *arena, const struct plan *plan, uint32_t op) {
    struct reason reason = reason_of(plan, op);
    const char *why = describe_reason(arena, plan, reason);
    if (reason.kind == REASON_OVER_BUDGET)
        return arena_format(arena, " needs %s, %s", describe_need(reason.need).text, why);
    return *why ? arena_format(arena, ": %s", why) : "";
}

static const char *describe_others(struct arena *arena, uint32_t count) {
    return count > 1 ? arena_format(arena, "; %u more there", count - 1) : "";
}

static void note(struct arena *arena, struct line_words *words, const struct plan *plan,
                 uint32_t op, const char *text) {
    words->place = exec_name(plan->ops.items[op].exec);
    VEC_PUSH(
        arena, words->notes,
        (struct line_note){TONE_DISTRIBUTED, arena_format(arena, "%s %s", words->place, text)});
}

static void note_own(struct arena *arena, struct line_words *words, struct describer *describer,
                     const struct plan *plan, struct remote remote) {
    struct place place = written_at(plan, remote.worst);
    const char *range = place.last > place.first
                            ? arena_format(arena, " (lines %u-%u)", place.first, place.last)
                            : "";
    const char *expression = text_on_one_line(
        arena, describe_in_full(describer, remote.worst, EXPRESSION_WIDTH), EXPRESSION_WIDTH);
    note(arena, words, plan, remote.worst,
         arena_format(arena, "%s%s%s%s", arena_copy_text(arena, expression), range,
                      describe_why(arena, plan, remote.worst),
                      describe_others(arena, remote.count)));
}

static void note_folded(struct arena *arena, struct line_words *words, const struct plan *plan,
                        struct remote remote) {
    struct place place = written_at(plan, remote.worst);
    const struct definition *function =
        definition_at(&plan_sources(plan)->outlines[place.file], place.first);
    note(arena, words, plan, remote.worst,
         arena_format(arena, "inside %s%s%s", function ? function->name : "a built-in function",
                      describe_why(arena, plan, remote.worst),
                      describe_others(arena, remote.count)));
}

struct line_words describe_line(struct arena *arena, struct describer *describer,
                                const struct plan *plan, const struct line_facts *line) {
    struct line_words words = {"", "", ""};
    describe_result_of(arena, line, &words);
    struct remote own = remote_among(plan, line->ops), folded = remote_among(plan, line->folded);
    if (own.count)
        note_own(arena, &words, describer, plan, own);
    if (folded.count)
        note_folded(arena, &words, plan, folded);
    if (!*words.place && own.load != NO_INDEX)
        note(arena, &words, plan, own.load, "converts the file to blocks");
    if (!*words.place && line->calls_distributed)
        words.place = "(SPARK)";
    return words;
}
