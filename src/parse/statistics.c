/* Decides which lines are one run's statistics. Nothing marks their end, and pastes lack the
 * title, so a line is judged by what was read so far and by what follows it. */
#include "parse/sections.h"
#include "parse/statistics_reader.h"

/* How many unreadable lines may stand between two lines of statistics. */
enum { LONGEST_INTRUSION = 16, LONGEST_TRACE = 200 };

/* A longer one may have a title or a log line glued to it. */
enum { LONGEST_PLAIN_LINE = 64 };

/* How well a line would continue the section. */
enum fit { FIT_NONE, FIT_POSSIBLE, FIT_CERTAIN, FIT_NEXT_RUN };

static struct span trimmed(const struct line *line) {
    const char *text = skip_indent(line->text);
    return (struct span){text, trimmed_length(text, (size_t)(line->text + line->length - text))};
}

static const struct title {
    const char *text;
    enum statistics_origin origin;
} titles[] = {
    {"Federated Worker SystemDS Statistics", ORIGIN_WORKER},
    {"SystemDS Federated Statistics", ORIGIN_SITES},
    {"SystemDS Statistics", ORIGIN_DRIVER},
    {"SystemML Statistics", ORIGIN_DRIVER},
};

/* A log prefix or a warning may stand before it. */
static const struct title *title_of(struct span text) {
    if (!text.length || text.text[text.length - 1] != ':')
        return NULL;
    for (size_t at = 0; at < COUNT_OF(titles); at++) {
        size_t length = strlen(titles[at].text);
        if (length < text.length && !memcmp(span_end(text) - 1 - length, titles[at].text, length))
            return &titles[at];
    }
    return NULL;
}

static bool is_table_title(struct span text, enum hitter_table_kind *kind) {
    static const char *const starts[] = {[TABLE_INSTRUCTIONS] = "Heavy hitter instructions",
                                         [TABLE_OBJECTS] = "Heavy hitter objects",
                                         [TABLE_NGRAMS] = "Most common ",
                                         [TABLE_OUT_OF_CORE] = "OOC heavy hitters"};
    if (text.length && text.text[text.length - 1] == ':')
        for (*kind = 0; *kind < COUNT_OF(starts); ++*kind)
            if (text_starts_with(text.text, starts[*kind]))
                return *kind != TABLE_NGRAMS || strstr(text.text, "-grams");
    return false;
}

static bool is_instruction_heading(const char *text) {
    return *text == '#' && text_starts_with(skip_indent(text + 1), "Instruction ") &&
           strstr(text, "Time(s)");
}

/* The table of -lineage estimate has no title, and only this misspelling to tell it by. */
static bool is_reusable_heading(const char *text) {
    return *text == '#' && text_starts_with(skip_indent(text + 1), "Instrunction");
}

static bool starts_with_counter(struct span text) {
    /* Most lines of a log start with a digit or hold no colon. */
    if (*text.text < 'A' || *text.text > 'Z' || topic_of_label(text.text) == TOPIC_OTHER)
        return false;
    const char *colon = strchr(text.text, ':');
    return colon && (is_digit(*skip_indent(colon + 1)) || (*skip_indent(colon + 1) & 0x80));
}

bool statistics_starts(struct lines *lines) {
    struct span text = trimmed(lines_peek(lines, 0));
    enum hitter_table_kind kind;
    return title_of(text) || starts_with_counter(text) || is_instruction_heading(text.text) ||
           (is_table_title(text, &kind) && kind == TABLE_INSTRUCTIONS);
}

static int64_t last_rank(const struct statistics_reader *reader) {
    return reader->table && reader->table->rows.count ? VEC_LAST(reader->table->rows).rank : 0;
}

static bool was_seen(const struct statistics_reader *reader, struct span text) {
    return symbols_find(&reader->seen, text.text, text.length) != 0;
}

/* A row without its count was cut short, unless its table has no counts. */
static bool has_all_columns(const struct hitter_table *table,
                            const struct statistics_parts *parts) {
    enum hitter_table_kind kind = table ? table->kind : TABLE_INSTRUCTIONS;
    if (printed_number(parts->amount) < 0)
        return false;
    if (kind == TABLE_OBJECTS)
        return parts->unit.length;
    return kind == TABLE_OUT_OF_CORE ? !parts->unit.length : parts->count.length;
}

