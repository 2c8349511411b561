/* A log may hold recompiled blocks by the hundred thousand, each a plan, and nearly each like the
 * last reprint of its block. Packed, they have no spare room and share what is equal. */
#pragma once

#include "ir/dump.h"
#include "ir/plan.h"

/* A copy in the dump's arena. It holds nothing of `plan`, which is of no use afterwards. */
struct plan *pack_plan(struct dump *dump, struct plan *plan);

/* A packed plan again, with its title at `line` and these texts for its symbols. */
struct plan *pack_renamed(const struct plan *like, const struct symbol_entry *names, uint32_t line);

/* Lets the entries of any plan be changed, and symbols be added. */
void unpack_plan(struct plan *plan);
