/* The names that SystemDS makes up, and what it does to those of a script. */
#pragma once

#include "base/base.h"

#define BUILTIN_NAMESPACE ".builtinNS"
#define DEFAULT_NAMESPACE ".defaultNS"
/* X = read(...) puts the file into a variable of this name and X. */
#define FILE_VARIABLE_PREFIX "pREAD"
/* What a condition or a loop's bound is assigned to. */
#define PREDICATE_VARIABLE "__pred"

/* Whether the compiler made the name up: _mVar7, _Var3, _sbcvar0, parsertemp12, ... */
bool name_is_generated(const char *name);

/* "X" for "pREADX"; NULL for any other variable. */
const char *variable_of_file(const char *name);

/* Inlining puts "5_" before a function's variables. */
const char *name_before_inlining(const char *name);

/* The variable as the script has it; NULL for one that the compiler made up. */
const char *variable_in_script(const char *name);

/* Of a function's key, "namespace::name". */
bool key_is_builtin(const char *key);
/* Whether a script calls it without a namespace. */
bool key_is_plain(const char *key);

/* A built-in function is defined as m_lm for matrices, and s_lm for scalars. NULL ends them. */
extern const char *const builtin_prefixes[];
/* "lm" for "m_lm". Ask only of a built-in function's name. */
const char *builtin_name(const char *name);
/* As a script calls it: "fit" for ".defaultNS::fit", "lm" for ".builtinNS::m_lm". */
const char *name_of_key(const char *key);
