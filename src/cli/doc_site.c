#include "cli/doc.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/file_guard.h"

#define TITLE "# Written by explain doc: the scripts' folder, then page, script and verdict."

enum { LARGEST_PAGE = 64 << 20 };

/* The next word of a line that write_url_path() made; "" at its end. */
static const char *next_word(struct arena *arena, const char **line) {
    struct writer *word = writer_to_memory(arena);
    const char *at = *line;
    for (; *at && *at != ' '; at++) {
        bool is_code = *at == '%' && at[1] && at[2];
        write_char(word, (char)(is_code ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at));
        at += is_code ? 2 : 0;
    }
    *line = at + (*at == ' ');
    return writer_text(word);
}

/* NULL if nothing is there. A link is never ours, so it reads as empty. */
static const char *text_at(struct arena *arena, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return NULL;
    return S_ISLNK(status.st_mode) ? "" : stored_text(arena, path, LARGEST_PAGE);
}

struct contents read_contents(struct arena *arena, const char *folder, const char *extension) {
    struct contents contents = {
        path_join(arena, folder, arena_format(arena, ".explain-doc-%s", extension + 1))};
    const char *text = text_at(arena, contents.path);
    if (!text)
        return contents;
    string_vec lines = text_split_lines(arena, text);
    if (lines.count < 2 || !strstr(lines.items[0], TITLE))
        arena_fail(arena, FAILURE_INPUT, "%s: this is not explain doc's list of pages; delete it",
                   contents.path);
    const char *top =
        path_resolve(arena, path_join(arena, folder, next_word(arena, &lines.items[1])));
    contents.top = text_ends_with(top, "/") ? top : arena_format(arena, "%s/", top);
    VEC_RANGE (line, lines, 2, is_directory(top) ? lines.count : 2) {
        struct contents_entry entry = {next_word(arena, line)};
        entry.name = next_word(arena, line);
        entry.verdict = next_word(arena, line);
        if (*entry.verdict)
            VEC_PUSH(arena, contents.entries, entry);
    }
    return contents;
}

static const char *mark_of(struct arena *arena, const char *name) {
    struct writer *mark = writer_to_memory(arena);
    write_text(mark, "\n<!-- Written by explain doc as ");
    write_url_path(mark, name);
    write_text(mark, "; changes here are lost. -->\n");
    return writer_text(mark);
}

/* Of the file `name`, which is to hold `wanted` unless that is NULL. */
static enum page_state state_of(const struct doc_site *site, const char *name, const char *wanted) {
    struct arena *arena = arena_child(site->invocation->arena);
    const char *text = text_at(arena, path_join(arena, site->folder, name));
    enum page_state state = text ? PAGE_FOREIGN : PAGE_MISSING;
    if (text && strstr(text, mark_of(arena, name)))
        state = wanted && text_equal(text, wanted) ? PAGE_CURRENT : PAGE_OUTDATED;
    arena_destroy(arena);
    return state;
}

void site_add_page(struct doc_site *site, const char *name, const char *text) {
    struct arena *arena = site->invocation->arena;
    size_t first = strcspn(text, "\n");
    name = arena_format(arena, "%s%s", name, site->extension);
    text =
        arena_format(arena, "%.*s%s%s", (int)first, text, mark_of(arena, name), text + first + 1);
    VEC_PUSH(
        arena, site->pages,
        (struct site_page){path_join(arena, site->folder, name), text, state_of(site, name, text)});
}

static const char *path_of(const struct doc_site *site, struct arena *arena, const char *page) {
    return path_join(arena, site->folder, arena_format(arena, "%s%s", page, site->extension));
}

/* Absolute; NULL if the script is gone. */
static const char *script_of_entry(const struct doc_site *site,
                                   const struct contents_entry *entry) {
    const char *path = path_join(site->invocation->arena, site->before.top, entry->name);
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR) ? NULL : path;
}

const char *site_script_of(const struct doc_site *site, const struct contents_entry *entry) {
    const char *page = path_of(site, site->invocation->arena, entry->page);
    return access(page, F_OK) == 0 ? script_of_entry(site, entry) : NULL;
}

bool site_has_compiled_page(const struct doc_site *site, const char *name) {
    struct arena *arena = arena_child(site->invocation->arena);
    const char *text = text_at(arena, path_of(site, arena, name));
    bool is_compiled = text && strstr(text, HEADING_OF_PLAN);
    arena_destroy(arena);
    return is_compiled;
}

/* Whether its script is known to be gone, or to have another page. */
static bool is_obsolete(const struct doc_site *site, const struct contents_entry *entry) {
    const char *script = script_of_entry(site, entry);
    VEC_EACH (now, site->now.entries)
        if (script && text_starts_with(script, site->now.top) &&
            text_equal(script + strlen(site->now.top), now->name))
            return true;
    return !script;
}

