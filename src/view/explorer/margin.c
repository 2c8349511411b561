#include "view/explorer/margin.h"

#define SHARE_SHOWN 0.001

static const char *kept(struct arena *arena, struct quantity quantity) {
    return arena_copy_text(arena, quantity.text);
}

static struct location own_stop(const struct margins *margins) {
    const struct run_stop *stop = &margins->times->record->stop;
    const struct script_info *script = margins->model->plan->script;
    if (!is_in_builtin(script, stop->location))
        return stop->location;
    VEC_EACH (context, stop->contexts)
        if (!timed_is_loop(context->kind) && !is_in_builtin(script, context->location))
            return context->location;
    uint32_t op = stopped_operation(margins);
    return op == NO_INDEX ? stop->location : source_of(margins->model, op);
}

struct margins margins_of(struct arena *arena, struct model *model) {
    struct margins margins = {.model = model, .describer = describer_create(arena, model->plan)};
    if (plan_record(model->plan)) {
        margins.times = plan_times(model, false);
        margins.builtin_times = plan_times(model, true);
        margins.whole_cost = margins.times->seconds;
        margins.cost_meaning = "measured time";
        margins.stop = own_stop(&margins);
    } else if (plan_work(model)->in_sequence > 0) {
        margins.whole_cost = plan_work(model)->in_sequence;
        margins.cost_meaning = "estimated work";
    }
    return margins;
}

static const char *describe_runs(struct arena *arena, const struct line_time *line) {
    struct writer *out = writer_to_memory(arena);
    if (line->runs > 0)
        write_text(out, format_counted((int64_t)fmin(line->runs, 1e18), "run").text);
    if (line->total_seconds > line->seconds * 1.001)
        write_format(out, "%s%s with all that it starts", out->length ? "; " : "",
                     format_seconds(line->total_seconds).text);
    return writer_text(out);
}

static bool is_same_line(struct location a, struct location b) {
    return a.first && a.file == b.file && a.first == b.first;
}

/* Where it stopped, all is told; the calls and loops around that point to it. */
static void add_stop(struct arena *arena, const struct margins *margins, struct location location,
                     line_note_vec *notes) {
    const struct run_record *record = margins->times->record;
    bool is_own = is_same_line(margins->stop, location), leads_there = is_own;
    VEC_EACH (context, record->stop.contexts)
        leads_there |= is_same_line(context->location, location);
    if (leads_there && !is_same_line(record->stop.location, location))
        VEC_PUSH(arena, *notes,
                 (struct line_note){
                     TONE_BAD, arena_format(arena, "%s inside, at %s",
                                            record->state == RUN_FAILED ? "failed" : "stopped",
                                            describe_measured_location(arena, record,
                                                                       record->stop.location))});
    if (!is_own && !is_same_line(record->stop.location, location))
        return;
    string_vec details = stop_details(arena, record, false);
    VEC_EACH (detail, details)
        VEC_PUSH(arena, *notes, (struct line_note){TONE_PLAIN, *detail});
}

static const char *nonzeros_of(struct arena *arena, const struct measured_size *extent) {
    return extent && extent->nonzeros >= 0 ? kept(arena, format_count(extent->nonzeros))
                                           : "unknown";
}

static void contrast(struct arena *arena, struct margin *margin, const char *name,
                     const char *measured, const char *estimated) {
    VEC_PUSH(arena, margin->contrasts, (struct line_figure){{name, measured, estimated}});
}

static void add_contrasts(struct arena *arena, struct model *model, const struct line_time *line,
                          struct margin *margin) {
    const struct measured_size *real = line->result.largest, *planned = line->result.planned;
    const struct line_facts *facts = line_at(model, line->location);
    const double *forecast = plan_forecast(model)->line_seconds;
    if (real) {
        double bytes = planned ? extent_bytes(planned) : UNKNOWN;
        margin->estimated_size = bytes < 0 ? "unknown" : kept(arena, format_bytes(bytes));
        contrast(arena, margin, "Shape", margin->words.shape,
                 planned ? describe_extent(arena, planned) : "unknown");
        contrast(arena, margin, "Non-zeros", nonzeros_of(arena, real), nonzeros_of(arena, planned));
        contrast(arena, margin, "Size", margin->words.size, margin->estimated_size);
    }
    /* The forecast of a loop's line is without its body. */
    if (forecast && facts && line->control == TIMED_OP && forecast[facts->index] > 0)
        contrast(arena, margin, "Time", kept(arena, format_seconds(line->total_seconds)),
                 kept(arena, format_seconds(forecast[facts->index])));
}

/* What happened takes the place of what was planned. */
static void add_measured(struct arena *arena, const struct line_times *times,
                         struct location location, struct margin *margin) {
    const struct line_time *line = line_time_at(times, location.file, location.first);
    if (!line)
        return;
    if (line->result.largest) {
        margin->words.shape = describe_extent(arena, line->result.largest);
        margin->words.size = kept(arena, format_bytes(extent_bytes(line->result.largest)));
    }
    for (enum exec_type exec = EXEC_TYPE_COUNT - 1; exec > EXEC_CP; exec--)
        if (line->ran_on >> exec & 1)
            margin->words.location = exec_name(exec);
    line_note_vec notes = line_notes(arena, times, line, false);
    VEC_EACH (note, notes)
        VEC_PUSH(arena, margin->words.notes, *note);
    margin->cost = line->seconds > 0 ? kept(arena, format_seconds(line->seconds)) : "";
    margin->share = times->seconds > 0 ? line->seconds / times->seconds : 0;
    margin->runs = describe_runs(arena, line);
    add_contrasts(arena, times->model, line, margin);
}

struct margin margin_at(struct arena *arena, const struct margins *margins,
                        struct location location) {
    struct model *model = margins->model;
    const struct line_facts *line = line_at(model, location);
    struct margin margin = {{"", "", ""},
                            .cost = "",
                            .runs = "",
                            .estimated_size = "",
                            .lead = lead_of_line(model, line)};
    if (margins->times) {
        bool is_builtin = is_in_builtin(model->plan->script, location);
        add_stop(arena, margins, location, &margin.words.notes);
        add_measured(arena, is_builtin ? margins->builtin_times : margins->times, location,
                     &margin);
        return margin;
    }
    margin.words = describe_line(arena, margins->describer, model, line);
    if (share_of_work(model, line->work) > SHARE_SHOWN) {
        margin.cost = kept(arena, describe_cost(line->work));
        margin.share = share_of_work(model, line->work);
    }
    return margin;
}

uint32_t stopped_operation(const struct margins *margins) {
    const struct run_record *record = plan_record(margins->model->plan);
    const struct line_facts *line = record && record->state == RUN_FAILED
                                        ? line_at(margins->model, record->stop.location)
                                        : NULL;
    if (!line)
        return NO_INDEX;
    VEC_EACH (op, line->ops)
        if (text_equal(plan_text(margins->model->plan, margins->model->plan->ops.items[*op].opcode),
                       record->stop.opcode))
            return *op;
    return lead_of_line(margins->model, line);
}
