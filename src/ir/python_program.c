#include "ir/python_program.h"

#include "ir/entry_reader.h"

static uint32_t file_of_module(const struct entry_reader *reader, int64_t module) {
    entry_fits(reader, module >= 0 && module < reader->module_count);
    return module ? reader->script->python->first_module + (uint32_t)module - 1 : 0;
}

static struct location lines_in(const struct entry_reader *reader, uint32_t file, fields lines) {
    return entry_location(reader, file, lines[0].integer, lines[1].integer);
}

static uint32_t frame_in(const struct entry_reader *reader, fields field) {
    uint32_t first = reader->script->python->first_frame;
    entry_fits(reader, field->integer < reader->script->statements.count - first);
    return field->integer < 0 ? NO_INDEX : first + (uint32_t)field->integer;
}

static void on_module(struct entry_reader *reader, fields field) {
    struct script_info *script = reader->script;
    if (reader->module_count++)
        VEC_PUSH(script->arena, script->files, (struct script_file){field->text, FILE_SOURCED});
    else
        script->files.items[0] = (struct script_file){field->text, FILE_SCRIPT};
}

static void on_text(struct entry_reader *reader, fields field) {
    uint32_t file = file_of_module(reader, reader->module_count - 1);
    VEC_PUSH(reader->arena, reader->script->files.items[file].lines, field->text);
}

static void on_def(struct entry_reader *reader, fields field) {
    uint32_t file = file_of_module(reader, reader->module_count - 1);
    VEC_PUSH(reader->arena, reader->script->python->functions,
             (struct python_function){field->text, lines_in(reader, file, field + 1)});
}

static void on_frame(struct entry_reader *reader, fields field) {
    struct location location = lines_in(reader, file_of_module(reader, field->integer), field + 1);
    entry_add_statement(
        reader, (struct statement){location, frame_in(reader, field + 3), UNKNOWN, UNKNOWN});
}

static void on_site(struct entry_reader *reader, fields field) {
    bool is_known = field->integer > 0 && field->integer < reader->script->python->first_module;
    struct location location = is_known ? location_at(reader, field) : (struct location){0};
    entry_add_statement(
        reader, (struct statement){location, frame_in(reader, field + 3), UNKNOWN, UNKNOWN});
}

static void on_made(struct entry_reader *reader, fields field) {
    VEC_PUSH(reader->arena, reader->made_by, frame_in(reader, field));
}

static void on_given(struct entry_reader *reader, fields field) {
    VEC_PUSH(
        reader->arena, reader->script->python->inputs,
        (struct python_input){field[0].text, field[1].text, text_equal(field[2].text, "sent")});
}

static const struct entry_form forms[] = {
    {"module", "s", on_module}, {"text", "s", on_text},
    {"def", "sii", on_def},     {"frame", "iiii", on_frame},
    {"site", "iiii", on_site},  {"made", "i", on_made},
    {"given", "ssw", on_given}, {NULL},
};

static const struct statement *maker_of(const struct entry_reader *reader, uint32_t line) {
    uint32_t at =
        line && line <= reader->made_by.count ? reader->made_by.items[line - 1] : NO_INDEX;
    return at == NO_INDEX ? NULL : &reader->script->statements.items[at];
}

/* Several generated lines become the stretch of the main program that led to them. */
static void move(const struct entry_reader *reader, struct location *location) {
    if (location->file || !location->first)
        return;
    struct location span = {0};
    for (uint32_t line = location->first; line <= location->last && line <= reader->made_by.count;
         line++) {
        const struct statement *maker = maker_of(reader, line);
        while (maker && location->first < location->last && maker->caller != NO_INDEX)
            maker = &reader->script->statements.items[maker->caller];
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

static void move_all(const struct entry_reader *reader) {
    struct script_info *script = reader->script;
    for (uint32_t at = 0; at < reader->script->python->first_frame; at++) {
        struct statement *statement = &script->statements.items[at];
        const struct statement *maker = maker_of(reader, statement->location.first);
        if (statement->location.file)
            continue;
        statement->location = maker ? maker->location : (struct location){0};
        statement->caller = maker ? maker->caller : NO_INDEX;
    }
    VEC_EACH (hop, script->hops) {
        hop->column = hop->location.file ? hop->column : 0;
        move(reader, &hop->location);
    }
    VEC_EACH (link, script->links)
        move(reader, &link->location);
    VEC_EACH (read, script->reads)
        move(reader, &read->location);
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
    struct entry_reader reader = {script->arena, script, diagnostics, .is_of_run = true};
    VEC_RANGE (entry, script->entries, first, script->entries.count)
        take_entry(&reader, script, entry, forms);
    move_all(&reader);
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
