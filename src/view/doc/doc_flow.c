/* The picture of a main program's way from what it reads to what it writes, in a few steps. It
 * needs no compiler. */
#include "view/doc/doc_page.h"

enum { FEW_STEPS = 7, MOST_STEPS = 12, MOST_MERGED_ONE_BY_ONE = 400, MOST_NODES = 30 };
enum { MOST_ORIGINS = 6, MOST_NAMES = 8, NAMES_SHOWN = 3, TITLE_WIDTH = 44 };
/* What it costs to merge two neighbours, in statements. */
enum { GAP_COST = 4, REMARK_COST = 4, CONTROL_COST = 6, CALL_COST = 24 };

/* A file that is read or written, or statements that follow each other. */
struct step {
    uint32_t first, last; /* statements */
    uint32_t parts;       /* how many outermost ones it stands for */
    string_vec calls;     /* of functions that are written in DML */
    bool is_output, prints, reaches_output, has_input;
};

struct arrow {
    uint32_t from, to;
    string_vec variables;
};

struct flow {
    struct arena *arena;
    const struct doc_page *page;
    const struct dml_file *dml;
    access_vec accesses;
    VEC(struct step) steps; /* the accesses, and then each outermost statement */
    VEC(struct arrow) arrows;
    struct symbols builtins, variables;
    VEC(index_vec) origins; /* by variable: the steps that may have set it */
    uint32_t next_access;
};

static void add_names(struct arena *arena, string_vec *names, string_vec more) {
    VEC_EACH (name, more)
        if (names->count < MOST_NAMES && index_of_text(*names, *name) == NO_INDEX)
            VEC_PUSH(arena, *names, *name);
}

static void add_arrow(struct flow *flow, uint32_t from, uint32_t to, string_vec variables) {
    if (from != to)
        VEC_PUSH(flow->arena, flow->arrows, (struct arrow){from, to, variables});
}

static index_vec *origins_of(struct flow *flow, const char *variable) {
    symbol name = symbols_add(&flow->variables, variable);
    while (flow->origins.count <= name)
        VEC_PUSH(flow->arena, flow->origins, (index_vec){0});
    return &flow->origins.items[name];
}

static void connect_access(struct flow *flow, uint32_t access, uint32_t step) {
    bool writes = flow->steps.items[access].is_output;
    add_arrow(flow, writes ? step : access, writes ? access : step, (string_vec){0});
}

static void add_calls(struct flow *flow, uint32_t statement, uint32_t step) {
    uint32_t end = VEC_FIRST_FROM(flow->dml->calls, statement, statement + 1);
    for (uint32_t call = VEC_FIRST_FROM(flow->dml->calls, statement, statement); call < end;
         call++) {
        const char *name = flow->dml->calls.items[call].name;
        bool is_ours = flow->page->file->callees[call].file;
        flow->steps.items[step].prints |= text_equal(name, "print");
        if (is_ours || is_written_in_dml(&flow->builtins, name))
            add_names(flow->arena, &flow->steps.items[step].calls, (string_vec){&name, 1});
        for (uint32_t at = 0; is_ours && at < flow->accesses.count; at++)
            if (flow->accesses.items[at].call == call)
                connect_access(flow, at, step);
    }
}

/* Returns the access that the statement consists of, or else `step`. */
static uint32_t add_accesses(struct flow *flow, uint32_t statement, uint32_t step) {
    const struct dml_statement *whole = &flow->dml->statements.items[statement];
    uint32_t own = links_of((struct routine){flow->page->file, NO_INDEX})->accesses.count;
    for (; flow->next_access < own; flow->next_access++) {
        const struct dml_access *access = flow->accesses.items[flow->next_access].access;
        if (access->statement > statement)
            break;
        if (access->statement == statement &&
            (access->writes ? whole->only_writes : whole->only_reads))
            return flow->next_access++;
        if (access->statement == statement)
            connect_access(flow, flow->next_access, step);
    }
    return step;
}

