/* SystemDS's binary matrices: Hadoop sequence files, whose records hold a block each. All numbers
 * are big-endian. Of a dense block only the rows that are taken are read. */
#include <sys/stat.h>

#include "hpctoolkit/binary_file.h"
#include "session/data.h"

#define MAGIC "SEQ\6"
#define KEY_CLASS "org.apache.sysds.runtime.matrix.data.MatrixIndexes"
#define VALUE_CLASS "org.apache.sysds.runtime.matrix.data.MatrixBlock"
#define SYNC_MARK "a sample's block" /* any SYNC bytes */
#define SYNC_ESCAPE 0xffffffffU

enum { INT = 4, LONG = 8, CELL = 8, ENTRY = INT + CELL, KEY = 2 * LONG, SYNC = 16 };
enum block_form { FORM_EMPTY, FORM_CELLS, FORM_SPARSE, FORM_DENSE };

/* Cells of one row within one block: all of them, or entries of a column and a value. */
struct piece {
    uint64_t block; /* of the sample, counted row by row */
    uint32_t row;   /* within that */
    uint32_t count, order;
    bool is_dense;
    const char *bytes;
};

struct sampler {
    const struct row_copy *copy;
    uint64_t blocks_across;
    VEC(struct piece) pieces;
    /* The part, the record and the block in hand. */
    struct binary_file *file;
    uint64_t position, end;
    uint64_t first_row, column_block, rows, cols;
};

static _Noreturn void refuse(const struct sampler *sampler, const char *cause) {
    arena_fail(sampler->copy->arena, FAILURE_INPUT, "%s: cannot be sampled: %s",
               sampler->file->path, cause);
}

static void require(const struct sampler *sampler, bool holds) {
    if (!holds)
        refuse(sampler, "it is damaged, or not the matrix that its metadata describes");
}

/* Gives where the bytes start. */
static uint64_t pass(struct sampler *sampler, uint64_t length) {
    require(sampler, length <= sampler->end - sampler->position);
    sampler->position += length;
    return sampler->position - length;
}

static uint64_t take_number(struct sampler *sampler, unsigned length) {
    return binary_number(sampler->file, pass(sampler, length), length);
}

static const char *take_text(struct sampler *sampler, uint64_t length) {
    const void *bytes = binary_bytes(sampler->file, pass(sampler, length), length);
    return arena_copy(sampler->copy->arena, bytes, length);
}

static void take_piece(struct sampler *sampler, uint64_t row, uint64_t count, bool is_dense) {
    const struct row_copy *copy = sampler->copy;
    require(sampler, row < sampler->rows && count <= sampler->cols);
    int64_t place = place_in_sample(copy->share, (int64_t)(sampler->first_row + row));
    uint64_t length = count * (is_dense ? CELL : ENTRY);
    if (place < 0 || !count) {
        pass(sampler, length);
        return;
    }
    uint64_t block =
        (uint64_t)(place / copy->block_size) * sampler->blocks_across + sampler->column_block;
    VEC_PUSH(copy->arena, sampler->pieces,
             (struct piece){block, (uint32_t)(place % copy->block_size), (uint32_t)count,
                            sampler->pieces.count, is_dense, take_text(sampler, length)});
}

static void take_rows(struct sampler *sampler, uint64_t form) {
    if (form == FORM_DENSE) {
        for (uint64_t row = 0; row < sampler->rows; row++)
            take_piece(sampler, row, sampler->cols, true);
    } else if (form == FORM_SPARSE) {
        pass(sampler, sampler->rows * sampler->cols > INT32_MAX ? LONG : INT);
        for (uint64_t row = 0; row < sampler->rows; row++)
            take_piece(sampler, row, take_number(sampler, INT), false);
    } else if (form == FORM_CELLS) {
        /* Each has its row, its column unless there is only one, and its value. */
        for (uint64_t left = take_number(sampler, INT); left > 0; left--)
            take_piece(sampler, take_number(sampler, INT), 1, sampler->cols == 1);
    } else {
        refuse(sampler, "its blocks have a form that is not known");
    }
}

