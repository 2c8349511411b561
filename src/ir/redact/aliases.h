/* The numbered names that stand in for text from the input, for the files that redact each IR. */
#pragma once

#include "ir/redact/known_words.h"
#include "ir/redact/numbering.h"
#include "ir/redact/redact.h"
#include "ir/script_info.h"

enum alias_kind {
    ALIAS_VARIABLE,
    ALIAS_FUNCTION,
    ALIAS_NAMESPACE,
    ALIAS_STRING,
    ALIAS_PATH,
    ALIAS_OPERATOR,
    ALIAS_PATCH,
    ALIAS_INPUT,
    ALIAS_KIND_COUNT
};

struct redactor {
    struct arena *arena;
    struct symbols vocabulary; /* of operands */
    struct known_words words;
    struct numbering aliases[ALIAS_KIND_COUNT];
};

/* "v3", "f1", ...: the same for the same text. The empty text stays. */
const char *alias_of(struct redactor *redactor, enum alias_kind kind, const char *text);
bool has_alias(const struct redactor *redactor, enum alias_kind kind, const char *text);

bool is_plain_number(const char *text);
bool is_vocabulary(const struct redactor *redactor, const char *text);

/* Each returns `text` itself where that gives nothing away. */
const char *redact_variable(struct redactor *redactor, const char *text);
const char *redact_namespace(struct redactor *redactor, const char *text);
const char *redact_function_key(struct redactor *redactor, const char *text);
const char *redact_string(struct redactor *redactor, const char *text);
const char *redact_operator(struct redactor *redactor, const char *text, bool is_known);
const char *redact_word(struct redactor *redactor, const char *text);       /* of unknown meaning */
const char *redact_message(struct redactor *redactor, const char *message); /* of SystemDS's own */

/* Python's source text, with as many lines. */
char *redact_python(struct redactor *redactor, const char *text);

void redact_plan(struct redactor *redactor, struct arena *arena, struct plan *plan);
/* After its runtime plan. */
void redact_kept_script(struct redactor *redactor, struct plan *plan,
                        const struct diagnostics *diagnostics);
void redact_script(struct redactor *redactor, struct script_info *script,
                   const struct diagnostics *diagnostics);
void redact_lineage(struct redactor *redactor, struct arena *arena, struct lineage *lineage);
void redact_cplan(struct redactor *redactor, struct cplan *cplan);
void redact_statistics(struct redactor *redactor, struct statistics *statistics);
void redact_error(struct redactor *redactor, struct error_report *error);
struct run_record;
void redact_record(struct redactor *redactor, struct run_record *record,
                   const struct diagnostics *diagnostics);
