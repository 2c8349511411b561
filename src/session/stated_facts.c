/* Reads what --input and --assume say of the data, and ties it to the plan, which then keeps it. */
#include <strings.h>

#include "model/model.h"
#include "session/parts.h"

#define MOST_CELLS 9e18
#define FILE_FORMATS "binary csv text mm libsvm hdf5 compressed"

struct reading {
    struct arena *arena;
    const char *option, *text;
    /* Of an input: */
    struct script_input input;
    double rows, cols, density, nonzeros;
    const char *filling; /* the word that gave the density or the non-zeros */
    const char *format;
    bool is_frame;
};

static void require(const struct reading *reading, bool holds, const char *problem) {
    if (!holds)
        arena_fail(reading->arena, FAILURE_USAGE, "--%s '%s': %s", reading->option, reading->text,
                   problem);
}

static bool is_group(const char *text) {
    return *text == ',' && strspn(text + 1, DECIMAL_DIGITS) == 3;
}

/* 200000, 200,000, 2e5 or "?". Returns what follows, or NULL. */
static const char *read_count(const struct reading *reading, const char *text, double *count) {
    *count = UNKNOWN;
    if (*text == '?')
        return text + 1;
    size_t digits = strspn(text, DECIMAL_DIGITS);
    require(reading, !may_be_thousands(text),
            arena_format(reading->arena, "the point in %.*s is ambiguous; leave it out",
                         (int)strspn(text, DECIMAL_DIGITS "."), text));
    /* Alone, "0" of "0x5" would start a hexadecimal number. */
    const char *number = arena_copy(reading->arena, text, strcspn(text, "xX"));
    const char *rest = digits ? parse_decimal(number, count) : NULL;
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

static const char *read_density(const char *text, double *density) {
    const char *rest = *text == '0' && is_digit(text[1]) ? NULL : parse_decimal(text, density);
    return *density >= 0 && *density <= 1 ? rest : NULL;
}

/* 8, or 5/20/?/300 for the first columns. */
static const char *read_classes(struct reading *reading, const char *text) {
    class_counts *classes = &reading->input.classes;
    require(reading, !classes->count, "it states the classes a second time");
    for (double count; text && (!classes->count || *text == '/');) {
        text = read_count(reading, text + (classes->count > 0), &count);
        VEC_PUSH(reading->arena, *classes, fmax(0, count));
    }
    require(reading, ends_word(text) && (classes->count > 1 || *classes->items > 0),
            "classes= needs a whole number from 1 on, or one for each of the first columns, as in "
            "classes=5/20/50");
    require(reading, reading->cols < 0 || classes->count <= reading->cols,
            "classes= has more numbers than there are columns");
    return text;
}

/* One of the words after the shape. Returns what follows. */
static const char *read_word(struct reading *reading, const char *text) {
    struct arena *arena = reading->arena;
    const char *word = arena_copy(arena, text, strcspn(text, ","));
    size_t key = strchr(word, '=') ? strcspn(word, "=") + 1 : 0;
    const char *rest = text + strlen(word), **stated = &reading->filling;
    if (text_equal(word, "frame")) {
        reading->is_frame = true;
        return rest;
    }
    if (text_starts_with(word, "classes="))
        return read_classes(reading, text + key);
    if (text_starts_with(word, "chars=")) {
        rest = read_count(reading, text + key, &reading->input.characters);
        require(reading, ends_word(rest) && reading->input.characters >= 1,
                "chars= needs the usual length of a frame's cell, such as chars=12");
        return rest;
    }
    if ((!key || text_starts_with(word, "format=")) && text_is_among(word + key, FILE_FORMATS))
        stated = &reading->format;
    else if (text_starts_with(word, "nnz="))
        rest = read_count(reading, text + key, &reading->nonzeros);
    else if (!key || text_starts_with(word, "density=") || text_starts_with(word, "sparsity="))
        rest = read_density(text + key, &reading->density);
    else
        rest = NULL;
    require(reading, (ends_word(rest) && !*stated) || !*word || word[strspn(word, DECIMAL_DIGITS)],
            arena_format(arena,
                         "the comma before '%s' is unclear; write fractions as 0.01, "
                         "and counts as 1000000 or 1,000,000",
                         word));
    require(reading, ends_word(rest),
            arena_format(arena,
                         "'%s' is not known; after the size come density=0.01, nnz=N, "
                         "classes=N, chars=N, frame or a format (" FILE_FORMATS ")",
                         word));
    require(reading, !*stated,
            arena_format(arena, "'%s' states the %s a second time", word,
                         stated == &reading->format ? "format" : "density"));
    *stated = word + key;
    return rest;
}

/* In the words of a .mtd file. NULL if the text does not even look like a size. */
static const char *read_size(struct reading *reading, const char *text) {
    struct arena *arena = reading->arena;
    if (text_equal(text, "scalar"))
        return "data_type=scalar";
    if (text_starts_with(text, "scalar,") && text_is_among(text + 7, "double int boolean string"))
        return arena_format(arena, "data_type=scalar value_type=%s", text + 7);
    text = read_count(reading, text, &reading->rows);
    text = text && (*text | 0x20) == 'x' ? read_count(reading, text + 1, &reading->cols) : NULL;
    if (!ends_word(text))
        return NULL;
    while (*text)
        text = read_word(reading, text + 1);
    double cells = reading->rows * reading->cols;
    if (reading->rows >= 0 && reading->cols >= 0) {
        require(reading, cells <= MOST_CELLS, "it has too many cells");
        require(reading, reading->nonzeros <= cells, "it has too many non-zeros");
        if (reading->density >= 0)
            reading->nonzeros = round(cells * reading->density);
    }
    /* Without a filling, the file's own metadata may give one. */
    const char *filling =
        reading->filling ? arena_format(arena, " nnz=%.0f", reading->nonzeros) : "";
    return arena_format(arena, "rows=%.0f cols=%.0f%s%s%s", reading->rows, reading->cols,
                        reading->is_frame ? " data_type=frame" : filling,
                        reading->format ? " format=" : "", reading->format ? reading->format : "");
}

struct script_input read_input_option(struct arena *arena, const char *text) {
    struct reading reading = {arena, "input", text, .density = UNKNOWN, .nonzeros = UNKNOWN};
    /* A path may hold = itself. */
    const char *equals = text, *name = text + (*text == '$');
    while (!reading.input.metadata && *equals && (equals = strchr(equals + 1, '=')))
        reading.input.metadata = read_size(&reading, equals + 1);
    if (!reading.input.metadata)
        arena_fail(arena, FAILURE_USAGE,
                   "--input needs a name and a size, such as X=1000000x100, not '%s'", text);
    reading.input.name = arena_copy(arena, name, (size_t)(equals - name));
    return reading.input;
}

static double assumed_value(const struct reading *reading, const char *text, bool is_a_share) {
    double value = 0;
    if (!is_a_share) {
        const char *rest = read_count(reading, text, &value);
        require(reading, rest && !*rest && value >= 0,
                "it needs a whole number, such as 30 or 1,000");
        return value;
    }
    const char *rest = parse_decimal(text, &value);
    value /= rest && *rest == '%' ? 100 : 1;
    require(reading, rest && !rest[*rest == '%'] && value >= 0 && value <= 1,
            "it needs a share from 0 to 1, such as 0.1 or 10%");
    return value;
}

struct script_assumption read_assumption(struct arena *arena, const char *text) {
    const struct reading reading = {arena, "assume", text};
    const char *equals = strrchr(text, '=');
    char *place = arena_copy(arena, text, equals ? (size_t)(equals - text) : 0);
    char *colon = strrchr(place, ':');
    struct script_assumption assumption = {text, .kind = ASSUMED_ROWS};
    while (assumption.kind < ASSUMPTION_KIND_COUNT &&
           strcasecmp(colon ? colon + 1 : place, assumption_kind_name(assumption.kind)) != 0)
        assumption.kind++;
    require(&reading, equals && assumption.kind < ASSUMPTION_KIND_COUNT,
            "write a line and trips=, rows=, cols=, density= or taken=, as in 12:trips=30");
    assumption.value = assumed_value(&reading, equals + 1, is_share(assumption.kind));
    if (!colon)
        return assumption;
    *colon = '\0';
    colon = strrchr(place, ':');
    const char *digits = colon ? colon + 1 : place;
    int64_t line = 0;
    require(&reading, parse_integer(digits, strlen(digits), &line) && line >= 1 && line < NO_INDEX,
            "its place is LINE or FILE:LINE, as in 12:trips=30");
    assumption.line = (uint32_t)line;
    assumption.file = colon ? arena_copy(arena, place, (size_t)(colon - place)) : NULL;
    return assumption;
}

static void state_input(struct script_info *script, const struct script_input *input) {
    const struct plan *plan = script->runtime_plan;
    struct arena *scratch = arena_child(script->arena);
    const char *wanted = path_resolve(scratch, input->path);
    for (uint32_t op = 0, number = 0; op < plan->ops.count; op++) {
        const char *path = declared_path(plan, op);
        bool is_it = path && text_equal(path_resolve(scratch, path), wanted);
        if (is_it && input->classes.count)
            add_stated_entry(script, ASSUMED_CLASSES, number,
                             (struct stated_fact){input->classes.items, input->classes.count});
        if (is_it && input->characters > 0)
            add_stated_entry(script, ASSUMED_CHARACTERS, number,
                             (struct stated_fact){&input->characters, 1});
        number += path != NULL;
    }
    arena_destroy(scratch);
}

/* A file goes by the end of its path. */
static bool is_at(const struct script_info *script, const struct script_assumption *assumption,
                  struct location location) {
    if (!location.first || location.first != assumption->line)
        return false;
    if (!assumption->file)
        return location.file == 0;
    const char *path = script->files.items[location.file].path;
    const char *file = assumption->file + 2 * (size_t)text_starts_with(assumption->file, "./");
    return text_ends_with(path, file) &&
           (strlen(path) == strlen(file) || path[strlen(path) - strlen(file) - 1] == '/');
}

static void state_assumption(struct script_info *script,
                             const struct script_assumption *assumption) {
    const struct plan *plan = script->runtime_plan;
    enum assumption_kind kind = assumption->kind;
    uint32_t end = is_about_block(kind) ? plan->blocks.count : plan->ops.count;
    for (uint32_t index = 0, number = 0; index < end; index++) {
        if (!is_site(plan, kind, index))
            continue;
        if (is_at(script, assumption, site_written_at(plan, kind, index)))
            add_stated_entry(script, kind, number, (struct stated_fact){&assumption->value, 1});
        number++;
    }
}

bool assumption_has_effect(struct model *model, const struct script_assumption *stated) {
    VEC_EACH (assumption, *plan_assumptions(model))
        if (assumption->is_settled && assumption->kind == stated->kind &&
            is_at(model->plan->script, stated, assumption->location))
            return true;
    return false;
}

void state_facts(const struct session *session, struct dump *dump,
                 const struct compilation *compilation) {
    const struct section *section = dump->sections.items;
    struct script_info *script = section->plan->script;
    uint32_t before = script->entries.count;
    VEC_EACH (input, compilation->inputs)
        if (input->classes.count || input->characters > 0)
            state_input(script, input);
    VEC_EACH (assumption, compilation->assumptions)
        state_assumption(script, assumption);
    for (uint32_t at = before; at < script->entries.count; at++)
        derive_stated_fact(script, &script->entries.items[at]);
    VEC_EACH (assumption, compilation->assumptions)
        if (assumption->comment && !assumption_has_effect(section->model, assumption))
            session_note(session, "%s:%u: note: --assume '%s' " SETTLES_NOTHING, compilation->path,
                         assumption->comment, assumption->text);
}
