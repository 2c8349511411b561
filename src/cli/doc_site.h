/* The folder that `explain doc` writes. Each page names itself in a mark, by which alone it may be
 * replaced, or removed once its script is gone. */
#pragma once

#include "cli/command.h"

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
    const char *name; /* below the folder, with its extension */
    const char *text; /* NULL for a page that stays as it is */
};

struct doc_site {
    struct invocation *invocation;
    const char *folder, *extension;
    struct contents before, now;
    VEC(struct site_page) pages;
    /* The paths of marked pages that are not among those. The script of an obsolete one is gone, or
     * has another page; that of a stray is unknown, as earlier releases left them. */
    string_vec obsolete, strays;
};

/* Without entries if there is no such file, or if its top is not where it was. */
struct contents read_contents(struct arena *arena, const char *folder, const char *extension);

/* The script behind an earlier page; NULL if either is gone. */
const char *site_script_of(const struct doc_site *site, const struct contents_entry *entry);

/* Whether that page exists, and tells of a compiled plan. */
bool site_has_compiled_page(const struct doc_site *site, const char *name);

/* Puts the mark after the first line of `text`, which is NULL to keep the page. */
void site_add_page(struct doc_site *site, const char *name, const char *text);

/* Once the scripts' pages are added. */
void site_find_leftovers(struct doc_site *site);

/* Fails, before anything is written, if a page would replace a file without its mark. Removes the
 * obsolete pages. */
void site_write(const struct doc_site *site);

/* Lists the pages that site_write() would change, and changes nothing. */
enum status site_check(const struct doc_site *site);