static void add_statement(struct flow *flow, uint32_t index) {
    const struct dml_statement *statement = &flow->dml->statements.items[index];
    if (!statement->is_nested || flow->steps.count == flow->accesses.count)
        VEC_PUSH(flow->arena, flow->steps, (struct step){index, .parts = 1});
    VEC_LAST(flow->steps).last = index;
    add_calls(flow, index, flow->steps.count - 1);
    uint32_t step = add_accesses(flow, index, flow->steps.count - 1);
    VEC_EACH (use, statement->uses) {
        index_vec origins = statement->only_reads ? (index_vec){0} : *origins_of(flow, *use);
        VEC_EACH (origin, origins)
            add_arrow(flow, *origin, step, (string_vec){use, 1});
    }
    VEC_EACH (target, statement->targets) {
        index_vec *origins = origins_of(flow, *target);
        if (statement->always_runs || index_of_text(statement->uses, *target) != NO_INDEX)
            origins->count = 0;
        origins->count -=
            origins->count == MOST_ORIGINS || (origins->count && VEC_LAST(*origins) == step);
        VEC_PUSH(flow->arena, *origins, step);
    }
}

/* Returns whether the program writes a file; else what it prints is its output. Arrows come in the
 * program's order, but for those of called functions and loops: hence rounds. */
static bool mark_paths(struct flow *flow) {
    struct step *steps = flow->steps.items;
    bool writes = false, has_paths = false;
    VEC_EACH (step, flow->steps)
        writes |= step->is_output;
    VEC_EACH (step, flow->steps)
        step->reaches_output = writes ? step->is_output : step->prints;
    for (int round = 0; round < 2; round++) {
        for (uint32_t at = 0, count = flow->arrows.count; at < count; at++) {
            struct arrow forward = flow->arrows.items[at],
                         backward = flow->arrows.items[count - 1 - at];
            steps[forward.to].has_input |= steps[forward.from].has_input;
            steps[backward.from].reaches_output |= steps[backward.to].reaches_output;
        }
    }
    VEC_EACH (step, flow->steps)
        has_paths |= step->has_input && step->reaches_output;
    VEC_EACH (step, flow->steps)
        step->has_input |= !has_paths || step->calls.count;
    return writes;
}

/* Of a step and the next. */
static uint32_t merge_cost(const struct flow *flow, const struct step *step) {
    const struct dml_statement *first = &flow->dml->statements.items[step->first];
    const struct dml_statement *second = &flow->dml->statements.items[step[1].first];
    return step->parts + step[1].parts + GAP_COST * second->follows_gap +
           REMARK_COST * (second->remark != NULL) +
           CONTROL_COST * (first->is_control + second->is_control) +
           CALL_COST * ((step->calls.count > 0) + (step[1].calls.count > 0));
}

static void absorb(struct arena *arena, struct step *step, const struct step *next) {
    step->last = next->last;
    step->parts += next->parts;
    add_names(arena, &step->calls, next->calls);
}

/* Leaves only the statements on a way from an input to an output, in a few steps whose nodes count
 * from `base`. Only neighbours merge, so that no cycle arises. */
static void merge_steps(struct flow *flow, uint32_t *node_of, uint32_t base) {
    index_vec kept = {0};
    for (uint32_t at = flow->accesses.count; at < flow->steps.count; at++)
        if (flow->steps.items[at].has_input && flow->steps.items[at].reaches_output)
            VEC_PUSH(flow->arena, kept, at);
    struct step *steps = NEW_ARRAY(flow->arena, struct step, MOST_MERGED_ONE_BY_ONE);
    uint32_t count = 0, chunk = kept.count / MOST_MERGED_ONE_BY_ONE + 1;
    for (uint32_t at = 0; at < kept.count; at++)
        if (at % chunk)
            absorb(flow->arena, &steps[count - 1], &flow->steps.items[kept.items[at]]);
        else
            steps[count++] = flow->steps.items[kept.items[at]];
    for (; count > FEW_STEPS; count--) {
        struct step *best = steps;
        for (struct step *step = steps; step + 1 < steps + count; step++)
            best = merge_cost(flow, step) < merge_cost(flow, best) ? step : best;
        if (count <= MOST_STEPS && merge_cost(flow, best) >= CONTROL_COST)
            break;
        absorb(flow->arena, best, best + 1);
        memmove(best + 1, best + 2, (size_t)(steps + count - best - 2) * sizeof *steps);
    }
    uint32_t merged = 0;
    VEC_EACH (step, kept) {
        merged += flow->steps.items[*step].first > steps[merged].last;
        node_of[*step] = base + merged;
    }
    flow->steps.items = steps;
    flow->steps.count = count;
}

