/* The measurements of all compute() calls as one run. */
#include "session/python_parts.h"

struct summing {
    struct summed_run *run;
    struct journal *journal;
    int64_t stop_tag;
    /* Of the compute in hand: */
    struct compute *compute;
    const struct script_info *script;
    uint32_t *frames; /* by its statement */
};

static const struct measured_size *kept(struct arena *arena, const struct measured_size *size) {
    return size ? arena_duplicate(arena, size, sizeof *size) : NULL;
}

static bool exceeds(const struct measured_size *one, const struct measured_size *other) {
    double cells = (double)one->rows * (double)one->cols;
    double others = (double)other->rows * (double)other->cols;
    return cells != others ? cells > others : one->nonzeros > other->nonzeros;
}

static void add_sizes(struct arena *arena, struct timed_node *sums, const struct timed_node *more) {
    if (!more->largest)
        return;
    const struct measured_size *least = more->smallest ? more->smallest : more->largest;
    const struct measured_size *before = sums->smallest ? sums->smallest : sums->largest;
    if (!sums->largest || exceeds(more->largest, sums->largest)) {
        sums->largest = kept(arena, more->largest);
        sums->planned = kept(arena, more->planned);
    }
    least = before && !exceeds(before, least) ? before : kept(arena, least);
    sums->smallest = exceeds(sums->largest, least) ? least : NULL;
}

/* Adds to the child of `parent` that is like `node`, and returns that. */
static uint32_t add_node(struct summed_run *run, uint32_t parent, struct timed_node node) {
    struct arena *arena = run->journal->arena;
    uint32_t assigned = node.assigns.count ? VEC_LAST(node.assigns) : NO_INDEX;
    struct location at = node.location;
    symbol name = symbols_add(&run->journal->names, node.name);
    uint32_t numbers[] = {parent,  node.kind, node.exec, node.statement, at.file, at.first,
                          at.last, assigned,  name};
    uint32_t index = symbols_intern(&run->keys, (const char *)numbers, sizeof numbers);
    if (index == run->nodes.count) {
        struct timed_node sums = {node.kind,
                                  .location = node.location,
                                  .statement = node.statement,
                                  .name = symbol_text(&run->journal->names, name),
                                  .exec = node.exec,
                                  .planned_exec = node.planned_exec};
        VEC_EACH (frame, node.assigns)
            VEC_PUSH(arena, sums.assigns, *frame);
        struct summed_node outer = run->nodes.items[parent];
        VEC_PUSH(arena, run->nodes,
                 (struct summed_node){sums, outer.depth + 1, .previous = outer.last_child});
        run->nodes.items[parent].last_child = index;
    }
    struct timed_node *sums = &run->nodes.items[index].sums;
    /* After the first compute() the JVM is warm, and that pace stands for earlier runs too. */
    double warm = node.warm_nanos || !sums->runs ? (double)node.warm_nanos : node.seconds * 1e9;
    if (!sums->warm_nanos && node.runs)
        warm += warm * (double)sums->runs / (double)node.runs;
    sums->warm_nanos += (int64_t)fmin(warm, 1e15);
    sums->runs += node.runs;
    sums->seconds += node.seconds;
    sums->trips += node.trips;
    sums->reused += node.reused;
    sums->bytes += node.bytes;
    sums->workers = node.workers > sums->workers ? node.workers : sums->workers;
    add_sizes(arena, sums, &node);
    return index;
}

static struct location place_of_frame(const struct journal *journal, uint32_t frame) {
    return frame == NO_INDEX ? (struct location){0} : journal->frames.items[frame].location;
}

static struct timed_node node_in(const struct journal *journal, enum timed_kind kind,
                                 uint32_t frame) {
    return (struct timed_node){kind, .location = place_of_frame(journal, frame), .statement = frame,
                               .name = "", .runs = 1};
}

static void add_wait(struct summed_run *run, uint32_t parent, enum timed_kind kind, double seconds,
                     double bytes) {
    add_node(run, parent,
             (struct timed_node){kind, .statement = NO_INDEX, .name = "", .runs = 1,
                                 .seconds = fmax(seconds, 0), .bytes = (int64_t)bytes});
}

static const struct generated_line *line_at_place(const struct summing *summing,
                                                  struct location location) {
    const struct compute *compute = summing->compute;
    return !location.file && location.first && location.first <= compute->lines.count
               ? &compute->lines.items[location.first - 1]
               : NULL;
}

