#include "api/call.h"

#include "model/model.h"

explain_status call_run(struct call *call, void (*job)(void *), explain_error *error) {
    static const explain_status statuses[] = {
        [FAILURE_NONE] = EXPLAIN_OK,
        [FAILURE_MEMORY] = EXPLAIN_NO_MEMORY,
        [FAILURE_INPUT] = EXPLAIN_BAD_INPUT,
        [FAILURE_USAGE] = EXPLAIN_BAD_ARGUMENT,
        [FAILURE_OUTPUT] = EXPLAIN_WRITE_FAILED,
        [FAILURE_CLOSED] = EXPLAIN_WRITE_FAILED,
    };
    struct outcome outcome = {FAILURE_MEMORY, "out of memory"};
    call->arena = arena_create();
    if (call->arena)
        arena_run(call->arena, job, call, &outcome);
    if (error)
        snprintf(error->message, sizeof error->message, "%s", outcome.message);
    return statuses[outcome.failure];
}

explain_status call_once(struct call *call, void (*job)(void *), explain_error *error) {
    explain_status status = call_run(call, job, error);
    arena_destroy(call->arena);
    return status;
}

static struct section borrow(struct arena *arena, struct section section) {
    if (section_is(&section, PLAN_SECTIONS))
        section.model = model_create(arena, section.plan);
    return section;
}

void call_require(const struct call *call, bool given, const char *argument) {
    if (!given)
        arena_fail(call->arena, FAILURE_USAGE, "the argument `%s` is NULL", argument);
}

const struct dump *call_dump(const struct call *call) {
    call_require(call, call->handle != NULL, "dump");
    struct dump *dump = NEW(call->arena, struct dump);
    *dump = *call->handle->dump;
    dump->sections.items = NEW_ARRAY(call->arena, struct section, dump->sections.count);
    for (uint32_t at = 0; at < dump->sections.count; at++)
        dump->sections.items[at] = borrow(call->arena, call->handle->dump->sections.items[at]);
    return dump;
}

const struct section *call_section(const struct call *call, unsigned kinds, const char *wanted) {
    call_require(call, call->handle != NULL, "dump");
    const struct dump *dump = call->handle->dump;
    if (call->section >= dump->sections.count)
        arena_fail(call->arena, FAILURE_USAGE, "%s: there is no section %zu", dump->name,
                   call->section);
    const struct section *section = &dump->sections.items[call->section];
    if (!section_is(section, kinds))
        arena_fail(call->arena, FAILURE_USAGE, "%s:%u: section %zu (%s) is not %s", dump->name,
                   section->line, call->section, section_kind_name(section->kind), wanted);
    struct section *copy = NEW(call->arena, struct section);
    *copy = borrow(call->arena, *section);
    return copy;
}