/* A file that is read, or written, in several places is one node. */
static void draw_files(const struct flow *flow, struct graph *graph, uint32_t *node_of) {
    struct symbols names = symbols_create(flow->arena);
    for (uint32_t at = 0; at < flow->accesses.count; at++) {
        const struct file_access *found = &flow->accesses.items[at];
        if (!flow->steps.items[at].reaches_output || has_parameter(found->path))
            continue;
        const char *path = spell_text(flow->arena, found->path);
        node_of[at] =
            symbols_add(&names, arena_format(flow->arena, "%d%s", found->access->writes, path)) - 1;
        if (node_of[at] == graph->nodes.count)
            graph_add_node(graph, (struct graph_node){
                                      .title = path,
                                      .detail = shape_of_access(flow->arena, flow->page, found),
                                      .kind = NODE_DATA});
    }
}

/* Leaves one arrow between two nodes. */
static void merge_arrows(struct flow *flow, const uint32_t *node_of) {
    struct map merged = {flow->arena};
    uint32_t count = 0;
    VEC_EACH (arrow, flow->arrows) {
        uint32_t from = node_of[arrow->from], to = node_of[arrow->to];
        string_vec variables = arrow->variables;
        if (from == NO_INDEX || to == NO_INDEX || from == to)
            continue;
        uint32_t own = map_number(&merged, map_pair(from, to));
        if (own == count)
            flow->arrows.items[count++] = (struct arrow){from, to};
        add_names(flow->arena, &flow->arrows.items[own].variables, variables);
    }
    flow->arrows.count = count;
}

/* In a crowded picture, an arrow into a step goes if another way leads there. Those from files
 * stay while they are few. */
static void thin_out(struct flow *flow, struct graph *graph) {
    uint32_t files = graph->nodes.count, nodes = files + flow->steps.count, kept = 0;
    if (2 * flow->arrows.count <= 3 * nodes)
        return;
    /* For each node, a bit per step: those that it leads to, and those that it reaches later. */
    uint32_t *next = NEW_ARRAY(flow->arena, uint32_t, nodes),
             *later = NEW_ARRAY(flow->arena, uint32_t, nodes);
    VEC_EACH (arrow, flow->arrows)
        next[arrow->from] |= arrow->to >= files ? 1U << (arrow->to - files) : 0;
    for (uint32_t node = nodes; node-- > 0;)
        for (uint32_t step = files; step < nodes; step++)
            later[node] |= next[node] >> (step - files) & 1 ? next[step] | later[step] : 0;
    VEC_EACH (arrow, flow->arrows)
        if (arrow->to < files || (arrow->from < files && files <= FEW_STEPS) ||
            !(later[arrow->from] >> (arrow->to - files) & 1))
            flow->arrows.items[kept++] = *arrow;
    if (kept < flow->arrows.count)
        graph_note(graph, "An arrow is left out where a longer way leads to the same step.");
    flow->arrows.count = kept;
}

static const char *listed(struct arena *arena, string_vec names, const char *suffix) {
    string_vec shown = {0};
    VEC_EACH (name, names)
        if (!name_is_generated(*name) && !variable_of_file(*name) && shown.count <= NAMES_SHOWN)
            VEC_PUSH(arena, shown,
                     shown.count == NAMES_SHOWN ? "…" : arena_format(arena, "%s%s", *name, suffix));
    return join_texts(arena, shown, ", ");
}

static const char *list_results(const struct flow *flow, uint32_t node) {
    string_vec names = {0};
    VEC_EACH (arrow, flow->arrows)
        VEC_EACH (name, arrow->variables)
            if (arrow->from == node && index_of_text(names, *name) == NO_INDEX)
                VEC_PUSH(flow->arena, names, *name);
    return listed(flow->arena, names, "");
}

static bool is_on_spark(struct model *model, uint32_t first, uint32_t last) {
    for (uint32_t at = first; at <= last && model && plan_is_compiled(model->plan); at++) {
        const struct line_facts *line = line_at(model, (struct location){0, at, at});
        if (line && line_spark_at(model, line, plan_budget(model->plan)).use.count)
            return true;
    }
    return false;
}

