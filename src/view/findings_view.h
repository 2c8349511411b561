/* Findings in words. */
#pragma once

#include "rules/findings.h"
#include "view/document.h"

/* One line on what was found, with its place in the script but not its dump line. */
const char *finding_message(struct arena *arena, const struct finding *finding);

/* The script as it should be, in its own names; or NULL. */
const char *finding_mended(struct arena *arena, const struct finding *finding);

/* Under a heading: grouped by rule, the worst few of each (`all`: every one), with advice. */
void describe_findings(struct document *document, finding_vec findings, bool all);

/* The key "findings": every hit. */
void findings_json(struct json *json, struct arena *arena, finding_vec findings);
