/* A folder that only this user can enter, for what a run keeps on disk while it lasts. */
#pragma once

#include "base/arena.h"

/* It is removed with the arena. Should this process die first, another removes it once the programs
 * that were started meanwhile have ended too. A link in it that is named "also-..." has its target
 * removed as well, and then `emptied` goes, unless that is NULL or holds something. */
const char *private_folder(struct arena *arena, const char *emptied);