static uint64_t blocks_for(const struct row_copy *copy, int64_t extent) {
    return (uint64_t)(extent / copy->block_size + (extent % copy->block_size > 0));
}

static uint64_t extent_of_block(const struct row_copy *copy, int64_t extent, uint64_t block) {
    int64_t rest = extent - (int64_t)block * copy->block_size;
    return (uint64_t)(rest < copy->block_size ? rest : copy->block_size);
}

static void take_block(struct sampler *sampler) {
    const struct row_copy *copy = sampler->copy;
    uint64_t row_block = take_number(sampler, LONG) - 1;
    sampler->column_block = take_number(sampler, LONG) - 1;
    sampler->rows = take_number(sampler, INT);
    sampler->cols = take_number(sampler, INT);
    uint64_t form = take_number(sampler, 1);
    if (form == FORM_EMPTY)
        return;
    require(sampler,
            row_block < blocks_for(copy, copy->read->rows) &&
                sampler->column_block < sampler->blocks_across &&
                sampler->rows == extent_of_block(copy, copy->read->rows, row_block) &&
                sampler->cols == extent_of_block(copy, copy->read->cols, sampler->column_block));
    sampler->first_row = row_block * (uint64_t)copy->block_size;
    take_rows(sampler, form);
}

/* Releases differ in the classes' packages. */
static void take_head(struct sampler *sampler) {
    require(sampler, text_equal(take_text(sampler, strlen(MAGIC)), MAGIC));
    pass(sampler, take_number(sampler, 1));
    require(sampler, text_ends_with(take_text(sampler, take_number(sampler, 1)), ".MatrixBlock"));
    if (take_number(sampler, 2))
        refuse(sampler, "it is compressed");
    require(sampler, take_number(sampler, INT) == 0);
    pass(sampler, SYNC);
}

static void take_part(struct sampler *sampler, struct binary_file *file) {
    sampler->file = file;
    sampler->position = 0;
    sampler->end = file->size;
    take_head(sampler);
    while (sampler->position < file->size) {
        uint64_t length = take_number(sampler, INT);
        if (length == SYNC_ESCAPE) {
            pass(sampler, SYNC);
            continue;
        }
        require(sampler, take_number(sampler, INT) == KEY);
        require(sampler, length <= file->size - sampler->position);
        sampler->end = sampler->position + length;
        take_block(sampler);
        sampler->position = sampler->end;
        sampler->end = file->size;
        show_copy_progress(sampler->copy);
    }
}

static void put_number(struct writer *out, uint64_t number, size_t length) {
    while (length-- > 0)
        write_char(out, (char)(number >> 8 * length));
}

static int in_order(const void *left, const void *right) {
    const struct piece *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->block, b->block), ORDER(a->row, b->row), ORDER(a->order, b->order));
}

static void put_entries(struct writer *out, const struct piece *piece) {
    static const char zero[CELL];
    if (!piece->is_dense)
        write_bytes(out, piece->bytes, (size_t)piece->count * ENTRY);
    for (size_t column = 0; piece->is_dense && column < piece->count; column++) {
        if (memcmp(piece->bytes + column * CELL, zero, CELL) == 0)
            continue;
        put_number(out, column, INT);
        write_bytes(out, piece->bytes + column * CELL, CELL);
    }
}

/* The block and each row start with the count of their entries. */
static void put_sparse(struct writer *out, const struct piece *piece, const struct piece *end,
                       uint64_t rows, uint64_t cols) {
    struct arena *scratch = arena_child(out->arena);
    struct writer *all = writer_to_memory(scratch), *entries = writer_to_memory(scratch);
    for (uint64_t row = 0; row < rows; row++) {
        for (entries->length = 0; piece < end && piece->row == row; piece++)
            put_entries(entries, piece);
        put_number(all, entries->length / ENTRY, INT);
        write_bytes(all, entries->buffer, entries->length);
    }
    put_number(out, (all->length - rows * INT) / ENTRY, rows * cols > INT32_MAX ? LONG : INT);
    write_bytes(out, all->buffer, all->length);
    arena_destroy(scratch);
}

