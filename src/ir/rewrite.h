/* Copies of plans: one that may be changed, and packed ones. */
#pragma once

#include "ir/dump.h"
#include "ir/plan.h"

/* A copy with the same symbols, and without a script or reprints. It has these `functions` in this
 * order, or all for NULL. The main program and every callee must be among them. */
struct plan *copy_plan(struct arena *arena, const struct plan *plan, const index_vec *functions);

/* A log may hold recompiled blocks by the hundred thousand, each a plan, and nearly each like the
 * last reprint of its block. Packed, they have no spare room and share what is equal. The copy is
 * in the dump's arena, and `plan` is of no use afterwards. */
struct plan *pack_plan(struct dump *dump, struct plan *plan);

/* A packed plan again, with its title at `line` and these texts for its symbols. */
struct plan *pack_renamed(const struct plan *like, const struct symbol_entry *names, uint32_t line);
