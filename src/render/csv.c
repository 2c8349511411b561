#include "render/render.h"

static bool looks_like_formula(const char *text) {
    /* Some spreadsheets also take the full-width signs. */
    text += strspn(text, " ");
    if (!past_any(text, WORD_LIST("=", "+", "-", "@", "＝", "＋", "－", "＠")))
        return false;
    double number;
    const char *rest = parse_decimal(text, &number);
    return !rest || *rest;
}

static void write_cell(struct writer *out, const char *raw) {
    const char *text = text_printable(out->arena, raw);
    bool is_formula = looks_like_formula(text);
    /* Where the list separator is a semicolon, a cell could start after one. */
    if (!is_formula && !strpbrk(text, "\",;")) {
        write_text(out, text);
        return;
    }
    write_text(out, is_formula ? "\"'" : "\"");
    for (; *text; text++) {
        write_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
        if (*text == ';' && looks_like_formula(text + 1 + strspn(text + 1, "\" ")))
            write_char(out, '\'');
    }
    write_char(out, '"');
}

void write_csv_row(struct writer *out, string_vec cells) {
    VEC_EACH (cell, cells) {
        write_cell(out, *cell);
        write_char(out, cell == &VEC_LAST(cells) ? '\n' : ',');
    }
}
