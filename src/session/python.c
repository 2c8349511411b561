/* Programs on SystemDS's Python API: running one, making its record, and compiling that again. */
#include <unistd.h>

#include "model/model.h"
#include "session/python_parts.h"

#define SECTION_END "end\n\n"
#define NOTHING "nothing = 0\n"

enum { SECONDS_TO_COMPILE = 120 };

bool is_python_path(const char *path) {
    return has_extension(path, ".py") && !is_directory(path);
}

bool is_python_record(const char *path) {
    return file_starts_with(path, PYTHON_TITLE);
}

bool is_python_journal(const char *path) {
    return file_starts_with(path, JOURNAL_TITLE);
}

static struct compilation compilation_of(struct arena *arena, const char *name, const char *text,
                                         python_input_vec inputs, struct machine machine) {
    struct compilation compilation = default_compilation(name, text);
    compilation.mode = MODE_SINGLE_NODE;
    compilation.heap = machine.cores ? (double)machine.heap : compilation.heap;
    compilation.cores = machine.cores ? (uint32_t)machine.cores : compilation.cores;
    VEC_EACH (input, inputs)
        VEC_PUSH(
            arena, compilation.inputs,
            (struct script_input){input->path, input->path, input->metadata, .is_recorded = true});
    return compilation;
}

/* The plans and the probe's entries, to which more can be added. */
static struct writer *open_text(struct arena *arena, const struct script_info *compiled) {
    struct writer *text = writer_to_memory(arena);
    write_raw_script(text, compiled);
    text->length -= strlen(SECTION_END);
    return text;
}

static struct dump *read_text(struct arena *arena, const char *name, struct writer *text) {
    struct dump *dump = open_dump(arena, arena_copy_text(arena, name),
                                  &(struct input){.bytes = text->buffer, .length = text->length});
    dump->diagnostics.hides_lines = true;
    return dump;
}

struct compilation recorded_compilation(struct session *session, struct arena *arena,
                                        const char *path) {
    const struct dump *dump = session_read(session, arena, path);
    const struct section *section = dump_first(dump, SECTION_BIT(SECTION_RUNTIME));
    if (!section || !plan_is_python(section->plan))
        refuse_at(&dump->diagnostics, 0, "it holds no Python program to compile again");
    const struct script_info *script = section->plan->script;
    struct compilation compilation = compilation_of(
        arena, script->files.items->path, script_file_text(arena, &script->python->generated),
        script->python->inputs, script->machine);
    compilation.record = section->model;
    session->needs_no_spark = true;
    return compilation;
}

struct dump *tie_like_record(struct arena *arena, const struct dump *compiled,
                             const struct script_info *record) {
    struct arena *scratch = arena_child(arena);
    struct writer *text = open_text(scratch, compiled->sections.items->plan->script);
    struct script_info own = *record;
    own.entries.items += record->python->first_entry;
    own.entries.count -= record->python->first_entry;
    write_script_entries(text, &own);
    struct dump *dump = read_text(arena, compiled->name, text);
    arena_destroy(scratch);
    return dump;
}

struct making {
    struct session *session;
    struct journal *journal;
    struct summed_run *run;
    struct broken_compute broken;
    struct joined_script joined;
    const struct section *compiled;
};

/* SystemDS tells Python of a mistake in words alone. The probe finds its line. */
static void find_mistake(void *argument) {
    struct making *making = argument;
    struct journal *journal = making->journal;
    const struct compute *compute = making->broken.compute;
    struct compilation compilation = compilation_of(journal->arena, journal->name,
                                                    tokens_of_compute(journal->arena, compute).text,
                                                    journal->inputs, journal->machine);
    const struct script_info *script =
        session_mistakes(making->session, journal->arena, &compilation);
    if (!script || !script->mistakes.count)
        return;
    struct mistake mistake = first_mistake(script);
    bool has_line = !mistake.location.file && mistake.location.first &&
                    mistake.location.first <= compute->lines.count;
    making->broken.line = has_line ? mistake.location.first : 0;
    uint32_t call = has_line ? compute->lines.items[making->broken.line - 1].call : compute->call;
    stop_in_frame(making->run, frame_of_call(journal, call),
                  in_python_names(journal->arena, compute, mistake.message));
    making->run->record.stop.is_by_systemds = true;
}

