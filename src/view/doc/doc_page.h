/* Reference pages for a project: one for each script, and an index. */
#pragma once

#include "analysis/project/accesses.h"
#include "analysis/project/prose.h"
#include "ir/dump.h"
#include "model/model.h"
#include "view/section_view.h"

#define HEADING_OF_PLAN "At the declared sizes"
#define VERDICT_WITHOUT_PLAN "not compiled"

struct doc_page {
    const struct project_file *file;
    const char *extension;   /* of all pages, for links: ".md". NULL if it stands alone. */
    const struct dump *dump; /* with `plan`; both NULL if there is none */
    struct model *model;
    const char *problem; /* why a script was not compiled, or NULL */
};

void describe_doc_page(struct document *document, const struct doc_page *page);

/* The page, and below it the run and the listing. */
void describe_doc_report(struct document *document, const struct doc_page *page,
                         const struct section *section, const struct view_options *options);

/* What the index keeps of a page, once its plan is gone. */
struct index_entry {
    const struct project_file *file;
    const char *verdict; /* "3 operations on Spark" */
    enum tone tone;
};

struct index_entry index_entry_of(struct arena *arena, const struct doc_page *page);

void describe_doc_index(struct document *document, const struct project *project,
                        const struct index_entry *entries, uint32_t count, const char *extension);

/* The rest is for the parts. */

bool has_data_flow(struct arena *arena, const struct doc_page *page);
void describe_data_flow(struct document *document, const struct doc_page *page);
void describe_functions(struct document *document, const struct doc_page *page);

void describe_paragraphs(struct document *document, paragraph_vec paragraphs);

/* A comment's text, where backticks enclose code; and the same as a cell. */
phrase_vec phrases_of(struct arena *arena, const char *text);
void table_comment(struct table *table, const char *text);

/* Links inside a Mermaid diagram work neither on GitHub nor in MkDocs, so they follow it. */
void describe_linked_graph(struct document *document, const struct graph *graph,
                           const char *extension);

/* The built-in functions that are written in DML, as far as the plan tells. */
struct symbols builtin_names(struct arena *arena, const struct doc_page *page);

/* From a page ("" for the index) to another, or NULL if that has none. */
const char *link_between(struct arena *arena, const char *from, const char *to,
                         const char *extension);

/* The same to a function, or to the page of a main program. */
const char *link_to_routine(struct arena *arena, const char *from, struct routine routine,
                            const char *extension);

/* NULL for the page's own main program, and for what has no page. */
const char *link_from_page(struct arena *arena, const struct doc_page *page,
                           struct routine routine);

/* "200,000 x 100", or "". */
const char *shape_of_access(struct arena *arena, const struct doc_page *page,
                            const struct file_access *found);