/* NO_INDEX unless it lies in the generated script. */
static uint32_t frame_at_place(const struct summing *summing, struct location location) {
    const struct generated_line *line = line_at_place(summing, location);
    return line ? frame_of_call(summing->journal, line->call) : NO_INDEX;
}

static struct location moved(const struct summing *summing, struct location location) {
    struct journal *journal = summing->journal;
    if (!location.file)
        return place_of_frame(journal, frame_at_place(summing, location));
    location.file = journal->modules.count +
                    symbols_add(&journal->names, summing->script->files.items[location.file].path);
    return location;
}

static void add_outlived(struct arena *arena, const struct journal *journal, index_vec *frames,
                         const struct generated_line *line) {
    uint32_t call = line->call;
    for (uint32_t left = line->outlives; left && call != NO_INDEX; left--) {
        VEC_PUSH(arena, *frames, journal->calls.items[call].frame);
        call = journal->calls.items[call].caller;
    }
}

static struct timed_node moved_node(const struct summing *summing, const struct timed_node *node) {
    struct timed_node own = *node;
    own.location = moved(summing, node->location);
    own.statement = node->statement == NO_INDEX ? frame_at_place(summing, node->location)
                                                : summing->frames[node->statement];
    if (node->kind != TIMED_OP && node->kind != TIMED_ASSIGN)
        own.statement = NO_INDEX;
    own.assigns = (index_vec){0};
    VEC_EACH (statement, node->assigns) {
        const struct generated_line *line =
            line_at_place(summing, summing->script->statements.items[*statement].location);
        if (line)
            add_outlived(summing->script->arena, summing->journal, &own.assigns, line);
        else if (summing->frames[*statement] != NO_INDEX)
            VEC_PUSH(summing->script->arena, own.assigns, summing->frames[*statement]);
    }
    return own;
}

/* One block holds all that a compute() statement ran; its child has what no operation took. */
static uint32_t block_of(struct summed_run *run, const struct compute *compute, uint32_t *own) {
    uint32_t frame = frame_of_call(run->journal, compute->call);
    struct timed_node node = node_in(run->journal, TIMED_BLOCK, frame);
    node.runs = 0;
    uint32_t block = add_node(run, 0, node);
    node.kind = TIMED_ASSIGN;
    *own = add_node(run, block, node);
    return block;
}

static void add_tree(struct summing *summing, const struct run_record *record) {
    struct summed_run *run = summing->run;
    uint32_t own, block = block_of(run, summing->compute, &own);
    uint32_t *summed = NEW_ARRAY(summing->script->arena, uint32_t, record->nodes.count);
    bool *is_parallel = NEW_ARRAY(summing->script->arena, bool, record->nodes.count);
    for (uint32_t at = 0; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        const struct generated_line *line = line_at_place(summing, node->location);
        is_parallel[at] = at && (is_parallel[node->parent] ||
                                 record->nodes.items[node->parent].kind == TIMED_WORKERS);
        summing->compute->run_seconds += is_parallel[at] ? 0 : node->seconds;
        if (node->kind == TIMED_READ && line && node->largest)
            note_file_size(summing->journal, line->text, node->largest);
        if (!at || (!node->parent && node->kind == TIMED_BLOCK)) {
            summed[at] = block;
            run->nodes.items[own].sums.seconds += node->seconds;
            continue;
        }
        bool is_loose = summed[node->parent] == block && timed_is_wait(node->kind);
        summed[at] =
            add_node(run, is_loose ? own : summed[node->parent], moved_node(summing, node));
    }
}

const char *python_name(const struct compute *compute, const char *key) {
    const struct generated_variable *variable =
        variable_keyed(compute, variable_of_file(key) ? variable_of_file(key) : key);
    return !variable ? key : *variable->name ? variable->name : "TMP0";
}

const char *in_python_names(struct arena *arena, const struct compute *compute,
                            const char *message) {
    struct writer *out = writer_to_memory(arena);
    while (*message) {
        size_t length = identifier_length(message);
        const char *word = arena_copy(arena, message, length ? length : 1);
        const struct generated_variable *variable = variable_keyed(compute, word);
        write_text(out, !variable ? word : *variable->name ? variable->name : "an intermediate");
        message += strlen(word);
    }
    return writer_text(out);
}

static struct named_size renamed(const struct summing *summing, struct named_size size) {
    size.name = arena_copy_text(summing->journal->arena, python_name(summing->compute, size.name));
    return size;
}