static void settle_end(struct making *making, struct ending ending) {
    const struct journal *journal = making->journal;
    struct run_record *record = &making->run->record;
    const struct compute *failed = compute_tagged(journal, journal->end.tag);
    const char *message = journal->end.failure;
    if (ending.was_stopped || journal->end.is_interrupted) {
        record->state = RUN_INTERRUPTED;
        message = "";
    } else if (message || ending.status) {
        record->state = RUN_FAILED;
        message = message
                      ? message
                      : arena_format(journal->arena, "Python ended with status %d", ending.status);
        making->broken.compute = failed && !failed->is_measured ? failed : NULL;
    }
    struct outcome outcome;
    if (making->broken.compute)
        arena_run(journal->arena, find_mistake, making, &outcome);
    if (message && !record->stop.line)
        stop_in_frame(making->run, frame_of_call(journal, journal->end.call), message);
    if (record->state == RUN_FAILED && !*record->stop.message)
        record->stop.message = message;
}

static void compile_joined(void *argument) {
    struct making *making = argument;
    struct journal *journal = making->journal;
    struct compilation compilation = compilation_of(
        journal->arena, journal->name, making->joined.text, journal->inputs, journal->machine);
    making->compiled =
        session_compile(making->session, journal->arena, &compilation)->sections.items;
}

/* The measurements are worth having even without a plan. */
static void compile_plan(struct making *making) {
    struct journal *journal = making->journal;
    struct outcome outcome;
    making->joined = join_computes(journal, making->broken);
    bool is_empty = !*making->joined.text;
    if (!is_empty && arena_run(journal->arena, compile_joined, making, &outcome))
        return;
    if (!is_empty && journal->only_plans)
        arena_fail(journal->arena, outcome.failure, "%s", outcome.message);
    making->joined = (struct joined_script){NOTHING};
    journal->inputs.count = 0;
    compile_joined(making);
    if (!is_empty)
        session_note(making->session,
                     "%s: note: the record has times but no plan, since the scripts that the API "
                     "wrote do not compile as one: %s",
                     journal->name, outcome.message);
}

static void add_operands(struct making *making) {
    const struct compute *compute = making->broken.compute;
    VEC_EACH (hop, making->compiled->plan->script->hops) {
        const struct value *value = hop->writes && text_starts_with(hop->path, OPERAND_PATH)
                                        ? value_of_hop(making->compiled->model, hop)
                                        : NULL;
        if (!value || (value->kind != VALUE_MATRIX && value->kind != VALUE_FRAME))
            continue;
        struct named_size operand = {python_name(compute, hop->path + strlen(OPERAND_PATH)),
                                     {is_exact(value->rows) ? (int64_t)value->rows.low : UNKNOWN,
                                      is_exact(value->cols) ? (int64_t)value->cols.low : UNKNOWN,
                                      UNKNOWN, UNKNOWN, value->kind == VALUE_FRAME}};
        VEC_PUSH(making->journal->arena, making->run->record.stop.operands, operand);
    }
}

static void refuse_unmeasured(const struct making *making, struct ending ending) {
    const struct journal *journal = making->journal;
    const struct diagnostics at = {journal->arena, journal->name};
    if (journal->was_declined)
        refuse_at(&at, 0, "nothing was measured, and the program ended with status %d",
                  ending.status);
    VEC_EACH (compute, journal->computes)
        if (compute->was_started && !compute->record)
            refuse_at(&at, 0,
                      "nothing was measured: make the SystemDSContext after %%load_ext "
                      "explain_plan, so that its Java starts with the probe");
    if (making->run->unmeasured && !making->run->measured)
        refuse_at(&at, 0,
                  "nothing was measured, and the program ended with status %d; the probe "
                  "knows SystemDS 3.3 and 3.4",
                  ending.status);
}

static void tell_gaps(const struct making *making) {
    const struct journal *journal = making->journal;
    uint32_t unmeasured = making->run->unmeasured, left_out = making->joined.left_out;
    if (!journal->computes.count && making->run->record.state == RUN_FINISHED)
        session_note(making->session, "%s: note: it made no compute() call in its own process",
                     journal->name);
    if (unmeasured)
        session_note(making->session,
                     "%s: note: %u compute() call%s ran beside another, and "
                     "count%s whole on the line of the call",
                     journal->name, unmeasured, plural(unmeasured), unmeasured == 1 ? "s" : "");
    if (left_out)
        session_note(making->session,
                     "%s: note: the times cover all compute() calls, but the plan "
                     "has no room for the quickest %u",
                     journal->name, left_out);
}