/* To the first of the project's functions that it calls; else NULL. */
static const char *link_of_step(const struct flow *flow, const struct step *step) {
    const struct project_file *file = flow->page->file;
    VEC_EACH (call, links_of((struct routine){file, NO_INDEX})->calls) {
        uint32_t statement = file->dml->calls.items[*call].statement;
        if (file->callees[*call].file && statement >= step->first && statement <= step->last)
            return link_to(flow->arena, flow->page, file->callees[*call]);
    }
    return NULL;
}

static void draw_step(const struct flow *flow, struct graph *graph, const struct step *step) {
    struct arena *arena = flow->arena;
    const struct dml_statement *first = &flow->dml->statements.items[step->first];
    uint32_t last_line = flow->dml->statements.items[step->last].last_line;
    const char *calls = listed(arena, step->calls, "()");
    const char *lines = !first->line && !last_line ? ""
                        : !first->line             ? arena_format(arena, "up to line %u", last_line)
                        : first->line >= last_line
                            ? arena_format(arena, "line %u", first->line)
                            : arena_format(arena, "lines %u-%u", first->line, last_line);
    const char *title = step->parts == 1 ? first->text : first->remark ? first->remark : calls;
    const char *remark = step->parts == 1 && first->is_control ? first->remark : NULL;
    if (!*title)
        title = *calls ? calls : list_results(flow, graph->nodes.count);
    bool names_calls = title == calls || (step->parts == 1 && !first->is_control && *first->text &&
                                          text_width(title) <= TITLE_WIDTH);
    const char *detail = arena_format(
        arena, "%s%s%s%s%s", text_on_one_line(arena, remark, TITLE_WIDTH), remark ? "\n" : "",
        names_calls ? "" : calls, !names_calls && *calls && *lines ? "\n" : "", lines);
    graph_add_node(
        graph,
        (struct graph_node){
            .title = text_on_one_line(arena, *title ? title : "compute", TITLE_WIDTH),
            .detail = detail,
            .tooltip = step->parts == 1 ? first->text : NULL,
            .link.url = link_of_step(flow, step),
            .kind = step->calls.count && !first->is_control ? NODE_FUNCTION : NODE_STEP,
            .exec = is_on_spark(flow->page->model, first->line, last_line) ? EXEC_SPARK : EXEC_CP,
            .importance = 1});
}

bool describe_data_flow(struct document *document, const struct doc_page *page) {
    struct arena *arena = document->arena;
    struct flow flow = {arena,
                        page,
                        page->file->dml,
                        accesses_of(arena, page->file),
                        .builtins = builtin_names(arena, page),
                        .variables = symbols_create(arena)};
    VEC_EACH (found, flow.accesses)
        VEC_PUSH(
            arena, flow.steps,
            (struct step){.is_output = found->access->writes, .has_input = !found->access->writes});
    VEC_EACH (statement, flow.dml->statements)
        if (statement->function == NO_INDEX)
            add_statement(&flow, VEC_INDEX(flow.dml->statements, statement));
    struct graph *graph = graph_create(arena, "Data flow");
    if (!mark_paths(&flow))
        graph_note(graph, "The script writes no file; this leads to what it prints.");
    uint32_t *node_of = arena_indices(arena, flow.steps.count + 1);
    draw_files(&flow, graph, node_of);
    merge_steps(&flow, node_of, graph->nodes.count);
    merge_arrows(&flow, node_of);
    thin_out(&flow, graph);
    if (!flow.arrows.count)
        return false;
    VEC_EACH (step, flow.steps)
        draw_step(&flow, graph, step);
    VEC_EACH (arrow, flow.arrows) {
        const char *label = listed(arena, arrow->variables, "");
        bool is_new = *label && !text_equal(label, graph->nodes.items[arrow->from].title);
        graph_add_edge(graph, (struct graph_edge){arrow->from, arrow->to, is_new ? label : NULL});
    }
    document_heading(document, 2, "Data flow");
    document_graph(document, graph_fold(graph, (struct fold_rule){MOST_NODES, "file"}));
    return true;
}
