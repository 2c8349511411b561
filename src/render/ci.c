#include "render/ci.h"

#include "base/text.h"
#include "render/xml.h"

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
    write_text(out, ">\n");
    write_level(out, file, CHECK_ERROR, "error");
    write_level(out, file, CHECK_FAILURE, "failure");
    write_level(out, file, CHECK_NOTE, "system-out");
    write_text(out, "    </testcase>\n");
}

void write_junit(struct writer *out, const check_report *report) {
    const char *counts =
        arena_format(out->arena, "tests=\"%u\" failures=\"%u\" errors=\"%u\"", report->count,
                     count_files_at(report, CHECK_FAILURE), count_files_at(report, CHECK_ERROR));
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

void write_github_annotations(struct writer *out, const check_report *report) {
    static const char in_property[] = "%:,", in_message[] = "%";
    VEC_EACH (file, *report) {
        VEC_EACH (message, file->messages) {
            write_text(out, message->level == CHECK_NOTE ? "::notice file=" : "::error file=");
            write_percent_encoded(out, file->name, in_property);
            if (message->line)
                write_format(out, ",line=%u", message->line);
            write_text(out, ",title=");
            write_percent_encoded(out, message->id, in_property);
            write_text(out, "::");
            write_percent_encoded(out, check_message_line(out->arena, file, message), in_message);
            write_char(out, '\n');
        }
    }
    write_format(out, "%s\n", check_report_headline(out->arena, report));
}
