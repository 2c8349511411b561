/* Reads what the probe adds to a script's two plans, and makes one section of the three. */
#include "grammar/script_parser.h"
#include "ir/run_record.h"
#include "ir/script_info.h"
#include "parse/read_dump.h"
#include "parse/sections.h"

#define PLANS_MISSING "the plans before this line are missing; compile the script again"

/* A section of the probe's text, and how messages speak of it. */
struct probe_form {
    const char *title;
    int version;
    const char *name, *verb, *remedy;
};

static const struct probe_form compiled_form = {SCRIPT_TITLE, SCRIPT_VERSION, "the compiled script",
                                                "compiled", "compile it again"};
static const struct probe_form measured_form = {RECORD_TITLE, RECORD_VERSION, "the run's record",
                                                "measured", "copy it again, or repeat the run"};
static const struct probe_form kept_form = {KEPT_TITLE, KEPT_VERSION, "the baseline", "stored",
                                            "write it again with check --update"};

bool script_starts(struct lines *lines) {
    const char *text = lines_peek(lines, 0)->text;
    return text_starts_with(text, SCRIPT_TITLE) || text_starts_with(text, KEPT_TITLE);
}

const struct line *script_next_line(struct script_reader *reader) {
    const struct line *line = lines_next(reader->lines);
    while (line && !line->length)
        line = lines_next(reader->lines);
    if (!line)
        refuse_at(reader->diagnostics, reader->line_number, "%s is truncated; %s",
                  reader->form->name, reader->form->remedy);
    reader->line_number = line->number;
    return line;
}

void script_refuse(const struct script_reader *reader, const char *problem) {
    refuse_at(reader->diagnostics, reader->line_number, "%s is damaged (%s); %s",
              reader->form->name, problem, reader->form->remedy);
}

static const char *interned(struct script_reader *reader, const char *text, size_t length) {
    return symbol_text(&reader->texts, symbols_intern(&reader->texts, text, length));
}

void script_take_keyword(struct script_reader *reader, struct span keyword) {
    script_add_entry(reader->script, interned(reader, keyword.text, keyword.length),
                     reader->line_number);
}

static const char *unquoted(struct script_reader *reader, struct span quoted) {
    struct writer *out = reader->decoded;
    out->length = 0;
    for (size_t at = 1; at + 1 < quoted.length; at++) {
        char character = quoted.text[at];
        if (character == '%') {
            character =
                (char)strtol((char[]){quoted.text[at + 1], quoted.text[at + 2], 0}, NULL, 16);
            at += 2;
        }
        write_char(out, (char)(character ? character : '?'));
    }
    return interned(reader, writer_text(out), out->length);
}

void script_take_field(struct script_reader *reader, enum field_type type, struct span text) {
    struct script_field field = {type, .text = ""};
    if (type == FIELD_STRING)
        field.text = unquoted(reader, text);
    else if (type == FIELD_WORD)
        field.text = interned(reader, text.text, text.length);
    else if (!parse_integer(text.text, text.length, &field.integer))
        script_refuse(reader, "a number is too large");
    script_add_field(reader->script, field);
}

static struct script_info *read_records(struct lines *lines, struct dump *dump,
                                        struct arena *scratch, const struct probe_form *form) {
    const struct line *title = lines_peek(lines, 0);
    const char *digits = title->text + strlen(form->title);
    int64_t version;
    if (!parse_integer(digits, strcspn(digits, ")"), &version) || version != form->version)
        refuse_at(&dump->diagnostics, title->number,
                  "a newer explain %s this script; this one reads version %d", form->verb,
                  form->version);
    struct script_info *script = NEW_WITH(dump->arena, struct script_info, dump->arena);
    struct script_reader reader = {script,
                                   &dump->diagnostics,
                                   lines,
                                   title->number,
                                   form,
                                   .scratch = scratch,
                                   symbols_create(dump->arena),
                                   writer_to_memory(scratch)};
    script_open_scanner(&reader);
    script_parse(&reader);
    lines_advance(lines);
    return script;
}

