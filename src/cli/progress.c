#include "cli/progress.h"

#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/units.h"

enum { FIRST_SHOWN_MS = 1000, REFRESH_MS = 200, NAME_WIDTH = 40 };

struct reading {
    struct arena *arena;
    const char *name, *label;
    struct input input;
    struct dump *dump;
    int64_t due_ms;
    int width; /* of the widest line shown */
};

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Blanks instead of escape sequences, so that any terminal will do. */
static void show(void *context, uint64_t done, uint64_t total) {
    struct reading *reading = context;
    int64_t now = now_ms();
    if (now < reading->due_ms)
        return;
    reading->due_ms = now + REFRESH_MS;
    char amount[128];
    if (total && done <= total)
        snprintf(amount, sizeof amount, "%d%% of %s", (int)(100.0 * (double)done / (double)total),
                 format_bytes((double)total).text);
    else
        snprintf(amount, sizeof amount, "%s", format_bytes((double)done).text);
    fprintf(stderr, "\r%s %-16s", reading->label, amount);
    reading->width = (int)text_width(reading->label) + 17;
}

static void run(void *argument) {
    struct reading *reading = argument;
    reading->dump = read_dump(reading->arena, reading->name, &reading->input);
}

void run_and_wipe(struct arena *arena, void (*job)(void *), void *argument, const int *width) {
    struct outcome outcome;
    bool succeeded = arena_run(arena, job, argument, &outcome);
    if (*width)
        fprintf(stderr, "\r%*s\r", *width, "");
    if (!succeeded)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
}

struct dump *read_dump_with_progress(struct arena *arena, const char *name, struct input input) {
    /* Someone who pastes into the terminal is not waiting. */
    if (!isatty(STDERR_FILENO) || isatty(fileno(input.stream)))
        return read_dump(arena, name, &input);
    struct reading reading = {arena, name, .input = input, .due_ms = now_ms() + FIRST_SHOWN_MS};
    reading.label = arena_format(arena, "explain: reading %s:",
                                 text_shorten(arena, text_printable(arena, name), NAME_WIDTH));
    reading.input.progress = show;
    reading.input.context = &reading;
    run_and_wipe(arena, run, &reading, &reading.width);
    return reading.dump;
}
