#include "ir/redact/redact.h"

#include "ir/redact/aliases.h"

static void redact_section(struct redactor *redactor, struct dump *dump, struct section *section) {
    if (section->kind == SECTION_CPLAN)
        redact_cplan(redactor, section->cplan);
    else if (section->kind == SECTION_LINEAGE)
        redact_lineage(redactor, dump->arena, section->lineage);
    else if (section->kind == SECTION_STATISTICS)
        redact_statistics(redactor, section->statistics);
    else if (section->kind == SECTION_ERROR)
        redact_error(redactor, section->error);
    else
        redact_plan(redactor, dump->arena, section->plan);
    if (section->kind == SECTION_RUNTIME && plan_is_compiled(section->plan))
        redact_script(redactor, section->plan->script, &dump->diagnostics);
    if (section->kind == SECTION_RUNTIME && section->plan->kept)
        redact_kept_script(redactor, section->plan, &dump->diagnostics);
}

void redact_dump(struct redactor *redactor, struct dump *dump) {
    dump->name = dump->diagnostics.file = redact_input_name(redactor, dump->name);
    VEC_EACH (section, dump->sections)
        redact_section(redactor, dump, section);
    VEC_EACH (warning, dump->diagnostics.warnings)
        warning->message = redact_warning(redactor, warning);
}

const char *redact_input_name(struct redactor *redactor, const char *name) {
    return alias_of(redactor, ALIAS_INPUT, name);
}

/* What a warning quotes stands after a colon. Those about the whole plan quote nothing. */
const char *redact_warning(struct redactor *redactor, const struct warning *warning) {
    const char *text = warning->message;
    if (!text_starts_with(text, "the plan ")) {
        const char *cause = strstr(text, " (");
        size_t length = strcspn(text, ":");
        if (cause && cause < text + length && text[length])
            length = (size_t)(cause - text);
        text = arena_copy(redactor->arena, text, length);
    }
    return text[known_words_length(redactor, WORDS_OF_WARNINGS, text)]
               ? "this line was not fully understood"
               : text;
}
