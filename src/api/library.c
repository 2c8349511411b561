/* The public functions. */
#include "analysis/diff/diff.h"
#include "explain/plan.h"
#include "model/model.h"
#include "parse/read_dump.h"
#include "render/render.h"
#include "view/explorer/explorer.h"
#include "view/plan/describe.h"
#include "view/show.h"

struct explain_dump {
    struct arena *arena;
    struct dump *dump;
};

/* The arguments of a public function: each sets those that it has. */
struct call {
    struct arena *arena; /* its own, so that threads share nothing that changes */
    const explain_dump *handle;
    size_t section;
    const char *name;
    struct input input;
    explain_dump **into;
    explain_hash *hash;
    bool (*visit)(const explain_node *node, void *context);
    void *context;
    explain_format format;
    FILE *stream;
};

/* Runs job(&call) in a new arena, which goes afterwards unless it now holds a dump. */
static explain_status call_run(void (*job)(void *), struct call call, explain_error *error) {
    static const explain_status statuses[] = {
        [FAILURE_NONE] = EXPLAIN_OK,
        [FAILURE_MEMORY] = EXPLAIN_NO_MEMORY,
        [FAILURE_INPUT] = EXPLAIN_BAD_INPUT,
        [FAILURE_USAGE] = EXPLAIN_BAD_ARGUMENT,
        [FAILURE_OUTPUT] = EXPLAIN_WRITE_FAILED,
        [FAILURE_CLOSED] = EXPLAIN_WRITE_FAILED,
    };
    struct outcome outcome = {FAILURE_MEMORY, "out of memory"};
    if (call.into)
        *call.into = NULL;
    call.arena = arena_create();
    if (call.arena)
        arena_run(call.arena, job, &call, &outcome);
    if (error)
        snprintf(error->message, sizeof error->message, "%s", outcome.message);
    if (!call.into || outcome.failure)
        arena_destroy(call.arena);
    return statuses[outcome.failure];
}

static void call_require(const struct call *call, bool given, const char *argument) {
    if (!given)
        arena_fail(call->arena, FAILURE_USAGE, "the argument `%s` is NULL", argument);
}

/* Fails unless the call's section exists and is of one of these kinds. */
static const struct section *call_section(const struct call *call, unsigned kinds,
                                          const char *wanted) {
    call_require(call, call->handle != NULL, "dump");
    const struct dump *dump = call->handle->dump;
    if (call->section >= dump->sections.count)
        arena_fail(call->arena, FAILURE_USAGE, "%s: there is no section %zu", dump->name,
                   call->section);
    const struct section *section = &dump->sections.items[call->section];
    if (!section_is(section, kinds))
        arena_fail(call->arena, FAILURE_USAGE, "%s:%u: section %zu (%s) is not %s", dump->name,
                   section->line, call->section, section_kind_name(section->kind), wanted);
    return section;
}

/* Reading, and what can be told without an analysis. */

static void read_job(void *argument) {
    struct call *call = argument;
    call_require(call, call->into != NULL, "dump");
    call_require(call, call->input.stream || call->input.bytes, "bytes");
    *call->into = NEW_WITH(call->arena, explain_dump, call->arena,
                           read_dump(call->arena, call->name, &call->input));
}

static void read_file_job(void *argument) {
    struct call *call = argument;
    struct arena *scratch = arena_child(call->arena);
    call_require(call, call->into != NULL, "dump");
    call_require(call, call->name != NULL, "path");
    call->input.stream = open_stream(scratch, call->name, "rbe");
    if (!call->input.stream)
        arena_fail(scratch, errno == ENOMEM ? FAILURE_MEMORY : FAILURE_INPUT, "%s: cannot read: %s",
                   call->name, strerror(errno));
    read_job(call);
    arena_destroy(scratch);
}

explain_status explain_read_file(const char *path, explain_dump **dump, explain_error *error) {
    return call_run(read_file_job, (struct call){.name = path, .into = dump}, error);
}

explain_status explain_read_buffer(const char *name, const void *bytes, size_t length,
                                   explain_dump **dump, explain_error *error) {
    struct input input = {.bytes = length ? bytes : "", .length = length};
    return call_run(read_job, (struct call){.name = name ? name : "<buffer>", input, dump}, error);
}

