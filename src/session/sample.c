/* Which of a script's inputs a sample cuts down, and which it must refuse. */
#include <unistd.h>

#include "input/script_file.h"
#include "model/model.h"
#include "session/data.h"

enum { FEWEST_ROWS = 10 };

typedef VEC(const struct described_read *) read_vec;

double share_in(struct arena *arena, const char *text) {
    double share = 0;
    const char *rest = parse_decimal(text, &share);
    if (rest && text_equal(rest + strspn(rest, " "), "%"))
        share /= 100;
    else if (!rest || *rest || share >= 1)
        share = 0;
    if (share < 1e-6 || share > 1)
        arena_fail(arena, FAILURE_USAGE,
                   "--sample takes a share of the rows, such as 2%% or 0.02, not '%s'", text);
    return share;
}

static _Noreturn void refuse(const struct script_info *script, const struct described_read *read,
                             const char *cause) {
    arena_fail(script->arena, FAILURE_INPUT, "%s:%u: %s cannot be sampled by rows: %s",
               script->files.items[read->location.file].path, read->location.first,
               *read->path ? read->path : "this input", cause);
}

/* The matrices and frames that exist before the run, once each. */
static read_vec inputs_of(struct arena *arena, const struct script_info *script) {
    read_vec inputs = {0};
    VEC_EACH (read, script->reads) {
        bool counts = read->rows > 0 && read->cols > 0 && script_reads(script, read->path) &&
                      (!script_writes(script, read->path) || access(read->path, F_OK) == 0);
        VEC_EACH (earlier, inputs)
            counts &= !text_equal((*earlier)->path, read->path);
        if (counts)
            VEC_PUSH(arena, inputs, read);
    }
    return inputs;
}

static double bytes_in(const struct described_read *read) {
    return matrix_bytes((double)read->rows, (double)read->cols, (double)read->nonzeros);
}

/* The input with as many columns as this has rows, or NULL. */
static const struct described_read *crossing(read_vec inputs, const struct described_read *read) {
    VEC_EACH (other, inputs)
        if ((*other)->cols == read->rows)
            return *other;
    return NULL;
}

static const struct described_read *main_input(const struct script_info *script, read_vec inputs,
                                               double share) {
    struct arena *arena = script->arena;
    if (!inputs.count)
        arena_fail(arena, FAILURE_INPUT, "%s: it reads no matrix or frame that could be sampled",
                   script->files.items->path);
    const struct described_read *largest = *inputs.items;
    VEC_EACH (read, inputs)
        largest = bytes_in(*read) > bytes_in(largest) ? *read : largest;
    const struct described_read *crossed = crossing(inputs, largest);
    if (largest->rows == largest->cols)
        refuse(script, largest,
               "it is square, like a graph, whose columns stand for the same things as its rows");
    if (crossed)
        refuse(script, largest, arena_format(arena, "they are the columns of %s", crossed->path));
    if (rows_in_sample(share, largest->rows) < FEWEST_ROWS)
        refuse(script, largest,
               arena_format(arena, "that share of its %s rows is fewer than %d",
                            format_count(largest->rows).text, FEWEST_ROWS));
    return largest;
}

/* Edges make a table that is about square, from one pair for each row (or two, for both ways). A
 * table of classes has fewer cells than pairs, and a one-hot matrix is as long as the input. */
static bool is_graph_of(const struct execution *table, double rows) {
    double pairs = value_in(table, 0)->rows.likely;
    double down = table->result->rows.likely, across = table->result->cols.likely;
    return (pairs == rows || pairs == 2 * rows) && down * across > pairs && down != rows &&
           across != rows && fmax(down, across) <= 2 * fmin(down, across);
}

/* A sample of a graph's edges keeps the nodes, and cuts the paths between them. */
static void refuse_edge_list(struct model *model, const struct described_read *read) {
    const struct plan *plan = model->plan;
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        const struct execution *table =
            counts_pairs(op_info(&plan->ops.items[op])) ? largest_execution(model, op) : NULL;
        if (!table || !is_graph_of(table, (double)read->rows))
            continue;
        struct location at = source_of(model, op);
        refuse(plan->script, read,
               arena_format(model->arena,
                            "they are like the edges of a graph, since %s:%u takes their cells for "
                            "row and column numbers; run a smaller graph, and use --like",
                            plan->script->files.items[at.file].path, at.first));
    }
}

/* Labels and weights go with their table. A second table, such as a test set, is sampled if it
 * would outweigh the sample of the first. All else, such as a model, stays whole. */
