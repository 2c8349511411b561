/* A script's lines keep their shape, with the names that its plans get. Comments go. */
#include "dml/file.h"
#include "ir/python_program.h"
#include "ir/redact/aliases.h"
#include "ir/run_record.h"

struct hiding {
    struct redactor *redactor;
    struct arena *arena;
    struct symbols defined; /* the functions of all files */
};

/* NULL if no file defines it. */
static const char *function_alias(struct hiding *hiding, const char *name) {
    const char *whole = name;
    for (const char *const *prefix = builtin_prefixes;
         !symbols_find(&hiding->defined, whole, strlen(whole)); prefix++) {
        if (!*prefix)
            return NULL;
        whole = arena_format(hiding->arena, "%s%s", *prefix, name);
    }
    return alias_of(hiding->redactor, ALIAS_FUNCTION, whole);
}

static const char *hide_name(struct hiding *hiding, const struct dml_tokens *tokens,
                             const struct dml_token *token, const char *name) {
    static const char keywords[] = "if else while for parfor in function return source as TRUE "
                                   "FALSE NaN Inf pi matrix Matrix frame Frame list List double "
                                   "Double int Int integer Integer boolean Boolean string String "
                                   "unknown Unknown";
    struct redactor *redactor = hiding->redactor;
    const char *colons = strstr(name, "::");
    if (colons) {
        const char *space = alias_of(redactor, ALIAS_NAMESPACE,
                                     arena_copy(hiding->arena, name, (size_t)(colons - name)));
        const char *alias = function_alias(hiding, colons + 2);
        return arena_format(hiding->arena, "%s::%s", space,
                            alias ? alias : alias_of(redactor, ALIAS_FUNCTION, colons + 2));
    }
    if (text_is_among(name, keywords))
        return name;
    if (token > tokens->all.items && dml_token_is(tokens, token - 1, "as"))
        return alias_of(redactor, ALIAS_NAMESPACE, name);
    bool is_call = token[1].kind == '(', is_set = token[1].kind == DML_ASSIGN;
    const char *alias = is_call || (is_set && dml_token_is(tokens, token + 2, "function"))
                            ? function_alias(hiding, name)
                            : NULL;
    if (alias || is_call)
        return alias ? alias : name;
    if (is_set && is_vocabulary(redactor, name) && !has_alias(redactor, ALIAS_VARIABLE, name))
        return name;
    return alias_of(redactor, ALIAS_VARIABLE, name);
}

static const char *hide_string(struct redactor *redactor, const char *text) {
    if (has_alias(redactor, ALIAS_PATH, text))
        return alias_of(redactor, ALIAS_PATH, text);
    return is_vocabulary(redactor, text) ? text : redact_string(redactor, text);
}

static const char *hide_token(struct hiding *hiding, const struct dml_tokens *tokens,
                              const struct dml_token *token) {
    char *text = dml_token_text(hiding->arena, tokens, token);
    if (token->kind == DML_STRING) {
        text[token->length - 1] = '\0';
        return arena_format(hiding->arena, "\"%s\"",
                            hide_string(hiding->redactor, text + (token->length > 1)));
    }
    if (token->kind == DML_ARGUMENT && !is_digit(text[1]))
        return arena_format(hiding->arena, "$%s",
                            alias_of(hiding->redactor, ALIAS_VARIABLE, text + 1));
    if (token->kind == DML_NUMBER)
        return redact_word(hiding->redactor, text);
    return token->kind == DML_NAME || (*text & 0x80) ? hide_name(hiding, tokens, token, text)
                                                     : text;
}

/* With as many lines as `text`. */
static char *hide_code(struct hiding *hiding, const char *text) {
    struct writer *out = writer_to_memory(hiding->arena);
    struct dml_tokens tokens = dml_tokenize(hiding->arena, text);
    const struct dml_token *token = tokens.all.items;
    for (uint32_t at = 0, comment = 0; text[at];) {
        const struct dml_token *own = NULL;
        if (comment < tokens.raw_comments.count && tokens.raw_comments.items[comment].start == at)
            own = &tokens.raw_comments.items[comment++];
        else if (token->start == at)
            write_text(out, hide_token(hiding, &tokens, own = token++));
        else
            write_char(out, text[at]);
        write_repeated(out, '\n', own ? own->last_line - own->line : 0);
        at += own ? own->length : 1;
    }
    return writer_take(out, hiding->redactor->arena);
}

