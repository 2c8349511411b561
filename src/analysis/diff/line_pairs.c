#include "analysis/diff/line_pairs.h"

/* Past this, all between the common start and the common end counts as replaced. */
enum { MOST_COMPARISONS = 16 << 20 };

struct pairing {
    struct arena *arena;
    line_pair_vec pairs;
    uint32_t old, new; /* lines that have their pair */
};

/* Pairs what lies before these lines, from 0, which differs. */
static void catch_up(struct pairing *pairing, uint32_t old, uint32_t new) {
    while (pairing->old < old || pairing->new < new) {
        struct line_pair pair = {pairing->old < old ? ++pairing->old : 0,
                                 pairing->new < new ? ++pairing->new : 0, true};
        VEC_PUSH(pairing->arena, pairing->pairs, pair);
    }
}

static void pair_equal(struct pairing *pairing, uint32_t old, uint32_t new) {
    catch_up(pairing, old, new);
    struct line_pair pair = {++pairing->old, ++pairing->new, false};
    VEC_PUSH(pairing->arena, pairing->pairs, pair);
}

/* A longest common subsequence of the `rows` and `columns` lines from `start` on. */
static void pair_middle(struct pairing *pairing, string_vec old, string_vec new, uint32_t start,
                        uint32_t rows, uint32_t columns) {
    struct arena *scratch = arena_child(pairing->arena);
    size_t width = (size_t)columns + 1;
    uint16_t *common = NEW_ARRAY(scratch, uint16_t, ((size_t)rows + 1) * width);
    for (uint32_t row = rows; row-- > 0;) {
        for (uint32_t column = columns; column-- > 0;) {
            uint16_t *cell = &common[row * width + column];
            if (text_equal(old.items[start + row], new.items[start + column]))
                *cell = cell[width + 1] + 1;
            else
                *cell = cell[width] > cell[1] ? cell[width] : cell[1];
        }
    }
    for (uint32_t row = 0, column = 0; row < rows && column < columns;) {
        const uint16_t *cell = &common[row * width + column];
        if (text_equal(old.items[start + row], new.items[start + column]))
            pair_equal(pairing, start + row++, start + column++);
        else if (cell[width] >= cell[1])
            row++;
        else
            column++;
    }
    arena_destroy(scratch);
}

line_pair_vec pair_lines(struct arena *arena, string_vec old, string_vec new) {
    struct pairing pairing = {.arena = arena};
    uint32_t shorter = smaller(old.count, new.count), start = 0, end = 0;
    for (; start < shorter && text_equal(old.items[start], new.items[start]); start++)
        pair_equal(&pairing, start, start);
    while (start + end < shorter &&
           text_equal(old.items[old.count - 1 - end], new.items[new.count - 1 - end]))
        end++;
    uint32_t rows = old.count - start - end, columns = new.count - start - end;
    if ((uint64_t)rows * columns <= MOST_COMPARISONS)
        pair_middle(&pairing, old, new, start, rows, columns);
    for (; end; end--)
        pair_equal(&pairing, old.count - end, new.count - end);
    catch_up(&pairing, old.count, new.count);
    return pairing.pairs;
}