static bool is_sampled(read_vec inputs, const struct described_read *largest, double share,
                       const struct described_read *read) {
    VEC_EACH (table, inputs)
        if ((*table)->rows == read->rows && (*table)->cols == largest->cols)
            return read->rows > rows_in_sample(share, largest->rows)
                       ? rows_in_sample(share, read->rows) >= FEWEST_ROWS && !crossing(inputs, read)
                       : read->rows == largest->rows;
    return false;
}

static void check_file(const struct script_info *script, const struct described_read *read) {
    const struct file_layout *layout = &read->layout;
    if (!*read->path)
        refuse(script, read, "only the run can tell its path");
    if (strstr(read->path, "://") && !text_starts_with(read->path, "file:"))
        refuse(script, read, "it is not on this machine; copy a part here, and use --like");
    if (access(layout->file, R_OK) != 0)
        refuse(script, read, "there is no such file to read");
    if (text_equal(layout->format, "binary") && layout->is_frame)
        refuse(script, read, "it is a binary frame; write it as CSV");
    if (*layout->format && !text_is_among(layout->format, "binary csv libsvm text mm"))
        refuse(script, read,
               arena_format(script->arena, "its format is %s; write it as binary", layout->format));
}

/* Where the count after `key` starts, or NULL. */
static const char *find_count(const char *metadata, const char *key) {
    const char *at = strstr(metadata, key);
    at = at ? at + strlen(key) + strspn(at + strlen(key), " \t\r\n:") : NULL;
    return at && is_digit(*at) ? at : NULL;
}

double count_in_metadata(const char *metadata, const char *key) {
    const char *start = find_count(metadata, key);
    double count;
    return start && parse_decimal(start, &count) ? count : UNKNOWN;
}

const char *scale_metadata(struct arena *arena, const char *metadata, const char *const *keys,
                           double factor) {
    for (double count; *keys; keys++) {
        const char *start = find_count(metadata, *keys),
                   *rest = start ? parse_decimal(start, &count) : NULL;
        if (rest && count > 0)
            metadata = arena_format(arena, "%.*s%.0f%s", (int)(start - metadata), metadata,
                                    fmax(1, count * factor), rest);
    }
    return metadata;
}

/* "" if there is none. Spark writes a folder of parts in place of the file. */
static const char *metadata_of(struct arena *arena, const char *file) {
    const char *path = arena_format(arena, "%s.mtd/part-00000", file);
    path = access(path, R_OK) == 0 ? path : arena_format(arena, "%s.mtd", file);
    return access(path, R_OK) == 0 ? read_script_source(arena, path).text : "";
}

/* Gives the rows of the sample. */
static int64_t draw(struct row_copy *copy) {
    const char *metadata = metadata_of(copy->arena, copy->read->layout.file);
    double stated = count_in_metadata(metadata, "\"rows_in_block\"");
    copy->block_size = stated >= 1 && stated <= INT32_MAX ? (int64_t)stated : BLOCK_SIZE;
    int64_t rows = text_equal(copy->read->layout.format, "binary") ? copy_binary_rows(copy)
                                                                   : copy_text_rows(copy);
    rows = rows_in_sample(copy->share, rows);
    if (!*metadata)
        return rows;
    double kept = (double)rows / (double)copy->read->rows;
    struct writer *out =
        create_sample_file(copy->arena, arena_format(copy->arena, "%s.mtd", copy->into));
    write_text(out, scale_metadata(copy->arena, metadata, WORD_LIST("\"rows\"", "\"nnz\""), kept));
    writer_flush(out);
    return rows;
}

const struct sample *draw_sample(struct session *session, struct arena *arena, struct model *model,
                                 double share) {
    const struct script_info *script = model->plan->script;
    read_vec inputs = inputs_of(arena, script), chosen = {0};
    const struct described_read *largest = main_input(script, inputs, share);
    refuse_edge_list(model, largest);
    VEC_EACH (read, inputs)
        if (is_sampled(inputs, largest, share, *read))
            VEC_PUSH(arena, chosen, *read);
    VEC_EACH (read, chosen)
        check_file(script, *read);
    struct sample *sample = NEW_WITH(arena, struct sample, share);
    const char *folder = private_folder(arena, NULL);
    VEC_EACH (read, chosen) {
        const char *file = arena_format(arena, "%s/sample-%u", folder, sample->inputs.count + 1);
        struct row_copy copy = {arena_child(arena), *read,        file, share,
                                .session = session, now_seconds()};
        VEC_PUSH(arena, sample->inputs, (struct stand_in){(*read)->path, file, draw(&copy)});
        session_end_progress(session);
        arena_destroy(copy.arena);
    }
    return sample;
}
