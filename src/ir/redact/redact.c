#include "ir/redact/redact.h"

#include "base/text.h"
#include "ir/redact/aliases.h"

static void redact_section(struct redactor *redactor, struct arena *arena,
                           struct section *section) {
    switch (section->kind) {
    case SECTION_CPLAN:
        redact_cplan(redactor, section->cplan);
        break;
    case SECTION_LINEAGE:
        redact_lineage(redactor, arena, section->lineage);
        break;
    case SECTION_STATISTICS:
        redact_statistics(redactor, section->statistics);
        break;
    case SECTION_ERROR:
        redact_error(redactor, section->error);
        break;
    default:
        redact_plan(redactor, arena, section->plan);
    }
}

void redact_dump(struct redactor *redactor, struct dump *dump) {
    dump->name = dump->diagnostics.file = alias_of(redactor, ALIAS_INPUT, dump->name);
    VEC_EACH (section, dump->sections) {
        redact_section(redactor, dump->arena, section);
        if (section->kind == SECTION_RUNTIME && plan_is_compiled(section->plan))
            redact_script(redactor, section->plan->script, &dump->diagnostics);
        if (section->kind == SECTION_RUNTIME && section->plan->kept)
            redact_kept_script(redactor, section->plan, &dump->diagnostics);
    }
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
        text = arena_copy(redactor->arena, text,
                          cause && cause < text + length && text[length] ? (size_t)(cause - text)
                                                                         : length);
    }
    return text[known_words_length(&redactor->words, WORDS_OF_WARNINGS, text)]
               ? "this line was not fully understood"
               : text;
}
