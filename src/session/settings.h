/* What a script is compiled for: its data and its machine, as its own "# explain:" comments and the
 * user state them. */
#pragma once

#include "session/session.h"

/* "heap" and "8g". */
struct setting {
    const char *name, *value;
};

typedef VEC(struct setting) setting_vec;

/* By its extension, as SystemDS's own are named. */
bool is_script_path(const char *path);

/* Reads the script at `path` or "-". What was `typed` wins over its comments, and those over the
 * defaults. Names that describe no script are passed over. A Python program's record
 * gives the script that it generated, and the program itself no text. */
struct compilation settle_compilation(struct session *session, struct arena *arena,
                                      const char *path, setting_vec typed);

/* For the machine that is assumed where nothing is stated. */
struct compilation default_compilation(const char *path, const char *text);

/* The session's, else the one that SystemDS reads unasked, else NULL. The folder of an older `copy`
 * of the project (or NULL) may have its own. */
const char *configuration_file(struct session *session, const char *copy);

/* Of the machine or the scale, as if it had been typed. Other names are passed over. */
void change_setting(struct arena *arena, struct compilation *compilation, struct setting setting);

/* Why an amount such as 4.096m or 1.000 cannot be taken as it was typed, or NULL. */
const char *doubt_about_amount(struct arena *arena, const char *option, const char *text);
