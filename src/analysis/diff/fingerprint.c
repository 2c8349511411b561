#include "analysis/diff/fingerprint.h"

#include <inttypes.h>

#include "analysis/diff/canonical.h"

const char *plan_fingerprint(struct arena *arena, const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    struct canonical_plan *canonical = canonical_plan_of(scratch, plan, has_unnamed_calls(plan));
    const char *text = arena_format(arena, "v1:%016" PRIx64, canonical->hash);
    arena_destroy(scratch);
    return text;
}
