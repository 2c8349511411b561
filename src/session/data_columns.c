#include "session/data_columns.h"

#include <math.h>
#include <strings.h>

enum { REFERENCE_BYTES = 4, STRING_BYTES = 24, ARRAY_BYTES = 16 };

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
    return own->has_fraction || own->low < 1 || own->high > INT32_MAX || is_key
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
    double length = column->characters / fmax(1, column->filled);
    return REFERENCE_BYTES +
           column->filled / rows * (STRING_BYTES + ARRAY_BYTES + 8 * ceil(length / 8));
}

double frame_row_bytes(const struct data_counts *counts, const struct file_layout *layout) {
    const char *type = layout->schema;
    double bytes = 0;
    VEC_EACH (column, counts->columns) {
        bytes += cell_bytes(column, counts->rows_read, type);
        type = strchr(type, ',') ? strchr(type, ',') + 1 : "";
    }
    return bytes;
}

const char *column_types(struct arena *arena, const struct data_counts *counts) {
    char *types = NEW_ARRAY(arena, char, counts->columns.count + 1);
    for (uint32_t at = 0; at < counts->columns.count; at++)
        types[at] = counts->columns.items[at].has_text ? 't' : 'n';
    return types;
}
