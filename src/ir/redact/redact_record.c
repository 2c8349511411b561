/* A run's measurements keep their figures; names get the aliases that the plans have. */
#include "base/text.h"
#include "ir/redact/aliases.h"
#include "ir/run_record.h"

static const char *hide_opcode(struct redactor *redactor, const char *name) {
    return redact_operator(redactor, name, opcode_find(name) != UNKNOWN_OPCODE);
}

/* The record has been derived once, so each line has the fields of its keyword. */
static void hide_line(struct redactor *redactor, const char *keyword, struct script_field *field) {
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

void redact_record(struct redactor *redactor, struct run_record *record,
                   const struct diagnostics *diagnostics) {
    VEC_EACH (line, record->text->entries)
        hide_line(redactor, line->keyword, record->text->fields.items + line->first_field);
    record_derive(record, diagnostics);
}
