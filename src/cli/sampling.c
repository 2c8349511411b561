#include "cli/sampling.h"

#include <sched.h>

#include "base/text.h"
#include "cli/script_options.h"
#include "session/sample.h"
#include "view/memory/memory_brief.h"
#include "view/plan/forecast_view.h"
#include "view/script/script_view.h"

/* As the JVM will count them, unless a container limits it. */
static uint32_t own_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

static struct dump *compile_for(struct invocation *invocation, struct compilation script,
                                uint32_t cores) {
    /* The real data counts, not the sizes that the script's comments plan for. */
    script.inputs = (__typeof__(script.inputs)){0};
    script.scale = 1;
    script.cores = script.states_cores ? script.cores : cores;
    return cli_compile(invocation, invocation->arena, &script);
}

static void tell_sample(const struct invocation *invocation, const struct sample *sample) {
    struct writer *inputs = writer_to_memory(invocation->arena);
    VEC_EACH (input, sample->inputs)
        write_format(inputs, "%s%s rows of %s", inputs->length ? ", " : "",
                     format_count(input->rows).text, input->path);
    if (!invocation->redactor)
        cli_note(invocation, "running on a sample: %s", writer_text(inputs));
}

const struct sample *cli_sample(struct invocation *invocation, const struct compilation *script,
                                struct dump **whole) {
    if (!option_given(invocation, "sample"))
        return NULL;
    double share = share_in(invocation->arena, option_text(invocation, "sample"));
    *whole = compile_for(invocation, *script, own_cores());
    const struct sample *sample = draw_sample(invocation->session, invocation->arena,
                                              (*whole)->sections.items->plan->script, share);
    tell_sample(invocation, sample);
    return sample;
}

struct outlook {
    const struct dump *whole;
    const struct run_profile *profile;
    const struct view_options *options;
};

static void describe(struct document *document, void *data) {
    const struct outlook *outlook = data;
    describe_script(document, outlook->whole, outlook->whole->sections.items, outlook->options);
}

static void put(struct json *json, void *data) {
    const struct outlook *outlook = data;
    struct model *model = outlook->whole->sections.items->model;
    run_json(json, outlook->profile);
    json_open_list(json, "more_runs");
    json_close(json);
    json_put_forecast(json, model);
    json_open_object(json, "full_run");
    json_put_integer(json, "expected_on_spark", plan_spark_use(model).count);
    json_memory_brief(json, model);
    json_put_script(json, model, true);
    json_close(json);
}

void write_forecast(struct invocation *invocation, const struct compilation *script,
                    struct dump *whole, const struct run_profile *profile,
                    const struct view_options *options) {
    struct session *session = invocation->session;
    int64_t cores = profile->run->plan->plan->script->machine.cores;
    if (cores != whole->sections.items->plan->script->machine.cores)
        whole = compile_for(invocation, *script, (uint32_t)cores);
    session->like = profile->run->dump;
    session_settle(session, whole, (string_vec){0});
    cli_answer(invocation, &(struct answer){&(struct outlook){whole, profile, options}, whole->name,
                                            .subject = {whole, whole->sections.items,
                                                        option_ignored_findings(invocation)},
                                            .document = describe, .json = put});
}
