#include "cli/script_options.h"

#include "cli/option_lists.h"
#include "cli/unread_options.h"
#include "session/python.h"

const struct option_spec script_options[] = {
    {"input", "NAME=ROWSxCOLS", "size of $NAME or a path; add ,nnz=N ,classes=N ,csv ,frame",
     .inputs = INPUT_SCRIPT},
    {"arg", "NAME=VALUE", "the value of $NAME", .inputs = INPUT_SCRIPT},
    {"assume", "[FILE:]LINE:WHAT=N", "what the data decides: trips, rows, cols, density, taken",
     .inputs = INPUT_SCRIPT},
    {"heap", "SIZE", "the driver's heap (4g)", .inputs = INPUT_SCRIPT},
    {"cores", "N", "the driver's cores (8)", .inputs = INPUT_SCRIPT},
    {"exec", "hybrid|singlenode|spark", "SystemDS's execution mode (hybrid)",
     .inputs = INPUT_SCRIPT},
    {"num-executors", "N", "Spark's executors (4)", .inputs = INPUT_SCRIPT},
    {"executor-memory", "SIZE", "the heap of each (8g)", .inputs = INPUT_SCRIPT},
    {"executor-cores", "N", "the cores of each (4)", .inputs = INPUT_SCRIPT},
    {"scale", "N", "multiply the rows of every input", .inputs = INPUT_SCRIPT},
    {"like", "FILE", "learn sizes, trips and speed from a record of the script",
     .inputs = INPUT_PLANS},
    {"config", "FILE", "SystemDS's XML configuration", .inputs = INPUT_SCRIPT},
    {"systemds", "DIR", "where SystemDS is, if not in SYSTEMDS_ROOT, PATH or Python",
     .inputs = INPUT_SCRIPT},
    {"timeout", "SECONDS", "give up on a compilation after this long (120)",
     .inputs = INPUT_SCRIPT},
    {0},
};

bool is_compilable(const char *path) {
    return is_script_path(path) || is_python_record(path);
}

struct compilation script_compilation(struct invocation *invocation, struct arena *arena,
                                      const char *path) {
    setting_vec typed = {0};
    option_lists lists = find_option_lists(invocation);
    VEC_EACH (given, invocation->options) {
        struct setting setting = {given->spec->name, given->value};
        VEC_EACH (list, lists)
            if (list->typed == given->value && !list->argument)
                setting.value = list->values.items[0];
        VEC_PUSH(arena, typed, setting);
    }
    struct compilation script = settle_compilation(invocation->session, arena, path, typed);
    const struct dump *like = invocation->session->like;
    if (like && !script.states_cores)
        script.cores = (uint32_t)dump_first(like, PROGRAM_SECTIONS)->plan->script->machine.cores;
    return script;
}

struct dump *cli_compile(struct invocation *invocation, struct arena *arena,
                         const struct compilation *compilation) {
    expect_option_uses(invocation);
    struct dump *dump = session_compile(invocation->session, arena, compilation);
    note_option_uses(invocation, compilation, dump->sections.items->model);
    return dump;
}