static enum fit fit_of_table_line(const struct statistics_reader *reader, const char *text) {
    const struct statistics *statistics = reader->statistics;
    const struct statistics_parts *parts = &reader->parts;
    const struct hitter_table *table = reader->table;
    bool is_fresh = table && !table->rows.count && !table->says_empty;
    if (parts->kind == TABLE_LINE_EMPTY)
        return is_fresh ? FIT_POSSIBLE : FIT_NONE;
    if (parts->kind == TABLE_LINE_HEADING) {
        if (is_reusable_heading(text))
            return statistics_table(statistics, TABLE_REUSABLE) ? FIT_NONE : FIT_CERTAIN;
        if (!is_instruction_heading(text))
            return is_fresh && !table->has_heading ? FIT_POSSIBLE : FIT_NONE;
        return is_fresh || !statistics->tables.count ? FIT_CERTAIN : FIT_NEXT_RUN;
    }
    int64_t rank = (int64_t)printed_number(parts->rank);
    if (!has_all_columns(table, parts) || rank <= last_rank(reader) ||
        (!table && statistics->tables.count))
        return FIT_NONE;
    return table && (rank == last_rank(reader) + 1 || reader->after_elision) ? FIT_CERTAIN
                                                                             : FIT_POSSIBLE;
}

static bool may_follow_tables(const char *label) {
    bool estimates_reuse =
        topic_of_label(label) == TOPIC_LINEAGE && !text_starts_with(label, "LinCache");
    return estimates_reuse || topic_of_label(label) == TOPIC_OUT_OF_CORE ||
           past_any(label, WORD_LIST("Server I/O", "Worker I/O"));
}

static enum fit fit_of_counter(const struct statistics_reader *reader) {
    const struct statistics *statistics = reader->statistics;
    struct span label = reader->parts.label;
    if (topic_of_label(label.text) == TOPIC_OTHER)
        return reader->values.count && !statistics->tables.count ? FIT_POSSIBLE : FIT_NONE;
    if (!reader->values.count && !text_starts_with(label.text, "Transferred bytes"))
        return FIT_NONE;
    bool is_first = text_starts_with(label.text, "Total elapsed time");
    if (was_seen(reader, label) || (is_first && statistics->counters.count) ||
        (statistics->tables.count && statistics->origin != ORIGIN_SITES &&
         !may_follow_tables(label.text)))
        return FIT_NEXT_RUN;
    return FIT_CERTAIN;
}

/* Parses the line, unless it is a table's title. */
static enum fit fit_of(struct statistics_reader *reader, const struct line *line) {
    struct span text = trimmed(line);
    enum hitter_table_kind kind;
    if (is_table_title(text, &kind)) {
        bool repeats = kind == TABLE_NGRAMS ? was_seen(reader, text)
                                            : statistics_table(reader->statistics, kind) != NULL;
        return repeats ? FIT_NEXT_RUN : FIT_CERTAIN;
    }
    if (!is_ascii_letter(*text.text) && statistics_line_parse(reader, GOAL_TABLE_LINE, line->text))
        return fit_of_table_line(reader, text.text);
    if (statistics_line_parse(reader, GOAL_COUNTER, line->text))
        return fit_of_counter(reader);
    return FIT_NONE;
}

static void take_table_line(struct statistics_reader *reader, const struct line *line) {
    if (is_reusable_heading(skip_indent(line->text)))
        build_hitter_table(reader, (struct hitter_table){line->number, TABLE_REUSABLE});
    else if (!reader->table)
        build_hitter_table(reader, (struct hitter_table){line->number, TABLE_INSTRUCTIONS});
    struct hitter_table *table = reader->table;
    if (reader->parts.kind == TABLE_LINE_EMPTY) {
        table->says_empty = true;
    } else if (reader->parts.kind == TABLE_LINE_HEADING) {
        table->has_heading = true;
        VEC_EACH (word, reader->pieces)
            table->has_timers |= span_is(*word, "Timers");
    } else {
        build_hitter_row(reader, line);
    }
}

/* After fit_of() for the same line. */
static void take(struct statistics_reader *reader, const struct line *line) {
    struct span text = trimmed(line);
    enum hitter_table_kind kind;
    reader->lists_transfers = text_starts_with(text.text, "Transferred bytes");
    if (is_table_title(text, &kind)) {
        symbols_intern(&reader->seen, text.text, text.length);
        const char *title = arena_copy(reader->arena, text.text, text.length - 1);
        build_hitter_table(reader, (struct hitter_table){line->number, kind, title});
    } else if (reader->goal == GOAL_TABLE_LINE) {
        take_table_line(reader, line);
    } else {
        symbols_intern(&reader->seen, reader->parts.label.text, reader->parts.label.length);
        build_counter(reader, line);
        finish_hitter_table(reader);
    }
}

static void keep(struct statistics_reader *reader, const struct line *line) {
    VEC_PUSH(reader->arena, reader->statistics->unread,
             (struct unread_line){line->number, arena_copy_text(reader->arena, line->text)});
}

static void keep_unread(struct statistics_reader *reader, const struct line *line) {
    const char *colon = strchr(line->text, ':');
    bool has_other_digits = colon && (*skip_indent(colon + 1) & 0x80);
    warn_at(reader->diagnostics, line->number, "cannot read this line of the statistics%s: %s",
            has_other_digits ? " (unknown digits; run Java with -Duser.language=en)" : "",
            text_shorten(reader->scratch, skip_indent(line->text), 60));
    keep(reader, line);
}

