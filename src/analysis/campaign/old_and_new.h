/* Two sets of runs, old and new, paired by their labels. */
#pragma once

#include "analysis/campaign/contrast.h"

/* Either group is NULL where only the other side has these labels. */
struct group_pair {
    const struct group *old, *new;
    struct contrast contrast; /* where both exist */
};

struct old_and_new {
    const struct grouping *grouping; /* its last label that varies is the side */
    VEC(struct group_pair) pairs;
};

/* In both, the trials from `first_new` on are the new ones, and each side has some. */

/* Without the `keys` that only tell the sides apart, such as a commit or the names of two files. */
string_vec keys_for_pairing(const struct campaign *campaign, uint32_t first_new, string_vec keys);

struct old_and_new pair_old_and_new(struct campaign *campaign, uint32_t first_new, string_vec keys);

/* Whether the new median lies more than `limit` (0.2) above the old. Where there are enough
 * repeats to tell, it must also stand out from their spread. */
bool is_too_slow(const struct contrast *contrast, double limit);
