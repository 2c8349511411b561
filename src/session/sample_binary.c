/* SystemDS's binary matrices: Hadoop sequence files, whose records hold a block each. All numbers
 * are big-endian. Of a dense block only the rows that are taken are read. */
#include <sys/stat.h>

#include "session/data.h"

#define MAGIC "SEQ\6"
#define KEY_CLASS "org.apache.sysds.runtime.matrix.data.MatrixIndexes"
#define VALUE_CLASS "org.apache.sysds.runtime.matrix.data.MatrixBlock"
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
    /* The part and the block in hand. */
    const char *path;
    FILE *stream;
    uint64_t first_row, column_block, rows, cols;
};

static _Noreturn void refuse(const struct sampler *sampler, const char *cause) {
    arena_fail(sampler->copy->arena, FAILURE_INPUT, "%s: cannot be sampled: %s", sampler->path,
               cause);
}

static void require(const struct sampler *sampler, bool holds) {
    if (!holds)
        refuse(sampler, "it is damaged, or not the matrix that its metadata describes");
}

static void take(const struct sampler *sampler, void *bytes, size_t length) {
    require(sampler, fread(bytes, 1, length, sampler->stream) == length);
}

static uint64_t take_number(const struct sampler *sampler, size_t length) {
    unsigned char bytes[LONG];
    take(sampler, bytes, length);
    uint64_t number = 0;
    for (size_t at = 0; at < length; at++)
        number = number << 8 | bytes[at];
    return number;
}

static void go_to(const struct sampler *sampler, off_t position) {
    require(sampler, fseeko(sampler->stream, position, SEEK_SET) == 0);
}

static void skip(const struct sampler *sampler, uint64_t length) {
    char passed[1024];
    if (length <= sizeof passed)
        take(sampler, passed, length);
    else
        go_to(sampler, ftello(sampler->stream) + (off_t)length);
}

static void put_number(struct writer *out, uint64_t number, size_t length) {
    while (length-- > 0)
        write_char(out, (char)(number >> 8 * length));
}

static int64_t place_of(const struct sampler *sampler, uint64_t row) {
    require(sampler, row < sampler->rows);
    return place_in_sample(sampler->copy->share, (int64_t)(sampler->first_row + row));
}

/* Room for its bytes, which start as zero. */
static char *add_piece(struct sampler *sampler, int64_t place, uint64_t count, bool is_dense) {
    const struct row_copy *copy = sampler->copy;
    char *bytes = arena_alloc(copy->arena, count, is_dense ? CELL : ENTRY);
    uint64_t block =
        (uint64_t)(place / copy->block_size) * sampler->blocks_across + sampler->column_block;
    VEC_PUSH(copy->arena, sampler->pieces,
             (struct piece){block, (uint32_t)(place % copy->block_size), (uint32_t)count,
                            sampler->pieces.count, is_dense, bytes});
    return bytes;
}

static void take_dense(struct sampler *sampler) {
    off_t start = ftello(sampler->stream);
    for (uint64_t row = 0; row < sampler->rows; row++) {
        int64_t place = place_of(sampler, row);
        if (place < 0)
            continue;
        go_to(sampler, start + (off_t)(row * sampler->cols * CELL));
        take(sampler, add_piece(sampler, place, sampler->cols, true), sampler->cols * CELL);
    }
}

static void take_sparse(struct sampler *sampler) {
    skip(sampler, sampler->rows * sampler->cols > INT32_MAX ? LONG : INT);
    for (uint64_t row = 0; row < sampler->rows; row++) {
        uint64_t count = take_number(sampler, INT);
        int64_t place = place_of(sampler, row);
        require(sampler, count <= sampler->cols);
        if (place >= 0 && count)
            take(sampler, add_piece(sampler, place, count, false), count * ENTRY);
        else
            skip(sampler, count * ENTRY);
    }
}

