/* Many runs, each boiled down to its labels and figures, so that no plan has to be kept. */
#pragma once

#include "analysis/run/run.h"
#include "rules/findings.h"

/* The labels that stand for what is left of a path, and for a heading in the log. */
#define FOLDER_LABEL "folder"
#define FILE_LABEL "file"
#define HEADING_LABEL "heading"

#define LETTERS CAPITAL_LETTERS "abcdefghijklmnopqrstuvwxyz"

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

/* Or NULL. Of several with that key the last counts. */
const struct label *find_label(label_vec labels, const char *key);

/* One value of one of SystemDS's counters, such as "Cache hits" "Mem". */
struct counter {
    const char *title, *part; /* `part` is "" for a counter with one value */
    enum unit unit;
    enum figure figure; /* FIGURE_COUNT for none */
};

struct counter_amount {
    uint32_t counter;
    double amount;
};

/* A heavy hitter. Rows that differ only in their script lines are added up. */
struct timed_name {
    symbol name;
    bool is_inclusive;
    double seconds, calls; /* `calls` is negative if unknown */
};

typedef VEC(struct timed_name) timed_names;

/* For sorting these, or structs that start with one. */
int slowest_name_first(const void *left, const void *right);

/* Every run's labels start with its folder and its file. */
enum { PATH_POSITIONS = 2 };

struct trial {
    const char *log;
    uint32_t line;
    label_vec labels;
    const char *failure; /* its cause, or NULL */
    double seconds;      /* of the execution; negative if it failed or is unknown */
    VEC(struct counter_amount) counters;
    timed_names hitters; /* slowest first */
    /* A bit for each that fired, and for those that follow from its plan. */
    uint64_t rules, plan_rules;
};

/* A rule that fired, with the hit of the first run in which it did. */
struct shared_finding {
    const struct finding_rule *rule;
    uint32_t first_trial, line;
    const char *message;
};

struct campaign {
    struct arena *arena;
    VEC(struct trial) trials;
    VEC(struct counter) counters;
    VEC(struct shared_finding) findings;
    struct symbols texts;
    struct map counter_of;
    uint32_t files;
    uint64_t rules;  /* a bit for each among `findings` */
    bool is_planned; /* analyze made the runs, so their labels are its options */
};

struct campaign *campaign_create(struct arena *arena);

/* Adds runs of one log, which may be destroyed afterwards. `path` holds labels for all of them. */
void campaign_add_log(struct campaign *campaign, const struct dump *dump, run_vec runs,
                      const struct path_labels *path);

/* A log without any output of SystemDS stands for a run that failed. */
void campaign_add_blank(struct campaign *campaign, const char *log, const struct path_labels *path);

/* In how many runs the rule fired. */
uint32_t runs_with(const struct campaign *campaign, const struct finding_rule *rule);

/* "r1.log", "all.log @33", or "@33" if there is only one log. */
const char *trial_name(const struct campaign *campaign, const struct trial *trial);

/* Its one copy of a text: labels and failures are equal if their addresses are. */
const char *campaign_keep(struct campaign *campaign, const char *text);

/* The slowest that is no function, or NULL. */
const struct timed_name *slowest_instruction(timed_names hitters);
const struct timed_name *find_timed_name(timed_names hitters, symbol name);

static inline const char *campaign_text(const struct campaign *campaign, symbol name) {
    return symbol_text(&campaign->texts, name);
}