void explain_free(explain_dump *dump) {
    if (dump)
        arena_destroy(dump->arena);
}

size_t explain_section_count(const explain_dump *dump) {
    return dump ? dump->dump->sections.count : 0;
}

const char *explain_section_kind(const explain_dump *dump, size_t section) {
    return section < explain_section_count(dump)
               ? section_kind_name(dump->dump->sections.items[section].kind)
               : NULL;
}

size_t explain_section_line(const explain_dump *dump, size_t section) {
    return section < explain_section_count(dump) ? dump->dump->sections.items[section].line : 0;
}

bool explain_section_truncated(const explain_dump *dump, size_t section) {
    return section < explain_section_count(dump) && dump->dump->sections.items[section].truncated;
}

size_t explain_warning_count(const explain_dump *dump) {
    return dump ? dump->dump->diagnostics.warnings.count : 0;
}

const char *explain_warning(const explain_dump *dump, size_t warning, size_t *line) {
    struct warning found = {0};
    if (warning < explain_warning_count(dump))
        found = dump->dump->diagnostics.warnings.items[warning];
    if (line)
        *line = found.line;
    return found.message;
}

/* A plan's counts, its fingerprint and its tree. */

int64_t explain_count(const explain_dump *dump, size_t section, explain_counter counter) {
    if (section >= explain_section_count(dump) ||
        !section_is(&dump->dump->sections.items[section], PLAN_SECTIONS))
        return -1;
    struct counts counts = count_plan(dump->dump->sections.items[section].plan);
    const int64_t values[] = {
        [EXPLAIN_LOCAL] = counts.cp,
        [EXPLAIN_DISTRIBUTED] = counts.distributed,
        [EXPLAIN_REBLOCKS] = counts.reblocks,
        [EXPLAIN_CHECKPOINTS] = counts.checkpoints,
        [EXPLAIN_GPU] = counts.gpu,
        [EXPLAIN_FEDERATED] = counts.federated,
        [EXPLAIN_OUT_OF_CORE] = counts.out_of_core,
    };
    return (size_t)counter < COUNT_OF(values) ? values[counter] : -1;
}

static void hash_job(void *argument) {
    const struct call *call = argument;
    call_require(call, call->hash != NULL, "hash");
    snprintf(call->hash->text, sizeof call->hash->text, "%s",
             plan_fingerprint(call->arena, call_section(call, PLAN_SECTIONS, "a plan")->plan));
}

explain_status explain_fingerprint(const explain_dump *dump, size_t section, explain_hash *hash,
                                   explain_error *error) {
    if (hash)
        hash->text[0] = '\0';
    return call_run(hash_job, (struct call){.handle = dump, section, .hash = hash}, error);
}

struct walk {
    const struct call *call;
    const struct plan *plan;
    struct describer *describer;
};

static explain_node node_of_block(const struct block *block) {
    return (explain_node){.kind = EXPLAIN_BLOCK,
                          .depth = block->depth + 1U,
                          .line = block->implicit ? 0 : block->line,
                          .name = block_kind_name(block->kind),
                          .exec = "",
                          .loop_depth = block->loop_depth,
                          .first_script_line = block->first_line,
                          .last_script_line = block->last_line,
                          .rows = UNKNOWN,
                          .cols = UNKNOWN,
                          .nonzeros = UNKNOWN};
}

static bool walk_operations(const struct walk *walk, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++) {
        const struct operation *op = &walk->plan->ops.items[at];
        explain_node node = node_of_block(&walk->plan->blocks.items[op->block]);
        node.kind = EXPLAIN_OPERATION;
        node.depth++;
        node.line = op->line;
        node.name = plan_text(walk->plan, op->opcode);
        node.text = describe_statement(walk->describer, at);
        node.exec = exec_name(op->exec);
        node.bookkeeping = op_is_bookkeeping(op);
        if (!op_yields_scalar(walk->plan, op)) {
            node.rows = op_shape(walk->plan, op)->rows;
            node.cols = op_shape(walk->plan, op)->cols;
            node.nonzeros = op_shape(walk->plan, op)->nonzeros;
        }
        if (!walk->call->visit(&node, walk->call->context))
            return false;
    }
    return true;
}

