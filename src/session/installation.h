/* Finding Java, SystemDS, Spark and the probe on this machine. */
#pragma once

#include "session/child.h"

struct installation {
    const char *java;
    const char *probe;    /* the jar, which is also the agent */
    const char *systemds; /* its jar */
    const char *class_path;
};

/* `systemds` is the folder that the user named, or NULL. Where something is missing, it fails with
 * the command that installs it. */
struct installation find_installation(struct arena *arena, const char *systemds);

/* The same without Spark, which a plan for a single node does not need. */
struct installation find_local_installation(struct arena *arena, const char *systemds);

/* Starts a program under python/explain_plan/program.py; add its path and arguments. `named` is the
 * user's choice of a Python, or NULL. The journal goes into `folder`. */
struct command_line python_command(struct arena *arena, const char *named, const char *folder,
                                   const char *java_options);

/* `what` is wrong with it, as in "is Java 11". */
_Noreturn void refuse_java(struct arena *arena, const char *java, const char *what);

/* "java" with the class path and the options that SystemDS needs. Add options, then a class. */
struct command_line java_command(struct arena *arena, const struct installation *installation);
