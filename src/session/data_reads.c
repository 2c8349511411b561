/* Gives a script's reads what their data files tell, where nobody states it. */
#include "session/data.h"

enum { MOST_BYTES = 32 << 20, MOST_CLASSED_COLUMNS = 1 << 14 };
#define ROWS_ALIKE 0.02 /* how far extrapolated rows may be off */

/* One for each file and layout, however often a command compiles. */
struct data_file {
    struct arena *arena;
    const char *key;
    const struct file_layout *layout; /* while it is counted */
    const struct data_counts *counts; /* or NULL */
    const char *fault;                /* or NULL */
    bool is_told;
    struct data_file *next;
};

static void count_file(void *argument) {
    struct data_file *file = argument;
    file->counts = count_data(file->arena, file->layout, MOST_BYTES);
}

static struct data_file *data_file_of(struct session *session, const struct file_layout *layout) {
    const char *key =
        arena_format(session->arena, "%s\1%s\1%s\1%s\1%s\1%d%d%d", layout->file, layout->format,
                     layout->separator, layout->index_separator, layout->missing_words,
                     layout->has_header, layout->is_frame, layout->fills_in);
    for (struct data_file *known = session->data_files; known; known = known->next)
        if (text_equal(known->key, key))
            return known;
    struct data_file *file = NEW_WITH(session->arena, struct data_file, arena_child(session->arena),
                                      key, layout, .next = session->data_files);
    struct outcome outcome;
    if (!arena_run(file->arena, count_file, file, &outcome)) {
        if (outcome.failure != FAILURE_INPUT)
            arena_fail(session->arena, outcome.failure, "%s", outcome.message);
        arena_destroy(file->arena);
        file->fault = arena_copy_text(session->arena, outcome.message);
    }
    return session->data_files = file;
}

static struct counted_read *counted_for(const struct compilation *compilation,
                                        const struct described_read *read) {
    VEC_EACH (counted, compilation->counted)
        if (counted->line == read->location.first && text_equal(counted->path, read->path))
            return counted;
    return NULL;
}

const char *fault_in_data(const struct compilation *compilation,
                          const struct described_read *read) {
    const struct counted_read *counted = counted_for(compilation, read);
    return counted ? counted->file->fault : NULL;
}

/* The comment describes the usual input, not a file that the command line names in its place. */
static bool is_usual_size(const struct compilation *compilation,
                          const struct described_read *read) {
    bool is_usual = false;
    VEC_EACH (input, compilation->inputs)
        if (read->origin == SIZE_BY_OPTION && text_equal(input->path, read->sized_by))
            is_usual = input->is_redirected;
    return is_usual;
}

/* Of X and its labels, perhaps only one is small enough to count, and SystemDS compares them. */
static double rows_of(const struct compilation *compilation, const struct script_info *script,
                      const struct data_counts *counts) {
    double margin = counts->has_rows ? -1 : ROWS_ALIKE * counts->rows;
    VEC_EACH (read, script->reads)
        if (fabs((double)read->rows - counts->rows) <= margin)
            return (double)read->rows;
    const struct data_counts *like = NULL;
    VEC_EACH (counted, compilation->counted) {
        const struct data_counts *other = counted->file->counts;
        if (other && fabs(other->rows - counts->rows) <= margin &&
            (!like || other->has_rows > like->has_rows))
            like = other;
    }
    return (like ? like : counts)->rows;
}

static bool agrees(const struct described_read *read, const struct data_counts *counts) {
    double margin = counts->has_rows ? 0 : ROWS_ALIKE * counts->rows, cols = (double)read->cols;
    /* The last columns of a libsvm file may be empty. */
    return (read->rows < 0 || fabs((double)read->rows - counts->rows) <= margin) &&
           (cols < 0 || cols == counts->cols ||
            (cols > counts->cols && text_equal(read->layout.format, "libsvm")));
}

/* Metadata need not have one, and --input X=?x100 says that none is known. */
static bool lacks_size(const struct described_read *read) {
    return read->origin != SIZE_BY_OPTION && (read->rows < 0 || read->cols < 0);
}

/* What would stop the run, though the plan does not depend on it. */
static void tell_doubts(struct session *session, const struct described_read *read,
                        struct data_file *file, bool is_needed) {
    const struct data_counts *counts = file->counts;
    if (file->is_told || session->redactor || (read->origin == SIZE_BY_OPTION && !is_needed))
        return;
    file->is_told = true;
    if (file->fault && read->origin != SIZE_MISSING)
        session_note(session, "%s (so the file is not counted)", file->fault);
    if (counts && counts->warning)
        session_note(session, "%s", counts->warning);
    if (counts && !is_needed && !agrees(read, counts))
        session_note(session, "%s: note: it holds %s%s x %s, but the stated size is used",
                     read->layout.file, counts->has_rows ? "" : "about ",
                     format_count((int64_t)counts->rows).text,
                     format_count((int64_t)counts->cols).text);
    if (counts && read->cols < 0 && text_equal(read->layout.format, "libsvm"))
        session_note(session,
                     "%s: warning: SystemDS reads libsvm only with its columns; give "
                     "read() cols=%.0f",
                     read->layout.file, counts->cols);
}

