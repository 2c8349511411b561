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
    dump->name = alias_of(redactor, ALIAS_INPUT, dump->name);
    VEC_EACH (section, dump->sections) {
        redact_section(redactor, dump->arena, section);
        if (section->kind == SECTION_RUNTIME && plan_is_compiled(section->plan))
            redact_script(redactor, section->plan->script, &dump->diagnostics);
    }
    /* Most warnings quote the input. */
    VEC_EACH (warning, dump->diagnostics.warnings)
        if (!text_starts_with(warning->message, "the plan "))
            warning->message = "this line was not fully understood";
}
