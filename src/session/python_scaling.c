/* --scale for the record of a Python program. */
#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "session/python.h"

/* From "rows=10 cols=5"; negative where it is not stated. */
static double figure_in(const char *metadata, const char *key) {
    const char *at = strstr(metadata, key);
    double figure;
    return at && parse_decimal(at + strlen(key), &figure) ? figure : -1;
}

static bool keeps_its_rows(const struct compilation *compilation,
                           const struct script_input *input) {
    double rows = figure_in(input->metadata, "rows=");
    bool is_a_width = rows == 1, is_exceeded = false;
    VEC_EACH (other, compilation->inputs) {
        is_a_width |= figure_in(other->metadata, "cols=") == rows;
        is_exceeded |= figure_in(other->metadata, "rows=") > rows;
    }
    return is_a_width && is_exceeded;
}

static const char *scaled(struct arena *arena, const char *metadata, double scale) {
    struct writer *out = writer_to_memory(arena);
    for (char *rest = arena_copy_text(arena, metadata), *pair; (pair = strsep(&rest, " "));) {
        bool grows = text_starts_with(pair, "rows=") || text_starts_with(pair, "nnz=");
        double figure = grows ? figure_in(pair, "=") : -1;
        write_text(out, out->length ? " " : "");
        if (figure < 0)
            write_text(out, pair);
        else
            write_format(out, "%.*s=%.0f", (int)strcspn(pair, "="), pair, ceil(figure * scale));
    }
    return writer_text(out);
}

void scale_recorded_inputs(struct session *session, struct arena *arena,
                           struct compilation *compilation) {
    if (compilation->scale == 1)
        return;
    const struct compilation stated = *compilation;
    struct writer *kept = writer_to_memory(arena);
    compilation->inputs.items = NULL;
    compilation->inputs.count = compilation->inputs.capacity = 0;
    compilation->scale = 1;
    VEC_EACH (input, stated.inputs) {
        VEC_PUSH(arena, compilation->inputs, *input);
        if (keeps_its_rows(&stated, input))
            write_format(kept, "%s%s", kept->length ? ", " : "", input->path);
        else
            VEC_LAST(compilation->inputs).metadata = scaled(arena, input->metadata, stated.scale);
    }
    if (kept->length && !session->has_told_scale && !session->redactor)
        session_note(session,
                     "%s: note: --scale leaves %s as in the run: those rows are another "
                     "input's columns. --input NAME=ROWSxCOLS gives any size",
                     stated.path, writer_text(kept));
    session->has_told_scale = true;
}
