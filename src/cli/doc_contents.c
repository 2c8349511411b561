#include "cli/doc_contents.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "cli/file_guard.h"
#include "session/paths.h"

#define TITLE "# Written by explain doc: the scripts' folder, then page, script and verdict."

enum { LONGEST_LINE = 1 << 15 };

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
    FILE *file = S_ISREG(status.st_mode) ? fopen(contents.path, "rbe") : NULL;
    if (file)
        arena_own_stream(arena, file);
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

/* From the folder of `file`, so that it holds in every checkout. */
static const char *way_to(struct arena *arena, const char *file, const char *top) {
    size_t shared = 0;
    for (size_t at = 0; file[at] && file[at] == top[at]; at++)
        shared = file[at] == '/' ? at + 1 : shared;
    struct writer *way = writer_to_memory(arena);
    for (const char *at = file + shared; *at; at++)
        write_text(way, *at == '/' ? "../" : "");
    write_text(way, top + shared);
    return way->length ? writer_text(way) : "./";
}

static bool holds(struct arena *arena, const char *path, const char *text) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    arena_own_stream(arena, file);
    int byte;
    while ((byte = getc(file)) != EOF && (byte == '\r' || (*text && byte == *text)))
        text += byte != '\r';
    return byte == EOF && !*text;
}

void write_contents(const struct invocation *invocation, const struct contents *contents) {
    struct arena *arena = invocation->arena;
    struct writer *text = writer_to_memory(arena);
    write_text(text, TITLE "\n");
    write_url_path(text, way_to(arena, path_resolve(arena, contents->path), contents->top));
    VEC_EACH (entry, contents->entries) {
        const char *words[] = {entry->page, entry->name, entry->verdict};
        for (size_t at = 0; at < COUNT_OF(words); at++) {
            write_char(text, at ? ' ' : '\n');
            write_url_path(text, words[at]);
        }
    }
    write_char(text, '\n');
    if (holds(arena, contents->path, writer_text(text)))
        return;
    struct output_file *file = guard_open_report(invocation, contents->path, "doc");
    write_text(output_file_writer(file), writer_text(text));
    output_file_commit(file);
}

const char *script_of_entry(struct arena *arena, const struct contents *contents,
                            const struct contents_entry *entry) {
    const char *path = path_join(arena, contents->top, entry->name);
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR) ? NULL : path;
}
