/* A page's functions, with links to their callers and callees. */
#include "view/doc/doc_page.h"

enum { WIDEST_SIGNATURE = 88, MOST_LISTED = 30, MOST_NODES = 40 };

struct symbols builtin_names(struct arena *arena, const struct doc_page *page) {
    const struct plan *plan = model_plan(page->model);
    struct symbols names = symbols_create(arena);
    for (uint32_t at = 0; plan && at < plan->functions.count; at++)
        if (has_builtin_namespace(plan, at))
            symbols_add(&names, called_name(plan, at));
    /* One that was inlined leaves only its file. */
    for (uint32_t at = 0; plan && plan->script && at < plan->script->files.count; at++) {
        const struct script_file *file = &plan->script->files.items[at];
        const char *slash = strrchr(file->path, '/');
        if (file->kind == FILE_BUILTIN && slash)
            symbols_intern(&names, slash + 1, strcspn(slash + 1, "."));
    }
    return names;
}

bool is_written_in_dml(const struct symbols *builtins, const char *name) {
    return strstr(name, "::") || symbols_find(builtins, name, strlen(name));
}

static const char *anchor_of(struct arena *arena, const char *function) {
    char *anchor = arena_format(arena, "function-%s", function);
    for (char *at = anchor; *at; at++)
        if (!is_letter_or_digit(*at) && *at != '_')
            *at = '-';
    return anchor;
}

static const char *name_of(struct routine routine) {
    return routine.function == NO_INDEX ? routine.file->name
                                        : routine.file->dml->functions.items[routine.function].name;
}

const char *link_to(struct arena *arena, const struct doc_page *page, struct routine routine) {
    const char *link = routine.file == page->file
                           ? ""
                           : link_between(arena, page->file ? page->file->page : "",
                                          routine.file->page, page->extension);
    if (link && routine.function != NO_INDEX)
        return arena_format(arena, "%s#%s", link, anchor_of(arena, name_of(routine)));
    return routine.file == page->file ? NULL : link;
}

void describe_linked_graph(struct document *document, const struct graph *graph,
                           const char *extension) {
    struct arena *arena = document->arena;
    phrase_vec phrases = {0};
    document_graph(document, graph);
    if (!extension || !text_equal(extension, ".md"))
        return;
    VEC_EACH (node, graph->nodes) {
        if (!node->link.url || node->kind == NODE_FOLD)
            continue;
        VEC_PUSH(arena, phrases, (struct phrase){phrases.count ? ", " : "In the diagram: "});
        VEC_PUSH(arena, phrases, (struct phrase){node->title, node->link.url});
        if (node->detail)
            VEC_PUSH(arena, phrases, (struct phrase){arena_format(arena, " (%s)", node->detail)});
    }
    document_prose(document, phrases.items, phrases.count);
}

static void add_routine(struct arena *arena, phrase_vec *phrases, const struct doc_page *page,
                        struct routine routine) {
    bool is_here = routine.file == page->file, is_main = routine.function == NO_INDEX;
    const char *link = link_to(arena, page, routine);
    if (is_here && is_main)
        VEC_PUSH(arena, *phrases, (struct phrase){"the main program"});
    else
        VEC_PUSH(arena, *phrases, (struct phrase){name_of(routine), link, !is_main});
    if (!is_here && !is_main)
        VEC_PUSH(arena, *phrases,
                 (struct phrase){arena_format(arena, " (%s)", routine.file->name)});
}

static void add_list(struct arena *arena, phrase_vec *phrases, const struct doc_page *page,
                     const char *opening, routine_vec routines, string_vec names) {
    uint32_t count = routines.count + names.count;
    for (uint32_t at = 0; at < count && at < MOST_LISTED; at++) {
        VEC_PUSH(arena, *phrases, (struct phrase){at ? ", " : opening});
        if (at < routines.count)
            add_routine(arena, phrases, page, routines.items[at]);
        else
            VEC_PUSH(arena, *phrases,
                     (struct phrase){names.items[at - routines.count], NULL, true});
    }
    if (count > MOST_LISTED)
        VEC_PUSH(arena, *phrases,
                 (struct phrase){arena_format(arena, " and %u more", count - MOST_LISTED)});
    if (count)
        VEC_PUSH(arena, *phrases, (struct phrase){"."});
}

static string_vec other_callees(struct arena *arena, struct routine routine,
                                const struct symbols *builtins) {
    string_vec names = {0};
    VEC_EACH (name, links_of(routine)->other_calls)
        if (is_written_in_dml(builtins, *name))
            VEC_PUSH(arena, names, *name);
    return names;
}

static void write_list(struct writer *out, string_vec items, size_t *column) {
    write_char(out, '(');
    for (uint32_t at = 0; at < items.count; at++) {
        size_t width = text_width(items.items[at]) + 2;
        bool breaks = at && *column + width > WIDEST_SIGNATURE;
        write_format(out, "%s%s", !at ? "" : breaks ? ",\n    " : ", ", items.items[at]);
        *column = (breaks ? 4 : *column) + width;
    }
    write_char(out, ')');
}

