/* What the path of a log says about its runs. */
#pragma once

#include "ir/dump.h"

/* The labels that stand for what is left of a path, and for a heading in the log. */
#define FOLDER_LABEL "folder"
#define FILE_LABEL "file"
#define HEADING_LABEL "heading"

/* "n{rows}_{mode}_r{}.log": literal pieces with a field between each two. */
struct label_pattern {
    const char *text;
    string_vec literals, keys; /* a key is "" for {} */
};

/* A malformed pattern is a usage error. */
struct label_pattern *label_pattern_of(struct arena *arena, const char *text);

struct path_labels {
    label_vec labels;
    const char *folder, *file; /* the rest, without endings and counters of repeats */
};

/* Reads key=value pieces, and `pattern` if there is one. False if the pattern does not match. */
bool read_path_labels(struct arena *arena, const char *path, const struct label_pattern *pattern,
                      struct path_labels *result);

/* Whether a label such as "trial" only numbers the repeats. */
bool counts_repeats(const char *key);

/* Whether it counts threads, workers or the like. */
bool counts_parallelism(const char *key);

/* Whether a value such as "old" or "main_2" is what others are compared with. */
bool names_reference(const char *value);

/* The value of the label, or NULL. Of several with that key the last counts. */
const char *label_value(label_vec labels, const char *key);
