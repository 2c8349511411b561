/* A code-generation plan's abbreviations, spelled out. */
#pragma once

#include "ir/cplan.h"
#include "view/section_view.h"

/* "Code-generation plan TMP7: 9 nodes, for hop 113 on line 7" */
const char *cplan_headline(struct arena *arena, const struct section *section);

/* How the generated code runs and what it gives; NULL for an unknown template. */
const char *cplan_purpose(struct arena *arena, const struct cplan *cplan);

/* "dot product", "main input, hop 115"; "" where the operator speaks for itself. */
const char *cplan_node_meaning(struct arena *arena, const struct cplan_node *node);

/* "dot", "+", "b[0]" */
const char *cplan_node_name(struct arena *arena, const struct cplan_node *node);

bool cplan_is_constant(const struct cplan_node *node);

/* For each node the formula that it computes, or NULL where that is too long to read. */
const char **cplan_formulas(struct arena *arena, const struct cplan *cplan);
