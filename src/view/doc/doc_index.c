/* The index of a project's pages. */
#include "analysis/project/header.h"
#include "base/text.h"
#include "base/units.h"
#include "model/model.h"
#include "view/doc/doc_page.h"
#include "view/graph.h"

enum { NAMES_SHOWN = 50, MOST_NODES = 80 };

struct index_entry index_entry_of(struct arena *arena, const struct doc_page *page) {
    if (!page->model)
        return (struct index_entry){page->file, VERDICT_WITHOUT_PLAN, TONE_QUIET};
    struct spark_use use = plan_spark_use(page->model);
    return (struct index_entry){
        page->file,
        use.count ? arena_format(arena, "%s%s operation%s", use.undecided ? "up to " : "",
                                 format_count(use.count).text, plural(use.count))
                  : "none",
        TONE_PLAIN};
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

static void begin_row(struct table *table, const struct project_file *file, const char *extension) {
    table_row(table, 0, 0);
    table_phrases(
        table, &(struct phrase){file->name, link_between(table->arena, "", file->page, extension)},
        1);
    table_comment(table, purpose_of(table->arena, file->dml));
}

static void list_scripts(struct document *document, const struct index_entry *entries,
                         uint32_t count, const char *extension) {
    static const struct column columns[] = {{"script", COLUMN_TEXT},
                                            {"purpose", COLUMN_TEXT},
                                            {"reads", COLUMN_TEXT},
                                            {"writes", COLUMN_TEXT},
                                            {"on Spark", COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    for (const struct index_entry *entry = entries; entry < entries + count; entry++) {
        if (!has_main_program(entry->file->dml))
            continue;
        access_vec accesses = accesses_of(table->arena, entry->file);
        begin_row(table, entry->file, extension);
        add_paths(table, accesses, false);
        add_paths(table, accesses, true);
        table_text(table, entry->tone, entry->verdict);
    }
    table_finish(table);
}

static void list_libraries(struct document *document, const struct index_entry *entries,
                           uint32_t count, const char *extension) {
    static const struct column columns[] = {
        {"file", COLUMN_TEXT}, {"purpose", COLUMN_TEXT}, {"functions", COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    for (const struct index_entry *entry = entries; entry < entries + count; entry++) {
        if (has_main_program(entry->file->dml))
            continue;
        phrase_vec names = {0};
        for (uint32_t at = 0; at < entry->file->dml->functions.count; at++)
            VEC_PUSH(table->arena, names,
                     (struct phrase){entry->file->dml->functions.items[at].name,
                                     link_to_routine(table->arena, "",
                                                     (struct routine){entry->file, at}, extension),
                                     true});
        begin_row(table, entry->file, extension);
        add_names(table, names);
    }
    if (table->rows.count && table->rows.count < count)
        document_heading(document, 2, "Libraries");
    table_finish(table);
}

static uint32_t script_node(struct graph *graph, uint32_t *node_of, const struct project_file *file,
                            const char *extension) {
    if (node_of[file->index] == NO_INDEX)
        node_of[file->index] = graph_add_node(
            graph,
            (struct graph_node){.title = file->name,
                                .link.url = link_between(graph->arena, "", file->page, extension),
                                .kind = NODE_FUNCTION,
                                .importance = 1});
    return node_of[file->index];
}

static void describe_shared_paths(struct document *document, const struct project *project,
                                  const char *extension) {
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
            graph_add_edge(
                graph,
                (struct graph_edge){
                    script_node(graph, node_of, project->files.items[*file], extension), node});
        VEC_EACH (file, path->readers)
            graph_add_edge(graph, (struct graph_edge){node, script_node(graph, node_of,
                                                                        project->files.items[*file],
                                                                        extension)});
    }
    describe_linked_graph(document, graph_fold(graph, (struct fold_rule){MOST_NODES, "file"}),
                          extension);
}

void describe_doc_index(struct document *document, const struct project *project,
                        const struct index_entry *entries, uint32_t count, const char *extension) {
    uint32_t programs = 0;
    for (uint32_t at = 0; at < count; at++)
        programs += has_main_program(entries[at].file->dml);
    document_heading(document, 1, "Scripts");
    list_scripts(document, entries, count, extension);
    if (programs > 1)
        describe_shared_paths(document, project, extension);
    list_libraries(document, entries, count, extension);
}
