/* What is wrong with a script or its options, in words that say what to add. */
#pragma once

#include "ir/script_info.h"
#include "session/compiler.h"

/* Fails with "file.dml:3: cause" if the script did not compile, or if it reads a file of no size.
 */
void refuse_mistakes(const struct script_info *script, const struct compilation *compilation);

/* Of a script that has one: on one line, and placed in the user's files. */
struct mistake first_mistake(const struct script_info *script);