/* A run's measurements follow its script. */
static void read_measured(struct lines *lines, struct dump *dump, struct arena *scratch,
                          struct script_info *script) {
    uint32_t ahead = lines_peek(lines, 0) && !lines_peek(lines, 0)->length;
    const struct line *title = lines_peek(lines, ahead);
    if (!title || !text_starts_with(title->text, RECORD_TITLE))
        return;
    script->measured =
        NEW_WITH(dump->arena, struct run_record, .script = script, .line = title->number);
    if (ahead)
        lines_advance(lines);
    script->measured->text = read_records(lines, dump, scratch, &measured_form);
    record_derive(script->measured, &dump->diagnostics);
}

/* The record of a script that did not compile has no plans, but says why. */
static _Noreturn void refuse_mistake(struct lines *lines, struct dump *dump,
                                     struct arena *scratch) {
    uint32_t title = lines_peek(lines, 0)->number;
    const struct script_info *script = read_records(lines, dump, scratch, &compiled_form);
    VEC_EACH (record, script->entries) {
        if (!text_equal(record->keyword, "mistake") || record->field_count != 3)
            continue;
        const struct script_field *field = script->fields.items + record->first_field;
        refuse_at(&dump->diagnostics, record->line, "the script did not compile: line %lld: %s",
                  (long long)field[1].integer, field[2].text);
    }
    refuse_at(&dump->diagnostics, title, PLANS_MISSING);
}

static void parse_kept_script(struct lines *lines, struct dump *dump, struct arena *scratch) {
    struct section *last = dump->sections.count ? &VEC_LAST(dump->sections) : NULL;
    if (!last || last->kind != SECTION_RUNTIME || plan_as_compiled(last->plan))
        refuse_at(&dump->diagnostics, lines_peek(lines, 0)->number,
                  "the plan before this line is missing; %s", kept_form.remedy);
    keep_script(last->plan, read_records(lines, dump, scratch, &kept_form), &dump->diagnostics);
}

/* The runtime plan stands for the script; the hops are reached through it. */
void parse_script(struct lines *lines, struct dump *dump, struct arena *scratch) {
    if (text_starts_with(lines_peek(lines, 0)->text, KEPT_TITLE)) {
        parse_kept_script(lines, dump, scratch);
        return;
    }
    struct section *hops = dump->sections.count < 2 ? NULL : &VEC_LAST(dump->sections) - 1;
    if (!hops)
        refuse_mistake(lines, dump, scratch);
    if (hops[0].kind != SECTION_HOPS || hops[1].kind != SECTION_RUNTIME || hops[1].plan->script)
        refuse_at(&dump->diagnostics, lines_peek(lines, 0)->number, PLANS_MISSING);
    struct script_info *script = read_records(lines, dump, scratch, &compiled_form);
    script->hop_plan = hops[0].plan;
    script->runtime_plan = hops[1].plan;
    hops[0] = hops[1];
    dump->sections.count--;
    script_derive(script, &dump->diagnostics);
    read_measured(lines, dump, scratch, script);
}

struct script_info *read_script_mistakes(struct arena *arena, const char *name,
                                         const struct input *input) {
    struct dump *dump = dump_create(arena, name);
    struct lines *lines = lines_open(arena, input, &dump->diagnostics);
    if (!lines_peek(lines, 0) || !script_starts(lines))
        lines_refuse(lines);
    struct script_info *script = read_records(lines, dump, arena, &compiled_form);
    script_derive(script, &dump->diagnostics);
    return script;
}

struct outline {
    struct lines *lines;
    struct dump *dump;
    struct script_info *script;
};

static void read_outline(void *argument) {
    struct outline *outline = argument;
    struct lines *lines = outline->lines;
    struct dump *dump = outline->dump;
    while (lines_peek(lines, 0) && !script_starts(lines))
        lines_advance(lines);
    if (!lines_peek(lines, 0))
        return;
    outline->script = read_records(lines, dump, dump->arena, &compiled_form);
    script_derive(outline->script, &dump->diagnostics);
    read_measured(lines, dump, dump->arena, outline->script);
}

void read_outlined_runs(struct arena *arena, const char *name, const struct input *input,
                        void (*take)(void *context, const struct script_info *script),
                        void *context) {
    struct lines *lines = lines_open(arena, input, &dump_create(arena, name)->diagnostics);
    for (struct outcome outcome;;) {
        struct arena *scratch = arena_child(arena);
        struct outline outline = {lines, dump_create(scratch, name)};
        if (!arena_run(scratch, read_outline, &outline, &outcome) || !outline.script ||
            !outline.script->measured)
            return;
        take(context, outline.script);
        arena_destroy(scratch);
    }
}
