/* Quantities for people, the same in every locale. A negative quantity is unknown: "?". */
#pragma once

#include "base/arena.h"

#define KILOBYTE 1024.0
#define MEGABYTE (1024.0 * KILOBYTE)
#define GIGABYTE (1024.0 * MEGABYTE)

/* Returned by value, so that `format_bytes(n).text` can be an argument without a buffer. */
struct quantity {
    char text[48];
};

struct quantity format_count(int64_t count);                   /* 200,000 */
struct quantity format_bytes(double bytes);                    /* 763 MB, 1.9 MB */
struct quantity format_seconds(double seconds);                /* 6.44 s, 12 ms */
struct quantity format_percent(double fraction);               /* 83%, 0.4% */
struct quantity format_decimal(double value, unsigned places); /* 0.25; may be negative */

/* "1 block", "1,200 blocks". The noun is a short one of ours. */
struct quantity format_counted(int64_t count, const char *noun);

/* Reads a size as -Xmx spells it (8g, 5734m, 1048576) or as 4GB or 1.5 GiB. */
bool parse_size(const char *text, double *bytes);

/* Whether the text starts as "1.000" or "12.500x" do, which is thousands in much of the world. */
bool may_be_thousands(const char *text);

/* Reads all of `text` as an optionally negative integer. False if it is none, or too large. */
bool parse_integer(const char *text, size_t length, int64_t *value);

/* Reads a finite number such as -1.5e-3, and returns what follows it; NULL if there is none. */
const char *parse_decimal(const char *text, double *value);
