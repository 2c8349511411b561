/* One DML script for all the compute() calls of a program, with Python's names for the variables.
 * Calls that differ only in their numbers become a loop around the slowest of them. */
#pragma once

#include "session/python_journal.h"

struct joined_script {
    const char *text;
    index_vec frames;  /* for each line */
    uint32_t left_out; /* calls for which it has no room */
};

/* A compute() that SystemDS could not compile. The script holds the lines before its mistake. */
struct broken_compute {
    const struct compute *compute; /* or NULL */
    uint32_t line;                 /* 0 where none is known */
};

/* Each operand of that line is written to this path with its key after it. */
#define OPERAND_PATH "operand "

/* Adds to the journal's inputs. */
struct joined_script join_computes(struct journal *journal, struct broken_compute broken);

/* Notes the size of the file that this line of a compute() reads, if it does. NULL for unknown. */
void note_file_size(struct journal *journal, const char *line, const struct measured_size *size);
