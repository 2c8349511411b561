#include "model/cluster.h"

#include "model/cache.h"

double cluster_seconds(struct model *model, const struct task *task, const struct work *once,
                       const struct rates *rates) {
    (void)task;
    const struct script_info *script = model->plan->script;
    double cores =
        script ? (double)script->machine.executors * (double)script->machine.executor_cores : 1;
    double shared = once->flops / rates->flops + once->read / rates->read +
                    once->written / rates->written + once->filed / rates->filed +
                    once->shuffled / rates->shuffled;
    return shared / fmax(1, cores) + (once->broadcast + once->collected) / rates->sent +
           once->distributed_steps / rates->distributed_steps;
}