void site_find_leftovers(struct doc_site *site) {
    struct arena *arena = site->invocation->arena;
    struct symbols wanted = symbols_create(arena), obsolete = symbols_create(arena);
    symbols_add(&wanted, path_of(site, arena, "index"));
    VEC_EACH (page, site->pages)
        symbols_add(&wanted, page->path);
    VEC_EACH (entry, site->now.entries)
        symbols_add(&wanted, path_of(site, arena, entry->page));
    VEC_EACH (entry, site->before.entries) {
        const char *path = path_of(site, arena, entry->page);
        if (!symbols_find(&wanted, path, strlen(path)) && is_obsolete(site, entry))
            symbols_add(&obsolete, path);
    }
    string_vec names =
        is_directory(site->folder) ? list_files(arena, site->folder) : (string_vec){0};
    VEC_EACH (name, names) {
        const char *path = path_join(arena, site->folder, *name);
        string_vec *kind =
            symbols_find(&obsolete, path, strlen(path)) ? &site->obsolete : &site->strays;
        if (text_ends_with(path, site->extension) && !symbols_find(&wanted, path, strlen(path)) &&
            state_of(site, *name, NULL) == PAGE_OUTDATED)
            VEC_PUSH(arena, *kind, path);
    }
}

static void note_strays(const struct doc_site *site) {
    VEC_EACH (path, site->strays)
        cli_note(site->invocation,
                 "%s: note: kept, since its script is not known; name that too, or delete the page",
                 *path);
}

/* Leaves a file that says the same untouched. */
static void write_contents(const struct invocation *invocation, const struct contents *contents) {
    struct arena *arena = invocation->arena;
    /* Relative, so that it holds in every checkout. */
    const char *way = link_between(arena, path_resolve(arena, contents->path), contents->top, "");
    struct writer *text = writer_to_memory(arena);
    write_format(text, TITLE "\n%s\n", *way ? way : "./");
    VEC_EACH (entry, contents->entries) {
        const char *words[] = {entry->page, entry->name, entry->verdict};
        for (size_t at = 0; at < COUNT_OF(words); at++) {
            write_url_path(text, words[at]);
            write_char(text, at + 1 < COUNT_OF(words) ? ' ' : '\n');
        }
    }
    const char *before = text_at(arena, contents->path);
    if (before && text_equal(before, writer_text(text)))
        return;
    guard_output(invocation, contents->path, "doc", OUTPUT_REPORT);
    store_text(arena, contents->path, writer_text(text));
}

void site_write(const struct doc_site *site) {
    struct invocation *invocation = site->invocation;
    struct arena *arena = invocation->arena;
    VEC_EACH (page, site->pages) {
        if (page->state == PAGE_FOREIGN)
            arena_fail(arena, FAILURE_OUTPUT,
                       "%s: explain doc did not write this file, and will not replace it; move it, "
                       "or name another folder",
                       page->path);
        guard_output(invocation, page->path, "doc", OUTPUT_REPORT);
    }
    VEC_EACH (page, site->pages)
        make_directories_for(arena, page->path);
    VEC_EACH (page, site->pages)
        if (page->state != PAGE_CURRENT)
            store_text(arena, page->path, page->text);
    VEC_EACH (path, site->obsolete) {
        if (unlink(*path) != 0)
            arena_fail(arena, FAILURE_OUTPUT, "%s: cannot remove: %s", *path, strerror(errno));
        cli_note(invocation, "%s: note: removed, since its script is gone or has moved", *path);
    }
    write_contents(invocation, &site->now);
    note_strays(site);
}

enum status site_check(const struct doc_site *site) {
    static const char *const words[] = {[PAGE_MISSING] = "missing",
                                        [PAGE_OUTDATED] = "out of date",
                                        [PAGE_FOREIGN] = "not written by explain doc"};
    struct arena *arena = site->invocation->arena;
    struct writer *out = writer_to_stream(arena, stdout, "standard output");
    struct document *document = text_document(arena, out, false);
    uint32_t faults = site->obsolete.count;
    note_strays(site);
    VEC_EACH (page, site->pages) {
        faults += page->state != PAGE_CURRENT;
        if (page->state != PAGE_CURRENT)
            document_text(document, TONE_BAD, "%s: %s", page->path, words[page->state]);
    }
    VEC_EACH (path, site->obsolete)
        document_text(document, TONE_BAD, "%s: its script is gone", *path);
    if (faults)
        document_text(document, TONE_PLAIN, "Run the same command without --check to update %s.",
                      faults == 1 ? "it" : "them");
    else
        document_text(document, TONE_PLAIN, "%u pages are up to date.", site->pages.count);
    document_finish(document);
    writer_flush(out);
    return faults ? STATUS_DIFFERENT : STATUS_OK;
}
