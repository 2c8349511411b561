#include "cli/doc_site.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/symbols.h"
#include "base/text.h"
#include "cli/file_guard.h"
#include "cli/file_pairs.h"
#include "view/doc/doc_page.h"

enum { LARGEST_PAGE = 64 << 20 };

static const char *mark_of(struct arena *arena, const char *name) {
    struct writer *mark = writer_to_memory(arena);
    write_text(mark, "\n<!-- Written by explain doc as ");
    write_url_path(mark, name);
    write_text(mark, "; changes here are lost. -->\n");
    return writer_text(mark);
}

void site_add_page(struct doc_site *site, const char *name, const char *text) {
    struct arena *arena = site->invocation->arena;
    name = arena_format(arena, "%s%s", name, site->extension);
    if (text) {
        size_t first = strcspn(text, "\n");
        text = arena_format(arena, "%.*s%s%s", (int)first, text, mark_of(arena, name),
                            text + first + 1);
    }
    VEC_PUSH(arena, site->pages, (struct site_page){name, text});
}

enum page_state { PAGE_MISSING, PAGE_CURRENT, PAGE_OUTDATED, PAGE_FOREIGN };

/* NULL if it is no file. A checkout may have changed the ends of its lines. */
static const char *text_at(struct arena *arena, const char *path) {
    struct stat status;
    FILE *stream = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return NULL;
    struct writer *text = writer_to_memory(arena);
    arena_own_stream(arena, stream);
    for (int byte; text->length < LARGEST_PAGE && (byte = getc_unlocked(stream)) != EOF;)
        if (byte != '\r')
            write_char(text, (char)byte);
    return writer_text(text);
}

static enum page_state state_of(const struct doc_site *site, struct site_page page) {
    struct arena *arena = arena_child(site->invocation->arena);
    const char *path = path_join(arena, site->folder, page.name), *text = text_at(arena, path);
    struct stat status;
    enum page_state state = lstat(path, &status) == 0 ? PAGE_FOREIGN : PAGE_MISSING;
    if (text && page.text && text_equal(text, page.text))
        state = PAGE_CURRENT;
    else if (text && strstr(text, mark_of(arena, page.name)))
        state = PAGE_OUTDATED;
    arena_destroy(arena);
    return state;
}

static const char *path_of(const struct doc_site *site, struct arena *arena, const char *page) {
    return path_join(arena, site->folder, arena_format(arena, "%s%s", page, site->extension));
}

const char *site_script_of(const struct doc_site *site, const struct contents_entry *entry) {
    struct arena *arena = site->invocation->arena;
    return access(path_of(site, arena, entry->page), F_OK) == 0
               ? script_of_entry(arena, &site->before, entry)
               : NULL;
}

bool site_has_compiled_page(const struct doc_site *site, const char *name) {
    struct arena *arena = arena_child(site->invocation->arena);
    const char *text = text_at(arena, path_of(site, arena, name));
    bool is_compiled = text && strstr(text, HEADING_OF_PLAN);
    arena_destroy(arena);
    return is_compiled;
}

/* Whether its script is known to be gone, or to have another page. */
static bool is_obsolete(const struct doc_site *site, const char *name) {
    struct arena *arena = site->invocation->arena;
    size_t length = strlen(name) - strlen(site->extension);
    VEC_EACH (entry, site->before.entries) {
        if (strlen(entry->page) != length || !text_starts_with(name, entry->page))
            continue;
        const char *script = script_of_entry(arena, &site->before, entry);
        size_t top = strlen(site->now.top);
        VEC_EACH (now, site->now.entries)
            if (script && text_starts_with(script, site->now.top) &&
                text_equal(script + top, now->name))
                return true;
        return !script;
    }
    return false;
}

