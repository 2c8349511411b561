#include "base/hash.h"
#include "model/inference/store.h"

/* Beyond so many, the later ones are left out. */
enum { MOST_MEMBERS = 48 };

static basis intern(struct bases *bases, const uint32_t *members, uint32_t count) {
    size_t size = count * sizeof *members;
    uint32_t index = 1 + map_number(&bases->set_index, XXH3_64bits(members, size));
    if (index == bases->sets.count)
        VEC_PUSH(bases->arena, bases->sets,
                 (index_vec){arena_duplicate(bases->arena, members, size), count});
    return 2 * index;
}

basis basis_of(struct bases *bases, uint32_t assumption, bool is_guess) {
    return intern(bases, &assumption, 1) | is_guess;
}

basis unite_different(struct bases *bases, basis a, basis b) {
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
    return intern(bases, members, count) | is_guess(a | b);
}
