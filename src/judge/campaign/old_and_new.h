/* Two sets of runs, old and new, paired by their labels. */
#pragma once

#include "judge/campaign/contrast.h"
#include "judge/check/outcome.h"

/* A file in a folder of logs that is in no group. */
struct left_out {
    const char *path, *reason;
};

typedef VEC(struct left_out) left_out_vec;

struct old_and_new {
    const struct grouping *grouping; /* its last label that varies is the side */
    contrast_vec pairs; /* the old group is the base; one is NULL where a side lacks those labels */
    left_out_vec left_out; /* of the new side */
};

/* In both, the trials from `first_new` on are the new ones, and each side has some. */

/* Without the `keys` that only tell the sides apart, such as a commit or the names of two files. */
string_vec keys_for_pairing(const struct campaign *campaign, uint32_t first_new, string_vec keys);

struct old_and_new pair_old_and_new(struct campaign *campaign, uint32_t first_new, string_vec keys);

/* It passes if the new median lies at most `limit` (0.2) above the old. Above that it fails, or is
 * not judged where the repeats spread so widely that chance may be why. */
enum ruling rule_on_time(const struct contrast *contrast, double limit);

/* Whether diff reports it: it is clear, or too large for chance where no test can tell. */
bool is_change_in_time(const struct contrast *contrast);
