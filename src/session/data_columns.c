#include "session/data_columns.h"

#include <math.h>
#include <strings.h>

#include "base/text.h"
#include "systemds/value.h"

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
