/* Finding Java, SystemDS, Spark and the probe on this machine. */
#pragma once

#include "base/vec.h"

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

struct python_installation {
    const char *python, *launcher, *probe;
    const char *spare_packages; /* a checkout's, for a Python that has no SystemDS; or "" */
};

/* `named` is the user's choice of a Python, or NULL. */
struct python_installation find_python(struct arena *arena, const char *named);

/* `what` is wrong with it, as in "is Java 11". */
_Noreturn void refuse_java(struct arena *arena, const char *java, const char *what);

/* "java" with the class path and the options that SystemDS needs. Add options, then a class. */
string_vec java_command(struct arena *arena, const struct installation *installation);
