/* The page of one script. */
#include "view/doc/doc_page.h"

#include "view/findings_view.h"
#include "view/memory/memory_view.h"
#include "view/picture/plan_graph.h"
#include "view/plan/describe.h"
#include "view/plan/plan_views.h"
#include "view/run/run_profile.h"
#include "view/script/script_view.h"

enum { OPENING_LINES = 12, SPARK_LINES_SHOWN = 12, WIDEST_CODE = 60, FEW_NODES = 20 };

/* A long header goes on below the tables. */
static uint32_t count_opening(paragraph_vec paragraphs) {
    uint32_t lines = 0, prose = 0;
    VEC_EACH (paragraph, paragraphs)
        for (const char *at = paragraph->text; at; at = strchr(at + 1, '\n'))
            lines++;
    while (prose < paragraphs.count && paragraphs.items[prose].kind == PARAGRAPH_PROSE &&
           !text_ends_with(paragraphs.items[prose].text, ":"))
        prose++;
    return lines <= OPENING_LINES ? paragraphs.count : prose;
}

const char *link_between(struct arena *arena, const char *from, const char *to,
                         const char *extension) {
    if (!from || !to || !extension)
        return NULL;
    for (size_t folder; from[folder = strcspn(from, "/")] && !strncmp(from, to, folder + 1);) {
        from += folder + 1;
        to += folder + 1;
    }
    struct writer *link = writer_to_memory(arena);
    for (; (from = strchr(from, '/')); from++)
        write_text(link, "../");
    write_url_path(link, to);
    write_text(link, extension);
    return writer_text(link);
}

static void describe_arguments(struct document *document, const struct dml_file *dml,
                               const char *const *meanings) {
    static const struct column columns[] = {
        {"argument", COLUMN_CODE}, {"default", COLUMN_CODE}, {"meaning"}};
    if (!dml->arguments.count)
        return;
    bool has_meanings = false;
    for (uint32_t at = 0; at < dml->arguments.count; at++)
        has_meanings |= *meanings[at] != '\0';
    document_heading(document, 2, "Arguments");
    struct table *table = table_begin(document, columns, has_meanings ? 3 : 2);
    for (uint32_t at = 0; at < dml->arguments.count; at++) {
        const struct dml_argument *argument = &dml->arguments.items[at];
        table_row(table, 0, 0);
        table_cell(table, TONE_PLAIN, "$%s", argument->name);
        table_phrases(table,
                      &(struct phrase){argument->fallback ? argument->fallback : "required",
                                       .is_code = argument->fallback != NULL},
                      1);
        if (has_meanings)
            table_comment(table, meanings[at]);
    }
    table_finish(table);
}

static bool lies_on(const struct script_info *script, struct location location,
                    const struct project_file *file, uint32_t index) {
    const struct dml_statement *statement = &file->dml->statements.items[index];
    return location.first >= statement->line && location.first <= statement->last_line &&
           text_equal(script->files.items[location.file].path, file->name);
}

static bool is_inlined_for(const struct doc_page *page, const struct script_hop *hop,
                           uint32_t call) {
    const struct script_info *script = page->model->plan->script;
    uint32_t caller =
        hop->statement == NO_INDEX ? NO_INDEX : script->statements.items[hop->statement].caller;
    return caller != NO_INDEX && call != NO_INDEX &&
           lies_on(script, script->statements.items[caller].location, page->file,
                   page->file->dml->calls.items[call].statement);
}

/* The read or write that the compiler made of it. */
static const struct script_hop *hop_of_access(struct arena *arena, const struct doc_page *page,
                                              const struct file_access *found) {
    if (!page->model || !plan_is_compiled(page->model->plan))
        return NULL;
    const struct script_info *script = page->model->plan->script;
    const char *path = value_of_text(arena, page->file, found->path);
    const struct script_hop *by_path = NULL;
    VEC_EACH (hop, script->hops) {
        if (!hop->path || hop->writes != found->access->writes ||
            (path && *hop->path
                 ? !text_equal(path, hop->path)
                 : found->has_other_paths && !is_inlined_for(page, hop, found->call)))
            continue;
        /* An inlined hop keeps its line, but not its file. */
        if (lies_on(script, hop->location, found->file, found->access->statement) ||
            (hop->statement != NO_INDEX &&
             lies_on(script, script->statements.items[hop->statement].location, found->file,
                     found->access->statement)))
            return hop;
        by_path = !hop->writes && path && *hop->path ? hop : by_path;
    }
    return by_path;
}

