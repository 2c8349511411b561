#include "view/show.h"

#include "base/text.h"
#include "view/summary.h"

static void describe_section(struct document *document, const struct dump *dump,
                             const struct section *section, const struct view_options *options) {
    const char *headline = view_of(section)->headline(document->arena, section);
    if (dump->sections.count == 1)
        document_heading(document, 1, "%s", headline);
    else
        document_heading(document, 1, "[%td] %s", section - dump->sections.items + 1, headline);
    view_of(section)->describe(document, section, options);
}

void describe_dump(struct document *document, const struct dump *dump, const struct section *only,
                   const struct view_options *options) {
    VEC_EACH (section, dump->sections)
        if (!only || section == only)
            describe_section(document, dump, section, options);
}

void document_dump(struct document *document, const struct dump *dump, const struct section *only,
                   const struct view_options *options) {
    const struct section *lead = only ? only : dump_first(dump, PROGRAM_SECTIONS);
    lead = lead ? lead : dump_first(dump, DRAWN_SECTIONS);
    bool explored = lead && section_is(lead, PLAN_SECTIONS) && document->format->subject;
    if (explored)
        document_subject(document, (struct subject){dump, lead, .script = options->script});
    describe_summary(document, dump, &(struct summary_options){.only = only});
    if (lead && !explored && section_is(lead, DRAWN_SECTIONS))
        document_graph(document, view_of(lead)->graph(document->arena, lead, options));
    struct view_options for_text = *options;
    for_text.focus_may_miss = true;
    VEC_EACH (section, dump->sections) {
        if (only ? section != only
                 : section != lead && section->kind == SECTION_RECOMPILE && !options->all)
            continue;
        if (section == lead && explored)
            continue;
        if (dump->sections.count == 1 || only)
            view_of(section)->describe(document, section, &for_text);
        else
            describe_section(document, dump, section, &for_text);
    }
}

static void write_as_latin1(struct writer *out, const struct writer *text) {
    for (size_t at = 0; at < text->length;) {
        uint32_t character;
        at += utf8_decode(text->buffer + at, text->length - at, &character);
        write_char(out, (char)(character <= UINT8_MAX ? character : '?'));
    }
}

void write_raw_dump(struct writer *out, const struct dump *dump, const struct section *only) {
    struct writer *text = dump->latin1 ? writer_to_memory(out->arena) : out;
    VEC_EACH (section, dump->sections)
        if (!only || section == only)
            view_of(section)->raw(text, dump, section);
    if (dump->latin1)
        write_as_latin1(out, text);
}
