#include "cli/profile_measured.h"

#include "base/text.h"

const struct option_spec measured_options[] = {
    {"ranks", "LIST", "trace: only these ranks, as positions (0-3,8) or a name pattern"},
    {"from", "TIME", "trace: start this long after the first record (1.5s, 200ms)"},
    {"to", "TIME", "trace: stop this long after the first record"},
    {"view", "calls|timeline", "trace: draw the call graph, or ranks against time"},
    {"focus", "NAME", "trace or .dc: only what calls, or is called by, this procedure"},
    {"depth", "N", "trace or .dc: follow calls only this deep"},
    {"density", "D", ".dc: the call density, from 0 to 1, that decides what is hot"},
    {"samples", "TOTAL,BACKEDGE", ".dc: work the density out from the VM's sample counts"},
    {0},
};

bool is_measured_profile(const char *path) {
    return text_ends_with(path, ".dc");
}

enum status run_measured_profile(struct invocation *invocation) {
    usage_error(invocation, "not built yet");
}