/* Each has its row, its column unless there is only one, and its value. */
static void take_cells(struct sampler *sampler) {
    size_t length = sampler->cols > 1 ? ENTRY : CELL;
    for (uint64_t left = take_number(sampler, INT); left > 0; left--) {
        int64_t place = place_of(sampler, take_number(sampler, INT));
        if (place >= 0)
            take(sampler, add_piece(sampler, place, 1, false) + ENTRY - length, length);
        else
            skip(sampler, length);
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
    if (form == FORM_DENSE)
        take_dense(sampler);
    else if (form == FORM_SPARSE)
        take_sparse(sampler);
    else if (form == FORM_CELLS)
        take_cells(sampler);
    else
        refuse(sampler, "its blocks have a form that is not known");
}

/* Releases differ in the classes' packages. */
static void take_head(const struct sampler *sampler) {
    char magic[sizeof MAGIC] = "", name[UINT8_MAX + 1] = "";
    take(sampler, magic, strlen(MAGIC));
    require(sampler, text_equal(magic, MAGIC));
    skip(sampler, take_number(sampler, 1));
    take(sampler, name, take_number(sampler, 1));
    require(sampler, text_ends_with(name, ".MatrixBlock"));
    if (take_number(sampler, 2))
        refuse(sampler, "it is compressed");
    require(sampler, take_number(sampler, INT) == 0);
    skip(sampler, SYNC);
}

static void take_part(struct sampler *sampler, const char *path) {
    struct arena *open = arena_child(sampler->copy->arena);
    struct stat status;
    sampler->path = path;
    sampler->stream = open_stream(open, path, "rbe");
    if (!sampler->stream || stat(path, &status) != 0)
        refuse(sampler, strerror(errno));
    take_head(sampler);
    for (off_t end; ftello(sampler->stream) < status.st_size; go_to(sampler, end)) {
        uint64_t length = take_number(sampler, INT);
        bool is_sync = length == SYNC_ESCAPE;
        require(sampler, is_sync || take_number(sampler, INT) == KEY);
        end = ftello(sampler->stream) + (is_sync ? SYNC : (off_t)length);
        require(sampler, end <= status.st_size);
        if (!is_sync)
            take_block(sampler);
        require(sampler, ftello(sampler->stream) <= end);
        show_copy_progress(sampler->copy);
    }
    arena_destroy(open);
}

static int in_order(const void *left, const void *right) {
    const struct piece *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->block, b->block), ORDER(a->row, b->row), ORDER(a->order, b->order));
}

/* Gives how many it wrote. */
static uint64_t put_entries(struct writer *out, const struct piece *piece) {
    static const char zero[CELL];
    if (!piece->is_dense) {
        write_bytes(out, piece->bytes, (size_t)piece->count * ENTRY);
        return piece->count;
    }
    uint64_t count = 0;
    for (size_t column = 0; column < piece->count; column++) {
        if (memcmp(piece->bytes + column * CELL, zero, CELL) == 0)
            continue;
        put_number(out, column, INT);
        write_bytes(out, piece->bytes + column * CELL, CELL);
        count++;
    }
    return count;
}

/* For a count that is known only once what it counts is written. */
static void fill_in(struct writer *out, size_t position, uint64_t number, size_t length) {
    for (size_t at = 0; at < length; at++)
        out->buffer[position + at] = (char)(number >> 8 * (length - 1 - at));
}

static void put_sparse(struct writer *out, const struct piece *piece, const struct piece *end,
                       uint64_t rows, uint64_t cols) {
    size_t of_all = out->length, width = rows * cols > INT32_MAX ? LONG : INT;
    uint64_t all = 0;
    put_number(out, 0, width);
    for (uint64_t row = 0; row < rows; row++) {
        size_t of_row = out->length;
        uint64_t count = 0;
        put_number(out, 0, INT);
        for (; piece < end && piece->row == row; piece++)
            count += put_entries(out, piece);
        fill_in(out, of_row, count, INT);
        all += count;
    }
    fill_in(out, of_all, all, width);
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

static void put_sync(struct writer *out) {
    write_bytes(out, "a sample's block", SYNC);
}

static struct writer *start_part(struct arena *arena, const char *folder, uint64_t number) {
    struct writer *out =
        create_sample_file(arena, arena_format(arena, "%s/part-%05" PRIu64, folder, number));
    write_format(out, MAGIC "%c" KEY_CLASS "%c" VALUE_CLASS, (int)strlen(KEY_CLASS),
                 (int)strlen(VALUE_CLASS));
    put_number(out, 0, 2 + INT); /* no compression, no metadata */
    put_sync(out);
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
            put_sync(out);
        }
        writer_flush(out);
        arena_destroy(open);
    }
}

int64_t copy_binary_rows(const struct row_copy *copy) {
    struct sampler sampler = {copy, blocks_for(copy, copy->read->cols)};
    string_vec parts = data_parts(copy->arena, copy->read->layout.file);
    VEC_EACH (part, parts)
        take_part(&sampler, *part);
    VEC_SORT(sampler.pieces, in_order);
    put_parts(&sampler, parts.count ? parts.count : 1);
    return copy->read->rows;
}
