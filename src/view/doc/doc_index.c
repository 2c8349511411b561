/* The index of a project's pages. */
#include "view/doc/doc_page.h"

enum { NAMES_SHOWN = 50, MOST_NODES = 80 };
#define WITHOUT_PLAN "not compiled"

const char *verdict_of(struct arena *arena, const struct doc_page *page) {
    if (!page->model)
        return WITHOUT_PLAN;
    struct spark_use use = plan_spark_use(page->model);
    return use.count ? arena_format(arena, "%s%s", use.undecided ? "up to " : "",
                                    format_counted(use.count, "operation").text)
                     : "none";
}

/* A library's only comment often stands on its one function, or on the first of a few. */
static const char *purpose_of(struct arena *arena, const struct dml_file *dml) {
    const char *purpose = summary_of(arena, header_of(arena, dml).paragraphs);
    if (*purpose || !dml->functions.count || has_main_program(dml))
        return purpose;
    purpose = summary_of(arena, paragraphs_of(arena, dml->functions.items->comment));
    return *purpose && dml->functions.count > 1
               ? arena_format(arena, "`%s`: %s", dml->functions.items->name, purpose)
               : purpose;
}

/* Nearly all, since a search of the index finds only what it shows. */
static void add_names(struct table *table, phrase_vec names) {
    phrase_vec phrases = {0};
    for (uint32_t at = 0; at < names.count && at < NAMES_SHOWN; at++) {
        if (at)
            VEC_PUSH(table->arena, phrases, (struct phrase){", "});
        VEC_PUSH(table->arena, phrases, names.items[at]);
    }
    if (names.count > NAMES_SHOWN)
        VEC_PUSH(
            table->arena, phrases,
            (struct phrase){arena_format(table->arena, " and %u more", names.count - NAMES_SHOWN)});
    table_phrases(table, phrases.items, phrases.count);
}

static void add_paths(struct table *table, access_vec accesses, bool writes) {
    phrase_vec paths = {0};
    struct symbols seen = symbols_create(table->arena);
    VEC_EACH (found, accesses) {
        const char *path = spell_text(table->arena, found->path);
        if (found->access->writes == writes && !has_parameter(found->path) &&
            symbols_add(&seen, path) > paths.count)
            VEC_PUSH(table->arena, paths, (struct phrase){path, .is_code = true});
    }
    add_names(table, paths);
}

static void begin_row(struct table *table, const struct doc_page *index,
                      const struct project_file *file) {
    const char *link = link_to(table->arena, index, (struct routine){file, NO_INDEX});
    table_row(table, 0, 0);
    table_phrases(table, &(struct phrase){file->name, link}, 1);
    table_comment(table, purpose_of(table->arena, file->dml));
}

static void list_scripts(struct document *document, const struct doc_page *index, file_vec files) {
    struct table *table =
        TABLE_BEGIN(document, {"script"}, {"purpose"}, {"reads"}, {"writes"}, {"on Spark"});
    VEC_EACH (file, files) {
        access_vec accesses = accesses_of(table->arena, *file);
        const char *verdict = (*file)->verdict;
        begin_row(table, index, *file);
        add_paths(table, accesses, false);
        add_paths(table, accesses, true);
        table_text(table, text_equal(verdict, WITHOUT_PLAN) ? TONE_QUIET : TONE_PLAIN, verdict);
    }
    table_finish(table);
}

static void list_libraries(struct document *document, const struct doc_page *index,
                           file_vec files) {
    struct table *table = TABLE_BEGIN(document, {"file"}, {"purpose"}, {"functions"});
    VEC_EACH (file, files) {
        phrase_vec names = {0};
        VEC_EACH (function, (*file)->dml->functions) {
            const char *link = link_to(table->arena, index, (struct routine){*file, names.count});
            VEC_PUSH(table->arena, names, (struct phrase){function->name, link, true});
        }
        begin_row(table, index, *file);
        add_names(table, names);
    }
    table_finish(table);
}

static uint32_t script_node(struct graph *graph, const struct doc_page *index, uint32_t *node_of,
                            const struct project_file *file) {
    const char *link = link_to(graph->arena, index, (struct routine){file, NO_INDEX});
    if (node_of[file->index] == NO_INDEX)
        node_of[file->index] = graph_add_node(graph, (struct graph_node){.title = file->name,
                                                                         .link.url = link,
                                                                         .kind = NODE_FUNCTION,
                                                                         .importance = 1});
    return node_of[file->index];
}

static void describe_shared_paths(struct document *document, const struct doc_page *index,
                                  const struct project *project) {
    shared_path_vec paths = find_shared_paths(project);
    document_heading(document, 2, "Who writes what another reads");
    if (!paths.count) {
        document_text(
            document, TONE_PLAIN,
            "No script reads a path that another writes. A path that is an argument counts "
            "once it has a default or a declared value.");
        return;
    }
    struct graph *graph = graph_create(document->arena, "Who writes what another reads");
    uint32_t *node_of = arena_indices(document->arena, project->files.count);
    graph->left_to_right = true;
    VEC_EACH (path, paths) {
        uint32_t node =
            graph_add_node(graph, (struct graph_node){.title = path->path, .kind = NODE_DATA});
        VEC_EACH (file, path->writers)
            graph_add_edge(graph,
                           (struct graph_edge){script_node(graph, index, node_of, *file), node});
        VEC_EACH (file, path->readers)
            graph_add_edge(graph,
                           (struct graph_edge){node, script_node(graph, index, node_of, *file)});
    }
    describe_linked_graph(document, graph_fold(graph, (struct fold_rule){MOST_NODES, "file"}),
                          index->extension);
}

static int by_name(const void *left, const void *right) {
    const struct project_file *const *a = left, *const *b = right;
    return strcmp((*a)->name, (*b)->name);
}

void describe_doc_index(struct document *document, const struct project *project,
                        const char *extension) {
    struct doc_page index = {.extension = extension};
    file_vec scripts = {0}, libraries = {0};
    VEC_EACH (file, project->files) {
        file_vec *kind = has_main_program((*file)->dml) ? &scripts : &libraries;
        if ((*file)->verdict)
            VEC_PUSH(document->arena, *kind, *file);
    }
    VEC_SORT(scripts, by_name);
    VEC_SORT(libraries, by_name);
    document_heading(document, 1, "Scripts");
    list_scripts(document, &index, scripts);
    if (scripts.count > 1)
        describe_shared_paths(document, &index, project);
    if (scripts.count && libraries.count)
        document_heading(document, 2, "Libraries");
    list_libraries(document, &index, libraries);
}
