/* A sample of the rows of a script's inputs, in a private folder. */
#pragma once

#include "ir/script_info.h"
#include "session/session.h"

/* "2%" or "0.02". Fails with FAILURE_USAGE where `text` is neither. */
double share_in(struct arena *arena, const char *text);

/* For a script as it was compiled on its real data. The files last as long as the arena, for any
 * number of runs. Refuses inputs that cannot be sampled by rows. */
const struct sample *draw_sample(struct session *session, struct arena *arena,
                                 const struct script_info *script, double share);
