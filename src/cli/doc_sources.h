/* The files that `explain doc` describes: finding, reading and compiling them. */
#pragma once

#include "cli/doc_site.h"
#include "view/doc/doc_page.h"

struct doc_source {
    struct project_file *file;
    const char *path;        /* as it is opened */
    const struct dump *dump; /* where it is a dump, or the saved text of a compilation */
    struct model *model;
    const char *problem;               /* of reading it */
    const struct contents_entry *kept; /* where it has a page already, and was not named now */
};

struct doc_sources {
    struct invocation *invocation;
    const char *top; /* the folder that holds all operands: absolute, and ending in a slash */
    struct project project;
    VEC(struct doc_source) all; /* as project.files */
    struct symbols paths;       /* resolved, in the same order */
    struct symbols operands;    /* resolved; a folder ends in a slash */
    bool has_looked, lacks_systemds;
};

/* The operands, all scripts below those that are folders, and the files that they source. The other
 * scripts of the site join them, so that its index and links stay whole. */
struct doc_sources *find_doc_sources(const struct doc_site *site);

/* Compiles the script into `arena` if it can be; the page then has a plan, or else the reason. */
struct doc_page doc_page_of(struct doc_sources *sources, struct arena *arena,
                            const struct doc_source *source);

/* The page for a plan that was read already, without links to others. */
struct doc_page *doc_page_of_plan(struct arena *arena, const struct dump *dump,
                                  struct model *model);
