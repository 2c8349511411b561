/* A campaign as one flat table, with a row for each run. */
#pragma once

#include "base/writer.h"
#include "judge/campaign/campaign.h"

/* What a format implements. The first row holds the titles. */
struct sheet {
    void *state;
    void (*cell)(void *state, const char *text, bool is_number);
    void (*separate)(void *state, bool ends_row);
};

/* With `all`, also the time and the calls of every heavy hitter. */
void fill_run_sheet(struct sheet sheet, const struct campaign *campaign, string_vec keys, bool all);
