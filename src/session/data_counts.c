/* Counts the rows, columns and values of a data file. */
#include <strings.h>

#include "base/hash.h"
#include "session/data.h"
#include "systemds/value.h"

#define MARKET "%%MatrixMarket"
enum { CELL_WIDTH = 30, MOST_COLUMNS = 1 << 22 };

struct counter {
    struct arena *arena;
    const struct file_layout *layout;
    struct data_text *text;
    const struct data_line *line;
    struct data_counts counts;
    struct map times_seen; /* by column and value: 1, or 2 for more */
};

static const char *shown(const struct counter *counter, const char *text) {
    return text_on_one_line(counter->arena, text, CELL_WIDTH);
}

static char *trimmed(char *text) {
    text += skip_indent(text) - text;
    text[trimmed_length(text, strlen(text))] = '\0';
    return text;
}

static void warn(struct counter *counter, const char *cause) {
    if (!counter->counts.warning)
        counter->counts.warning =
            arena_format(counter->arena, "%s: warning: %s",
                         data_line_place(counter->arena, counter->line), cause);
}

/* The next that holds anything, trimmed; NULL at the end. */
static char *next_line(struct counter *counter) {
    for (const struct data_line *line; (line = data_text_next(counter->text));) {
        counter->line = line;
        char *text = trimmed(line->text);
        if (*text)
            return text;
        warn(counter, "SystemDS fails on a blank line; remove it");
    }
    return NULL;
}

/* As Java reads one. */
static bool read_number(const char *text, double *number) {
    if (is_digit(*text) && !text[1]) {
        *number = *text - '0';
        return true;
    }
    const char *rest = parse_decimal(text, number);
    if (rest)
        return !*rest || (strchr("dDfF", *rest) && !rest[1]);
    *number = NAN;
    return text_is_among(text + (*text == '-' || *text == '+'), "NaN Infinity");
}

static void set_columns(struct counter *counter, uint32_t count) {
    while (counter->counts.columns.count < count)
        VEC_PUSH(counter->arena, counter->counts.columns,
                 (struct column_counts){INFINITY, -INFINITY});
}

static void count_number(struct counter *counter, uint32_t at, double number) {
    struct column_counts *column = &counter->counts.columns.items[at];
    column->low = fmin(column->low, number);
    column->high = fmax(column->high, number);
    column->has_fraction |= number != floor(number);
    counter->counts.nonzeros += number != 0;
}

/* CSV. */

/* Where the cell that starts there ends; NULL if its quote is never closed. */
static char *end_of_cell(char *cell, const char *separator) {
    while (*cell == '"') {
        cell = strchr(cell + 1, '"');
        if (!cell)
            return NULL;
        cell++;
    }
    char *end = separator[1] ? strstr(cell, separator) : strchr(cell, *separator);
    return end ? end : cell + strlen(cell);
}

static uint32_t count_cells(char *text, const char *separator) {
    uint32_t cells = 1;
    for (; (text = end_of_cell(text, separator)) && *text; text += strlen(separator))
        cells++;
    return cells;
}

/* With the wrong one, SystemDS makes a frame of whole lines, or cuts it at decimal commas. */
static void refuse_other_separator(const struct counter *counter, char *text, uint32_t columns) {
    static const char *const usual[] = {";", "\t", "|", ","};
    const struct file_layout *layout = counter->layout;
    bool has_words = layout->is_frame || layout->has_header;
    /* A rare separator is how a script reads lines of prose. */
    if (layout->is_frame && !layout->has_header && !text_is_among(layout->separator, ", ;"))
        return;
    for (size_t at = 0; at < COUNT_OF(usual); at++) {
        bool is_candidate = columns == 1 || *usual[at] == ';';
        if (is_candidate && !strstr(layout->separator, usual[at]) &&
            count_cells(text, usual[at]) >= (columns > 1 && has_words ? columns : 2))
            refuse_line(counter->line,
                        "its cells are separated by \"%s\", not \"%s\"; give read() sep=\"%s\"",
                        shown(counter, usual[at]), shown(counter, layout->separator),
                        shown(counter, usual[at]));
    }
}

static bool is_missing(const struct file_layout *layout, const char *cell) {
    for (const char *word = layout->missing_words; *word;) {
        size_t length = strcspn(word, "\n");
        if (!strncmp(word, cell, length) && !cell[length])
            return true;
        word += length + (word[length] != '\0');
    }
    return false;
}

static _Noreturn void refuse_cell(const struct counter *counter, uint32_t at, const char *cell) {
    const char *remedy = "read it with data_type=\"frame\", or list it in naStrings";
    double number;
    if (counter->line->is_first && !is_digit(cell[*cell == '"']))
        remedy = "if this line is a header, give read() header=TRUE";
    else if (*cell == '"' && parse_decimal(cell + 1, &number))
        remedy = "SystemDS reads no number in quotes, so save the file without them";
    else if (parse_decimal(cell, &number))
        remedy = "numbers need a decimal point, and no unit or thousands separator";
    refuse_line(counter->line, "'%s' in column %u is not a number; %s", shown(counter, cell),
                at + 1, remedy);
}

