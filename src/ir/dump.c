#include "ir/dump.h"

#include "ir/plan.h"

struct dump *dump_create(struct arena *arena, const char *name) {
    name = arena_copy_text(arena, name);
    return NEW_WITH(arena, struct dump, arena, name, .diagnostics = {arena, name});
}

void dump_add(struct dump *dump, struct section section) {
    VEC_PUSH(dump->arena, dump->sections, section);
    if (section_is(&section, PROGRAM_SECTIONS | SECTION_BIT(SECTION_STATISTICS)))
        dump->running = section.kind == SECTION_STATISTICS ? NULL : section.plan;
    else if (section.kind == SECTION_RECOMPILE && dump->running)
        VEC_PUSH(dump->arena, dump->running->reprints, section.plan);
}

const struct section *dump_first(const struct dump *dump, unsigned kinds) {
    VEC_EACH (section, dump->sections)
        if (section_is(section, kinds))
            return section;
    return NULL;
}

const char *section_kind_name(enum section_kind kind) {
    static const char *const names[SECTION_KIND_COUNT] = {
        "runtime", "hops", "recompile", "cplan", "lineage", "statistics", "error"};
    return names[kind];
}
