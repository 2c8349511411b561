/* The estimated time of each block of a plain log, and what that leaves unexplained. */
#include <math.h>

#include "base/units.h"
#include "view/plan/describe.h"
#include "view/run/run_profile.h"

enum { BLOCKS_SHOWN = 6 };
#define SMALLEST_SHOWN 0.01

static void add_part(struct writer *out, double seconds, double whole, const char *what) {
    if (seconds >= SMALLEST_SHOWN * whole && seconds > 0)
        write_format(out, "%s%s %s", out->length ? ", " : "", format_seconds(seconds).text, what);
}

static void describe_rest(struct document *document, const struct run_profile *profile) {
    const struct block_times *times = profile->blocks;
    double execution = run_figure(profile->run, FIGURE_EXECUTION);
    double listed = times->seconds + times->unplaced_seconds, whole = fmax(execution, listed);
    double recompiling = fmax(0, run_figure(profile->run, FIGURE_BLOCK_RECOMPILATION)) +
                         fmax(0, run_figure(profile->run, FIGURE_FUNCTION_RECOMPILATION));
    struct writer *out = writer_to_memory(document->arena);
    add_part(out, times->unplaced_seconds, whole, "of instructions that are in no block");
    add_part(out, recompiling, whole, "recompiling");
    if (!profile->hitters->are_thread_times)
        add_part(out, execution - listed - recompiling, whole, "in no row of the statistics");
    if (out->length)
        document_text(document, TONE_QUIET, "Left unexplained: %s.", writer_text(out));
    document_text(document, TONE_QUIET,
                  "The log has no time per block; explain analyze measures each line.");
}

void describe_run_blocks(struct document *document, const struct run_profile *profile) {
    static const struct column columns[] = {{"block", COLUMN_TEXT},   {"time", COLUMN_NUMBER},
                                            {"share", COLUMN_NUMBER}, {"runs", COLUMN_NUMBER},
                                            {NULL, COLUMN_BAR},       {"mostly", COLUMN_CODE}};
    const struct block_times *times = profile->blocks;
    struct model *model = run_model(profile->run);
    if (!times->blocks.count)
        return;
    document_heading(document, 2, "Blocks (an estimate%s)",
                     profile->hitters->are_thread_times ? ", in thread times" : "");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    VEC_EACH (block, times->blocks) {
        double share = block->seconds / times->seconds;
        if (!profile->all && (table->rows.count == BLOCKS_SHOWN || share < SMALLEST_SHOWN)) {
            uint32_t left = times->blocks.count - table->rows.count;
            table_row(table, 0, 0);
            table_text(table, TONE_QUIET, describe_more(table->arena, left, NULL));
            break;
        }
        table_row(table, 0, model->plan->blocks.items[block->block].line);
        table_text(table, TONE_PLAIN, describe_location(table->arena, model, block->block));
        table_text(table, TONE_PLAIN, format_seconds(block->seconds).text);
        table_text(table, TONE_PLAIN, format_percent(share).text);
        table_text(table, TONE_PLAIN, format_count(llround(fmin(block->runs, 1e18))).text);
        table_bar(table, TONE_NOTE, share);
        table_text(table, TONE_QUIET, block->heaviest ? block->heaviest->name : "");
    }
    table_finish(table);
    describe_rest(document, profile);
}
