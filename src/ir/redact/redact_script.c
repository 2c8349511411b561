/* A script's lines keep their shape, with the names that its plans get. Comments go. */
#include "base/dml.h"
#include "ir/kept_script.h"
#include "ir/redact/aliases.h"

struct hiding {
    struct redactor *redactor;
    struct arena *arena;
    struct symbols defined; /* the functions of all files */
};

static size_t name_length(const char *at) {
    size_t length = 0;
    while (is_name_character(at[length]) || (length && at[length] == '.') || (at[length] & 0x80))
        length++;
    return length;
}

static void note_functions(struct hiding *hiding, const char *code) {
    for (const char *at = code; *at; at++) {
        size_t length = name_length(at);
        const char *next = at + length + strspn(at + length, " \t\n=<-");
        if (length && text_starts_with(next, "function") && name_length(next) == strlen("function"))
            symbols_intern(&hiding->defined, at, length);
        at += length - (length > 0);
    }
}

/* NULL if no file defines it. lm() is defined as m_lm or s_lm. */
static const char *function_alias(struct hiding *hiding, const char *name) {
    static const char *const prefixes[] = {"", "m_", "s_"};
    for (size_t at = 0; at < COUNT_OF(prefixes); at++) {
        const char *whole = arena_format(hiding->arena, "%s%s", prefixes[at], name);
        if (symbols_find(&hiding->defined, whole, strlen(whole)))
            return alias_of(hiding->redactor, ALIAS_FUNCTION, whole);
    }
    return NULL;
}

static const char *hide_name(struct hiding *hiding, const char *before, const char *name,
                             const char *after) {
    static const char keywords[] = "if else while for parfor in function return source as TRUE "
                                   "FALSE NaN Inf pi matrix Matrix frame Frame list List double "
                                   "Double int Int integer Integer boolean Boolean string String "
                                   "unknown Unknown";
    struct redactor *redactor = hiding->redactor;
    after += strspn(after, " \t");
    const char *value = after + strspn(after, " \t\n=<-");
    if (is_digit(*name))
        return is_plain_number(name) || name[strlen(name) - 1] == 'e' ? name
                                                                      : redact_word(redactor, name);
    if (dml_find_word(keywords, name))
        return name;
    if (text_starts_with(after, "::") || text_equal(before, "as"))
        return alias_of(redactor, ALIAS_NAMESPACE, name);
    const char *alias =
        *after == '(' || text_starts_with(value, "function") ? function_alias(hiding, name) : NULL;
    if (alias || *after == '(')
        return alias ? alias : name;
    if (*after == '=' && is_vocabulary(redactor, name) &&
        !has_alias(redactor, ALIAS_VARIABLE, name))
        return name;
    return alias_of(redactor, ALIAS_VARIABLE, name);
}

static const char *hide_string(struct redactor *redactor, const char *text) {
    if (has_alias(redactor, ALIAS_PATH, text))
        return alias_of(redactor, ALIAS_PATH, text);
    return is_vocabulary(redactor, text) ? text : redact_string(redactor, text);
}

/* With as many lines as `text`. */
static char *hide_code(struct hiding *hiding, const char *text) {
    struct writer *out = writer_to_memory(hiding->arena);
    const char *last = "";
    for (const char *at = text; *at;) {
        size_t prose = dml_prose_length(at), length = prose ? prose : name_length(at);
        if (prose > 1 && *at != '#' && *at != '/')
            write_format(
                out, "\"%s\"",
                hide_string(hiding->redactor, arena_copy(hiding->arena, at + 1, prose - 2)));
        else if (!prose && length)
            write_text(out, last = hide_name(hiding, last, arena_copy(hiding->arena, at, length),
                                             at + length));
        else if (!prose)
            write_char(out, *at), length = 1;
        for (size_t inside = 0; inside < prose; inside++)
            if (at[inside] == '\n')
                write_char(out, '\n');
        at += length;
    }
    return writer_take(out, hiding->redactor->arena);
}

/* "TWrite X" and the like: all but the operator itself may be the user's. */
static const char *hide_operator(struct hiding *hiding, const char *text) {
    struct redactor *redactor = hiding->redactor;
    const char *name = arena_copy(redactor->arena, text, strcspn(text, " "));
    const char *rest = text + strlen(name) + (text[strlen(name)] != 0);
    name = redact_operator(redactor, name, opcode_find_hop(name) != UNKNOWN_OPCODE);
    if (!*rest || strchr(rest, ' '))
        return name;
    return arena_format(redactor->arena, "%s %s", name, redact_variable(redactor, rest));
}

