#include "cli/profile_measured.h"

#include <sys/stat.h>

#include "hpctoolkit/database.h"
#include "parse/call_sites.h"

const struct option_spec measured_options[] = {
    {"ranks", "LIST", "trace: only these ranks, as positions (0-3,8) or a name pattern",
     .inputs = INPUT_TRACE},
    {"from", "TIME", "trace: start this long after the first record (1.5s, 200ms)",
     .inputs = INPUT_TRACE},
    {"to", "TIME", "trace: stop this long after the first record", .inputs = INPUT_TRACE},
    {"focus", "NAME", "trace or .dc: only what calls, or is called by, this procedure",
     .inputs = INPUT_PROFILES},
    {"depth", "N", "trace or .dc: follow calls only this deep", .inputs = INPUT_PROFILES},
    {"density", "D", ".dc: the call density, from 0 to 1, that decides what is hot",
     .inputs = INPUT_CALL_GRAPH},
    {"samples", "TOTAL,BACKEDGE", ".dc: work the density out from the VM's sample counts",
     .inputs = INPUT_CALL_GRAPH},
    {0},
};

/* Puts back what it read. That is one character for most other inputs, and never more than the
 * eight that glibc, musl and the BSDs all take back. */
static bool starts_with_call_site(FILE *stream) {
    static const char keyword[] = CALL_SITE_KEYWORD;
    size_t matched = 0;
    for (int next; keyword[matched] && (next = getc(stream)) != EOF; matched++) {
        if (next != keyword[matched]) {
            ungetc(next, stream);
            break;
        }
    }
    for (size_t at = matched; at-- > 0;)
        ungetc(keyword[at], stream);
    return !keyword[matched];
}

static bool is_call_graph(const char *path) {
    if (ends_with_any(path, WORD_LIST(".dc", ".dc.gz", ".dc.zst")))
        return true;
    if (text_equal(path, "-"))
        return starts_with_call_site(stdin);
    /* A named pipe would lose what is read here. */
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    bool matches = stream && starts_with_call_site(stream);
    if (stream)
        fclose(stream);
    return matches;
}

bool is_measured_profile(const char *path) {
    return is_database(path) || is_call_graph(path);
}

struct profile_options option_profile(const struct invocation *invocation) {
    return (struct profile_options){.all = option_given(invocation, "all"),
                                    .has_max_nodes = option_given(invocation, "max-nodes"),
                                    .max_nodes =
                                        option_count(invocation, "max-nodes", DEFAULT_MAX_NODES)};
}

index_vec match_focus(const struct invocation *invocation, const string_vec *names) {
    const char *wanted = option_text(invocation, "focus");
    index_vec equal = {0}, containing = {0};
    for (uint32_t at = 0; wanted && *wanted && at < names->count; at++) {
        if (text_equal(names->items[at], wanted))
            VEC_PUSH(invocation->arena, equal, at);
        else if (strstr(names->items[at], wanted))
            VEC_PUSH(invocation->arena, containing, at);
    }
    return equal.count ? equal : containing;
}

void refuse_focus(const struct invocation *invocation, const string_vec *names, const char *noun) {
    const char *wanted = option_text(invocation, "focus");
    string_vec stems = {0}; /* a misspelt name is far from one with its parameters */
    VEC_EACH (name, *names)
        VEC_PUSH(invocation->arena, stems,
                 arena_copy(invocation->arena, *name, strcspn(*name, "([")));
    usage_error(invocation, "--focus '%s' matches no %s%s", wanted, noun,
                suggest_names(invocation->arena, wanted, stems.items, stems.count));
}
