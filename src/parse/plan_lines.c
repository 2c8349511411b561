/* Decides which lines of a log belong to the plan that is being read. */
#include "parse/plan_reader.h"
#include "parse/sections.h"

/* A header's lines come in this order; one that steps back begins the next plan. */
enum stage { NOT_HEADER, TITLE, BUDGET, CORES, PROGRAM, BODY, ENDED };

enum { LONGEST_GAP = 200, MOST_IMITATED_LINES = 16 };

#define STRING_LITERAL_END ".SCALAR.STRING.true"

static const char *past_dashes(const struct line *line) {
    return line->text + line->dashes;
}

static bool is_only(const char *text, const char *word) {
    return text_starts_with(text, word) && !text[strlen(word) + strspn(text + strlen(word), " ")];
}

/* Where "EXPLAIN (MODE):" or "EXPLAIN RECOMPILE" starts, behind any log prefix. */
static const char *find_title(const struct line *line) {
    size_t end = without_padding(line->text, line->length);
    if (!end || (line->text[end - 1] != ':' && line->text[end - 1] != 'E'))
        return NULL;
    for (const char *title = line->text; (title = strstr(title, "EXPLAIN ")); title++) {
        const char *mode = title + strlen("EXPLAIN ");
        size_t length = *mode == '(' ? strspn(mode + 1, CAPITAL_LETTERS "_") : 0;
        if (length ? is_only(mode + 1 + length, "):") : is_only(mode, "RECOMPILE"))
            return title;
    }
    return NULL;
}

static enum stage header_stage(const struct line *line) {
    if (find_title(line))
        return TITLE;
    if (text_starts_with(line->text, "# Memory Budget local/remote"))
        return BUDGET;
    if (text_starts_with(line->text, "# Degree of Parallelism"))
        return CORES;
    return is_only(line->text, "PROGRAM") || text_starts_with(line->text, "PROGRAM ( size CP/")
               ? PROGRAM
               : NOT_HEADER;
}

static bool has_typed_operand(const char *text) {
    return contains_any(text, WORD_LIST(".MATRIX.", ".SCALAR.", ".FRAME.", ".LIST."));
}

/* Stricter than the grammar, since prose and parfor's optimiser tree imitate plans. */
static bool is_certainly_body(const struct line *line) {
    const char *text = past_dashes(line), *rest;
    if (text < line->text + 2)
        return false;
    if ((rest = past_any(text, WORD_LIST("CP ", "SPARK ", "GPU ", "FED ", "OOC ", "CP_FILE "))))
        return past_any(rest, WORD_LIST("rmvar ", "cpvar ", "mvvar ", "createvar ", "FCall ",
                                        "fcall ", "extfunct ")) ||
               has_typed_operand(rest);
    if (text[0] == '(')
        return is_digit(text[1]) && strstr(text, " -> ") && strchr(text, '[');
    if (past_any(text, WORD_LIST("GENERIC (lines ", "IF (lines ", "WHILE (lines ", "FOR (lines ",
                                 "PARFOR (lines ")))
        return !strstr(text, ", exec=");
    return is_only(text, "MAIN PROGRAM") || is_only(text, "FUNCTIONS") || is_only(text, "ELSE") ||
           is_only(text, "MR-Job[") || is_only(text, "FUNCTION CALL GRAPH") ||
           (text_starts_with(text, "FUNCTION ") && strstr(text, "::"));
}

bool plan_starts(struct lines *lines) {
    const struct line *line = lines_peek(lines, 0);
    if (line->text[0] == '-') {
        /* A call graph that is logged by itself also starts with the main program. */
        if (!is_only(past_dashes(line), "MAIN PROGRAM"))
            return is_certainly_body(line) && !is_only(past_dashes(line), "ELSE");
        line = lines_peek(lines, 1);
        return !line || is_certainly_body(line) || is_elision(line) ||
               anchor_at(line->text) == ANCHOR_STEP;
    }
    enum stage stage = header_stage(line);
    if (stage != PROGRAM || !is_only(line->text, "PROGRAM"))
        return stage != NOT_HEADER;
    line = lines_peek(lines, 1);
    return line && is_certainly_body(line);
}

static bool is_blank(const struct line *line) {
    return is_only(line->text, "");
}

static bool begins_something_else(const struct line *line) {
    return header_stage(line) != NOT_HEADER || is_section_title(line) || is_fence(line);
}

/* Nothing follows the main program at its own level. */
static bool is_past_main(const struct plan_lines *plan_lines, const struct line *line) {
    return plan_lines->in_main && line->dashes < 4 && is_certainly_body(line);
}

/* Whether more of this plan follows the lines that interrupt it. After an empty line, which
 * would end it, only log lines and more empty ones may come between. */