static bool walk_blocks(const struct walk *walk, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at = walk->plan->blocks.items[at].end) {
        const struct block *block = &walk->plan->blocks.items[at];
        explain_node node = node_of_block(block);
        node.text = describe_control(walk->describer, at);
        if (!walk->call->visit(&node, walk->call->context) ||
            !walk_operations(walk, block->first_op, block->end_op) ||
            !walk_blocks(walk, at + 1, block->end) ||
            !walk_operations(walk, block->first_exit, block->end_exit))
            return false;
    }
    return true;
}

static void walk_job(void *argument) {
    const struct call *call = argument;
    call_require(call, call->visit != NULL, "visit");
    const struct plan *plan = call_section(call, PLAN_SECTIONS, "a plan")->plan;
    const struct walk *walk =
        &(struct walk){call, plan, literal_describer_create(call->arena, plan)};
    VEC_EACH (function, plan->functions) {
        explain_node node = {.kind = EXPLAIN_FUNCTION,
                             .line = function->implicit ? 0 : function->line,
                             .name = plan_text(plan, function->key),
                             .text = plan_text(plan, function->name),
                             .exec = "",
                             .rows = UNKNOWN,
                             .cols = UNKNOWN,
                             .nonzeros = UNKNOWN};
        if (!function->unoptimized && !function->undefined &&
            !(walk->call->visit(&node, walk->call->context) &&
              walk_blocks(walk, function->first_block, function->end_block)))
            return;
    }
}

explain_status explain_walk(const explain_dump *dump, size_t section,
                            bool (*visit)(const explain_node *node, void *context), void *context,
                            explain_error *error) {
    struct call call = {.handle = dump, section, .visit = visit, context};
    return call_run(walk_job, call, error);
}

/* The output formats. */

/* Threads share the handle, so each call has a copy with models of its own. */
static const struct dump *borrow(struct arena *arena, const struct dump *shared) {
    struct dump *dump = arena_duplicate(arena, shared, sizeof *shared);
    dump->sections.items = arena_duplicate(arena, shared->sections.items,
                                           shared->sections.count * sizeof(struct section));
    VEC_EACH (section, dump->sections)
        if (section_is(section, PLAN_SECTIONS))
            section->model = model_create(arena, section->plan);
    return dump;
}

static void render_job(void *argument) {
    const struct call *call = argument;
    call_require(call, call->stream != NULL, "stream");
    struct arena *arena = call->arena;
    const struct view_options options = {.max_nodes = DEFAULT_MAX_NODES};
    bool drawn = call->format == EXPLAIN_DOT || call->format == EXPLAIN_SVG;
    call_section(call, drawn ? DRAWN_SECTIONS : ~0U, "a plan or a lineage trace");
    const struct dump *dump = borrow(arena, call->handle->dump);
    const struct section *section = &dump->sections.items[call->section];
    struct writer *out = writer_to_stream(arena, call->stream, "the stream");
    struct json json = {.out = out};
    struct document *document = NULL;
    switch (call->format) {
    case EXPLAIN_TEXT:
        document = text_document(arena, out, false);
        describe_dump(document, dump, section, &options);
        break;
    case EXPLAIN_MARKDOWN:
    case EXPLAIN_HTML:
        document = call->format == EXPLAIN_HTML
                       ? make_explorable(html_document(arena, out, dump->name))
                       : markdown_document(arena, out);
        document_dump(document, dump, section, &options);
        break;
    case EXPLAIN_JSON:
        json_open_document(&json);
        dump_json(&json, arena, dump, section);
        json_close(&json);
        break;
    case EXPLAIN_RAW:
        write_raw_dump(out, dump, section);
        break;
    case EXPLAIN_DOT:
    case EXPLAIN_SVG:
        render_graph(arena, out, view_of(section)->graph(arena, section, &options),
                     call->format == EXPLAIN_DOT ? FORMAT_DOT : FORMAT_SVG);
        break;
    default:
        arena_fail(arena, FAILURE_USAGE, "there is no format %d", (int)call->format);
    }
    if (document)
        document_finish(document);
    writer_flush(out);
}

explain_status explain_render(const explain_dump *dump, size_t section, explain_format format,
                              FILE *stream, explain_error *error) {
    return call_run(render_job, (struct call){.handle = dump, section, .format = format, stream},
                    error);
}
