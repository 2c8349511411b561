/* A hidden file beside the pages says which script each is about. Without it, a page whose script
 * is gone could not be told from one whose script was only not named this time. */
#pragma once

#include "cli/command.h"

struct contents_entry {
    const char *page;    /* without its extension */
    const char *name;    /* of the script, below the top */
    const char *verdict; /* as in the index */
};

struct contents {
    const char *path; /* of the file itself */
    const char *top;  /* absolute, and ending in a slash */
    VEC(struct contents_entry) entries;
};

/* Without entries if there is no such file, or if its top is not where it was. */
struct contents read_contents(struct arena *arena, const char *folder, const char *extension);

/* Leaves a file that says the same untouched. */
void write_contents(const struct invocation *invocation, const struct contents *contents);

/* Absolute; NULL if the script is gone. */
const char *script_of_entry(struct arena *arena, const struct contents *contents,
                            const struct contents_entry *entry);
