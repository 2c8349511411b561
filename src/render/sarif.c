#include "render/sarif.h"

#include "base/symbols.h"
#include "base/text.h"

static void put_text(struct json *json, const char *key, const char *text) {
    json_open_row(json, key);
    json_put_string(json, "text", text);
    json_close(json);
}

static const char *uri_of(struct arena *arena, const char *path) {
    struct writer *uri = writer_to_memory(arena);
    write_text(uri, *path == '/' ? "file://" : "");
    for (; *path; path++) {
        if ((unsigned char)*path < 0x80 && (is_letter_or_digit(*path) || strchr("/-._~", *path)))
            write_char(uri, *path);
        else
            write_format(uri, "%%%02X", (unsigned)(unsigned char)*path);
    }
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
    struct symbols ids;
    symbols_init(&ids, json->out->arena);
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_put_string(json, "name", "explain");
    json_put_string(json, "version", version);
    json_open_array(json, "rules");
    VEC_EACH (blame, *blames) {
        VEC_EACH (message, blame->messages) {
            const char *id = (*message)->id;
            if (symbols_find(&ids, id, strlen(id)))
                continue;
            symbols_add(&ids, id);
            json_open_row(json, NULL);
            json_put_string(json, "id", id);
            put_text(json, "shortDescription", (*message)->title ? (*message)->title : id);
            json_close(json);
        }
    }
    json_close(json);
    json_close(json);
    json_close(json);
}

static void put_result(struct json *json, const struct blame *blame,
                       const struct check_message *message) {
    struct arena *arena = json->out->arena;
    json_open_object(json, NULL);
    json_put_string(json, "ruleId", message->id);
    json_put_string(json, "level", "error");
    put_text(json, "message", without_links(arena, blame_text(arena, blame, message)));
    json_open_array(json, "locations");
    json_open_row(json, NULL);
    json_open_row(json, "physicalLocation");
    json_open_row(json, "artifactLocation");
    json_put_string(json, "uri", uri_of(arena, blame->path));
    json_close(json);
    json_open_row(json, "region");
    json_put_integer(json, "startLine", blame->line ? blame->line : 1);
    for (unsigned open = 0; open < 5; open++)
        json_close(json);
}

/* A result is a failure to the services that read this, so what passed is told here. */
static void put_files(struct json *json, const check_report *report) {
    json_open_object(json, "properties");
    json_put_string(json, "outcome", ruling_name(report_ruling(report)));
    json_open_array(json, "files");
    VEC_EACH (file, *report) {
        json_open_object(json, NULL);
        json_put_string(json, "name", file->name);
        json_put_judgements(json, file);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

void write_sarif(struct writer *out, const check_report *report, const char *version) {
    struct json json = {out};
    blame_vec blames = blames_of(out->arena, report);
    json_open_object(&json, NULL);
    json_put_string(&json, "version", "2.1.0");
    json_open_array(&json, "runs");
    json_open_object(&json, NULL);
    put_tool(&json, &blames, version);
    json_open_list(&json, "invocations");
    json_open_row(&json, NULL);
    json_put_bool(&json, "executionSuccessful", !count_files_ruled(report, RULING_NOT_JUDGED));
    json_close(&json);
    json_close(&json);
    put_files(&json, report);
    json_open_array(&json, "results");
    VEC_EACH (blame, blames)
        VEC_EACH (message, blame->messages)
            put_result(&json, blame, *message);
    while (json.depth)
        json_close(&json);
}
