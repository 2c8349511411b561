#include "model/line_match.h"

#include "base/hash.h"
#include "dml/file.h"

/* Without blanks, so that indenting a line keeps it. 0 for one of only braces. */
static uint64_t hash_of_line(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        if (!strchr(" \t{};", *text))
            hash = HASH(hash, (unsigned char)*text);
    return hash;
}

/* A script may be renamed or moved, and a sourced file moved. */
static uint64_t hash_of_file(const struct script_file *file) {
    const char *slash = strrchr(file->path, '/');
    return file->kind == FILE_SCRIPT ? 0 : hash_text(slash ? slash + 1 : file->path);
}

struct keyed_line {
    uint64_t key;
    struct location location;
};

typedef VEC(struct keyed_line) keyed_lines;

/* Lines of the same text are told apart by their order. */
static keyed_lines lines_with_code(struct arena *arena, const struct script_info *script) {
    keyed_lines lines = {0};
    struct map repeats = {arena};
    for (uint32_t at = 0; at < script->files.count; at++) {
        const struct script_file *file = &script->files.items[at];
        const struct dml_file *dml = read_dml_file(arena, script_file_text(arena, file));
        for (uint32_t line = 1; line <= file->lines.count; line++) {
            uint64_t text = hash_of_line(file->lines.items[line - 1]);
            if (!text || !dml_line_has_code(dml, line))
                continue;
            uint64_t key = HASH(hash_of_file(file), text);
            uint32_t nth = map_get(&repeats, key) + 1;
            map_put(&repeats, key, nth);
            VEC_PUSH(arena, lines, (struct keyed_line){HASH(key, nth), {at, line, line}});
        }
    }
    return lines;
}

struct line_match match_lines(struct arena *arena, const struct script_info *script,
                              const struct script_info *earlier) {
    struct arena *scratch = arena_child(arena);
    struct line_match match = {.earlier.arena = arena};
    keyed_lines before = lines_with_code(scratch, earlier), now = lines_with_code(scratch, script);
    struct map by_key = {scratch};
    VEC_EACH (line, before) {
        map_put(&by_key, line->key, match.lines.count);
        VEC_PUSH(arena, match.lines, line->location);
        match.earlier_code += line->location.file == 0;
    }
    VEC_EACH (line, now) {
        uint32_t at = map_get(&by_key, line->key);
        if (at != NO_INDEX)
            map_put(&match.earlier, line_key(line->location), at);
        match.code += line->location.file == 0;
        match.matched_code += line->location.file == 0 && at != NO_INDEX;
    }
    arena_destroy(scratch);
    return match;
}

struct location earlier_line(const struct line_match *match, struct location location) {
    uint32_t at = map_get(&match->earlier, line_key(location));
    return at == NO_INDEX ? (struct location){0} : match->lines.items[at];
}
