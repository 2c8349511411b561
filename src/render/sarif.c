/* Check reports as SARIF 2.1.0, which code scanning services read. */
#include "base/hash.h"
#include "render/ci.h"

static void put_text(struct json *json, const char *key, const char *text) {
    json_open_row(json, key);
    json_put_string(json, "text", text);
    json_close(json);
}

static const char *uri_of(struct arena *arena, const char *path) {
    struct writer *uri = writer_to_memory(arena);
    write_text(uri, *path == '/' ? "file://" : "");
    write_url_path(uri, path);
    return writer_text(uri);
}

/* Square brackets would make a link. */
static const char *without_links(struct arena *arena, const char *text) {
    struct writer *out = writer_to_memory(arena);
    for (; *text; text++) {
        write_text(out, strchr("[]\\", *text) ? "\\" : "");
        write_char(out, *text);
    }
    return writer_text(out);
}

static void put_tool(struct json *json, const blame_vec *blames, const char *version) {
    struct arena *arena = json->out->arena;
    string_vec ids = blamed_ids(arena, blames->items, blames->count);
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_put_string(json, "name", "explain");
    json_put_string(json, "version", version);
    JSON_ROWS (json, "rules", id, ids) {
        struct check_help help = check_help_for(arena, *id);
        json_put_string(json, "id", *id);
        put_text(json, "shortDescription", help.title);
        put_text(json, "fullDescription",
                 arena_format(arena, "%s: %s.", help.occasion, help.title));
        put_text(json, "help", help.advice);
    }
    json_close(json);
    json_close(json);
}

/* GitHub follows an alert by this while lines move and figures change: the script's line, or else
 * the message without its digits. `seen` counts the results that share one. */
static void put_fingerprint(struct json *json, struct map *seen, const struct blame *blame,
                            const struct check_message *message) {
    struct writer *words = writer_to_memory(json->out->arena);
    bool has_code = message->source.text && *message->source.text;
    for (const char *at = has_code ? message->source.text : message->text; *at; at++)
        if (*at != ' ' && (has_code || !(is_digit(*at) || *at == ',' || *at == '.')))
            write_char(words, *at);
    uint64_t hash = hash_text(writer_text(words));
    uint64_t key = HASH(hash, hash_text(blame->path), hash_text(message->id));
    uint32_t count = map_get(seen, key) == NO_INDEX ? 1 : map_get(seen, key) + 1;
    map_put(seen, key, count);
    json_open_row(json, "partialFingerprints");
    json_put_string(json, "primaryLocationLineHash",
                    arena_format(json->out->arena, "%016" PRIx64 ":%u", hash, count));
    json_close(json);
}

static void put_result(struct json *json, struct map *seen, const struct blame *blame,
                       const struct check_message *message) {
    struct arena *arena = json->out->arena;
    json_open_object(json, NULL);
    json_put_string(json, "ruleId", message->id);
    json_put_string(json, "level", "error");
    put_text(json, "message", without_links(arena, blame_text(arena, blame, message)));
    put_fingerprint(json, seen, blame, message);
    json_open_array(json, "locations");
    json_open_row(json, NULL);
    json_open_row(json, "physicalLocation");
    json_open_row(json, "artifactLocation");
    json_put_string(json, "uri", uri_of(arena, blame->path));
    json_close(json);
    json_open_row(json, "region");
    json_put_integer(json, "startLine", blame->line ? blame->line : 1);
    json_put_integer(json, "startColumn", 1);
    json_put_integer(json, "endLine", blame->line ? blame->line : 1);
    json_put_integer(json, "endColumn", message->source.characters + 1);
    for (unsigned open = 0; open < 5; open++)
        json_close(json);
}

/* A result is a failure to the services that read this, so what passed is told here. */
static void put_files(struct json *json, const check_report *report) {
    json_open_object(json, "properties");
    json_put_string(json, "outcome", ruling_name(report_ruling(report)));
    JSON_OBJECTS (json, "files", file, *report) {
        json_put_string(json, "name", file->name);
        json_put_judgements(json, file);
    }
    json_close(json);
}

void write_sarif(struct writer *out, const check_report *report, const char *version) {
    struct json json = {out};
    blame_vec blames = blames_of(out->arena, report);
    json_open_object(&json, NULL);
    json_put_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_put_string(&json, "version", "2.1.0");
    json_open_array(&json, "runs");
    json_open_object(&json, NULL);
    put_tool(&json, &blames, version);
    json_put_string(&json, "columnKind", "unicodeCodePoints");
    json_open_list(&json, "invocations");
    json_open_row(&json, NULL);
    json_put_bool(&json, "executionSuccessful", !count_files_ruled(report, RULING_NOT_JUDGED));
    json_close(&json);
    json_close(&json);
    put_files(&json, report);
    json_open_array(&json, "results");
    struct map seen = {.arena = out->arena};
    VEC_EACH (blame, blames)
        VEC_EACH (message, blame->messages)
            put_result(&json, &seen, blame, *message);
    while (json.depth)
        json_close(&json);
}