/* "TWrite X" and the like: all but the operator itself may be the user's. */
static const char *hide_operator(struct redactor *redactor, const char *text) {
    char *rest = arena_copy_text(redactor->arena, text);
    const char *name = strsep(&rest, " ");
    name = redact_operator(redactor, name, opcode_find_hop(name) != UNKNOWN_OPCODE);
    if (!rest || !*rest || strchr(rest, ' '))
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
    case 'y':
        return arena_format(redactor->arena, "%s.py", alias_of(redactor, ALIAS_PATH, text));
    case 'm':
        return text[strspn(text, "rowsclnz=-0123456789 ")] ? "" : text;
    case 'f':
        return text_equal(text, "MAIN") ? text : redact_function_key(redactor, text);
    case 'h':
        return hide_operator(redactor, text);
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
        {"instruction", "w"}, {"hop", "-hv-"},       {"input", "w"},      {"literal", "wl-"},
        {"line", "-"},        {"block", "----v"},    {"statement", ""},   {"assigns", "-v"},
        {"predicate", "-"},   {"reads", "pw"},       {"writes", "pw"},    {"function", "f"},
        {"systemds", "-"},    {"parameter", "v--c"}, {"result", "v--c"},  {"machine", "-"},
        {"cluster", ""},      {"file", "-d"},        {"data", "p-p"},     {"config", "p"},
        {"estimates", ""},    {"counter", "v"},      {"counted", "----"}, {"stated", "-"},
        {"module", "y"},      {"text", "-"},         {"def", "v"},        {"frame", ""},
        {"site", ""},         {"made", ""},          {"given", "pm-"},
    };
    for (size_t at = 0; at < COUNT_OF(uses); at++)
        if (text_equal(keyword, uses[at][0]))
            return uses[at][1];
    return NULL;
}

static void hide_records(struct hiding *hiding, struct script_info *script) {
    uint32_t kept = 0;
    VEC_EACH (record, script->entries) {
        const char *uses = uses_in(record->keyword);
        if (!uses)
            continue;
        for (uint32_t at = 0; at < record->field_count; at++) {
            struct script_field *field = &script->fields.items[record->first_field + at];
            field->text =
                hide_field(hiding, (char)(at < strlen(uses) ? uses[at] : 'w'), field->text);
        }
        script->entries.items[kept++] = *record;
    }
    script->entries.count = kept;
}

/* The opcodes must go on agreeing with the runtime plan, which is redacted already. */
static void copy_opcodes(struct script_info *script) {
    const struct plan *plan = script->runtime_plan;
    uint32_t block = 0, op = 0;
    VEC_EACH (record, script->entries) {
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
    uint32_t module = 0;
    char *next = NULL;
    VEC_EACH (record, script->entries) {
        if (text_equal(record->keyword, "file")) {
            bool is_generated = script->python && file == script->files.items;
            next = hide_code(
                hiding,
                script_file_text(hiding->arena, is_generated ? &script->python->generated : file));
            file++;
        } else if (script->python && text_equal(record->keyword, "module")) {
            next = redact_python(
                hiding->redactor,
                script_file_text(hiding->arena, module++ ? file++ : script->files.items));
        } else if (text_is_among(record->keyword, "line text") && record->field_count) {
            script->fields.items[record->first_field].text = next ? strsep(&next, "\n") : "";
        }
    }
}

static const char *hide_opcode(struct redactor *redactor, const char *name) {
    return redact_operator(redactor, name, opcode_find(name) != UNKNOWN_OPCODE);
}

/* A run keeps its figures. It has been derived once, so each entry has its keyword's fields. */
static void hide_measured(struct redactor *redactor, const char *keyword,
                          struct script_field *field) {
    if (text_equal(keyword, "node")) {
        bool is_function = text_equal(field[1].text, timed_kind_name(TIMED_FUNCTION));
        field[5].text = (is_function ? redact_function_key : hide_opcode)(redactor, field[5].text);
    } else if (text_equal(keyword, "stop")) {
        bool is_own = text_equal(field[4].text, "systemds");
        field[3].text = hide_opcode(redactor, field[3].text);
        field[5].text = (is_own ? redact_message : redact_string)(redactor, field[5].text);
    } else if (text_equal(keyword, "size")) {
        field[1].text = redact_variable(redactor, field[1].text);
    } else if (text_equal(keyword, "held")) {
        field[0].text = redact_variable(redactor, field[0].text);
    } else if (text_equal(keyword, "inside")) {
        field[4].text = redact_variable(redactor, field[4].text);
    }
}

void redact_script(struct redactor *redactor, struct script_info *script,
                   const struct diagnostics *diagnostics) {
    redact_plan(redactor, script->arena, script->hop_plan);
    struct arena *scratch = arena_child(script->arena);
    struct hiding hiding = {redactor, scratch, symbols_create(scratch)};
    VEC_EACH (file, script->files) {
        const struct dml_file *dml = read_dml_file(scratch, script_file_text(scratch, file));
        VEC_EACH (function, dml->functions)
            symbols_add(&hiding.defined, function->name);
    }
    hide_records(&hiding, script);
    copy_opcodes(script);
    hide_lines(&hiding, script);
    arena_destroy(scratch);
    script_derive(script, diagnostics);
    if (!script->measured)
        return;
    struct script_info *measured = script->measured->text;
    VEC_EACH (entry, measured->entries)
        hide_measured(redactor, entry->keyword, measured->fields.items + entry->first_field);
    record_derive(script->measured, diagnostics);
}

void redact_kept_script(struct redactor *redactor, struct plan *plan,
                        const struct diagnostics *diagnostics) {
    struct arena *scratch = arena_child(plan->kept->arena);
    hide_records(&(struct hiding){redactor, scratch, symbols_create(scratch)}, plan->kept);
    arena_destroy(scratch);
    keep_script(plan, plan->kept, diagnostics);
}
