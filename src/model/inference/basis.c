#include "model/inference/basis.h"

#include "base/hash.h"

/* Beyond so many, the later ones are left out. */
enum { MOST_MEMBERS = 48 };

void bases_init(struct bases *bases, struct arena *arena) {
    *bases = (struct bases){arena, .set_index.arena = arena, .unions.arena = arena};
    VEC_PUSH(arena, bases->sets, (index_vec){0});
}

static basis intern(struct bases *bases, const uint32_t *members, uint32_t count) {
    uint64_t key = XXH3_64bits(members, count * sizeof *members);
    uint32_t index = map_get(&bases->set_index, key);
    if (index == NO_INDEX) {
        index = bases->sets.count;
        map_put(&bases->set_index, key, index);
        VEC_PUSH(
            bases->arena, bases->sets,
            (index_vec){arena_duplicate(bases->arena, members, count * sizeof *members), count});
    }
    return 2 * index;
}

basis basis_of(struct bases *bases, uint32_t assumption, bool is_guess) {
    return intern(bases, &assumption, 1) | is_guess;
}

basis unite_different(struct bases *bases, basis a, basis b) {
    uint64_t key = map_pair(a / 2, b / 2);
    basis united = map_get(&bases->unions, key);
    if (united == NO_INDEX) {
        const index_vec *one = members_of(bases, a), *other = members_of(bases, b);
        uint32_t members[MOST_MEMBERS], count = 0;
        for (uint32_t left = 0, right = 0;
             count < MOST_MEMBERS && (left < one->count || right < other->count); count++) {
            uint32_t first = left < one->count ? one->items[left] : NO_INDEX;
            uint32_t second = right < other->count ? other->items[right] : NO_INDEX;
            members[count] = smaller(first, second);
            left += first <= second;
            right += second <= first;
        }
        united = intern(bases, members, count);
        map_put(&bases->unions, key, united);
    }
    return united | is_guess(a | b);
}
