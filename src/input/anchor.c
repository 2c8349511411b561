#include "input/recognize.h"

static const char *const *const steps =
    WORD_LIST("SPARK ", "GENERIC ", "IF (", "ELSE", "WHILE (", "FOR (", "PARFOR (", "GPU ", "FED ",
              "MAIN PROGRAM", "MR-Job[", "OOC ", "FUNCTION", "EXTERNAL FUNCTION");

/* By initial, then by kind. may_begin_anchor() must let each of them pass. */
static const char *const *const starts[][ANCHOR_STEP] = {
    ['#'][ANCHOR_TITLE] = WORD_LIST("# EXPLAIN ("),
    ['#'][ANCHOR_HEADER] = WORD_LIST("# Memory Budget ", "# Degree of Parallelism "),
    ['A'][ANCHOR_TITLE] = WORD_LIST("An Error Occur"),
    ['C'][ANCHOR_TITLE] = WORD_LIST("CPLAN: "),
    ['C'][ANCHOR_COUNTER] = WORD_LIST("Cache hits (", "Cache writes (", "Cache times ("),
    ['E'][ANCHOR_TITLE] = WORD_LIST("EXPLAIN RECOMPILE", "EXPLAIN (RUNTIME", "EXPLAIN (HOPS",
                                    "EXPLAIN (RECOMPILE", "EXPLAIN (CODEGEN"),
    ['E'][ANCHOR_HEADER] = WORD_LIST("Exception in thread \""),
    ['F'][ANCHOR_TITLE] = WORD_LIST("Federated Worker SystemDS Statistics:"),
    ['G'][ANCHOR_HEADER] = WORD_LIST("GENERIC (lines "),
    ['H'][ANCHOR_COUNTER] = WORD_LIST("Heavy hitter instructions", "HOP DAGs recompile"),
    ['L'][ANCHOR_COUNTER] = WORD_LIST("LinCache "),
    ['N'][ANCHOR_COUNTER] = WORD_LIST("Number of compiled ", "Number of executed "),
    ['P'][ANCHOR_HEADER] = WORD_LIST("PROGRAM ( size ", "PRED (line "),
    ['S'][ANCHOR_TITLE] = WORD_LIST("SystemDS Statistics:", "SystemML Statistics:"),
    ['T'][ANCHOR_COUNTER] =
        WORD_LIST("Total elapsed time:", "Total compilation time:", "Total execution time:",
                  "Total JIT compile time:", "Total JVM GC "),
};

static inline enum anchor_kind after_dashes(const char *text) {
    if (text[0] == 'C' && text[1] == 'P' && text[2] == ' ')
        return ANCHOR_STEP;
    const char *rest = past_id(text);
    if (rest)
        return *rest == '(' && item_letter(text) ? ANCHOR_ITEM : ANCHOR_STEP;
    return past_any(text, steps) ? ANCHOR_STEP : ANCHOR_NONE;
}

enum anchor_kind step_or_item_at(const char *text, uint32_t dashes) {
    if (dashes)
        return dashes % 2 ? ANCHOR_NONE : after_dashes(text + dashes);
    return item_letter(text) ? ANCHOR_ITEM : ANCHOR_NONE;
}

/* Rules out nearly every place in a log by two characters: an anchor's first and second share a
 * bit in these tables. */
static bool may_begin_anchor(const char *text) {
    enum { DASH = 1, DIGIT = 2, BLANK = 4, CAPITAL = 8, A = 16, E = 32, OTHER = 64 };
    static const uint8_t first[256] = {
        ['-'] = DASH,        ['('] = DIGIT,           ['#'] = BLANK, ['A'] = OTHER,
        ['C'] = CAPITAL | A, ['E'] = CAPITAL | OTHER, ['F'] = E,     ['G'] = CAPITAL,
        ['H'] = CAPITAL | E, ['L'] = OTHER,           ['N'] = OTHER, ['P'] = CAPITAL,
        ['S'] = OTHER,       ['T'] = OTHER,
    };
    static const uint8_t second[256] = {
        ['-'] = DASH,    ['0'] = DIGIT,   ['1'] = DIGIT,   ['2'] = DIGIT,   ['3'] = DIGIT,
        ['4'] = DIGIT,   ['5'] = DIGIT,   ['6'] = DIGIT,   ['7'] = DIGIT,   ['8'] = DIGIT,
        ['9'] = DIGIT,   [' '] = BLANK,   ['E'] = CAPITAL, ['O'] = CAPITAL, ['P'] = CAPITAL,
        ['R'] = CAPITAL, ['X'] = CAPITAL, ['a'] = A,       ['e'] = E,       ['i'] = OTHER,
        ['n'] = OTHER,   ['o'] = OTHER,   ['u'] = OTHER,   ['x'] = OTHER,   ['y'] = OTHER,
    };
    return first[(unsigned char)text[0]] & second[(unsigned char)text[1]];
}

enum anchor_kind anchor_at(const char *text) {
    if (!*text || !may_begin_anchor(text))
        return ANCHOR_NONE;
    if (text[0] == '-')
        return after_dashes(text + strspn(text, "-"));
    if (text[0] == '(')
        return step_or_item_at(text, 0);
    const char *rest = past_any(text, WORD_LIST("PROGRAM"));
    if (rest && strchr("<\\\r", rest[strspn(rest, " ")]))
        return ANCHOR_HEADER;
    const char *const *const *words = starts[(unsigned char)*text];
    for (enum anchor_kind kind = ANCHOR_TITLE; kind < ANCHOR_STEP; kind++)
        if (words[kind] && past_any(text, words[kind]))
            return kind;
    return ANCHOR_NONE;
}

struct anchor find_anchor(const char *text, size_t reach) {
    /* The probe's records quote a script, which may say anything. */
    if (past_any(text, WORD_LIST("line \"", "literal \"", "parameter \"")))
        return (struct anchor){ANCHOR_NONE, 0};
    for (size_t at = 0; at < reach; at++) {
        while (at < reach && !may_begin_anchor(text + at))
            at++;
        if (at == reach)
            break;
        size_t dashes = text[at] == '-' && text[at + 1] == '-' ? strspn(text + at, "-") : 0;
        enum anchor_kind kind = dashes ? after_dashes(text + at + dashes) : anchor_at(text + at);
        if (kind) /* A level is two dashes, so an odd one ends a prefix, as in grep -n -A. */
            return (struct anchor){kind, (uint32_t)(at + dashes % 2)};
        at += dashes ? dashes - 1 : 0;
    }
    return (struct anchor){ANCHOR_NONE, 0};
}
