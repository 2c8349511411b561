#include "render/ci.h"

#include "render/render.h"

static void write_attribute(struct writer *out, const char *name, const char *value) {
    write_format(out, " %s=\"", name);
    write_xml_text(out, text_printable(out->arena, value));
    write_char(out, '"');
}

/* Most readers show one element of a kind per case, so the first holds all of its level. */
static void write_level(struct writer *out, const struct checked_file *file, enum check_level level,
                        const char *element) {
    bool open = false;
    VEC_EACH (message, file->messages) {
        if (message->level != level)
            continue;
        if (!open) {
            write_format(out, "      <%s", element);
            if (level != CHECK_NOTE) {
                write_attribute(out, "type", message->id);
                write_attribute(out, "message", message->text);
            }
            write_char(out, '>');
        }
        open = true;
        write_xml_text(out,
                       text_printable(out->arena, check_message_line(out->arena, file, message)));
        write_char(out, '\n');
    }
    if (open)
        write_format(out, "</%s>\n", element);
}

static void write_test_case(struct writer *out, const struct checked_file *file) {
    write_text(out, "    <testcase classname=\"explain.check\"");
    write_attribute(out, "name", file->name);
    write_attribute(out, "file", file->name);
    write_text(out, ">\n      <properties>\n");
    VEC_EACH (judgement, file->judgements) {
        write_text(out, "        <property");
        write_attribute(out, "name",
                        judgement->subject
                            ? arena_format(out->arena, "%s %s", judgement->id, judgement->subject)
                            : judgement->id);
        write_attribute(out, "value", ruling_name(judgement->ruling));
        write_text(out, "/>\n");
    }
    write_text(out, "      </properties>\n");
    write_level(out, file, CHECK_ERROR, "error");
    write_level(out, file, CHECK_FAILURE, "failure");
    write_level(out, file, CHECK_NOTE, "system-out");
    write_text(out, "    </testcase>\n");
}

void write_junit(struct writer *out, const check_report *report) {
    const char *counts = arena_format(out->arena, "tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                                      report->count, count_files_ruled(report, RULING_FAILED),
                                      count_files_ruled(report, RULING_NOT_JUDGED));
    write_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write_format(out, "<testsuites %s>\n  <testsuite name=\"explain check\" %s>\n", counts, counts);
    VEC_EACH (file, *report)
        write_test_case(out, file);
    write_text(out, "  </testsuite>\n</testsuites>\n");
}

/* Printable text has no line break, so it cannot start a command of its own. */
static void write_percent_encoded(struct writer *out, const char *text, const char *special) {
    for (text = text_printable(out->arena, text); *text; text++) {
        if (strchr(special, *text))
            write_format(out, "%%%02X", (unsigned)*text);
        else
            write_char(out, *text);
    }
}

/* The log shows an annotation without its place, so the text says it again. */
static void annotate(struct writer *out, const struct blame *blame) {
    const struct check_message *first = blame->messages.items[0];
    write_format(out, "::%s file=", first->level == CHECK_NOTE ? "notice" : "error");
    write_percent_encoded(out, blame->path, "%:,");
    if (blame->line)
        write_format(out, ",line=%u", blame->line);
    write_text(out, ",title=");
    write_percent_encoded(out, first->id, "%:,");
    VEC_EACH (message, blame->messages) {
        write_text(out, *message == first ? "::" : "%0A");
        write_percent_encoded(out, check_message_line(out->arena, blame->file, *message), "%");
    }
    write_char(out, '\n');
}

/* The runner obeys "##[command]" anywhere in a line. */
static void write_to_log(struct writer *out, const char *text) {
    write_text(out, "Also: ");
    for (text = text_printable(out->arena, text); *text; text++) {
        write_char(out, *text);
        write_text(out, text_starts_with(text, "##[") ? " " : "");
    }
    write_char(out, '\n');
}

/* `rank` counts those of its level before it. */
static void tell_github(struct writer *out, const struct blame *blame, uint32_t rank) {
    enum { KEPT_PER_LEVEL = 10 }; /* by GitHub, in one step */
    if (rank < KEPT_PER_LEVEL)
        annotate(out, blame);
    else
        VEC_EACH (message, blame->messages)
            write_to_log(out, check_message_line(out->arena, blame->file, *message));
}

void write_github_annotations(struct writer *out, const check_report *report) {
    blame_vec blames = blames_of(out->arena, report);
    VEC_EACH (blame, blames)
        tell_github(out, blame, VEC_INDEX(blames, blame));
    uint32_t notes = 0;
    VEC_EACH (file, *report) {
        VEC_EACH (message, file->messages) {
            const struct check_message *only = message;
            struct blame note = {file, file->name, message->line, .messages = {&only, 1}};
            if (message->level == CHECK_NOTE)
                tell_github(out, &note, notes++);
        }
    }
    write_format(out, "%s\n", check_report_headline(out->arena, report));
}

void write_editor_lines(struct writer *out, const check_report *report) {
    blame_vec blames = blames_of(out->arena, report);
    VEC_EACH (blame, blames) {
        VEC_EACH (message, blame->messages) {
            const char *line = arena_format(
                out->arena, "%s:%u: %s: %s [%s]", blame->path, blame->line ? blame->line : 1,
                (*message)->level == CHECK_ERROR ? "error" : "warning",
                blame_text(out->arena, blame, *message), (*message)->id);
            write_format(out, "%s\n", text_printable(out->arena, line));
        }
    }
}
