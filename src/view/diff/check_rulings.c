/* How each file of a check ended, for every format. */
#include "base/text.h"
#include "view/diff/check_report.h"

const char *ruling_text(enum ruling ruling) {
    static const char *const texts[RULING_COUNT] = {"not judged", "failed", "passed"};
    return texts[ruling];
}

const char *ruling_name(enum ruling ruling) {
    return ruling == RULING_NOT_JUDGED ? "not-judged" : ruling_text(ruling);
}

const char *criterion_id(enum criterion criterion) {
    static const char *const ids[CRITERION_COUNT] = {"baseline", "max-distributed", "max-memory",
                                                     "forbid", "fail-on"};
    return ids[criterion];
}

struct ruling_counts {
    const char *id;
    uint32_t counts[RULING_COUNT], all;
};

const char *judgements_text(struct arena *arena, const struct checked_file *file) {
    VEC(struct ruling_counts) tallies = {0};
    VEC_EACH (judgement, file->judgements) {
        uint32_t at = 0;
        while (at < tallies.count && !text_equal(tallies.items[at].id, judgement->id))
            at++;
        if (at == tallies.count)
            VEC_PUSH(arena, tallies, (struct ruling_counts){judgement->id});
        tallies.items[at].counts[judgement->ruling]++;
        tallies.items[at].all++;
    }
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (tally, tallies) {
        write_format(out, "%s%s:", out->length ? "; " : "", tally->id);
        const char *separator = " ";
        for (enum ruling ruling = 0; ruling < RULING_COUNT; ruling++) {
            if (!tally->counts[ruling])
                continue;
            write_format(out, "%s%s%s", separator,
                         tally->all > 1 ? arena_format(arena, "%u ", tally->counts[ruling]) : "",
                         ruling_text(ruling));
            separator = ", ";
        }
    }
    return writer_text(out);
}

const char *judgement_name(struct arena *arena, const struct judgement *judgement) {
    return judgement->subject ? arena_format(arena, "%s %s", judgement->id, judgement->subject)
                              : judgement->id;
}

void json_put_judgements(struct json *json, const struct checked_file *file) {
    json_put_string(json, "outcome", ruling_name(file_ruling(file)));
    JSON_ROWS (json, "checks", judgement, file->judgements) {
        json_put_string(json, "id", judgement->id);
        json_put_string(json, "subject", judgement->subject);
        json_put_string(json, "outcome", ruling_name(judgement->ruling));
    }
}
