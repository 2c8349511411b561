/* The stages from bytes to the lines that SystemDS printed, out of whatever holds them. Each such
 * line may still have a prefix. */
#pragma once

#include "input/recognize.h"

#define HARD_SPACE "\xc2\xa0"

enum {
    CHUNK_SIZE = 1 << 16,
    MAX_PREFIX = 512,   /* a prefix is looked for this far into a line */
    LITERAL_REACH = 64, /* a literal is taken to span at most this many lines */
};

/* A line on its way through these stages. It is valid until the next one is asked for. */
struct piece {
    char *text; /* NUL-terminated; a stage may shorten it in place */
    uint32_t length, number;
    struct anchor anchor;
    bool plain;           /* known to hold no NUL, escape or carriage return */
    bool has_hard_spaces; /* U+00A0 */
    bool had_bar;         /* a progress bar was taken out */
};

static inline void piece_end_at(struct piece *piece, char *end) {
    *end = '\0';
    piece->length = (uint32_t)(end - piece->text);
}

/* An input's bytes: decompressed, counted against the limit, and reported as progress. */
struct source *source_open(struct arena *arena, const struct input *input,
                           struct diagnostics *diagnostics);

/* Fills `buffer`, of CHUNK_SIZE bytes; less only at the end of the input. */
size_t source_read(struct source *source, char *buffer);

/* The input's own lines, numbered and in UTF-8. */
struct splitter {
    struct source *source;
    struct diagnostics *diagnostics;
    struct writer *chunk;
    struct converter *converter; /* once some text was not UTF-8 */
    size_t start;                /* of the next line in `chunk` */
    size_t unusual;              /* the first byte from there that is not printable ASCII */
    uint32_t number;
    bool is_wide;       /* UTF-16 or UTF-32, which cannot be split into lines first */
    bool saw_nul;       /* near the start */
    bool converted;     /* some line was not UTF-8 */
    bool beyond_latin1; /* some line was UTF-8, or has characters that ISO-8859-1 lacks */
    bool has_begun, ended;
};

/* Appends to `chunk`. False at the end. Refuses what is not text, and says what it is instead. */
bool read_chunk(struct splitter *splitter);

/* Converts a line of `chunk` that is not UTF-8. A log joins the output of several programs, so
 * other lines may be. */
void convert_line(struct splitter *splitter, struct piece *piece);

/* False at the end. The piece has no anchor yet. */
bool splitter_next(struct splitter *splitter, struct piece *piece);

/* Output held in JSON strings: a notebook, lines pasted out of one, or a log of JSON records. */
struct quoted {
    bool active;
    bool strings_end_lines; /* records hold one line each, without its newline */
    char output_key[64];    /* under which the output stands */
    struct writer *text;    /* decoded and not yet handed out, from `start` */
    size_t start, searched;
    uint32_t number, first_number;
};

/* Decodes the line if it is JSON that holds output, or that follows such a line. */
bool quoted_take(struct quoted *quoted, const struct piece *piece);

/* Ends the JSON, so that an unfinished last line is handed out too. */
void quoted_finish(struct quoted *quoted);

/* False unless a whole line has been decoded. */
bool quoted_next(struct quoted *quoted, struct piece *piece);

/* Lines that were joined or escaped on the way: by HTML, a printed string, syslog or a terminal.
 * A joint's value is its first character. */
enum joint {
    JOINT_NONE,
    JOINT_BREAK_TAG = '<',
    JOINT_BACKSLASH = '\\',
    JOINT_OCTAL = '#',
    JOINT_RETURN = '\r'
};

struct joined {
    enum joint joint; /* of the last line taken */
    bool in_pre;      /* inside an element whose text is escaped */
    char *rest;       /* of the line being split, or NULL */
    uint32_t number;
};

/* Takes the line, to split it in place, if its anchors show that it is such a line. */
bool joined_take(struct joined *joined, const struct piece *piece);

/* The next line of it, while there is a `rest`. */
void joined_next(struct joined *joined, struct piece *piece);

/* "&gt;" and its kin, in place. */
void unescape_entities(char *text);

struct unwrapper {
    struct splitter splitter;
    struct quoted quoted;
    struct joined joined;
    struct piece held; /* the line that ended the JSON, if `holding` */
    bool holding;
    char separator;         /* of a CSV export, or NUL */
    uint32_t column;        /* in it, of the dump */
    uint32_t literal_reach; /* lines to come that may still be part of a literal */
};

/* False at the end. The piece has its anchor. */
bool unwrapper_next(struct unwrapper *unwrapper, struct piece *piece);
