#include "ir/python_program.h"

typedef const struct script_field *fields;

struct tying {
    struct script_info *script;
    struct python_program *python;
    const struct diagnostics *diagnostics;
    const struct script_entry *entry;
    uint32_t module_count;
    index_vec made_by; /* for each generated line, its Python statement or NO_INDEX */
};

static void require(const struct tying *tying, bool holds) {
    if (!holds)
        refuse_at(tying->diagnostics, tying->entry->line,
                  "the record is damaged: this \"%s\" line does not fit the lines before it",
                  tying->entry->keyword);
}

static uint32_t file_of_module(const struct tying *tying, int64_t module) {
    require(tying, module >= 0 && module < tying->module_count);
    return module ? tying->python->first_module + (uint32_t)module - 1 : 0;
}

static struct location lines_in(const struct tying *tying, uint32_t file, fields lines) {
    int64_t count = tying->script->files.items[file].lines.count;
    int64_t first = lines[0].integer, last = lines[1].integer > count ? count : lines[1].integer;
    if (first < 1 || first > count)
        return (struct location){0};
    return (struct location){file, (uint32_t)first, (uint32_t)(last < first ? first : last)};
}

static uint32_t frame_in(const struct tying *tying, fields field) {
    uint32_t first = tying->python->first_frame;
    require(tying, field->integer < tying->script->statements.count - first);
    return field->integer < 0 ? NO_INDEX : first + (uint32_t)field->integer;
}

static void on_module(struct tying *tying, fields field) {
    struct script_info *script = tying->script;
    if (tying->module_count++)
        VEC_PUSH(script->arena, script->files, (struct script_file){field->text, FILE_SOURCED});
    else
        script->files.items[0] = (struct script_file){field->text, FILE_SCRIPT};
}

static void on_text(struct tying *tying, fields field) {
    uint32_t file = file_of_module(tying, tying->module_count - 1);
    VEC_PUSH(tying->script->arena, tying->script->files.items[file].lines, field->text);
}

static void on_def(struct tying *tying, fields field) {
    uint32_t file = file_of_module(tying, tying->module_count - 1);
    VEC_PUSH(tying->script->arena, tying->python->functions,
             (struct python_function){field->text, lines_in(tying, file, field + 1)});
}

static void add_statement(struct tying *tying, struct location location, fields caller) {
    struct script_info *script = tying->script;
    struct statement statement = {location, frame_in(tying, caller), UNKNOWN, UNKNOWN};
    uint32_t depth = 0;
    for (uint32_t at = statement.caller; at != NO_INDEX; at = script->statements.items[at].caller)
        require(tying, ++depth < MAX_NESTING);
    VEC_PUSH(script->arena, script->statements, statement);
}

static void on_frame(struct tying *tying, fields field) {
    add_statement(tying, lines_in(tying, file_of_module(tying, field->integer), field + 1),
                  field + 3);
}

static void on_site(struct tying *tying, fields field) {
    bool is_known = field->integer > 0 && field->integer < tying->python->first_module;
    add_statement(tying,
                  is_known ? lines_in(tying, (uint32_t)field->integer, field + 1)
                           : (struct location){0},
                  field + 3);
}

static void on_made(struct tying *tying, fields field) {
    VEC_PUSH(tying->script->arena, tying->made_by, frame_in(tying, field));
}

static void on_given(struct tying *tying, fields field) {
    VEC_PUSH(
        tying->script->arena, tying->python->inputs,
        (struct python_input){field[0].text, field[1].text, text_equal(field[2].text, "sent")});
}

/* Each field is an enum field_type. */
static const struct form {
    const char *keyword, *fields;
    void (*take)(struct tying *tying, fields field);
} forms[] = {
    {"module", "s", on_module},  {"text", "s", on_text},    {"def", "sii", on_def},
    {"frame", "iiii", on_frame}, {"site", "iiii", on_site}, {"made", "i", on_made},
    {"given", "ssw", on_given},
};

static void take(struct tying *tying) {
    const struct script_entry *entry = tying->entry;
    fields field = tying->script->fields.items + entry->first_field;
    for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++) {
        if (!text_equal(form->keyword, entry->keyword))
            continue;
        for (uint32_t at = 0; form->fields[at]; at++)
            require(tying, at < entry->field_count && (char)field[at].type == form->fields[at]);
        form->take(tying, field);
    }
}

static const struct statement *maker_of(const struct tying *tying, uint32_t line) {
    uint32_t at = line && line <= tying->made_by.count ? tying->made_by.items[line - 1] : NO_INDEX;
    return at == NO_INDEX ? NULL : &tying->script->statements.items[at];
}

/* Several generated lines become the stretch of the main program that led to them. */
static void move(const struct tying *tying, struct location *location) {
    if (location->file || !location->first)
        return;
    struct location span = {0};
    for (uint32_t line = location->first; line <= location->last && line <= tying->made_by.count;
         line++) {
        const struct statement *maker = maker_of(tying, line);
        while (maker && location->first < location->last && maker->caller != NO_INDEX)
            maker = &tying->script->statements.items[maker->caller];
        if (!maker || !maker->location.first)
            continue;
        struct location own = maker->location;
        if (!span.first || own.file < span.file)
            span = own;
        if (own.file == span.file)
            span = (struct location){span.file, smaller(span.first, own.first),
                                     own.last > span.last ? own.last : span.last};
    }
    *location = span;
}

static void move_all(const struct tying *tying) {
    struct script_info *script = tying->script;
    for (uint32_t at = 0; at < tying->python->first_frame; at++) {
        struct statement *statement = &script->statements.items[at];
        const struct statement *maker = maker_of(tying, statement->location.first);
        if (statement->location.file)
            continue;
        statement->location = maker ? maker->location : (struct location){0};
        statement->caller = maker ? maker->caller : NO_INDEX;
    }
    VEC_EACH (hop, script->hops) {
        hop->column = hop->location.file ? hop->column : 0;
        move(tying, &hop->location);
    }
    VEC_EACH (link, script->links)
        move(tying, &link->location);
    VEC_EACH (read, script->reads)
        move(tying, &read->location);
}

void python_derive(struct script_info *script, const struct diagnostics *diagnostics) {
    uint32_t first = 0;
    while (first < script->entries.count &&
           !text_equal(script->entries.items[first].keyword, "module"))
        first++;
    if (first == script->entries.count)
        return;
    script->python = NEW_WITH(script->arena, struct python_program, script->files.items[0], first,
                              script->files.count, script->statements.count);
    struct tying tying = {script, script->python, diagnostics};
    for (uint32_t at = first; at < script->entries.count; at++) {
        tying.entry = &script->entries.items[at];
        take(&tying);
    }
    move_all(&tying);
}

static bool holds(struct location lines, uint32_t file, uint32_t line) {
    return lines.file == file && lines.first <= line && line <= lines.last;
}

bool python_line_matters(const struct script_info *script, uint32_t file, uint32_t line) {
    struct location around = {0};
    if (!is_python_file(script, file))
        return false;
    VEC_EACH (function, script->python->functions)
        around = holds(function->location, file, line) ? function->location : around;
    for (uint32_t at = script->python->first_frame; at < script->statements.count; at++) {
        struct location own = script->statements.items[at].location;
        if (holds(own, file, line) || (own.first && holds(around, own.file, own.first)))
            return true;
    }
    return false;
}

bool python_sends(const struct script_info *script, const char *path) {
    if (!script->python || !path)
        return false;
    VEC_EACH (input, script->python->inputs)
        if (input->is_sent && text_equal(input->path, path))
            return true;
    return false;
}
