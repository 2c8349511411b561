#include "render/ci.h"

#include "base/text.h"
#include "render/xml.h"

static void write_attribute(struct writer *out, const char *name, const char *value) {
    write_format(out, " %s=\"", name);
    write_xml_text(out, text_printable(out->arena, value));
    write_char(out, '"');
}

static void write_remarks(struct writer *out, const struct checked_file *file, bool failures) {
    VEC_EACH (remark, file->remarks) {
        if (remark->fails != failures)
            continue;
        write_xml_text(out, text_printable(out->arena, remark_text(out->arena, file, remark)));
        write_char(out, '\n');
    }
}

/* Most readers show one failure per case, so the first holds them all. */
static void write_test_case(struct writer *out, const struct checked_file *file) {
    write_text(out, "    <testcase classname=\"explain.check\"");
    write_attribute(out, "name", file->name);
    write_attribute(out, "file", file->name);
    write_text(out, ">\n");
    VEC_EACH (remark, file->remarks) {
        if (!remark->fails)
            continue;
        write_text(out, "      <failure");
        write_attribute(out, "type", remark->rule);
        write_attribute(out, "message", remark->message);
        write_char(out, '>');
        write_remarks(out, file, true);
        write_text(out, "</failure>\n");
        break;
    }
    if (count_failures(file) < file->remarks.count) {
        write_text(out, "      <system-out>");
        write_remarks(out, file, false);
        write_text(out, "</system-out>\n");
    }
    write_text(out, "    </testcase>\n");
}

void write_junit(struct writer *out, const check_report *report) {
    const char *counts = arena_format(out->arena, "tests=\"%u\" failures=\"%u\" errors=\"0\"",
                                      report->count, count_failed_files(report));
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
        VEC_EACH (remark, file->remarks) {
            write_text(out, remark->fails ? "::error file=" : "::notice file=");
            write_percent_encoded(out, file->name, in_property);
            if (remark->line)
                write_format(out, ",line=%u", remark->line);
            write_text(out, ",title=");
            write_percent_encoded(out, remark->rule, in_property);
            write_text(out, "::");
            write_percent_encoded(out, remark_text(out->arena, file, remark), in_message);
            write_char(out, '\n');
        }
    }
    write_format(out, "%s\n", check_report_headline(out->arena, report));
}
