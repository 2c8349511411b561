/* Reference pages for a project: one for each script, and an index. */
#pragma once

#include "analysis/project/project.h"
#include "model/model.h"
#include "view/graph.h"
#include "view/section_view.h"

#define HEADING_OF_PLAN "At the declared sizes"

struct doc_page {
    const struct project_file *file;
    const char *extension;   /* of all pages, for links: ".md". NULL if it stands alone. */
    const struct dump *dump; /* with `plan`; both NULL if there is none */
    struct model *model;
    const char *problem; /* why a script was not compiled, or NULL */
};

/* Returns whether it has a picture of the data flow. */
bool describe_doc_page(struct document *document, const struct doc_page *page);

/* The page, and below it the run and the listing. */
void describe_doc_report(struct document *document, const struct doc_page *page,
                         const struct section *section, const struct view_options *options);

/* What the index keeps of a page, once its plan is gone: "3 operations", which are on Spark. */
const char *verdict_of(struct arena *arena, const struct doc_page *page);

/* Of the files that have a verdict. */
void describe_doc_index(struct document *document, const struct project *project,
                        const char *extension);

/* From a page ("" for the index) to another, or NULL if that has none. */
const char *link_between(struct arena *arena, const char *from, const char *to,
                         const char *extension);

/* The rest is for the parts. */

bool describe_data_flow(struct document *document, const struct doc_page *page);
void describe_functions(struct document *document, const struct doc_page *page);

void describe_paragraphs(struct document *document, paragraph_vec paragraphs);

/* A cell with a comment's text, where backticks enclose code. */
void table_comment(struct table *table, const char *text);

/* Links inside a Mermaid diagram work neither on GitHub nor in MkDocs, so they follow it. */
void describe_linked_graph(struct document *document, const struct graph *graph,
                           const char *extension);

/* The built-in functions that are written in DML, as far as the plan tells. */
struct symbols builtin_names(struct arena *arena, const struct doc_page *page);
bool is_written_in_dml(const struct symbols *builtins, const char *name);

/* To a function, or to the page of a main program. NULL for the page's own main program, and for
 * what has no page. The index is a page without a file. */
const char *link_to(struct arena *arena, const struct doc_page *page, struct routine routine);

/* "200,000 x 100", or "". */
const char *shape_of_access(struct arena *arena, const struct doc_page *page,
                            const struct file_access *found);
