/* Reading a script's outline from its text. */
#pragma once

#include "ir/dml_file.h"

/* `text` is UTF-8, and less than 4 GB. The result does not point into it. */
struct dml_file *read_dml_file(struct arena *arena, const char *text);