static void count_matrix_cell(struct counter *counter, uint32_t at, const char *cell) {
    double number = counter->layout->fills_in ? NAN : 0;
    if (is_missing(counter->layout, cell))
        number = NAN;
    else if (*cell && !read_number(cell, &number))
        refuse_cell(counter, at, cell);
    count_number(counter, at, number);
}

static void count_frame_cell(struct counter *counter, uint32_t at, const char *cell) {
    struct column_counts *column = &counter->counts.columns.items[at];
    if (!*cell || is_missing(counter->layout, cell))
        return;
    size_t length = strlen(cell);
    uint64_t key = XXH3_64bits_withSeed(cell, length, at);
    uint32_t times = map_get(&counter->times_seen, key);
    column->filled++;
    column->characters += (double)length;
    if (times == 2)
        return;
    map_put(&counter->times_seen, key, times == 1 ? 2 : 1);
    column->distinct += times != 1;
    column->single += times == 1 ? -1 : 1;
    double number;
    column->has_text = column->has_text || !read_number(cell, &number);
}

static void count_csv_row(struct counter *counter, char *text) {
    const struct file_layout *layout = counter->layout;
    uint32_t cells = 0, columns = counter->counts.columns.count;
    if (!text[strspn(text, layout->separator)])
        warn(counter, "this row is empty, but SystemDS counts it");
    for (; text; cells++) {
        char *cell = text, *end = end_of_cell(cell, layout->separator);
        if (!end)
            refuse_line(counter->line,
                        "a quote is not closed on its line; SystemDS reads no line break in a "
                        "cell");
        text = *end ? end + strlen(layout->separator) : NULL;
        *end = '\0';
        if (cells < columns)
            (layout->is_frame ? count_frame_cell : count_matrix_cell)(counter, cells,
                                                                      trimmed(cell));
    }
    /* SystemDS leaves the rest of a frame's short row empty. */
    if (cells > columns || (cells < columns && !layout->is_frame))
        refuse_line(counter->line, "this row has %u cell%s, but the first line has %u", cells,
                    plural(cells), columns);
}

static void count_csv(struct counter *counter, char *text) {
    uint32_t columns = count_cells(text, counter->layout->separator);
    refuse_other_separator(counter, text, columns);
    if (columns > MOST_COLUMNS)
        refuse_line(counter->line, "a row of %s cells is not counted", format_count(columns).text);
    if (counter->layout->has_header && text_ends_with(text, counter->layout->separator))
        warn(counter, "the last column has no name, but SystemDS counts it");
    set_columns(counter, columns);
    counter->counts.cols = columns;
    for (text = counter->layout->has_header ? next_line(counter) : text; text;
         text = next_line(counter)) {
        count_csv_row(counter, text);
        counter->counts.rows++;
    }
}

/* libsvm. */

/* Cuts `*rest` at the separator, and moves it on; to NULL after the last word. */
static char *next_word(char **rest, const char *separator) {
    char *word = *rest, *end = strstr(word, separator);
    *rest = end ? end + strlen(separator) : NULL;
    if (end)
        *end = '\0';
    return word;
}

static void count_libsvm(struct counter *counter, char *text) {
    const struct file_layout *layout = counter->layout;
    set_columns(counter, 1);
    for (double number; text; text = next_line(counter)) {
        const char *label = next_word(&text, layout->separator);
        if (!read_number(label, &number))
            refuse_line(counter->line, "the label '%s' is not a number%s", shown(counter, label),
                        strchr(label, ' ') ? "; give read() sep=\" \"" : "");
        count_number(counter, 0, number);
        while (text) {
            char *value = next_word(&text, layout->separator);
            const char *index = next_word(&value, layout->index_separator);
            int64_t column;
            if (!value || !parse_integer(index, strlen(index), &column) || column < 1 ||
                column > INT32_MAX || !read_number(value, &number))
                refuse_line(counter->line,
                            "'%s' does not start COLUMN%sNUMBER, with columns counted from 1",
                            shown(counter, index), shown(counter, layout->index_separator));
            counter->counts.cols = fmax(counter->counts.cols, (double)column);
            counter->counts.nonzeros += number != 0;
        }
        counter->counts.rows++;
    }
}

/* Matrix Market. */

static bool read_three(char *text, double numbers[3]) {
    const char *rest = text;
    for (unsigned at = 0; rest && at < 3; at++)
        rest = parse_decimal(skip_indent(rest), &numbers[at]);
    return rest && !*rest;
}

static bool is_count(double number) {
    return number >= 0 && number < 1e18 && number == floor(number);
}

