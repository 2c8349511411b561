/* The folder that `explain doc` writes. Each page names itself in a mark, by which alone it may be
 * replaced or removed. */
#pragma once

#include "cli/command.h"

struct site_page {
    const char *name; /* below the folder, with its extension */
    const char *text;
};

struct site {
    struct invocation *invocation;
    const char *folder, *extension;
    VEC(struct site_page) pages;
};

/* Puts the mark after the first line of `text`. */
void site_add_page(struct site *site, const char *name, const char *text);

/* Fails, before anything is written, if a page would replace a file without its mark. Removes the
 * marked pages that are no longer wanted. */
void site_write(const struct site *site);

/* Lists the pages that site_write() would change, and changes nothing. */
enum status site_check(const struct site *site);