/* `use` is a letter of the table below. */
static const char *hide_field(struct hiding *hiding, char use, const char *text) {
    struct redactor *redactor = hiding->redactor;
    switch (*text ? use : '-') {
    case '-':
        return text;
    case 'v':
        return redact_variable(redactor, text);
    case 'p':
        return alias_of(redactor, ALIAS_PATH, text);
    case 'd':
        return arena_format(redactor->arena, "%s.dml", alias_of(redactor, ALIAS_PATH, text));
    case 'f':
        return text_equal(text, "MAIN") ? text : redact_function_key(redactor, text);
    case 'h':
        return hide_operator(hiding, text);
    case 'c':
        return hide_code(hiding, text);
    case 'l':
        return has_alias(redactor, ALIAS_PATH, text) || has_alias(redactor, ALIAS_STRING, text)
                   ? hide_string(redactor, text)
                   : redact_word(redactor, text);
    default:
        return redact_word(redactor, text);
    }
}

/* A record or field that is not listed is dropped or hidden. */
static const char *uses_in(const char *keyword) {
    static const char *const uses[][2] = {
        {"instruction", "w"}, {"hop", "-hv-"},   {"input", "w"},     {"literal", "wl-"},
        {"line", "-"},        {"block", "-"},    {"predicate", "-"}, {"reads", "pw"},
        {"writes", "pw"},     {"function", "f"}, {"systemds", "-"},  {"parameter", "v--c"},
        {"result", "v--c"},   {"machine", "-"},  {"cluster", ""},    {"file", "-d"},
        {"data", "p-p"},      {"config", "p"},   {"estimates", ""},
    };
    for (size_t at = 0; at < COUNT_OF(uses); at++)
        if (text_equal(keyword, uses[at][0]))
            return uses[at][1];
    return NULL;
}

static void hide_records(struct hiding *hiding, struct script_info *script) {
    uint32_t kept = 0;
    VEC_EACH (record, script->records) {
        const char *uses = uses_in(record->keyword);
        if (!uses)
            continue;
        for (uint32_t at = 0; at < record->field_count; at++) {
            struct script_field *field = &script->fields.items[record->first_field + at];
            field->text =
                hide_field(hiding, (char)(at < strlen(uses) ? uses[at] : 'w'), field->text);
        }
        script->records.items[kept++] = *record;
    }
    script->records.count = kept;
}

/* The opcodes must go on agreeing with the runtime plan, which is redacted already. */
static void copy_opcodes(struct script_info *script) {
    const struct plan *plan = script->runtime_plan;
    uint32_t block = 0, op = 0;
    VEC_EACH (record, script->records) {
        if (text_equal(record->keyword, "block")) {
            while (plan->blocks.items[block].kind == BLOCK_ELSE)
                block++;
            op = plan->blocks.items[block++].first_op;
        } else if (text_equal(record->keyword, "instruction")) {
            script->fields.items[record->first_field].text =
                plan_text(plan, plan->ops.items[op++].opcode);
        }
    }
}

static void hide_lines(struct hiding *hiding, struct script_info *script) {
    const struct script_file *file = script->files.items;
    char *next = NULL;
    VEC_EACH (record, script->records) {
        if (text_equal(record->keyword, "file")) {
            next = hide_code(hiding, script_file_text(hiding->arena, file++));
        } else if (next && text_equal(record->keyword, "line")) {
            char *end = strchrnul(next, '\n');
            script->fields.items[record->first_field].text = next;
            next = end + (*end != 0);
            *end = '\0';
        }
    }
}

void redact_script(struct redactor *redactor, struct script_info *script,
                   const struct diagnostics *diagnostics) {
    redact_plan(redactor, script->arena, script->hop_plan);
    struct hiding hiding = {redactor, arena_child(script->arena)};
    symbols_init(&hiding.defined, hiding.arena);
    VEC_EACH (file, script->files)
        note_functions(&hiding, dml_code(hiding.arena, script_file_text(hiding.arena, file)));
    hide_records(&hiding, script);
    copy_opcodes(script);
    hide_lines(&hiding, script);
    arena_destroy(hiding.arena);
    script_derive(script, diagnostics);
    if (script->measured)
        redact_record(redactor, script->measured, diagnostics);
}

void redact_kept_script(struct redactor *redactor, struct plan *plan,
                        const struct diagnostics *diagnostics) {
    struct hiding hiding = {redactor, arena_child(plan->kept->arena)};
    symbols_init(&hiding.defined, hiding.arena);
    hide_records(&hiding, plan->kept);
    arena_destroy(hiding.arena);
    keep_script(plan, plan->kept, diagnostics);
}