static void count_market(struct counter *counter, char *text) {
    struct data_counts *counts = &counter->counts;
    if (!text_starts_with(text, MARKET) || !strstr(text, " coordinate "))
        refuse_line(counter->line,
                    "SystemDS needs a first line such as '%s matrix coordinate real general'",
                    MARKET);
    bool is_symmetric = strstr(text, "symmetric");
    do
        text = next_line(counter);
    while (text && *text == '%');
    double size[3], cell[3];
    if (!text || !read_three(text, size) || !is_count(size[0]) || !is_count(size[1]) ||
        !is_count(size[2]))
        refuse_line(counter->line, "the rows, columns and entries must follow the comments");
    if (size[1] == 1) {
        set_columns(counter, 1);
        if (size[2] < size[0])
            count_number(counter, 0, 0);
        while ((text = next_line(counter)))
            count_number(counter, 0, read_three(text, cell) ? cell[2] : NAN);
        counts->share = data_text_share(counter->text);
    }
    counts->is_market = counts->has_rows = true;
    counts->rows = counts->rows_read = size[0];
    counts->cols = size[1];
    counts->nonzeros = fmin(size[2] * (is_symmetric ? 2 : 1), size[0] * size[1]);
}

static void extrapolate(struct data_counts *counts, double share) {
    counts->rows_read = counts->rows;
    counts->share = share;
    counts->has_rows = share == 1;
    if (counts->has_rows)
        return;
    double unit = pow(10, fmax(0, floor(log10(counts->rows / share)) - 2));
    counts->rows = round(counts->rows / share / unit) * unit;
    counts->nonzeros = round(counts->nonzeros / counts->rows_read * counts->rows);
}

const struct data_counts *count_data(struct arena *arena, const struct file_layout *layout,
                                     uint64_t most_bytes) {
    if (*layout->format && !text_is_among(layout->format, "csv libsvm mm"))
        return NULL;
    struct arena *scratch = arena_child(arena);
    string_vec parts = data_parts(scratch, layout->file);
    bool is_market = *layout->format ? text_equal(layout->format, "mm")
                                     : parts.count && file_starts_with(*parts.items, MARKET);
    struct counter counter = {arena, layout, data_text_open(scratch, layout->file, most_bytes),
                              .counts.share = 1, .times_seen.arena = scratch};
    bool is_readable =
        is_market || (*layout->format && *layout->separator && *layout->index_separator);
    char *text = is_readable ? next_line(&counter) : NULL;
    if (text && is_market) {
        count_market(&counter, text);
    } else if (text) {
        (text_equal(layout->format, "csv") ? count_csv : count_libsvm)(&counter, text);
        if (!counter.counts.rows)
            refuse_line(counter.line, "there is a header, but no row");
        extrapolate(&counter.counts, data_text_share(counter.text));
    }
    arena_destroy(scratch);
    return text ? arena_duplicate(arena, &counter.counts, sizeof counter.counts) : NULL;
}

/* What the counts say of the columns, in all rows. */

/* Haas and Stokes's estimator: values that were seen only once stand for those not seen. */
static double distinct_in(const struct column_counts *column, double share) {
    if (share >= 1)
        return fmin(column->distinct, ceil(column->filled / share));
    return column->filled ? column->distinct / (1 - (1 - share) * column->single / column->filled)
                          : 0;
}

int64_t classes_in(const struct data_counts *counts, const struct file_layout *layout,
                   uint32_t column, double rows) {
    const struct column_counts *own = &counts->columns.items[column];
    if (layout->is_frame)
        return llround(distinct_in(own, counts->rows_read / fmax(1, rows)));
    /* A column that numbers the rows does not stay as it is when they are scaled. */
    bool is_key = own->high > counts->rows / 2 && fabs(rows / counts->rows - 1) > 0.1;
    /* Only of a single column do the non-zeros tell that its labels start at 0. */
    double least = counts->cols == 1 && !text_equal(layout->format, "libsvm") ? 0 : 1;
    return own->has_fraction || own->low < least || own->low > own->high || own->high > INT32_MAX ||
                   is_key
               ? 0
               : llround(own->high);
}

/* Without a schema, SystemDS keeps numbers as strings too. */
static double cell_bytes(const struct column_counts *column, double rows, const char *type) {
    static const struct {
        const char *type;
        double bytes;
    } sizes[] = {{"FP64", 8}, {"DOUBLE", 8}, {"INT64", 8},
                 {"FP32", 4}, {"INT32", 4},  {"BOOLEAN", 0.125}};
    type += strspn(type, " ");
    for (size_t at = 0; at < COUNT_OF(sizes); at++)
        if (!strncasecmp(type, sizes[at].type, strlen(sizes[at].type)))
            return sizes[at].bytes;
    return column->filled / rows * string_bytes(column->characters / fmax(1, column->filled));
}

double characters_per_cell(const struct data_counts *counts, const struct file_layout *layout) {
    const char *type = layout->schema;
    double bytes = 0;
    VEC_EACH (column, counts->columns) {
        bytes += cell_bytes(column, counts->rows_read, type) / counts->columns.count;
        type = strchr(type, ',') ? strchr(type, ',') + 1 : "";
    }
    return fmax(1, round((bytes - string_bytes(0)) / (string_bytes(1) - string_bytes(0))));
}

const char *column_types(struct arena *arena, const struct data_counts *counts) {
    char *types = NEW_ARRAY(arena, char, counts->columns.count + 1);
    for (uint32_t at = 0; at < counts->columns.count; at++)
        types[at] = counts->columns.items[at].has_text ? 't' : 'n';
    return types;
}