static bool ends_any_section(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead);
    return !line || is_fence(line) || is_section_title(line) || title_of(trimmed(line)) ||
           text_starts_with(skip_indent(line->text), "An Error Occur");
}

/* Whether the statistics go on soon after the current line. */
static bool resumes(struct statistics_reader *reader) {
    for (uint32_t ahead = 1, others = 0; others < LONGEST_INTRUSION; ahead++) {
        if (ends_any_section(reader->lines, ahead))
            return false;
        const struct line *line = lines_peek(reader->lines, ahead);
        others += ahead > LONGEST_TRACE || !is_log_line(line);
        enum fit gap = reader->table ? FIT_NONE : FIT_NEXT_RUN;
        enum fit fit = trimmed(line).length ? fit_of(reader, line) : gap;
        if (fit >= FIT_CERTAIN)
            return fit == FIT_CERTAIN;
    }
    return false;
}

/* A known label or the next rank, with something unreadable after it. */
static bool is_damaged(const struct statistics_reader *reader, struct span text) {
    int64_t rank;
    if (reader->table)
        return parse_integer(text.text, strcspn(text.text, " \t"), &rank) &&
               rank == last_rank(reader) + 1;
    return topic_of_label(text.text) != TOPIC_OTHER;
}

/* Reads the current line, or returns false if the section ended before it. */
static bool read_line(struct statistics_reader *reader, bool is_first) {
    const struct line *line = lines_peek(reader->lines, 0);
    enum fit fit = fit_of(reader, line);
    if (fit == FIT_NEXT_RUN && !is_first)
        return false;
    if (fit == FIT_CERTAIN || (fit == FIT_POSSIBLE && !reader->after_gap)) {
        take(reader, line);
        return true;
    }
    if (build_wrapped_line(reader, line->text))
        return true;
    if (reader->lists_transfers && !reader->after_gap && strchr(line->text, '/')) {
        keep(reader, line);
        return true;
    }
    if (!is_first && (reader->after_gap || !is_damaged(reader, trimmed(line))) && !resumes(reader))
        return false;
    line = lines_peek(reader->lines, 0);
    if (fit_of(reader, line) == FIT_POSSIBLE)
        take(reader, line);
    else
        keep_unread(reader, line);
    return true;
}

static void read_lines(struct statistics_reader *reader, struct section *section) {
    for (const struct line *line; (line = lines_peek(reader->lines, 0));
         lines_advance(reader->lines)) {
        uint32_t number = line->number;
        /* Most lines are what is due next, and need none of the tests below. */
        if (!reader->after_gap && !reader->after_elision && line->length < LONGEST_PLAIN_LINE &&
            fit_of(reader, line) == FIT_CERTAIN) {
            take(reader, line);
            section->last_line = number;
            continue;
        }
        if (ends_any_section(reader->lines, 0))
            return;
        if (error_report_starts(reader->lines) && !resumes(reader))
            return;
        if (!trimmed(line).length || is_log_line(line)) {
            reader->after_gap = true;
            continue;
        }
        bool is_elided = is_elision(line);
        if (is_elided && !reader->after_gap)
            keep(reader, line);
        else if (is_elided || !read_line(reader, false))
            return;
        section->last_line = number;
        reader->after_gap = false;
        reader->after_elision = is_elided;
    }
}

/* With -stats, which prints the elapsed time, a table always closes the section. */
static bool is_cut_short(const struct statistics *statistics) {
    if (!statistics->tables.count)
        return statistics->title && !statistics->unread.count &&
               (!statistics->counters.count || statistics_figure_line(statistics, FIGURE_ELAPSED));
    const struct hitter_table *table = &VEC_LAST(statistics->tables);
    return table->kind == TABLE_INSTRUCTIONS && !table->rows.count && !table->says_empty;
}

void parse_statistics(struct lines *lines, struct dump *dump, struct arena *scratch) {
    struct statistics *statistics = NEW(dump->arena, struct statistics);
    struct statistics_reader reader = {lines, dump->arena, scratch, &dump->diagnostics, statistics};
    reader.seen = symbols_create(scratch);
    reader.scanned.copy = writer_to_memory(scratch);
    const struct line *first = lines_peek(lines, 0);
    struct section section = {SECTION_STATISTICS, first->number, first->number,
                              .statistics = statistics};
    const struct title *title = title_of(trimmed(first));
    if (title) {
        statistics->title = title->text;
        statistics->origin = title->origin;
    } else {
        read_line(&reader, true);
    }
    lines_advance(lines);
    read_lines(&reader, &section);
    finish_hitter_table(&reader);
    section.truncated = is_cut_short(statistics);
    if (section.truncated)
        warn_at(&dump->diagnostics, section.last_line,
                "the statistics are cut short: the heavy hitters are missing");
    dump_add(dump, section);
}
