/* The parts of explain doc. */
#pragma once

#include "cli/file_pairs.h"
#include "view/doc/doc_page.h"

/* The folder that it writes. Each page names itself in a mark, by which alone it may be replaced,
 * or removed once its script is gone. */

struct contents_entry {
    const char *page;    /* without its extension */
    const char *name;    /* of the script, below the top */
    const char *verdict; /* as in the index */
};

/* A hidden file beside the pages says which script each is about. Without it, a page whose script
 * is gone could not be told from one whose script was only not named this time. */
struct contents {
    const char *path; /* of the file itself */
    const char *top;  /* absolute, and ending in a slash */
    VEC(struct contents_entry) entries;
};

struct site_page {
    const char *path, *text;
    enum page_state { PAGE_MISSING, PAGE_CURRENT, PAGE_OUTDATED, PAGE_FOREIGN } state;
};

struct doc_site {
    struct invocation *invocation;
    const char *folder, *extension;
    struct contents before, now;
    VEC(struct site_page) pages; /* that were made now */
    /* The paths of marked pages that are neither made nor kept. The script of an obsolete one is
     * gone, or has another page; that of a stray is unknown, as earlier releases left them. */
    string_vec obsolete, strays;
};

/* Without entries if there is no such file, or if its top is not where it was. */
struct contents read_contents(struct arena *arena, const char *folder, const char *extension);

/* The script behind an earlier page; NULL if either is gone. */
const char *site_script_of(const struct doc_site *site, const struct contents_entry *entry);

/* Whether that page exists, and tells of a compiled plan. */
bool site_has_compiled_page(const struct doc_site *site, const char *name);

/* Puts the mark after the first line of `text`. */
void site_add_page(struct doc_site *site, const char *name, const char *text);

/* Once the scripts' pages are added. */
void site_find_leftovers(struct doc_site *site);

/* Fails, before anything is written, if a page would replace a file without its mark. Removes the
 * obsolete pages. */
void site_write(const struct doc_site *site);

/* Lists the pages that site_write() would change, and changes nothing. */
enum status site_check(const struct doc_site *site);

/* The files that it describes: finding, reading and compiling them. */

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
