/* explain doc: reference pages for a project's scripts. All are made before any is written. */
#include <unistd.h>

#include "cli/doc.h"
#include "cli/options.h"

static struct document *begin_page(const struct invocation *invocation, struct writer *out,
                                   const char *title) {
    return invocation->format == FORMAT_HTML ? html_document(out->arena, out, title)
                                             : portable_markdown_document(out->arena, out);
}

static const char *page_text(const struct invocation *invocation, struct arena *arena,
                             const struct doc_page *page) {
    struct writer *out = writer_to_memory(arena);
    struct document *document = begin_page(invocation, out, page->file->name);
    describe_doc_page(document, page);
    document_finish(document);
    return writer_text(out);
}

/* A library's page needs no compiler, and lists its callers, so it is always made anew. */
static bool keeps_page(const struct doc_source *source) {
    return source->kept && text_equal(source->kept->page, source->file->page) &&
           (source->dump || has_main_program(source->file->dml));
}

/* Returns its verdict. */
static const char *make_page(struct doc_site *site, struct doc_sources *sources,
                             const struct doc_source *source) {
    struct arena *arena = site->invocation->arena;
    const char *name = source->file->page;
    if (keeps_page(source))
        return source->kept->verdict;
    struct arena *own = arena_child(arena);
    struct doc_page page = doc_page_of(sources, own, source);
    if (page.problem && !source->problem && !session_has_compiler(site->invocation->session) &&
        site_has_compiled_page(site, name))
        arena_fail(arena, FAILURE_INPUT,
                   "%s%s would lose its plan, so nothing is written or judged: %s",
                   path_join(arena, site->folder, name), site->extension, page.problem);
    page.extension = site->extension;
    site_add_page(site, name, page_text(site->invocation, own, &page));
    const char *verdict = verdict_of(arena, &page);
    arena_destroy(own);
    return verdict;
}

/* An index of a few named files must not replace one that lists more. */
static bool keeps_index(const struct doc_site *site) {
    VEC_EACH (operand, site->invocation->files)
        if (is_directory(*operand))
            return false;
    return site->strays.count > 0;
}

static void make_pages(struct doc_site *site, struct doc_sources *sources) {
    struct arena *arena = site->invocation->arena;
    site->now = (struct contents){site->before.path, sources->top};
    VEC_EACH (source, sources->all) {
        struct project_file *file = source->file;
        if (file->page)
            file->verdict = make_page(site, sources, source);
        if (file->page && !text_equal(source->path, "-"))
            VEC_PUSH(arena, site->now.entries,
                     (struct contents_entry){file->page, file->name, file->verdict});
    }
    site_find_leftovers(site);
    if (keeps_index(site))
        return;
    struct writer *out = writer_to_memory(arena);
    struct document *document = begin_page(site->invocation, out, "Scripts");
    describe_doc_index(document, &sources->project, site->extension);
    document_finish(document);
    site_add_page(site, "index", writer_text(out));
}

static void check_options(const struct invocation *invocation, const char *folder) {
    if (option_given(invocation, "redact"))
        usage_error(invocation, "doc repeats the scripts' own words, so it cannot --redact them");
    if (!folder && (invocation->files.count > 1 || is_directory(*invocation->files.items) ||
                    option_given(invocation, "check")))
        usage_error(invocation, "name a folder for the pages, as in -o site/");
    if (folder && !is_directory(folder) &&
        (access(folder, F_OK) == 0 || text_ends_with(folder, ".md") ||
         text_ends_with(folder, ".html")))
        usage_error(invocation,
                    "-o names a folder for the pages, and %s is none; without -o, one "
                    "script's page is printed",
                    folder);
}

static enum status run(struct invocation *invocation) {
    const char *folder = option_text(invocation, "output");
    folder = folder && text_equal(folder, "-") ? NULL : folder;
    check_options(invocation, folder);
    struct doc_site site = {invocation, folder,
                            invocation->format == FORMAT_HTML ? ".html" : ".md"};
    if (folder)
        site.before = read_contents(invocation->arena, folder, site.extension);
    struct doc_sources *sources = find_doc_sources(&site);
    if (!folder) {
        struct doc_page page = doc_page_of(sources, invocation->arena, sources->all.items);
        const char *text = page_text(invocation, invocation->arena, &page);
        write_text(cli_output(invocation), text);
        return STATUS_OK;
    }
    make_pages(&site, sources);
    refuse_unread_options(invocation);
    if (option_given(invocation, "check"))
        return site_check(&site);
    site_write(&site);
    return STATUS_OK;
}

static const struct option_spec options[] = {
    {"check", NULL, "write nothing; fail if the pages in the folder are out of date"},
    {0},
};

const struct command doc_command = {
    .name = "doc",
    .operands = "SCRIPT...",
    .summary = "Reference pages for a project's scripts.",
    .examples = "explain doc scripts/ -o site/\n"
                "explain doc scripts/ -o site/ --check\n"
                "explain doc scripts/ -o site/ --html --input X=1000000x100\n",
    .min_files = 1,
    .formats = DOCUMENT_FORMATS,
    .options = {options},
    .run = run,
};
