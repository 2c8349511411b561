#include "view/trace/timeline.h"

#include "view/trace/trace_view.h"

enum { MOST_TICKS = 8, TEXT_TICK_GAP = 2, NAME_WIDTH = 64, LANE_WIDTH = 32 };

/* Returns the series of each procedure. */
static uint8_t *choose_series(struct arena *arena, const struct trace_times *times,
                              struct timeline *timeline) {
    const struct trace_calls *calls = sum_calls(arena, times, false);
    struct timeline_series *series = timeline->series;
    double whole = (double)window_ns(times) * times->traced_ranks;
    uint8_t *series_of = NEW_ARRAY(arena, uint8_t, times->trace->procedures.count), named = 0;
    memset(series_of, SERIES_OTHER, times->trace->procedures.count);
    VEC_EACH (cost, calls->procedures) {
        if (cost->self.ns == 0)
            break;
        uint8_t index = cost->procedure->activity == ACTIVITY_WAITING ? SERIES_WAITING
                        : named < NAMED_SERIES                        ? named++
                                                                      : SERIES_OTHER;
        series_of[cost->index] = index;
        series[index].name = index == SERIES_OTHER ? "other procedures"
                             : series[index].name
                                 ? "waiting"
                                 : fit_name(arena, cost->procedure->name, NAME_WIDTH);
        series[index].share += cost->self.ns / whole;
    }
    if (times->selection->focus.count && whole > 0) {
        series[SERIES_OTHER].name = "other procedures, and all outside the focus";
        double outside = 1 - times->share[ACTIVITY_IDLE] - calls->total_ns / whole;
        series[SERIES_OTHER].share += outside > 0 ? outside : 0;
    }
    series[SERIES_IDLE] = (struct timeline_series){"idle", times->share[ACTIVITY_IDLE]};
    return series_of;
}

/* At multiples of 1, 2 or 5 times a power of ten. */
static void add_ticks(struct arena *arena, const struct trace_times *times,
                      struct timeline *timeline) {
    int64_t length = window_ns(times), power = 1;
    unsigned places = 9;
    for (; length / power / 5 >= MOST_TICKS; power *= 10)
        places -= places > 0;
    int64_t gap = power * (length / power < MOST_TICKS       ? 1
                           : length / power / 2 < MOST_TICKS ? 2
                                                             : 5);
    int64_t offset = times->start_ns - times->trace->first_ns;
    for (int64_t tick = offset / gap + (offset % gap != 0);
         length > 0 && tick <= (offset + length) / gap; tick++) {
        const struct quantity seconds = format_decimal(to_seconds((double)(tick * gap)), places);
        VEC_PUSH(arena, timeline->ticks,
                 (struct timeline_tick){(double)(tick * gap - offset) / (double)length,
                                        arena_format(arena, "%s s", seconds.text)});
    }
}

static const char *lanes_note(struct arena *arena, const struct trace_times *times) {
    uint32_t empty = times->ranks.count - times->traced_ranks;
    double step = (double)window_ns(times) / times->steps;
    return arena_format(
        arena, "%s%s%s; each step of %s shows the procedure that ran longest",
        times->rows < times->traced_ranks ? arena_format(arena, "%u evenly spaced of ", times->rows)
                                          : "",
        format_counted(times->traced_ranks, "rank").text,
        empty ? arena_format(arena, " (%s more without records)", format_count(empty).text) : "",
        format_ns(step).text);
}

struct timeline *trace_timeline(struct arena *arena, const struct trace_times *times) {
    struct timeline *timeline = NEW_WITH(
        arena, struct timeline, .title = arena_format(arena, "Timeline of %s", times->trace->name),
        .notes = selection_notes(arena, times), .steps = times->steps,
        .busy_ranks = times->busy_ranks, .rank_count = times->traced_ranks);
    VEC_PUSH(arena, timeline->notes, lanes_note(arena, times));
    add_ticks(arena, times, timeline);
    const uint8_t *series_of = choose_series(arena, times, timeline);
    VEC_EACH (row, times->ranks) {
        if (!row->cells)
            continue;
        struct timeline_mark *marks = NEW_ARRAY(arena, struct timeline_mark, times->steps);
        for (uint32_t step = 0; step < times->steps; step++) {
            struct timeline_cell cell = row->cells[step];
            marks[step].series = cell.procedure == CELL_IDLE           ? SERIES_IDLE
                                 : cell.procedure == CELL_OUT_OF_FOCUS ? SERIES_OTHER
                                                                       : series_of[cell.procedure];
            marks[step].mostly_idle = cell.mostly_idle && cell.procedure != CELL_IDLE;
        }
        const char *name = fit_name(arena, row->rank->name, LANE_WIDTH);
        VEC_PUSH(arena, timeline->lanes, (struct timeline_lane){name, marks});
    }
    return timeline;
}

static char letter_of(struct timeline_mark mark) {
    return (mark.mostly_idle ? "abcdefg+-." : "ABCDEFG+-.")[mark.series];
}

static void write_text_axis(struct writer *out, const struct timeline *timeline, size_t margin) {
    size_t column = 0;
    VEC_EACH (tick, timeline->ticks) {
        size_t start = margin + (size_t)(tick->place * timeline->steps);
        if (column && start < column + TEXT_TICK_GAP)
            continue;
        write_repeated(out, ' ', start - column);
        write_format(out, "|%s", tick->label);
        column = start + 1 + strlen(tick->label);
    }
}

static const char *grid_text(struct arena *arena, const struct timeline *timeline) {
    struct writer *out = writer_to_memory(arena);
    size_t margin = 0;
    VEC_EACH (lane, timeline->lanes)
        if (text_width(lane->name) + 2 > margin)
            margin = text_width(lane->name) + 2;
    VEC_EACH (lane, timeline->lanes) {
        write_text(out, lane->name);
        write_repeated(out, ' ', margin - text_width(lane->name));
        for (uint32_t step = 0; step < timeline->steps; step++)
            write_char(out, letter_of(lane->marks[step]));
        write_char(out, '\n');
    }
    write_text_axis(out, timeline, margin);
    return writer_text(out);
}

void describe_timeline(struct document *document, const struct trace_times *times) {
    const struct timeline *timeline = trace_timeline(document->arena, times);
    introduce_trace(document, times);
    document_heading(document, 2, "Timeline");
    document_text(document, TONE_PLAIN, "%s.", VEC_LAST(timeline->notes));
    document_text(document, TONE_QUIET, "A small letter marks a step that is mostly idle.");
    document_code(document, grid_text(document->arena, timeline));
    struct table *table = TABLE_BEGIN(document, {"", COLUMN_CODE}, {"procedure", COLUMN_CODE},
                                      {"time", COLUMN_NUMBER});
    for (unsigned series = 0; series < SERIES_COUNT; series++) {
        if (!timeline->series[series].name)
            continue;
        table_line(table, 0, TONE_STRONG, "%c",
                   letter_of((struct timeline_mark){.series = series}));
        TABLE_TEXTS(table, TONE_PLAIN, timeline->series[series].name,
                    format_percent(timeline->series[series].share).text);
    }
    table_finish(table);
}
