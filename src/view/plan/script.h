/* The DML script that a plan was compiled from, to show its lines beside the blocks. */
#pragma once

#include "ir/plan.h"

struct script;

struct script *script_read(struct arena *arena, const char *path);

/* The script lines to show beside a block. False where they are not certainly this script's. */
bool script_lines_of(const struct script *script, const struct plan *plan, uint32_t block,
                     uint32_t *first, uint32_t *last);

/* Counted from 1. */
const char *script_line(const struct script *script, uint32_t number);
