#include "input/anchor.h"

static const char *const *const steps =
    WORD_LIST("SPARK ", "GENERIC ", "IF (", "ELSE", "WHILE (", "FOR (", "PARFOR (", "GPU ", "FED ",
              "MAIN PROGRAM", "MR-Job[", "OOC ", "FUNCTION", "EXTERNAL FUNCTION");

/* After "(12) ", or NULL. */
static inline const char *skip_id(const char *text) {
    if (text[0] != '(' || !is_digit(text[1]))
        return NULL;
    for (text++; is_digit(*text);)
        text++;
    return text[0] == ')' && text[1] == ' ' ? text + 2 : NULL;
}

static bool is_item_type(const char *text) {
    return text && text[0] == '(' &&
           (text[1] == 'I' || text[1] == 'L' || text[1] == 'C' || text[1] == 'D') && text[2] == ')';
}

static inline enum anchor_kind after_dashes(const char *text) {
    if (text[0] == 'C' && text[1] == 'P' && text[2] == ' ')
        return ANCHOR_STEP;
    const char *after_id = skip_id(text);
    if (after_id)
        return is_item_type(after_id) ? ANCHOR_ITEM : ANCHOR_STEP;
    return past_any(text, steps) ? ANCHOR_STEP : ANCHOR_NONE;
}

enum anchor_kind step_or_item_at(const char *text, uint32_t dashes) {
    if (dashes)
        return dashes % 2 ? ANCHOR_NONE : after_dashes(text + dashes);
    return is_item_type(skip_id(text)) ? ANCHOR_ITEM : ANCHOR_NONE;
}

static enum anchor_kind kind_if(bool found, enum anchor_kind kind) {
    return found ? kind : ANCHOR_NONE;
}

static bool is_program_line(const char *text) {
    const char *rest = past_any(text, WORD_LIST("PROGRAM"));
    return rest && (text_starts_with(rest, " ( size ") || strchr("<\\\r", rest[strspn(rest, " ")]));
}

/* With a constant `word` this compiles to a few comparisons. */
#define BEGINS(text, word) ((text)[1] == (word)[1] && strncmp(text, word, sizeof(word) - 1) == 0)

enum anchor_kind anchor_at(const char *text) {
    switch (text[0]) {
    case '-':
        return text[1] == '-' ? after_dashes(text + strspn(text, "-")) : ANCHOR_NONE;
    case '(':
        return step_or_item_at(text, 0);
    case '#':
        if (BEGINS(text, "# EXPLAIN ("))
            return ANCHOR_TITLE;
        return kind_if(BEGINS(text, "# Memory Budget ") || BEGINS(text, "# Degree of Parallelism "),
                       ANCHOR_HEADER);
    case 'A':
        return kind_if(BEGINS(text, "An Error Occur"), ANCHOR_TITLE);
    case 'C':
        if (BEGINS(text, "CPLAN: "))
            return ANCHOR_TITLE;
        return kind_if(BEGINS(text, "Cache hits (") || BEGINS(text, "Cache writes (") ||
                           BEGINS(text, "Cache times ("),
                       ANCHOR_COUNTER);
    case 'E':
        if (BEGINS(text, "Exception in thread \""))
            return ANCHOR_HEADER;
        return kind_if(BEGINS(text, "EXPLAIN RECOMPILE") || BEGINS(text, "EXPLAIN (RUNTIME") ||
                           BEGINS(text, "EXPLAIN (HOPS") || BEGINS(text, "EXPLAIN (RECOMPILE") ||
                           BEGINS(text, "EXPLAIN (CODEGEN"),
                       ANCHOR_TITLE);
    case 'F':
        return kind_if(BEGINS(text, "Federated Worker SystemDS Statistics:"), ANCHOR_TITLE);
    case 'G':
        return kind_if(BEGINS(text, "GENERIC (lines "), ANCHOR_HEADER);
    case 'H':
        return kind_if(BEGINS(text, "Heavy hitter instructions") ||
                           BEGINS(text, "HOP DAGs recompile"),
                       ANCHOR_COUNTER);
    case 'L':
        return kind_if(BEGINS(text, "LinCache "), ANCHOR_COUNTER);
    case 'N':
        return kind_if(BEGINS(text, "Number of compiled ") || BEGINS(text, "Number of executed "),
                       ANCHOR_COUNTER);
    case 'P':
        return kind_if(is_program_line(text) || BEGINS(text, "PRED (line "), ANCHOR_HEADER);
    case 'S':
        return kind_if(BEGINS(text, "SystemDS Statistics:") || BEGINS(text, "SystemML Statistics:"),
                       ANCHOR_TITLE);
    case 'T':
        return kind_if(BEGINS(text, "Total elapsed time:") ||
                           BEGINS(text, "Total compilation time:") ||
                           BEGINS(text, "Total execution time:") ||
                           BEGINS(text, "Total JIT compile time:") || BEGINS(text, "Total JVM GC "),
                       ANCHOR_COUNTER);
    default:
        return ANCHOR_NONE;
    }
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
