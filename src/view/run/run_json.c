/* A run's profile as JSON; docs/schemas/profile-run.schema.json describes it. */
#include "view/findings_view.h"
#include "view/plan/describe.h"
#include "view/record/record_view.h"
#include "view/run/run_profile.h"

static void put_block(struct json *json, const struct plan *plan, uint32_t index) {
    const struct block *block = &plan->blocks.items[index];
    json_put_string(json, "function",
                    plan->is_recompiled ? NULL : key_of_function(plan, block->function));
    json_put_line(json, "first_line", block->first_line);
    json_put_line(json, "last_line", block->last_line);
}

static void put_operation(struct json *json, struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    const struct operation *op = &plan->ops.items[index];
    json_put_integer(json, "line", op->line);
    json_put_source(json, plan, source_of(model, index));
    json_put_nonempty(json, "exec", exec_name(op->exec));
    json_put_string(json, "opcode", plan_text(plan, op->opcode));
    put_block(json, plan, op->block);
}

static void put_sites(struct json *json, site_vec sites) {
    JSON_ROWS (json, "sites", site, sites) {
        put_operation(json, site->model, site->op);
        json_put_integer(json, "operations", site->op_count);
        json_put_count(json, "loop_depth",
                       site->model->plan->is_recompiled ? -1 : (int64_t)site->loop_depth);
        json_put_amount(json, "runs_at_most", site->most_runs);
        json_put_amount(json, "estimated_runs", round(site->runs));
        json_put_amount(json, "estimated_seconds", site->seconds);
        json_put_bool(json, "replanned", site->is_replanned);
    }
}

static void put_hitters(struct json *json, const struct run_profile *profile) {
    static const char *const kinds[] = {"instruction", "function", "runtime"};
    json_put_bool(json, "thread_times", profile->hitters->are_thread_times);
    JSON_OBJECTS (json, "heavy_hitters", hitter, profile->hitters->all) {
        json_put_string(json, "name", hitter->name);
        json_put_string(json, "kind", kinds[hitter->kind]);
        json_put_integer(json, "line", hitter->row->line);
        json_put_amount(json, "seconds", hitter->seconds);
        json_put_count(json, "count", hitter->count);
        json_put_bool(json, "inclusive", hitter->is_inclusive);
        json_put_count(json, "threads", hitter->threads ? (int64_t)hitter->threads : -1);
        json_put_line(json, "script_line", hitter->row->first_line);
        put_sites(json, timed_sites(profile->blocks, hitter));
    }
}

static void put_blocks(struct json *json, const struct run_profile *profile) {
    const struct block_times *times = profile->blocks;
    double listed = times->seconds + times->unplaced_seconds;
    json_put_bool(json, "blocks_measured", profile->times != NULL);
    JSON_ROWS (json, "blocks", block, times->blocks) {
        json_put_string(json, "function", block->function);
        json_put_line(json, "first_line", block->first_line);
        json_put_line(json, "last_line", block->last_line);
        json_put_amount(json, "seconds", block->seconds);
        json_put_amount(json, "runs", round(block->runs));
    }
    double whole = fmax(run_figure(profile->run, FIGURE_EXECUTION), listed);
    json_put_amount(json, "unexplained_seconds", times->blocks.count ? whole - times->seconds : -1);
}

static void put_recompilation(struct json *json, const struct recompilation *recompilation) {
    static const char *const kinds[] = {"to-distributed", "to-local", "removed", "added"};
    JSON_OBJECTS (json, "recompiled", block, recompilation->blocks) {
        const struct block *first = &block->model->plan->blocks.items[block->block];
        json_put_integer(json, "line", first->line);
        put_block(json, block->model->plan, block->block);
        json_put_bool(json, "predicate", first->kind != BLOCK_GENERIC);
        json_put_integer(json, "prints", block->prints);
        JSON_ROWS (json, "versions", version, block->versions) {
            json_put_integer(json, "line", version->first->plan->blocks.items[0].line);
            json_put_integer(json, "prints", version->prints);
            json_put_integer(json, "sizes_found", version->sized);
            JSON_ROWS (json, "changes", change, version->changes) {
                json_put_string(json, "change", kinds[change->kind]);
                json_put_string(json, "opcode", change->opcode);
                json_put_integer(json, "count", change->count);
            }
        }
    }
}

static void put_match(struct json *json, const struct failure_site *site) {
    if (!site) {
        json_put_null(json, "match");
        return;
    }
    json_open_object(json, "match");
    put_operation(json, site->model, site->op);
    json_put_bool(json, "guess", !site->is_exact);
    if (site->lacks_memory) {
        struct need held = held_at_once(site->model, site->op);
        json_open_row(json, "memory");
        json_put_amount(json, "bytes", held.at_least ? UNKNOWN : held.bytes);
        json_put_string(json, "certainty", certainty_name(held.certainty));
        json_put_amount(json, "to_run_mb", plan_heaps(site->model)->to_run.megabytes);
        json_close(json);
    }
    const struct plan *plan = site->model->plan;
    JSON_ROWS (json, "inputs", step, site->inputs) {
        const struct operation *op = step->op == NO_INDEX ? NULL : &plan->ops.items[step->op];
        json_put_integer(json, "depth", step->depth);
        json_put_integer(json, "input", step->input);
        json_put_nonempty(json, "variable", plan_text(plan, step->variable));
        json_put_line(json, "line", op ? op->line : 0);
        json_put_string(json, "opcode", op ? plan_text(plan, op->opcode) : NULL);
        json_put_count(json, "rows", op ? op_shape(plan, op)->rows : UNKNOWN);
        json_put_count(json, "cols", op ? op_shape(plan, op)->cols : UNKNOWN);
    }
    json_close(json);
}

static void put_failure(struct json *json, const struct run_profile *profile) {
    const struct run *run = profile->run;
    const struct run_record *record = run_record(run);
    if (record && record->state == RUN_FAILED) {
        json_open_object(json, "failure");
        json_put_integer(json, "line", record->stop.line ? record->stop.line : record->line);
        json_put_string(json, "cause", record->stop.message);
        json_put_null(json, "match");
        record_stop_json(json, record);
        json_close(json);
    } else if (run->error) {
        json_open_object(json, "failure");
        json_put_integer(json, "line", run->error->line);
        json_put_string(json, "cause", error_cause_text(profile->arena, run_error(run)));
        put_match(json, find_failure_site(profile->arena, run, profile->all));
        json_close(json);
    } else {
        json_put_null(json, "failure");
    }
}

void run_json(struct json *json, const struct run_profile *profile) {
    const struct run *run = profile->run;
    json_put_string(json, "name", run->dump->name);
    json_put_integer(json, "line", run->line);
    json_open_row(json, "seconds");
    json_put_amount(json, "elapsed", run_figure(run, FIGURE_ELAPSED));
    json_put_amount(json, "compilation", run_figure(run, FIGURE_COMPILATION));
    json_put_amount(json, "execution", run_figure(run, FIGURE_EXECUTION));
    json_close(json);
    put_failure(json, profile);
    counters_json(json, run_statistics(run));
    put_hitters(json, profile);
    put_blocks(json, profile);
    put_recompilation(json, find_recompilation(profile->arena, run));
    if (profile->times)
        record_json(json, profile->arena, profile->times);
    findings_json(json, profile->arena, profile->findings);
}
