#include "session/input_size.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "ir/plan.h"

#define DIGITS "0123456789"
#define MOST_CELLS 9e18
#define FILE_FORMATS "binary csv text mm libsvm hdf5 compressed"

struct matrix {
    struct arena *arena;
    double rows, cols, density, nonzeros;
    const char *filling; /* the word that gave the density or the non-zeros */
    const char *format;
    bool is_frame;
    class_counts classes;
    double characters;
    const char *problem;
};

static bool is_group(const char *text) {
    return *text == ',' && strspn(text + 1, DIGITS) == 3;
}

/* 200000, 200,000, 2e5 or "?". Returns what follows, or NULL. */
static const char *read_count(struct matrix *matrix, const char *text, double *count) {
    *count = UNKNOWN;
    if (*text == '?')
        return text + 1;
    size_t digits = strspn(text, DIGITS);
    if (!digits)
        return NULL;
    if (may_be_thousands(text)) {
        matrix->problem =
            arena_format(matrix->arena, "the point in %.*s is ambiguous; leave it out",
                         (int)strspn(text, DIGITS "."), text);
        return NULL;
    }
    /* Alone, "0" of "0x5" would start a hexadecimal number. */
    const char *number = arena_copy(matrix->arena, text, strcspn(text, "xX"));
    const char *rest = parse_decimal(number, count);
    if (!rest)
        return NULL;
    rest = text + (rest - number);
    if (rest == text + digits && digits <= 3 && *text != '0')
        for (; is_group(rest); rest += strlen(",000"))
            *count = *count * 1000 + (rest[1] - '0') * 100 + (rest[2] - '0') * 10 + (rest[3] - '0');
    return *count == floor(*count) && *count <= MOST_CELLS ? rest : NULL;
}

static bool ends_word(const char *text) {
    return text && (!*text || *text == ',');
}

static const char *read_density(struct matrix *matrix, const char *text) {
    const char *rest =
        *text == '0' && is_digit(text[1]) ? NULL : parse_decimal(text, &matrix->density);
    return matrix->density >= 0 && matrix->density <= 1 ? rest : NULL;
}

bool read_whole_number(struct arena *arena, const char *text, double *number) {
    const char *rest = read_count(&(struct matrix){arena}, text, number);
    return rest && !*rest && *number >= 0;
}

/* 8, or 5/20/?/300 for the first columns. */
static const char *read_classes(struct matrix *matrix, const char *text) {
    bool is_repeated = matrix->classes.count;
    for (double count; text && (!matrix->classes.count || *text == '/');) {
        text = read_count(matrix, text + (matrix->classes.count > 0), &count);
        VEC_PUSH(matrix->arena, matrix->classes, (int64_t)fmax(0, text ? count : 0));
    }
    if (matrix->problem)
        return NULL;
    if (is_repeated)
        matrix->problem = "it states the classes a second time";
    else if (!ends_word(text) || (matrix->classes.count == 1 && !*matrix->classes.items))
        matrix->problem = "classes= needs a whole number from 1 on, or one for each of the first "
                          "columns, as in classes=5/20/50";
    else if (matrix->cols >= 0 && matrix->classes.count > matrix->cols)
        matrix->problem = "classes= has more numbers than there are columns";
    return matrix->problem ? NULL : text;
}

static const char *read_characters(struct matrix *matrix, const char *text) {
    text = read_count(matrix, text, &matrix->characters);
    if (!matrix->problem && (!ends_word(text) || matrix->characters < 1))
        matrix->problem = "chars= needs the usual length of a frame's cell, such as chars=12";
    return matrix->problem ? NULL : text;
}

/* One of the words after the shape. Returns what follows, or NULL. */
static const char *read_word(struct matrix *matrix, const char *text) {
    const char *word = arena_copy(matrix->arena, text, strcspn(text, ","));
    size_t key = strchr(word, '=') ? strcspn(word, "=") + 1 : 0;
    const char *rest = text + strlen(word), **stated = &matrix->filling;
    if (text_equal(word, "frame")) {
        matrix->is_frame = true;
        return rest;
    }
    if (text_starts_with(word, "classes="))
        return read_classes(matrix, text + key);
    if (text_starts_with(word, "chars="))
        return read_characters(matrix, text + key);
    if ((!key || text_starts_with(word, "format=")) && text_is_among(word + key, FILE_FORMATS))
        stated = &matrix->format;
    else if (text_starts_with(word, "nnz="))
        rest = read_count(matrix, text + key, &matrix->nonzeros);
    else if (!key || text_starts_with(word, "density=") || text_starts_with(word, "sparsity="))
        rest = read_density(matrix, text + key);
    else
        rest = NULL;
    if (matrix->problem || (ends_word(rest) && !*stated)) {
        *stated = word + key;
        return rest;
    }
    if (*word && !word[strspn(word, DIGITS)])
        matrix->problem = arena_format(matrix->arena,
                                       "the comma before '%s' is unclear; write fractions as 0.01, "
                                       "and counts as 1000000 or 1,000,000",
                                       word);
    else if (ends_word(rest))
        matrix->problem = arena_format(matrix->arena, "'%s' states the %s a second time", word,
                                       stated == &matrix->format ? "format" : "density");
    else
        matrix->problem = arena_format(
            matrix->arena,
            "'%s' is not known; after the size come density=0.01, nnz=N, classes=N, chars=N, "
            "frame or a format (" FILE_FORMATS ")",
            word);
    return NULL;
}

static struct input_size size_of(struct matrix *matrix) {
    bool is_known = matrix->rows >= 0 && matrix->cols >= 0;
    double cells = matrix->rows * matrix->cols;
    if (is_known && (cells > MOST_CELLS || matrix->nonzeros > cells))
        return (struct input_size){.problem = cells > MOST_CELLS ? "it has too many cells"
                                                                 : "it has too many non-zeros"};
    if (is_known && matrix->density >= 0)
        matrix->nonzeros = round(cells * matrix->density);
    /* Without a filling, the file's own metadata may give one. */
    const char *filling =
        matrix->filling ? arena_format(matrix->arena, " nnz=%.0f", matrix->nonzeros) : "";
    return (struct input_size){
        arena_format(matrix->arena, "rows=%.0f cols=%.0f%s%s%s", matrix->rows, matrix->cols,
                     matrix->is_frame ? " data_type=frame" : filling,
                     matrix->format ? " format=" : "", matrix->format ? matrix->format : ""),
        .classes = matrix->classes, .characters = matrix->characters};
}

struct input_size read_input_size(struct arena *arena, const char *text) {
    if (text_equal(text, "scalar"))
        return (struct input_size){"data_type=scalar"};
    if (text_starts_with(text, "scalar,") && text_is_among(text + 7, "double int boolean string"))
        return (struct input_size){arena_format(arena, "data_type=scalar value_type=%s", text + 7)};
    struct matrix matrix = {arena, .density = UNKNOWN, .nonzeros = UNKNOWN};
    text = read_count(&matrix, text, &matrix.rows);
    text = text && (*text | 0x20) == 'x' ? read_count(&matrix, text + 1, &matrix.cols) : NULL;
    while (ends_word(text) && *text)
        text = read_word(&matrix, text + 1);
    return ends_word(text) ? size_of(&matrix) : (struct input_size){.problem = matrix.problem};
}
