#include "analysis/run/results.h"

#include "base/hash.h"

/* A number below this may be all rounding, as a residual is. */
#define SMALLEST_SCALE 1e-3

static struct printed_line line_of(struct arena *arena, struct writer *pattern, const char *text) {
    struct printed_line line = {text};
    for (const char *at = text; *at;) {
        double number;
        const char *rest = is_digit(at[*at == '-']) ? parse_decimal(at, &number) : NULL;
        if (rest)
            VEC_PUSH(arena, line.numbers, number);
        write_char(pattern, (char)(rest ? '\n' : *at));
        at = rest ? rest : at + 1;
    }
    line.pattern = writer_take(pattern, arena);
    return line;
}

static int in_order(const void *left, const void *right) {
    const struct printed_line *a = left, *b = right;
    int order = strcmp(a->pattern, b->pattern);
    for (uint32_t at = 0; !order && at < a->numbers.count; at++)
        order = ORDER(a->numbers.items[at], b->numbers.items[at]);
    return order;
}

printed_lines sort_printed(struct arena *arena, string_vec texts) {
    printed_lines lines = {0};
    struct writer *pattern = writer_to_memory(arena);
    VEC_EACH (text, texts)
        VEC_PUSH(arena, lines, line_of(arena, pattern, *text));
    VEC_SORT(lines, in_order);
    return lines;
}

static double distance_between(const struct printed_line *a, const struct printed_line *b) {
    double most = 0;
    for (uint32_t at = 0; at < a->numbers.count; at++) {
        double x = a->numbers.items[at], y = b->numbers.items[at];
        most = fmax(most, fabs(x - y) / fmax(fmax(fabs(x), fabs(y)), SMALLEST_SCALE));
    }
    return most;
}

void compare_printed(struct arena *arena, difference_vec *differences, struct difference like,
                     printed_lines before, printed_lines after) {
    uint32_t first = differences->count;
    for (uint32_t i = 0, j = 0; i < before.count || j < after.count;) {
        int order = i == before.count  ? 1
                    : j == after.count ? -1
                                       : strcmp(before.items[i].pattern, after.items[j].pattern);
        const struct printed_line *a = order <= 0 ? &before.items[i++] : NULL;
        const struct printed_line *b = order >= 0 ? &after.items[j++] : NULL;
        like.pattern = a ? a->pattern : b->pattern;
        like.before = a ? a->text : NULL;
        like.after = b ? b->text : NULL;
        like.amount = a && b ? distance_between(a, b) : INFINITY;
        if (like.amount == 0)
            continue;
        if (differences->count == first ||
            !text_equal(VEC_LAST(*differences).pattern, like.pattern))
            VEC_PUSH(arena, *differences, like);
        else if (like.amount > VEC_LAST(*differences).amount)
            VEC_LAST(*differences) = like;
    }
}

static uint64_t place_of(const struct difference *difference) {
    return HASH(difference->file ? hash_text(difference->file) : 0, hash_text(difference->pattern));
}

void mark_chance(struct arena *arena, struct results *results) {
    struct map by_chance = {arena};
    VEC_EACH (difference, results->differences)
        if (difference->other == results->repeat && is_beyond_rounding(difference))
            map_put(&by_chance, place_of(difference), 0);
    VEC_EACH (difference, results->differences)
        difference->is_chance = map_get(&by_chance, place_of(difference)) != NO_INDEX;
}