static const char *signature_of(struct arena *arena, const struct dml_function *function) {
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%s = function", function->name);
    size_t column = out->length, needed = strlen(" return ()");
    write_list(out, function->parameters, &column);
    VEC_EACH (result, function->results)
        needed += text_width(*result) + 2;
    if (function->results.count) {
        bool breaks = column + needed > WIDEST_SIGNATURE;
        write_text(out, breaks ? "\n  return " : " return ");
        column = (breaks ? 0 : column) + strlen("  return ");
        write_list(out, function->results, &column);
    }
    return writer_text(out);
}

static void describe_function_of(struct document *document, const struct doc_page *page,
                                 struct routine routine, const struct symbols *builtins) {
    struct arena *arena = document->arena;
    const struct dml_function *function = &page->file->dml->functions.items[routine.function];
    const struct routine_links *links = links_of(routine);
    phrase_vec phrases = {0};
    document_anchor(document, anchor_of(arena, function->name));
    document_heading(document, 3, "%s", function->name);
    if (function->line) {
        document_code(document, signature_of(arena, function));
        VEC_PUSH(arena, phrases, (struct phrase){arena_format(arena, "Line %u.", function->line)});
    }
    describe_paragraphs(document, paragraphs_of(arena, function->comment));
    add_list(arena, &phrases, page, phrases.count ? " Called by " : "Called by ", links->callers,
             (string_vec){0});
    add_list(arena, &phrases, page, phrases.count ? " Calls " : "Calls ", links->callees,
             other_callees(arena, routine, builtins));
    document_prose(document, phrases.items, phrases.count);
}

struct calling {
    struct graph *graph;
    const struct doc_page *page;
    routine_vec routines; /* as the first nodes */
    struct map nodes;     /* by file and function */
};

static uint32_t node_of(struct calling *calling, struct routine routine) {
    struct graph *graph = calling->graph;
    uint32_t node = map_number(&calling->nodes, map_pair(routine.file->index, routine.function));
    if (node == graph->nodes.count) {
        VEC_PUSH(graph->arena, calling->routines, routine);
        graph_add_node(
            graph, (struct graph_node){
                       .title = name_of(routine),
                       .detail = routine.file == calling->page->file ? NULL : routine.file->name,
                       .link.url = link_to(graph->arena, calling->page, routine),
                       .kind = routine.function == NO_INDEX ? NODE_VALUE : NODE_FUNCTION,
                       .importance = -(double)node});
    }
    return node;
}

/* The page's routines and all that they reach, nearest first, and then the built-in functions. */
static struct graph *call_graph_of_page(struct arena *arena, const struct doc_page *page,
                                        const struct symbols *builtins) {
    struct graph *graph = graph_create(arena, "Call graph");
    struct calling calling = {graph, page, .nodes.arena = arena};
    graph->left_to_right = true;
    if (has_main_program(page->file->dml))
        node_of(&calling, (struct routine){page->file, NO_INDEX});
    for (uint32_t at = 0; at < page->file->dml->functions.count; at++)
        node_of(&calling, (struct routine){page->file, at});
    for (uint32_t at = 0; at < calling.routines.count; at++)
        VEC_EACH (callee, links_of(calling.routines.items[at])->callees)
            node_of(&calling, *callee);
    struct symbols drawn = symbols_create(arena);
    for (uint32_t at = 0; at < calling.routines.count; at++) {
        VEC_EACH (callee, links_of(calling.routines.items[at])->callees)
            graph_add_edge(graph, (struct graph_edge){at, node_of(&calling, *callee)});
        string_vec names = other_callees(arena, calling.routines.items[at], builtins);
        VEC_EACH (name, names) {
            uint32_t node = calling.routines.count + symbols_add(&drawn, *name) - 1;
            if (node == graph->nodes.count)
                graph_add_node(
                    graph, (struct graph_node){.title = *name,
                                               .detail = strstr(*name, "::") ? NULL : "built-in",
                                               .importance = -(double)node});
            graph_add_edge(graph, (struct graph_edge){at, node});
        }
    }
    return graph_fold(graph, (struct fold_rule){MOST_NODES, "function"});
}

void describe_functions(struct document *document, const struct doc_page *page) {
    struct arena *arena = document->arena;
    struct symbols builtins = builtin_names(arena, page);
    struct routine main = {page->file, NO_INDEX};
    const struct graph *graph = call_graph_of_page(arena, page, &builtins);
    phrase_vec phrases = {0};
    add_list(arena, &phrases, page, "The main program calls ", links_of(main)->callees,
             other_callees(arena, main, &builtins));
    if (!phrases.count && !page->file->dml->functions.count)
        return;
    document_heading(document, 2, "Functions");
    document_prose(document, phrases.items, phrases.count);
    if (graph->edges.count)
        describe_linked_graph(document, graph, page->extension);
    for (uint32_t at = 0; at < page->file->dml->functions.count; at++)
        describe_function_of(document, page, (struct routine){page->file, at}, &builtins);
}
