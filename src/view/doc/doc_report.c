/* `show --markdown`: a script's page, and then the details. */
#include "view/doc/doc_page.h"
#include "view/picture/plan_graph.h"
#include "view/run/run_brief.h"
#include "view/script/listing.h"

enum { FEW_NODES = 20 };

void describe_doc_report(struct document *document, const struct doc_page *page,
                         const struct section *section, const struct view_options *options) {
    struct arena *arena = document->arena;
    run_vec runs = find_runs(arena, page->dump);
    describe_doc_page(document, page);
    if (runs.count == 1 && (runs.items[0].statistics || runs.items[0].error)) {
        document_heading(document, 2, "The run");
        describe_run_brief(document, runs.items);
    }
    if (!has_data_flow(arena, page)) {
        document_heading(document, 2, "Picture");
        document_graph(document, plan_graph(arena, section,
                                            &(struct view_options){.has_max_nodes = true,
                                                                   .max_nodes = FEW_NODES}));
    }
    if (plan_is_compiled(model_plan(page->model))) {
        document_heading(document, 2, "Line by line");
        list_script(document, page->model, options, NULL);
        return;
    }
    struct view_options own = *options;
    own.omits_builtins = true;
    document_heading(document, 1, "%s", view_of(section)->headline(arena, section));
    view_of(section)->describe(document, section, &own);
    if (builtin_names(arena, page).entries.count > 1 || page->dump->sections.count > 1)
        document_text(document, TONE_QUIET,
                      "--all adds built-in functions and the rest of the log.");
}