/* The dump needs nothing of the journal's arena. */
static struct dump *record_of_journal(struct session *session, struct arena *arena,
                                      struct journal *journal, struct ending ending) {
    bool was_stopped = ending.was_stopped || journal->end.is_interrupted || !journal->end.is_told;
    int64_t last_tag = journal->computes.count ? VEC_LAST(journal->computes).tag : 0;
    struct making making = {session, journal,
                            sum_computes(journal, was_stopped ? last_tag : journal->end.tag)};
    refuse_unmeasured(&making, ending);
    if (!session->systemds)
        session->systemds = path_folder(session->arena, journal->jar);
    session->needs_no_spark = true;
    settle_end(&making, ending);
    compile_plan(&making);
    if (making.broken.line)
        add_operands(&making);
    if (!journal->only_plans)
        tell_gaps(&making);
    journal->compiled = making.compiled->plan->script;
    struct writer *text = open_text(journal->arena, journal->compiled);
    write_python_entries(text, journal, &making.joined);
    if (!journal->only_plans)
        write_summed_run(text, making.run);
    return read_text(arena, journal->name, text);
}

struct dump *session_read_journal(struct session *session, struct arena *arena, const char *path) {
    struct arena *scratch = arena_child(arena);
    struct journal *journal =
        read_journal(scratch, path, session_open(session, scratch, path).stream);
    struct dump *dump = record_of_journal(session, arena, journal, (struct ending){0});
    arena_destroy(scratch);
    return dump;
}

struct dump *session_run_python(struct session *session, const struct script_run *run) {
    struct arena *arena = session->arena, *running = arena_child(arena);
    const struct compilation *program = run->script;
    session->listener.reads(session->listener.context, program->path);
    if (access(program->path, R_OK) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", program->path, strerror(errno));
    const char *folder = private_folder(running, NULL);
    const char *java_options = arena_format(
        arena, "%s %s",
        run->states_heap ? arena_format(arena, "-Xmx%.0fm", floor(program->heap / MEGABYTE)) : "",
        program->states_cores ? arena_format(arena, "-XX:ActiveProcessorCount=%u", program->cores)
                              : "");
    struct command_line python = python_command(running, run->python, folder, java_options);
    add_argument(&python, "%s", program->path);
    VEC_EACH (argument, run->arguments)
        add_argument(&python, "%s", *argument);
    struct child_setup setup = {STDIN_FILENO, run->output, run->errors, .is_users_own = true};
    struct ending ending = child_wait(child_start(python, setup), run->timeout);
    FILE *stream = open_stream(running, path_join(running, folder, "journal"), "rbe");
    if (!stream && ending.was_stopped)
        arena_fail(arena, FAILURE_INPUT, "%s: Python was stopped before the program started",
                   program->path);
    if (!stream)
        arena_fail(arena, FAILURE_INPUT,
                   "%s: Python ended with status %d before the program started; it must be "
                   "Python 3.8 or later",
                   program->path, ending.status);
    /* The run's limit is not that of compiling its plan. */
    session->timeout = fmax(session->timeout, SECONDS_TO_COMPILE);
    struct dump *dump =
        record_of_journal(session, arena, read_journal(running, program->path, stream), ending);
    arena_destroy(running);
    return dump;
}

/* --scale for a record. */

static bool keeps_its_rows(const struct compilation *compilation,
                           const struct script_input *input) {
    double rows = count_in_metadata(input->metadata, "rows=");
    bool is_a_width = rows == 1, is_exceeded = false;
    VEC_EACH (other, compilation->inputs) {
        is_a_width |= count_in_metadata(other->metadata, "cols=") == rows;
        is_exceeded |= count_in_metadata(other->metadata, "rows=") > rows;
    }
    return is_a_width && is_exceeded;
}

void scale_recorded_inputs(struct session *session, struct arena *arena,
                           struct compilation *compilation) {
    if (compilation->scale == 1)
        return;
    const struct compilation stated = *compilation;
    string_vec kept = {0};
    compilation->inputs = (__typeof__(stated.inputs)){0};
    compilation->scale = 1;
    VEC_EACH (input, stated.inputs) {
        VEC_PUSH(arena, compilation->inputs, *input);
        if (keeps_its_rows(&stated, input))
            VEC_PUSH(arena, kept, input->path);
        else
            VEC_LAST(compilation->inputs).metadata =
                scale_metadata(arena, input->metadata, WORD_LIST("rows=", "nnz="), stated.scale);
    }
    if (kept.count && !session->has_told_scale && !session->redactor)
        session_note(session,
                     "%s: note: --scale leaves %s as in the run: those rows are another "
                     "input's columns. --input NAME=ROWSxCOLS gives any size",
                     stated.path, join_texts(arena, kept, ", "));
    session->has_told_scale = true;
}