/* The marked pages that this command did not make: the obsolete ones, or else the strays. */
static string_vec left_over(const struct doc_site *site, bool obsolete) {
    struct arena *arena = site->invocation->arena;
    string_vec found = {0}, names = {0};
    struct symbols wanted = symbols_create(arena);
    symbols_add(&wanted, arena_format(arena, "index%s", site->extension));
    VEC_EACH (page, site->pages)
        symbols_add(&wanted, page->name);
    if (is_directory(site->folder))
        names = list_files(arena, site->folder, (string_vec){0}, NULL);
    VEC_EACH (name, names)
        if (text_ends_with(*name, site->extension) &&
            !symbols_find(&wanted, *name, strlen(*name)) &&
            state_of(site, (struct site_page){*name}) == PAGE_OUTDATED &&
            is_obsolete(site, *name) == obsolete)
            VEC_PUSH(arena, found, *name);
    return found;
}

bool site_has_strays(const struct doc_site *site) {
    return left_over(site, false).count > 0;
}

static void note_strays(const struct doc_site *site) {
    string_vec strays = left_over(site, false);
    VEC_EACH (name, strays)
        cli_note(site->invocation,
                 "%s: note: kept, since its script is not known; name that too, or delete the page",
                 path_join(site->invocation->arena, site->folder, *name));
}

void site_write(const struct doc_site *site) {
    struct invocation *invocation = site->invocation;
    struct arena *arena = invocation->arena;
    VEC(struct site_page) changed = {0};
    VEC_EACH (page, site->pages) {
        if (!page->text)
            continue;
        const char *path = path_join(arena, site->folder, page->name);
        enum page_state state = state_of(site, *page);
        if (state == PAGE_FOREIGN)
            arena_fail(arena, FAILURE_OUTPUT,
                       "%s: explain doc did not write this file, and will not replace it; move it, "
                       "or name another folder",
                       path);
        guard_output(invocation, path, "doc", OUTPUT_REPORT);
        if (state != PAGE_CURRENT)
            VEC_PUSH(arena, changed, (struct site_page){path, page->text});
    }
    string_vec unwanted = left_over(site, true);
    VEC_EACH (page, changed)
        make_directories_for(arena, page->name);
    VEC_EACH (page, changed) {
        struct arena *writing = arena_child(arena);
        struct output_file *file = output_file_open(writing, page->name);
        write_text(output_file_writer(file), page->text);
        output_file_commit(file);
        arena_destroy(writing);
    }
    VEC_EACH (name, unwanted) {
        const char *path = path_join(arena, site->folder, *name);
        if (unlink(path) != 0)
            arena_fail(arena, FAILURE_OUTPUT, "%s: cannot remove: %s", path, strerror(errno));
        cli_note(invocation, "%s: note: removed, since its script is gone or has moved", path);
    }
    write_contents(invocation, &site->now);
    note_strays(site);
}

static void report(struct document *document, const struct doc_site *site, const char *name,
                   const char *state) {
    document_text(document, TONE_BAD, "%s: %s", path_join(document->arena, site->folder, name),
                  state);
}

enum status site_check(const struct doc_site *site) {
    static const char *const words[] = {[PAGE_MISSING] = "missing",
                                        [PAGE_OUTDATED] = "out of date",
                                        [PAGE_FOREIGN] = "not written by explain doc"};
    struct arena *arena = site->invocation->arena;
    string_vec unwanted = left_over(site, true);
    struct writer *out = writer_to_stream(arena, stdout, "standard output");
    struct document *document = text_document(arena, out, false);
    uint32_t faults = unwanted.count, judged = 0;
    note_strays(site);
    VEC_EACH (page, site->pages) {
        if (!page->text)
            continue;
        judged++;
        enum page_state state = state_of(site, *page);
        faults += state != PAGE_CURRENT;
        if (state != PAGE_CURRENT)
            report(document, site, page->name, words[state]);
    }
    VEC_EACH (name, unwanted)
        report(document, site, *name, "its script is gone");
    if (faults)
        document_text(document, TONE_PLAIN, "Run the same command without --check to update %s.",
                      faults == 1 ? "it" : "them");
    else
        document_text(document, TONE_PLAIN, "%u pages are up to date.", judged);
    document_finish(document);
    writer_flush(out);
    return faults ? STATUS_DIFFERENT : STATUS_OK;
}
