#include "cli/doc_site.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/file_guard.h"
#include "cli/file_pairs.h"
#include "view/doc/doc_page.h"

#define TITLE "# Written by explain doc: the scripts' folder, then page, script and verdict."

enum { LARGEST_PAGE = 64 << 20, LONGEST_LINE = 1 << 15 };

/* The next word of a line that write_url_path() made; "" at its end. */
static const char *next_word(struct arena *arena, const char **line) {
    struct writer *word = writer_to_memory(arena);
    const char *at = *line;
    for (; !strchr(" \r\n", *at); at++) {
        bool is_code = *at == '%' && at[1] && at[2];
        write_char(word, (char)(is_code ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at));
        at += is_code ? 2 : 0;
    }
    *line = at + (*at == ' ');
    return writer_text(word);
}

struct contents read_contents(struct arena *arena, const char *folder, const char *extension) {
    struct contents contents = {
        path_join(arena, folder, arena_format(arena, ".explain-doc-%s", extension + 1))};
    struct stat status;
    if (lstat(contents.path, &status) != 0)
        return contents;
    char *buffer = NEW_ARRAY(arena, char, LONGEST_LINE);
    FILE *file = S_ISREG(status.st_mode) ? open_stream(arena, contents.path, "rbe") : NULL;
    if (!file || !fgets(buffer, LONGEST_LINE, file) || !strstr(buffer, TITLE) ||
        !fgets(buffer, LONGEST_LINE, file))
        arena_fail(arena, FAILURE_INPUT, "%s: this is not explain doc's list of pages; delete it",
                   contents.path);
    const char *line = buffer;
    const char *top = path_resolve(arena, path_join(arena, folder, next_word(arena, &line)));
    contents.top = text_ends_with(top, "/") ? top : arena_format(arena, "%s/", top);
    while (is_directory(top) && (line = fgets(buffer, LONGEST_LINE, file))) {
        struct contents_entry entry = {next_word(arena, &line)};
        entry.name = next_word(arena, &line);
        entry.verdict = next_word(arena, &line);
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
    bool is_file = lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    FILE *stream = is_file ? open_stream(arena, path, "rbe") : NULL;
    if (!stream)
        return NULL;
    struct writer *text = writer_to_memory(arena);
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
static bool is_obsolete(const struct doc_site *site, const char *name) {
    size_t length = strlen(name) - strlen(site->extension);
    VEC_EACH (entry, site->before.entries) {
        if (strlen(entry->page) != length || !text_starts_with(name, entry->page))
            continue;
        const char *script = script_of_entry(site, entry);
        size_t top = strlen(site->now.top);
        VEC_EACH (now, site->now.entries)
            if (script && text_starts_with(script, site->now.top) &&
                text_equal(script + top, now->name))
                return true;
        return !script;
    }
    return false;
}

void site_find_leftovers(struct doc_site *site) {
    struct arena *arena = site->invocation->arena;
    if (!is_directory(site->folder))
        return;
    struct symbols wanted = symbols_create(arena);
    symbols_add(&wanted, arena_format(arena, "index%s", site->extension));
    VEC_EACH (page, site->pages)
        symbols_add(&wanted, page->name);
    string_vec names = list_files(arena, site->folder);
    VEC_EACH (name, names) {
        if (!text_ends_with(*name, site->extension) ||
            symbols_find(&wanted, *name, strlen(*name)) ||
            state_of(site, (struct site_page){*name}) != PAGE_OUTDATED)
            continue;
        string_vec *kind = is_obsolete(site, *name) ? &site->obsolete : &site->strays;
        VEC_PUSH(arena, *kind, path_join(arena, site->folder, *name));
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
    struct output_file *file = guard_open_report(invocation, contents->path, "doc");
    write_text(output_file_writer(file), writer_text(text));
    output_file_commit(file);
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
    VEC_EACH (page, changed)
        make_directories_for(arena, page->name);
    VEC_EACH (page, changed) {
        struct arena *writing = arena_child(arena);
        struct output_file *file = output_file_open(writing, page->name);
        write_text(output_file_writer(file), page->text);
        output_file_commit(file);
        arena_destroy(writing);
    }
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
    uint32_t faults = site->obsolete.count, judged = 0;
    note_strays(site);
    VEC_EACH (page, site->pages) {
        if (!page->text)
            continue;
        judged++;
        enum page_state state = state_of(site, *page);
        faults += state != PAGE_CURRENT;
        if (state != PAGE_CURRENT)
            document_text(document, TONE_BAD, "%s: %s", path_join(arena, site->folder, page->name),
                          words[state]);
    }
    VEC_EACH (path, site->obsolete)
        document_text(document, TONE_BAD, "%s: its script is gone", *path);
    if (faults)
        document_text(document, TONE_PLAIN, "Run the same command without --check to update %s.",
                      faults == 1 ? "it" : "them");
    else
        document_text(document, TONE_PLAIN, "%u pages are up to date.", judged);
    document_finish(document);
    writer_flush(out);
    return faults ? STATUS_DIFFERENT : STATUS_OK;
}
