/* Which rows a sample has, and their copy from a text file. */
#include "session/data.h"

enum { LINES_PER_TICK = 1 << 14 };

static int64_t stretch_start(double share, int64_t stretch) {
    return (int64_t)ceil((double)stretch / share);
}

static int64_t stretch_of(double share, int64_t row) {
    int64_t stretch = (int64_t)((double)row * share);
    /* Rounding may have put it one off. */
    return stretch + (stretch_start(share, stretch + 1) <= row) -
           (stretch_start(share, stretch) > row);
}

static int64_t row_taken(double share, int64_t stretch) {
    int64_t start = stretch_start(share, stretch), end = stretch_start(share, stretch + 1);
    uint64_t mixed = (uint64_t)stretch * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 31) * 0xd6e8feb86659fd93U;
    return start + (end > start ? (int64_t)((mixed >> 24) % (uint64_t)(end - start)) : 0);
}

int64_t place_in_sample(double share, int64_t row) {
    int64_t stretch = stretch_of(share, row);
    return row_taken(share, stretch) == row ? stretch : UNKNOWN;
}

int64_t rows_in_sample(double share, int64_t rows) {
    int64_t stretch = stretch_of(share, rows);
    return stretch + (row_taken(share, stretch) < rows);
}

struct writer *create_sample_file(struct arena *arena, const char *path) {
    FILE *stream = open_stream(arena, path, "wbxe");
    if (!stream)
        arena_fail(arena, FAILURE_OUTPUT,
                   "cannot write a sample to %s: %s; TMPDIR names another folder", path,
                   strerror(errno));
    return writer_to_stream(arena, stream, path);
}

void show_copy_progress(const struct row_copy *copy) {
    session_progress(copy->session, "sampling", copy->read->path, ", %ld s",
                     (long)(now_seconds() - copy->started));
}

/* CSV and LIBSVM have a row on each line. */
static int64_t copy_lines(const struct row_copy *copy, struct data_text *text, struct writer *out) {
    int64_t rows = 0;
    for (const struct data_line *line; (line = data_text_next(text));) {
        bool is_head = (line->is_first && copy->read->layout.has_header) ||
                       (!rows && text_starts_with(line->text, "#Meta"));
        if (is_head || place_in_sample(copy->share, rows++) >= 0) {
            write_text(out, line->text);
            write_char(out, '\n');
        }
        if (rows % LINES_PER_TICK == 0)
            show_copy_progress(copy);
    }
    return rows;
}

static bool copy_cell(const struct row_copy *copy, const struct data_line *line,
                      struct writer *out) {
    const char *start = line->text + strspn(line->text, " \t");
    size_t length = strcspn(start, " \t");
    int64_t row = 0;
    if (!parse_integer(start, length, &row) || row < 1 || row > copy->read->rows)
        refuse_line(line, "a cell must start with a row from 1 to %" PRId64, copy->read->rows);
    int64_t place = place_in_sample(copy->share, row - 1);
    if (place >= 0)
        write_format(out, "%" PRId64 "%s\n", place + 1, start + length);
    return place >= 0;
}

/* Text and Matrix Market have a cell on each line. The latter counts them in its head. */
static void copy_cells(const struct row_copy *copy, struct data_text *text, struct writer *out) {
    bool is_market = false, awaits_size = false;
    struct writer *cells = writer_to_memory(copy->arena);
    int64_t lines = 0, kept = 0;
    for (const struct data_line *line; (line = data_text_next(text));) {
        if (line->is_first && *line->text == '%') {
            is_market = awaits_size = true;
            write_format(out, "%s\n", line->text);
        } else if (*line->text && *line->text != '%') {
            kept += !awaits_size && copy_cell(copy, line, is_market ? cells : out);
            awaits_size = false;
        }
        if (++lines % LINES_PER_TICK == 0)
            show_copy_progress(copy);
    }
    if (is_market)
        write_format(out, "%" PRId64 " %" PRId64 " %" PRId64 "\n",
                     rows_in_sample(copy->share, copy->read->rows), copy->read->cols, kept);
    write_text(out, writer_text(cells));
}

int64_t copy_text_rows(const struct row_copy *copy) {
    const struct file_layout *layout = &copy->read->layout;
    struct data_text *text = data_text_open(copy->arena, layout->file, INT64_MAX);
    struct writer *out = create_sample_file(copy->arena, copy->into);
    int64_t rows = copy->read->rows;
    if (text_is_among(layout->format, "csv libsvm"))
        rows = copy_lines(copy, text, out);
    else
        copy_cells(copy, text, out);
    writer_flush(out);
    return rows;
}