void stop_in_frame(struct summed_run *run, uint32_t frame, const char *message) {
    const struct journal *journal = run->journal;
    struct run_stop *stop = &run->record.stop;
    stop->line = 1;
    stop->location = place_of_frame(journal, frame);
    stop->message = message;
    while (frame != NO_INDEX && (frame = journal->frames.items[frame].caller) != NO_INDEX)
        VEC_PUSH(journal->arena, stop->contexts,
                 (struct stop_context){TIMED_OP, place_of_frame(journal, frame), .variable = ""});
}

/* The Python statement that led to a place in any file: by the calls around it, or by inlining. */
static uint32_t frame_behind(const struct summing *summing, const struct run_record *record,
                             struct location location) {
    const struct journal *journal = summing->journal;
    for (uint32_t at = record->nodes.count; location.first && at-- > 0;) {
        const struct timed_node *node = &record->nodes.items[at];
        if (node->location.file != location.file || node->location.first != location.first)
            continue;
        for (; node->kind != TIMED_MAIN; node = &record->nodes.items[node->parent]) {
            uint32_t frame = moved_node(summing, node).statement;
            while (frame != NO_INDEX &&
                   journal->frames.items[frame].location.file >= journal->modules.count)
                frame = journal->frames.items[frame].caller;
            if (frame != NO_INDEX)
                return frame;
        }
    }
    uint32_t frame = frame_at_place(summing, location);
    return frame != NO_INDEX ? frame : frame_of_call(journal, summing->compute->call);
}

static void keep_stop(struct summing *summing, const struct run_record *record) {
    struct arena *arena = summing->journal->arena;
    const struct run_stop *stop = &record->stop;
    struct location outermost =
        stop->contexts.count ? VEC_LAST(stop->contexts).location : stop->location;
    const char *inside = stop->location.file && *stop->message
                             ? arena_format(arena, " (inside %s:%u)",
                                            summing->script->files.items[stop->location.file].path,
                                            stop->location.first)
                             : "";
    stop_in_frame(summing->run, frame_behind(summing, record, outermost),
                  arena_format(arena, "%s%s",
                               in_python_names(arena, summing->compute, stop->message), inside));
    summing->run->record.stop.opcode = arena_copy_text(arena, stop->opcode);
    summing->run->record.stop.is_by_systemds = stop->is_by_systemds;
    VEC_EACH (operand, stop->operands)
        VEC_PUSH(arena, summing->run->record.stop.operands, renamed(summing, *operand));
}

static void keep_peak(struct summing *summing, const struct run_record *record) {
    struct run_record *sums = &summing->run->record;
    sums->peak.bytes = record->peak.bytes;
    sums->peak.location =
        place_of_frame(summing->journal, frame_behind(summing, record, record->peak.location));
    sums->peak.values.count = 0;
    VEC_EACH (value, record->peak.values)
        VEC_PUSH(summing->journal->arena, sums->peak.values, renamed(summing, *value));
}

static void add_measured(void *context, const struct script_info *script) {
    struct summing *summing = context;
    struct summed_run *run = summing->run;
    const struct run_record *record = script->measured;
    summing->compute = NULL;
    VEC_EACH (entry, script->entries)
        if (text_equal(entry->keyword, "compute") && entry->field_count)
            summing->compute =
                compute_tagged(summing->journal, script->fields.items[entry->first_field].integer);
    if (!summing->compute)
        return;
    summing->script = script;
    summing->frames = arena_indices(script->arena, script->statements.count);
    for (uint32_t at = 0; at < script->statements.count; at++) {
        const struct statement *own = &script->statements.items[at];
        uint32_t caller = own->caller == NO_INDEX ? NO_INDEX : summing->frames[own->caller];
        summing->frames[at] =
            own->location.file ? frame_at(summing->journal, moved(summing, own->location), caller)
                               : frame_at_place(summing, own->location);
    }
    summing->compute->is_measured = true;
    summing->compute->has_finished = record->state == RUN_FINISHED;
    summing->compute->peak_bytes = (double)record->peak.bytes;
    run->measured++;
    run->record.collecting_seconds += record->collecting_seconds;
    if (record->state == RUN_ABANDONED)
        run->record.state = RUN_ABANDONED;
    add_tree(summing, record);
    if (record->peak.bytes > run->record.peak.bytes)
        keep_peak(summing, record);
    if (record->stop.line && summing->compute->tag == summing->stop_tag)
        keep_stop(summing, record);
}