const char *shape_of_access(struct arena *arena, const struct doc_page *page,
                            const struct file_access *found) {
    uint32_t op = found->access->op;
    if (op != NO_INDEX && shows_result(page->model->plan, op)) {
        const char *shape = describe_shape(arena, page->model, &page->model->plan->ops.items[op]);
        return text_equal(shape, "? x ?") ? "" : shape;
    }
    const struct script_hop *hop = hop_of_access(arena, page, found);
    if (!hop)
        return "";
    if (hop->data_type == DATA_SCALAR)
        return "scalar";
    if (hop->shape.rows >= 0 && hop->shape.cols >= 0)
        return arena_format(arena, "%s x %s", format_count(hop->shape.rows).text,
                            format_count(hop->shape.cols).text);
    /* What the compiler does not know may have been inferred. */
    const struct value *value = value_of_hop(page->model, hop);
    return value && value->kind != VALUE_LIST ? describe_dimensions(arena, value) : "";
}

/* "$fmt (csv)" */
static void add_text(struct table *table, const struct doc_page *page, dml_text text,
                     bool is_code) {
    const char *spelt = spell_text(table->arena, text);
    const char *value = value_of_text(table->arena, page->file, text);
    if (has_parameter(text)) {
        table_phrases(table, (struct phrase[]){{spelt, .is_code = true}, {", from the caller"}}, 2);
        return;
    }
    struct phrase phrases[] = {
        {spelt, .is_code = is_code}, {" ("}, {value, .is_code = true}, {")"}};
    table_phrases(table, phrases, value && !text_equal(value, spelt) ? COUNT_OF(phrases) : 1);
}

/* A size that is given without a format is compiled as binary, which says nothing of the file. */
static bool is_assumed(const struct script_info *script, const struct script_hop *hop) {
    VEC_EACH (read, script->reads)
        if (!hop->writes && read->origin == SIZE_BY_OPTION && text_equal(read->path, hop->path))
            return text_equal(hop->format, "binary");
    return false;
}

static void add_format(struct table *table, const struct doc_page *page,
                       const struct file_access *found) {
    const struct script_hop *hop = hop_of_access(table->arena, page, found);
    dml_text format = found->format;
    if (format.count && format.items[0].kind != PIECE_LITERAL) {
        add_text(table, page, format, true);
        return;
    }
    const char *text = found->access->writes && !page->file->is_from_plan ? "text" : "";
    if (format.count)
        text = spell_text(table->arena, format);
    else if (hop && hop->format && !is_assumed(page->model->plan->script, hop))
        text = hop->format;
    bool is_frame = hop && hop->data_type == DATA_FRAME;
    table_cell(table, TONE_PLAIN, "%s%s%s", text, *text && is_frame ? " " : "",
               is_frame ? "frame" : "");
}

static void describe_accesses(struct document *document, const struct doc_page *page) {
    static const struct column columns[] = {{"access"},
                                            {"path"},
                                            {"variable", COLUMN_CODE},
                                            {"shape", COLUMN_NUMBER},
                                            {"format"},
                                            {"line", COLUMN_NUMBER}};
    access_vec accesses = accesses_of(document->arena, page->file);
    if (!accesses.count)
        return;
    document_heading(document, 2, "Reads and writes");
    struct table *table =
        table_begin(document, columns, COUNT_OF(columns) - page->file->is_from_plan);
    for (int writes = 0; writes <= 1; writes++) {
        VEC_EACH (found, accesses) {
            const struct dml_access *access = found->access;
            if (access->writes != writes || !found->path.count || found->is_repeat)
                continue;
            table_row(table, 0, 0);
            table_text(table, TONE_PLAIN, writes ? "writes" : "reads");
            add_text(table, page, found->path,
                     !page->file->is_from_plan || found->path.items[0].kind == PIECE_LITERAL);
            TABLE_TEXTS(table, TONE_PLAIN,
                        text_on_one_line(table->arena, access->variable, WIDEST_CODE),
                        shape_of_access(table->arena, page, found));
            add_format(table, page, found);
            if (found->file != page->file)
                table_cell(table, TONE_PLAIN, "%s:%u", found->file->name, access->line);
            else if (access->line)
                table_cell(table, TONE_PLAIN, "%u", access->line);
        }
    }
    table_finish(table);
}

/* These two return how many rows there are to show. */
static uint32_t list_spark_lines(struct table *table, struct describer *describer,
                                 struct model *model) {
    const struct plan *plan = model->plan;
    uint32_t count = 0;
    VEC_EACH (line, *script_lines(model)) {
        if (is_in_builtin(plan->script, line->location))
            continue;
        struct line_spark spark = line_spark_at(model, line, plan_budget(plan));
        if (!spark.use.count || count++ >= SPARK_LINES_SHOWN)
            continue;
        table_row(table, 0, 0);
        TABLE_TEXTS(
            table, TONE_PLAIN, describe_source(table->arena, plan, line->location),
            describe_source_text(table->arena, plan, line->location, WIDEST_CODE),
            describe_line_spark(table->arena, describer, model, &spark, plan_budget(plan), true));
    }
    return count;
}

