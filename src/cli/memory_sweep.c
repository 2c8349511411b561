#include "cli/memory_sweep.h"

#include "base/text.h"
#include "cli/script_options.h"
#include "render/map_svg.h"
#include "view/script/script_view.h"
#include "view/script/sweep_view.h"

enum { MOST_POINTS = 400 };

typedef VEC(double) number_vec;

static bool is_list(const struct invocation *invocation, const char *option) {
    return option_given(invocation, option) && strchr(option_text(invocation, option), ',');
}

bool asks_for_sweep(const struct invocation *invocation) {
    return is_list(invocation, "heap") || is_list(invocation, "scale");
}

static number_vec numbers_of(const struct invocation *invocation, const char *option,
                             double (*read)(struct arena *, const char *), double fallback) {
    number_vec numbers = {0};
    for (const char *at = option_text(invocation, option); at;) {
        size_t length = strcspn(at, ",");
        double number = read(invocation->arena, arena_copy(invocation->arena, at, length));
        VEC_PUSH(invocation->arena, numbers, number);
        at = at[length] ? at + length + 1 : NULL;
    }
    if (!numbers.count)
        VEC_PUSH(invocation->arena, numbers, fallback);
    return numbers;
}

static void describe(struct document *document, void *sweep) {
    describe_sweep(document, sweep, ((struct sweep *)sweep)->machine);
}

static void put(struct json *json, void *sweep) {
    json_put_sweep(json, sweep);
}

static void draw(struct writer *out, void *sweep) {
    struct outcome_map map = sweep_map(out->arena, sweep, ((struct sweep *)sweep)->machine);
    write_map_svg(out, &map);
}

enum status run_sweep(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    const char *path = *invocation->files.items;
    if (!is_compilable(path))
        usage_error(invocation, "a list of heaps or scales needs a script (FILE.dml) to compile");
    if (option_given(invocation, "budget"))
        usage_error(invocation, "--budget does not go with a list; give --heap");
    struct compilation compilation = script_compilation(invocation, arena, path);
    number_vec scales = numbers_of(invocation, "scale", scale_in, compilation.scale);
    number_vec heaps = numbers_of(invocation, "heap", heap_in, compilation.heap);
    if ((uint64_t)scales.count * heaps.count > MOST_POINTS)
        usage_error(invocation, "a sweep may have at most %d points", MOST_POINTS);
    struct sweep sweep = {.heap_count = heaps.count};
    for (uint32_t at = 0; at < scales.count * heaps.count; at++) {
        struct arena *scratch = arena_child(arena);
        compilation.scale = scales.items[at / heaps.count];
        compilation.heap = heaps.items[at % heaps.count];
        struct dump *dump = cli_compile(invocation, scratch, &compilation);
        struct model *model = dump->sections.items->model;
        /* Every point has the same warnings. */
        dump->diagnostics.warnings.count *= !at;
        session_settle(invocation->session, dump, (string_vec){0});
        if (!at) {
            sweep.name = arena_copy_text(arena, model->plan->script->files.items->path);
            sweep.machine = describe_machine(arena, model->plan->script, false);
            if (!model->plan->script->reads.count && scales.count > 1)
                cli_note(invocation, "%s: note: it reads no file, so --scale changes nothing",
                         path);
        }
        struct sweep_point point = sweep_point_of(arena, model, compilation.scale);
        VEC_PUSH(arena, sweep.points, point);
        arena_destroy(scratch);
    }
    cli_answer(invocation, &(struct answer){&sweep, sweep.name, .document = describe, .json = put,
                                            .write[FORMAT_SVG] = draw});
    return STATUS_OK;
}
