#include "ir/plan_raw.h"
#include "view/picture/plan_graph.h"
#include "view/plan/plan_json.h"
#include "view/plan/plan_text.h"

static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    (void)dump;
    write_raw_plan(out, section->plan);
}

const struct section_view plan_view = {
    .headline = plan_headline,
    .describe = describe_plan,
    .summary_json = plan_summary_json,
    .full_json = plan_full_json,
    .raw = raw,
    .graph = plan_graph,
};
