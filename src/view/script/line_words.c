/* What a line gives, where it runs and why. */
#include <math.h>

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

bool has_sized_result(const struct line_facts *line) {
    return line->result_plan && shows_result(line->result_plan, line->result);
}

static void describe_result_of(struct arena *arena, const struct line_facts *line,
                               struct line_words *words) {
    const struct plan *plan = line->result_plan;
    if (!has_sized_result(line))
        return;
    const struct operation *op = &plan->ops.items[line->result];
    words->shape = describe_shape(arena, plan, op);
    words->size = arena_copy_text(arena, describe_size(plan, line->result).text);
    const struct shape *shape = op_shape(plan, op);
    double density = (double)shape->nonzeros / (double)shape->rows / (double)shape->cols;
    if (shape->rows > 0 && shape->cols > 1 && density > 0 && density < SPARSE_BELOW) {
        unsigned places = (unsigned)fmin(fmax(ceil(-log10(100 * density)), 0), 9);
        words->shape = arena_format(arena, "%s, %s%% full", words->shape,
                                    format_decimal(100 * density, places).text);
    }
}

/* Of some instructions, those that compute away from the driver. */
struct remote {
    uint32_t count;
    uint32_t worst;
    uint32_t called_back; /* on Spark in the plan, but not once their sizes are known */
    uint32_t load;        /* a reblock, or NO_INDEX */
};

static struct remote remote_among(const struct plan *plan, index_vec ops) {
    struct remote remote = {.worst = NO_INDEX, .load = NO_INDEX};
    VEC_EACH (op, ops) {
        const struct operation *operation = &plan->ops.items[*op];
        if (operation->exec == EXEC_CP || operation->exec == EXEC_NONE)
            continue;
        if (op_class_of(operation) == OP_REBLOCK)
            remote.load = *op;
        if (!is_work(plan, *op))
            continue;
        if (op_is_distributed(operation) && !is_distributed_when_run(plan, *op)) {
            remote.called_back++;
            continue;
        }
        remote.count++;
        remote.worst = likeliest_cause(plan, remote.worst, *op);
    }
    return remote;
}

static const char *describe_why(struct arena *arena, const struct plan *plan, uint32_t op) {
    struct reason reason = reason_of(plan, op);
    const char *why = describe_reason(arena, plan, reason);
    if (text_equal(plan->script->machine.mode, "SPARK"))
        return ": forced by --exec spark";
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
    const char *expression =
        text_on_one_line(arena, describe_expression(describer, remote.worst), EXPRESSION_WIDTH);
    note(arena, words, plan, remote.worst,
         arena_format(arena, "%s%s%s%s", arena_copy_text(arena, expression), range,
                      describe_why(arena, plan, remote.worst),
                      describe_others(arena, remote.count)));
}

static void note_folded(struct arena *arena, struct line_words *words, const struct plan *plan,
                        const struct line_facts *line, struct remote remote) {
    const struct sources *sources = plan_sources(plan);
    struct place place = written_at(plan, remote.worst);
    bool is_shared = sources->entries[function_of_op(plan, remote.worst)].places.count > 1 &&
                     is_builtin_function(plan, function_of_op(plan, remote.worst));
    note(arena, words, plan, remote.worst,
         arena_format(
             arena, "inside %s%s%s%s", builtin_called(plan->script, sources, line->place, place),
             is_shared ? " (here or in another call)" : "", describe_why(arena, plan, remote.worst),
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
        note_folded(arena, &words, plan, line, folded);
    if (!*words.place && own.called_back + folded.called_back)
        VEC_PUSH(
            arena, words.notes,
            (struct line_note){TONE_QUIET, "planned for Spark, but not expected to run there"});
    if (!*words.place && own.load != NO_INDEX)
        note(arena, &words, plan, own.load, "converts the file to blocks");
    if (!*words.place && line->calls_distributed)
        words.place = "(SPARK)";
    return words;
}