/* Gives the first piece of a later block. */
static uint32_t put_block(const struct sampler *sampler, struct writer *out, uint64_t block,
                          uint32_t first) {
    const struct row_copy *copy = sampler->copy;
    const struct piece *pieces = sampler->pieces.items;
    uint64_t down = block / sampler->blocks_across, across = block % sampler->blocks_across;
    uint64_t rows = extent_of_block(copy, rows_in_sample(copy->share, copy->read->rows), down);
    uint64_t cols = extent_of_block(copy, copy->read->cols, across);
    uint32_t end = first, dense = 0;
    for (; end < sampler->pieces.count && pieces[end].block == block; end++)
        dense += pieces[end].is_dense;
    enum block_form form = end == first                            ? FORM_EMPTY
                           : dense == rows && end - first == dense ? FORM_DENSE
                                                                   : FORM_SPARSE;
    put_number(out, down + 1, LONG);
    put_number(out, across + 1, LONG);
    put_number(out, rows, INT);
    put_number(out, cols, INT);
    put_number(out, form, 1);
    for (uint32_t at = first; form == FORM_DENSE && at < end; at++)
        write_bytes(out, pieces[at].bytes, cols * CELL);
    if (form == FORM_SPARSE)
        put_sparse(out, pieces + first, pieces + end, rows, cols);
    return end;
}

static struct writer *start_part(struct arena *arena, const char *folder, uint64_t number) {
    struct writer *out =
        create_sample_file(arena, arena_format(arena, "%s/part-%05" PRIu64, folder, number));
    write_format(out, MAGIC "%c" KEY_CLASS "%c" VALUE_CLASS, (int)strlen(KEY_CLASS),
                 (int)strlen(VALUE_CLASS));
    put_number(out, 0, 2 + INT); /* no compression, no metadata */
    write_text(out, SYNC_MARK);
    return out;
}

/* In as many parts as the whole has, since SystemDS reads each with a thread of its own. */
static void put_parts(const struct sampler *sampler, uint64_t parts) {
    const struct row_copy *copy = sampler->copy;
    uint64_t blocks =
        blocks_for(copy, rows_in_sample(copy->share, copy->read->rows)) * sampler->blocks_across;
    uint64_t per_part = blocks / parts + (blocks % parts > 0);
    struct writer *record = writer_to_memory(copy->arena);
    uint32_t piece = 0;
    mkdir(copy->into, S_IRWXU);
    for (uint64_t first = 0; first < blocks; first += per_part) {
        struct arena *open = arena_child(copy->arena);
        struct writer *out = start_part(open, copy->into, first / per_part);
        for (uint64_t block = first; block < first + per_part && block < blocks; block++) {
            record->length = 0;
            piece = put_block(sampler, record, block, piece);
            put_number(out, record->length, INT);
            put_number(out, KEY, INT);
            write_bytes(out, record->buffer, record->length);
            put_number(out, SYNC_ESCAPE, INT);
            write_text(out, SYNC_MARK);
        }
        writer_flush(out);
        arena_destroy(open);
    }
}

int64_t copy_binary_rows(const struct row_copy *copy) {
    struct sampler sampler = {copy, blocks_for(copy, copy->read->cols)};
    string_vec parts = data_parts(copy->arena, copy->read->layout.file);
    VEC_EACH (part, parts) {
        struct arena *open = arena_child(copy->arena);
        take_part(&sampler, binary_open(open, *part, true));
        arena_destroy(open);
    }
    VEC_SORT(sampler.pieces, in_order);
    put_parts(&sampler, parts.count ? parts.count : 1);
    return copy->read->rows;
}