static uint32_t list_spark_operations(struct table *table, struct describer *describer,
                                      struct model *model, uint32_t *in_builtins) {
    uint32_t count = 0;
    for (uint32_t op = 0; op < model->plan->ops.count; op++) {
        if (has_builtin_namespace(model->plan, function_of_op(model->plan, op))) {
            *in_builtins += expected_on_spark(model, op);
        } else if (expected_on_spark(model, op) && count++ < SPARK_LINES_SHOWN) {
            table_row(table, 0, model->plan->ops.items[op].line);
            TABLE_TEXTS(table, TONE_PLAIN, describe_op_location(table->arena, model, op),
                        describe_in_full(describer, op, WIDEST_CODE),
                        describe_reason(table->arena, model, reason_of(model, op)));
        }
    }
    return count;
}

static void describe_spark(struct document *document, struct model *model) {
    const struct plan *plan = model->plan;
    document_heading(document, 3, "On Spark");
    if (!plan_spark_use(model).count) {
        document_text(document, TONE_PLAIN, "%s",
                      plan_is_single_node(plan) ? single_node_note(plan)
                                                : "Nothing: all runs on the driver.");
        return;
    }
    struct table *table = TABLE_BEGIN(document, {"place"}, {"code", COLUMN_CODE}, {"why"});
    struct describer *describer = describer_create(table->arena, plan);
    uint32_t inside = 0;
    uint32_t count = plan_is_compiled(plan)
                         ? list_spark_lines(table, describer, model)
                         : list_spark_operations(table, describer, model, &inside);
    table_finish(table);
    if (count > SPARK_LINES_SHOWN)
        document_text(document, TONE_QUIET, "And %u more.", count - SPARK_LINES_SHOWN);
    if (inside)
        document_text(document, TONE_PLAIN, "Inside built-in functions: %s.",
                      format_counted(inside, "operation").text);
}

static void describe_plan_facts(struct document *document, const struct doc_page *page) {
    struct model *model = page->model;
    document_heading(document, 2,
                     plan_is_compiled(model->plan) ? HEADING_OF_PLAN : "As it was compiled");
    if (plan_is_compiled(model->plan))
        describe_settings(document, model->plan);
    view_memory_brief(document, model);
    describe_spark(document, model);
    document_heading(document, 3, "Where the work is");
    describe_work_by_line(document, model, false);
    describe_assumptions(document, model, false);
    finding_vec all = find_findings(document->arena, page->dump, 0), findings = {0};
    VEC_EACH (finding, all)
        if (finding->model == model || (!finding->model && !page->extension))
            VEC_PUSH(document->arena, findings, *finding);
    describe_findings(document, findings, false);
}

bool describe_doc_page(struct document *document, const struct doc_page *page) {
    const struct project_file *file = page->file;
    struct header header = header_of(document->arena, file->dml);
    uint32_t opening = count_opening(header.paragraphs);
    document_heading(document, 1, "%s", file->name);
    describe_paragraphs(document, (paragraph_vec){header.paragraphs.items, opening});
    if (file->is_from_plan)
        document_text(document, TONE_QUIET,
                      "From a plan, which has no comments or arguments, nor the functions that "
                      "were inlined.");
    describe_arguments(document, file->dml, header.meanings);
    describe_accesses(document, page);
    bool has_flow = describe_data_flow(document, page);
    if (opening < header.paragraphs.count) {
        document_heading(document, 2, "Details");
        describe_paragraphs(document, (paragraph_vec){header.paragraphs.items + opening,
                                                      header.paragraphs.count - opening});
    }
    describe_functions(document, page);
    if (page->model) {
        describe_plan_facts(document, page);
    } else if (page->problem) {
        document_heading(document, 2, "Not compiled");
        document_text(document, TONE_PLAIN, "Shapes, memory and Spark work are not known:");
        document_code(document, page->problem);
    }
    const char *index = link_between(document->arena, file->page, "index", page->extension);
    if (index)
        document_prose(document, &(struct phrase){"All scripts", index}, 1);
    return has_flow;
}

void describe_doc_report(struct document *document, const struct doc_page *page,
                         const struct section *section, const struct view_options *options) {
    struct arena *arena = document->arena;
    run_vec runs = find_runs(arena, page->dump);
    bool has_flow = describe_doc_page(document, page);
    if (runs.count == 1 && (runs.items[0].statistics || runs.items[0].error)) {
        document_heading(document, 2, "The run");
        describe_run_brief(document, runs.items);
    }
    if (!has_flow) {
        struct view_options few = {.has_max_nodes = true, .max_nodes = FEW_NODES};
        document_heading(document, 2, "Picture");
        document_graph(document, plan_graph(arena, section, &few));
    }
    if (plan_is_compiled(model_plan(page->model))) {
        document_heading(document, 2, "Line by line");
        list_script(document, page->model, options, (finding_vec){0});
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
