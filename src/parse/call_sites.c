/* Reads Jikes RVM's .dc files. */
#include "grammar/dc_parser.h"
#include "parse/read_dump.h"

bool dc_next_line(struct dc_builder *builder) {
    arena_reset(builder->line_arena);
    const struct line *line =
        builder->text ? lines_next(builder->lines) : lines_peek(builder->lines, 0);
    while (line && !*skip_indent(line->text))
        line = lines_next(builder->lines);
    if (!line)
        return false;
    builder->text = line->text;
    builder->line_number = line->number;
    builder->open_braces = 0;
    builder->problem = NULL;
    scanned_text_set(&builder->scanned, line->text);
    return true;
}

/* Writes the type that starts `text` as Java source spells it, and returns what follows. */
static const char *write_type(struct writer *out, const char *text, bool with_package) {
    static const char *const primitives[] = {
        ['B'] = "byte", ['C'] = "char", ['D'] = "double", ['F'] = "float",
        ['I'] = "int",  ['J'] = "long", ['S'] = "short",  ['Z'] = "boolean"};
    size_t dimensions = strspn(text, "[");
    const char *element = skip_indent(text + dimensions);
    const char *last = *element == 'L' ? strchr(element, ';') : element;
    const char *slash = with_package ? NULL : memrchr(element, '/', (size_t)(last - element));
    write_text(out, *element == 'L' ? "" : primitives[(unsigned char)*element]);
    for (const char *at = (slash ? slash : element) + 1; at < last; at++)
        write_bytes(out, *at == '/' ? "." : at, 1);
    while (dimensions--)
        write_text(out, "[]");
    return skip_indent(last + 1);
}

static struct method describe_method(struct dc_builder *builder, const struct dc_method *parsed,
                                     const char *signature) {
    struct arena *arena = builder->arena;
    struct writer *out = writer_to_memory(builder->line_arena);
    struct method method = {.signature = signature};
    for (const char *type = skip_indent(parsed->descriptor.text + 1); *type != ')';) {
        write_text(out, out->length ? ", " : "");
        type = write_type(out, type, false);
    }
    method.parameters = arena_format(arena, "(%s)", writer_take(out, out->arena));
    const char *name = span_copy(out->arena, parsed->name);
    write_type(out, parsed->owner.text, true);
    method.class_name = writer_take(out, arena);
    write_type(out, parsed->owner.text, false);
    method.short_name = arena_format(arena, "%s.%s", writer_text(out), name);
    method.name = arena_format(arena, "%s.%s%s", method.class_name, name, method.parameters);
    return method;
}

static uint32_t add_method(struct dc_builder *builder, const struct dc_method *parsed) {
    struct arena *arena = builder->line_arena;
    const char *text =
        arena_format(arena, "%s %s %s", span_copy(arena, parsed->owner),
                     span_copy(arena, parsed->name), span_copy(arena, parsed->descriptor));
    symbol signature = symbols_add(&builder->signatures, text);
    if (signature > builder->graph->methods.count)
        VEC_PUSH(builder->arena, builder->graph->methods,
                 describe_method(builder, parsed, symbol_text(&builder->signatures, signature)));
    return signature - 1;
}

void dc_add_edge(struct dc_builder *builder, const struct dc_method *caller,
                 struct span bytecode_index, const struct dc_method *callee, struct span weight) {
    struct call_sites *graph = builder->graph;
    struct weighted_call edge = {.line = builder->line_number};
    int64_t index;
    if (!parse_integer(bytecode_index.text, bytecode_index.length, &index) || index < INT32_MIN ||
        index > INT32_MAX)
        builder->problem = "the bytecode index is out of range";
    else if (!parse_decimal(weight.text, &edge.weight) || edge.weight < 0 ||
             !isfinite(graph->total_weight + edge.weight))
        builder->problem = "the weight is out of range";
    if (builder->problem) {
        dc_skip_line(builder);
        return;
    }
    edge.caller = add_method(builder, caller);
    edge.callee = add_method(builder, callee);
    edge.bytecode_index = (int32_t)index;
    edge.site = map_number(&builder->site_of_call, map_pair(edge.caller, (uint32_t)index));
    graph->total_weight += edge.weight;
    VEC_PUSH(builder->arena, graph->edges, edge);
}

void dc_note_problem(struct dc_builder *builder, const char *problem) {
    static const char preamble[] = "syntax error, ";
    if (!builder->problem)
        builder->problem = arena_format(
            builder->line_arena, "at column %td, %s", builder->scanned.position - builder->text,
            problem + (text_starts_with(problem, preamble) ? strlen(preamble) : 0));
}

void dc_skip_line(struct dc_builder *builder) {
    builder->graph->unread_lines++;
    warn_at(&builder->graph->diagnostics, builder->line_number, "cannot read this edge: %s",
            builder->problem ? builder->problem : "it is malformed");
}

struct call_sites *read_call_sites(struct arena *arena, const char *name,
                                   const struct input *input) {
    struct call_sites *graph =
        NEW_WITH(arena, struct call_sites, name, .diagnostics = {arena, .file = name});
    struct arena *scratch = arena_child(arena);
    struct dc_builder builder = {.arena = arena,
                                 .line_arena = arena_child(scratch),
                                 .graph = graph,
                                 .lines = lines_open(scratch, input, &graph->diagnostics),
                                 .scanned.copy = writer_to_memory(scratch),
                                 .signatures = symbols_create(arena),
                                 .site_of_call.arena = scratch};
    if (dc_parse(&builder) != 0)
        refuse_at(&graph->diagnostics, builder.line_number, "braces nest too deeply");
    graph->site_count = builder.site_of_call.count;
    double *site_weights = NEW_ARRAY(scratch, double, graph->site_count);
    VEC_EACH (edge, graph->edges)
        site_weights[edge->site] += edge->weight;
    VEC_EACH (edge, graph->edges)
        edge->site_weight = site_weights[edge->site];
    arena_destroy(scratch);
    const struct warning *first = graph->diagnostics.warnings.items;
    if (!graph->edges.count)
        refuse_at(&graph->diagnostics, first ? first->line : 0, "not a Jikes RVM call graph: %s",
                  first ? first->message : "it is empty");
    return graph;
}
