#include "parse/call_sites.h"

#include "grammar/dc_parser.h"

bool dc_next_line(struct dc_builder *builder) {
    arena_reset(builder->line_arena);
    do {
        if (builder->line_number)
            lines_advance(builder->lines);
        builder->line = lines_peek(builder->lines, 0);
        if (!builder->line)
            return false;
        builder->line_number = builder->line->number;
    } while (strspn(builder->line->text, " \t") == builder->line->length);
    builder->fed = builder->scanned = builder->open_braces = 0;
    builder->parameters->length = 0;
    builder->problem = NULL;
    return true;
}

int dc_feed(struct dc_builder *builder, char *buffer, size_t room) {
    size_t left = builder->line->length - builder->fed, length = left < room ? left : room;
    memcpy(buffer, builder->line->text + builder->fed, length);
    builder->fed += (uint32_t)length;
    return (int)length;
}

struct span dc_matched(struct dc_builder *builder, size_t length) {
    const char *start = builder->line->text + builder->scanned;
    builder->scanned += (uint32_t)length;
    return (struct span){start, length};
}

/* As Java source spells it. */
static void write_type(struct writer *out, struct dc_type type, bool with_package) {
    static const char *const primitives[] = {
        ['B'] = "byte", ['C'] = "char", ['D'] = "double", ['F'] = "float",
        ['I'] = "int",  ['J'] = "long", ['S'] = "short",  ['Z'] = "boolean"};
    if (*type.element.text == 'L') {
        const char *slash = memrchr(type.element.text, '/', type.element.length);
        const char *at = (slash && !with_package ? slash : type.element.text) + 1;
        for (; at + 1 < span_end(type.element); at++)
            write_bytes(out, *at == '/' ? "." : at, 1);
    } else {
        write_text(out, primitives[(unsigned char)*type.element.text]);
    }
    for (const char *at = type.whole.text; at < type.element.text; at++)
        write_text(out, "[]");
}

void dc_add_parameter(struct dc_builder *builder, struct dc_type type) {
    write_text(builder->parameters, builder->parameters->length ? ", " : "");
    write_type(builder->parameters, type, false);
}

const char *dc_take_parameters(struct dc_builder *builder) {
    return writer_take(builder->parameters, builder->line_arena);
}

static struct method describe_method(struct dc_builder *builder, const struct dc_method *parsed,
                                     const char *signature) {
    struct arena *arena = builder->arena;
    struct method method = {.signature = signature,
                            .parameters = arena_format(arena, "(%s)", parsed->parameters)};
    const char *name = span_copy(builder->line_arena, parsed->name);
    write_type(builder->text, parsed->owner, true);
    method.class_name = writer_take(builder->text, arena);
    write_type(builder->text, parsed->owner, false);
    write_format(builder->text, ".%s", name);
    method.short_name = writer_take(builder->text, arena);
    method.name = arena_format(arena, "%s.%s%s", method.class_name, name, method.parameters);
    return method;
}

static uint32_t add_method(struct dc_builder *builder, const struct dc_method *parsed) {
    struct arena *arena = builder->line_arena;
    const char *text =
        arena_format(arena, "%s %s %s", span_copy(arena, parsed->owner.whole),
                     span_copy(arena, parsed->name), span_copy(arena, parsed->descriptor));
    symbol signature = symbols_add(&builder->signatures, text);
    if (signature > builder->graph->methods.count)
        VEC_PUSH(builder->arena, builder->graph->methods,
                 describe_method(builder, parsed, symbol_text(&builder->signatures, signature)));
    return signature - 1;
}

static uint32_t add_site(struct dc_builder *builder, uint32_t caller, int32_t bytecode_index) {
    uint64_t key = map_pair(caller, (uint32_t)bytecode_index);
    uint32_t site = map_get(&builder->site_of_call, key);
    if (site == NO_INDEX) {
        site = builder->graph->site_count++;
        map_put(&builder->site_of_call, key, site);
        VEC_PUSH(builder->scanner_arena, builder->site_weights, 0);
    }
    return site;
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
    edge.site = add_site(builder, edge.caller, edge.bytecode_index);
    builder->site_weights.items[edge.site] += edge.weight;
    graph->total_weight += edge.weight;
    VEC_PUSH(builder->arena, graph->edges, edge);
}

void dc_note_problem(struct dc_builder *builder, const char *problem) {
    static const char preamble[] = "syntax error, ";
    if (!builder->problem)
        builder->problem =
            arena_format(builder->line_arena, "at column %u, %s", builder->scanned,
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
                                 .scanner_arena = scratch,
                                 .lines = lines_open(scratch, input, &graph->diagnostics),
                                 .parameters = writer_to_memory(scratch),
                                 .text = writer_to_memory(scratch),
                                 .signatures = symbols_create(arena),
                                 .site_of_call.arena = scratch};
    dc_open_scanner(&builder);
    if (dc_parse(&builder) != 0)
        refuse_at(&graph->diagnostics, builder.line_number, "braces nest too deeply");
    VEC_EACH (edge, graph->edges)
        edge->site_weight = builder.site_weights.items[edge->site];
    arena_destroy(scratch);
    const struct warning *first = graph->diagnostics.warnings.items;
    if (!graph->edges.count)
        refuse_at(&graph->diagnostics, first ? first->line : 0, "not a Jikes RVM call graph: %s",
                  first ? first->message : "it is empty");
    return graph;
}
