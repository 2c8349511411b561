/* explain doc: reference pages for a project's scripts. All are made before any is written. */
#include <unistd.h>

#include "base/text.h"
#include "cli/doc_site.h"
#include "cli/doc_sources.h"
#include "cli/script_options.h"
#include "session/paths.h"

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

static int by_name(const void *left, const void *right) {
    return strcmp(((const struct index_entry *)left)->file->name,
                  ((const struct index_entry *)right)->file->name);
}

/* A library's page needs no compiler, and lists its callers, so it is always made anew. */
static bool keeps_page(const struct doc_source *source) {
    return source->kept && text_equal(source->kept->page, source->file->page) &&
           (source->dump || has_main_program(source->file->dml));
}

static struct index_entry make_page(struct doc_site *site, struct doc_sources *sources,
                                    const struct doc_source *source) {
    struct arena *arena = site->invocation->arena;
    const char *name = source->file->page;
    if (keeps_page(source)) {
        const char *verdict = source->kept->verdict;
        site_add_page(site, name, NULL);
        return (struct index_entry){source->file, verdict,
                                    text_equal(verdict, VERDICT_WITHOUT_PLAN) ? TONE_QUIET
                                                                              : TONE_PLAIN};
    }
    struct arena *own = arena_child(arena);
    struct doc_page page = doc_page_of(sources, own, source);
    if (page.problem && !source->problem && !session_has_compiler(site->invocation->session) &&
        site_has_compiled_page(site, name))
        arena_fail(arena, FAILURE_INPUT,
                   "%s%s would lose its plan, so nothing is written or judged: %s",
                   path_join(arena, site->folder, name), site->extension, page.problem);
    page.extension = site->extension;
    site_add_page(site, name, page_text(site->invocation, own, &page));
    struct index_entry entry = index_entry_of(arena, &page);
    arena_destroy(own);
    return entry;
}

/* An index of a few named files must not replace one that lists more. */
static bool keeps_index(const struct doc_site *site) {
    VEC_EACH (operand, site->invocation->files)
        if (is_directory(*operand))
            return false;
    return site_has_strays(site);
}

static void make_pages(struct doc_site *site, struct doc_sources *sources) {
    struct arena *arena = site->invocation->arena;
    VEC(struct index_entry) entries = {0};
    site->now = (struct contents){site->before.path, sources->top};
    VEC_EACH (source, sources->all) {
        if (!source->file->page)
            continue;
        struct index_entry entry = make_page(site, sources, source);
        VEC_PUSH(arena, entries, entry);
        if (!text_equal(source->path, "-"))
            VEC_PUSH(
                arena, site->now.entries,
                (struct contents_entry){source->file->page, source->file->name, entry.verdict});
    }
    if (keeps_index(site))
        return;
    VEC_SORT(entries, by_name);
    struct writer *out = writer_to_memory(arena);
    struct document *document = begin_page(site->invocation, out, "Scripts");
    describe_doc_index(document, &sources->project, entries.items, entries.count, site->extension);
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
