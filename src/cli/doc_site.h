/* The folder that `explain doc` writes. Each page names itself in a mark, by which alone it may be
 * replaced, or removed once its script is gone. */
#pragma once

#include "cli/doc_contents.h"

struct site_page {
    const char *name; /* below the folder, with its extension */
    const char *text; /* NULL for a page that stays as it is */
};

struct doc_site {
    struct invocation *invocation;
    const char *folder, *extension;
    struct contents before, now;
    VEC(struct site_page) pages;
};

/* The script behind an earlier page; NULL if either is gone. */
const char *site_script_of(const struct doc_site *site, const struct contents_entry *entry);

/* Whether that page exists, and tells of a compiled plan. */
bool site_has_compiled_page(const struct doc_site *site, const char *name);

/* Whether there are marked pages whose scripts nobody knows, as earlier releases left them. */
bool site_has_strays(const struct doc_site *site);

/* Puts the mark after the first line of `text`, which is NULL to keep the page. */
void site_add_page(struct doc_site *site, const char *name, const char *text);

/* Fails, before anything is written, if a page would replace a file without its mark. Removes the
 * marked pages whose script is gone or has another page now. */
void site_write(const struct doc_site *site);

/* Lists the pages that site_write() would change, and changes nothing. */
enum status site_check(const struct doc_site *site);