/* Before the operations, as they happened. Returns their time. */
static double add_sends(struct summed_run *run, const struct compute *compute, uint32_t block) {
    struct arena *scratch = arena_child(run->journal->arena);
    double seconds = 0;
    VEC_EACH (variable, compute->variables) {
        if (!variable->data || !variable->line || variable->send_seconds <= 0)
            continue;
        const struct generated_line *line = &compute->lines.items[variable->line - 1];
        struct timed_node node =
            node_in(run->journal, TIMED_ASSIGN, frame_of_call(run->journal, line->call));
        node.largest = variable->data;
        add_outlived(scratch, run->journal, &node.assigns, line);
        add_wait(run, add_node(run, block, node), TIMED_SEND, variable->send_seconds,
                 variable->sent_bytes);
        seconds += variable->send_seconds;
    }
    arena_destroy(scratch);
    return seconds;
}

/* A statement runs again with each compute() that needs its result, unless it is still waiting for
 * that compute() itself. `counted` has for each call the last `round` in which it was. */
static void count_runs(struct summed_run *run, uint32_t *counted, uint32_t round, uint32_t call,
                       bool is_waiting) {
    const struct journal *journal = run->journal;
    for (; call != NO_INDEX && counted[call] != round; call = journal->calls.items[call].caller) {
        struct timed_node node = node_in(journal, TIMED_LINE, journal->calls.items[call].frame);
        node.statement = NO_INDEX;
        if (!is_waiting || counted[call] == NO_INDEX)
            add_node(run, 0, node);
        counted[call] = round;
    }
}

/* What only Python saw. */
static void add_waits(struct summed_run *run) {
    const struct journal *journal = run->journal;
    uint32_t *counted = arena_indices(journal->arena, journal->calls.count), round = 0;
    double seconds = 0;
    VEC_EACH (start, journal->starts) {
        struct timed_node node =
            node_in(journal, TIMED_ASSIGN, frame_of_call(journal, start->call));
        add_wait(run, add_node(run, 0, node), TIMED_JAVA_START, start->seconds, 0);
        count_runs(run, counted, round++, start->call, true);
        seconds += start->seconds;
    }
    VEC_EACH (compute, journal->computes) {
        if (!compute->was_started && !compute->is_measured)
            continue;
        uint32_t own, block = block_of(run, compute, &own);
        run->nodes.items[block].sums.runs++;
        double rest = compute->seconds - compute->run_seconds - add_sends(run, compute, block);
        bool is_unseen = !compute->is_measured && compute->has_fetched;
        run->unmeasured += is_unseen;
        if (is_unseen)
            run->nodes.items[own].sums.seconds += fmax(rest, 0);
        else
            add_wait(run, own, TIMED_COMPILE, rest, 0);
        if (compute->has_fetched)
            add_wait(run, own, TIMED_FETCH, compute->fetch_seconds, compute->fetched_bytes);
        count_runs(run, counted, round, compute->call, true);
        for (uint32_t at = 0; compute->has_finished && at < compute->lines.count; at++)
            count_runs(run, counted, round, compute->lines.items[at].call, false);
        round++;
        seconds += compute->seconds + compute->fetch_seconds;
    }
    run->record.python_seconds = journal->end.is_told ? fmax(journal->end.seconds - seconds, 0) : 0;
}

struct summed_run *sum_computes(struct journal *journal, int64_t stop_tag) {
    struct summed_run *run =
        NEW_WITH(journal->arena, struct summed_run, journal, .keys = symbols_create(journal->arena),
                 .record.stop = {.opcode = "", .message = ""});
    VEC_PUSH(journal->arena, run->nodes,
             (struct summed_node){node_in(journal, TIMED_MAIN, NO_INDEX)});
    struct summing summing = {run, journal, stop_tag};
    struct symbols records = symbols_create(journal->arena);
    VEC_EACH (compute, journal->computes)
        symbols_add(&records, compute->record ? compute->record : "");
    for (symbol at = 1; at < records.entries.count; at++) {
        struct arena *scratch = arena_child(journal->arena);
        struct input input = {.stream = open_stream(scratch, symbol_text(&records, at), "rbe")};
        if (input.stream)
            read_outlined_runs(scratch, journal->name, &input, add_measured, &summing);
        arena_destroy(scratch);
    }
    add_waits(run);
    return run;
}
