/* What every unit test needs. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "ir/dump.h"

/* Defines a test whose body has `arena`, and which fails if the arena does. */
#define TEST(name)                                                                                 \
    static void name##_body(struct arena *arena);                                                  \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        run_in_arena(name##_body);                                                                 \
    }                                                                                              \
    static void name##_body(struct arena *arena __attribute__((unused)))

void run_in_arena(void (*body)(struct arena *arena));

/* The message with which `body` fails; the test fails if it does not. */
const char *failure_of(struct arena *arena, void (*body)(struct arena *arena));

/* The message with which reading `text` is refused; the test fails if it is read. */
const char *refusal_of(struct arena *arena, const char *text);

/* Reads `text` under the name "test". */
struct dump *dump_from_text(struct arena *arena, const char *text);

/* The first plan in `text`; the test fails on any warning. */
struct plan *plan_from_text(struct arena *arena, const char *text);

/* The content of a file under tests/dumps. */
const char *sample_text(struct arena *arena, const char *name);

void assert_contains(const char *text, const char *part);