static void take_counts(struct session *session, struct arena *arena,
                        const struct compilation *compilation, const struct script_info *script,
                        const struct described_read *read, struct counted_read *counted) {
    const struct data_counts *counts = counted->file->counts;
    bool is_usual = is_usual_size(compilation, read);
    bool is_needed = is_usual || lacks_size(read);
    tell_doubts(session, read, counted->file, is_needed);
    counted->is_settled = true;
    if (!counts || (!is_usual && !agrees(read, counts)))
        return;
    counted->is_used = true;
    counted->gives_size = is_needed;
    if (!is_needed &&
        (read->layout.is_frame || read->nonzeros >= 0 || read->origin == SIZE_BY_OPTION))
        return;
    double rows =
        is_usual || read->rows < 0 ? rows_of(compilation, script, counts) : (double)read->rows;
    double nonzeros = counts->nonzeros * fmax(1, rows) / fmax(1, counts->rows);
    counted->metadata =
        arena_format(arena, "rows=%.0f cols=%.0f%s%s", rows,
                     is_usual || read->cols < 0 ? counts->cols : (double)read->cols,
                     read->layout.is_frame ? "" : arena_format(arena, " nnz=%.0f", nonzeros),
                     counts->is_market ? " format=mm" : "");
}

bool count_reads(struct session *session, struct arena *arena, struct compilation *compilation,
                 const struct script_info *script) {
    if (compilation->spares_data)
        return false;
    /* What lies at a path that the script writes is left from an earlier run. */
    VEC_EACH (read, script->reads)
        if (!counted_for(compilation, read) && !script_writes(script, read->path))
            VEC_PUSH(arena, compilation->counted,
                     (struct counted_read){arena_copy_text(arena, read->path), read->location.first,
                                           .file = data_file_of(session, &read->layout)});
    bool has_news = false;
    VEC_EACH (read, script->reads) {
        struct counted_read *counted = counted_for(compilation, read);
        if (!counted || counted->is_settled)
            continue;
        take_counts(session, arena, compilation, script, read, counted);
        has_news |= counted->metadata != NULL;
    }
    return has_news;
}

static struct script_input facts_of(struct arena *arena, const struct compilation *compilation,
                                    const struct described_read *read,
                                    const struct data_counts *counts) {
    struct script_input input = {read->path, read->path};
    bool is_libsvm = text_equal(read->layout.format, "libsvm"), has_any = false;
    if (read->layout.is_frame && counts->columns.count && !counts->is_market && !is_libsvm)
        input.characters = characters_per_cell(counts, &read->layout);
    if (read->cols > MOST_CLASSED_COLUMNS)
        return input;
    /* SystemDS puts the label after the last column. */
    while (is_libsvm && input.classes.count < read->cols)
        VEC_PUSH(arena, input.classes, 0);
    for (uint32_t at = 0; at < counts->columns.count; at++) {
        VEC_PUSH(
            arena, input.classes,
            (double)classes_in(counts, &read->layout, at, (double)read->rows * compilation->scale));
        has_any |= VEC_LAST(input.classes) > 0;
    }
    if (!has_any)
        input.classes.count = 0;
    return input;
}

/* As if an --input stated them. The user's own come later, and so they win. */
static void state_columns(struct compilation *compilation, const struct script_info *script) {
    __typeof__(compilation->inputs) inputs = {0};
    VEC_EACH (read, script->reads)
        if (read->share_counted > 0)
            VEC_PUSH(script->arena, inputs,
                     facts_of(script->arena, compilation, read,
                              counted_for(compilation, read)->file->counts));
    VEC_EACH (input, compilation->inputs) {
        bool is_replaced = false;
        VEC_EACH (counted, compilation->counted)
            is_replaced |= counted->gives_size && text_equal(counted->path, input->path);
        if (!is_replaced)
            VEC_PUSH(script->arena, inputs, *input);
    }
    compilation->inputs = inputs;
}

void record_counts(struct compilation *compilation, struct dump *dump) {
    struct script_info *script = dump->sections.items->plan->script;
    uint32_t entries = script->entries.count;
    VEC_EACH (read, script->reads) {
        const struct counted_read *counted = counted_for(compilation, read);
        if (!counted || !counted->is_used)
            continue;
        const struct data_counts *counts = counted->file->counts;
        bool is_frame = read->layout.is_frame && text_equal(read->layout.format, "csv");
        int64_t share = (int64_t)fmax(1, floor(counts->share * MILLIONTHS));
        const char *types = is_frame ? column_types(script->arena, counts) : "";
        script_add_entry(script, "counted", 0);
        script_add_field(script,
                         (struct script_field){FIELD_INTEGER, VEC_INDEX(script->reads, read), ""});
        script_add_field(script, (struct script_field){FIELD_INTEGER, share, ""});
        script_add_field(script, (struct script_field){FIELD_STRING, .text = types});
    }
    if (script->entries.count == entries)
        return;
    script_derive(script, &dump->diagnostics);
    state_columns(compilation, script);
}