static bool resumes(struct plan_lines *plan_lines, uint32_t from) {
    uint32_t number = lines_peek(plan_lines->lines, from)->number;
    if (number < plan_lines->resumes_at || number < plan_lines->no_resumption_before)
        return number < plan_lines->resumes_at;
    bool blank = false, foreign = false;
    for (uint32_t ahead = 0; ahead < LONGEST_GAP && !(blank && foreign); ahead++) {
        const struct line *line = lines_peek(plan_lines->lines, from + ahead);
        if (!line)
            return false;
        if (header_stage(line) > plan_lines->stage ||
            (is_certainly_body(line) && !is_past_main(plan_lines, line))) {
            plan_lines->resumes_at = line->number;
            return true;
        }
        if (begins_something_else(line) || is_certainly_body(line))
            return false;
        blank |= is_blank(line);
        foreign |= !is_blank(line) && !is_log_line(line) && !is_elision(line);
        if (ahead + 1 == LONGEST_GAP && !blank && !foreign)
            plan_lines->no_resumption_before = line->number;
    }
    return false;
}

bool plan_closes_at(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead);
    return line && is_blank(line) && !resumes(&(struct plan_lines){lines, .stage = BODY}, ahead);
}

static bool is_indented(const struct line *line) {
    return line->dashes >= 2 && line->dashes < line->length;
}

static void start_body_line(struct plan_lines *plan_lines, const struct line *line) {
    plan_lines->stage = BODY;
    plan_lines->offset = plan_lines->dashes = line->dashes;
}

enum verdict { TAKE, SKIP, STOP };

static enum verdict judge(struct plan_lines *plan_lines, const struct line *line) {
    if (is_indented(line)) {
        start_body_line(plan_lines, line);
        return is_past_main(plan_lines, line) ? STOP : TAKE;
    }
    enum stage stage = header_stage(line);
    if (stage > plan_lines->stage) {
        plan_lines->stage = stage;
        plan_lines->offset = stage == TITLE ? (uint32_t)(find_title(line) - line->text) : 0;
        return TAKE;
    }
    if (plan_lines->stage == TITLE &&
        past_any(line->text, WORD_LIST("GENERIC (lines ", "PRED (line "))) {
        plan_lines->stage = BODY;
        return TAKE;
    }
    if (begins_something_else(line))
        return STOP;
    if (is_elision(line))
        return TAKE;
    bool blank = is_blank(line), noise = blank || is_log_line(line);
    if (resumes(plan_lines, 0))
        return noise ? SKIP : TAKE;
    /* A log line may stand between the last line and the empty one. */
    plan_lines->closed = blank;
    return noise && !blank && !error_report_starts(plan_lines->lines) ? SKIP : STOP;
}

static bool take(struct plan_lines *plan_lines, const struct line *line) {
    plan_lines->current = line;
    plan_lines->last_number = line->number;
    return true;
}

/* Apart from plan_lines_next(), so that an ordinary line costs next to nothing. */
__attribute__((noinline)) static bool search_from(struct plan_lines *plan_lines,
                                                  const struct line *line) {
    plan_lines->offset = plan_lines->dashes = 0;
    for (; line; line = lines_next(plan_lines->lines)) {
        enum verdict verdict = plan_lines->continuations ? TAKE : judge(plan_lines, line);
        if (verdict == STOP)
            break;
        if (verdict == TAKE) {
            plan_lines->continuations -= plan_lines->continuations > 0;
            return take(plan_lines, lines_peek(plan_lines->lines, 0));
        }
    }
    plan_lines->current = NULL;
    plan_lines->stage = ENDED;
    return false;
}

bool plan_lines_next(struct plan_lines *plan_lines) {
    if (!plan_lines->current)
        return plan_lines->stage != ENDED &&
               search_from(plan_lines, lines_peek(plan_lines->lines, 0));
    const struct line *line = lines_next(plan_lines->lines);
    if (!line || !is_indented(line) || line->dashes < 4 || plan_lines->continuations)
        return search_from(plan_lines, line);
    start_body_line(plan_lines, line);
    return take(plan_lines, line);
}

/* How many more lines the literal takes. */
static uint32_t find_continuation(struct plan_lines *plan_lines, enum continued what) {
    /* An instruction of bare words is surely unfinished: what follows may imitate a plan. */
    unsigned imitations = what == CONTINUED_BARE_WORDS ? MOST_IMITATED_LINES : 0;
    bool imitated = false;
    for (uint32_t ahead = 1; ahead < MAX_LOOKAHEAD; ahead++) {
        const struct line *line = lines_peek(plan_lines->lines, ahead);
        if (!line || header_stage(line) != NOT_HEADER)
            break;
        if (ahead % MOST_IMITATED_LINES == 0 && !imitated)
            plan_lines->no_continuation_before = line->number;
        if (is_certainly_body(line)) {
            if (imitations-- == 0 || strstr(line->text, STRING_LITERAL_END))
                break;
            imitated = true;
        } else if (what == CONTINUED_HOP ? strstr(line->text, " -> ") != NULL
                                         : has_typed_operand(line->text)) {
            return !imitated || strstr(line->text, STRING_LITERAL_END) ? ahead : 0;
        }
    }
    return 0;
}

bool plan_lines_continue(struct plan_lines *plan_lines, enum continued what) {
    if (!plan_lines->continuations && plan_lines->last_number >= plan_lines->no_continuation_before)
        plan_lines->continuations = find_continuation(plan_lines, what);
    return plan_lines->continuations > 0;
}
