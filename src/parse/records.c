#include "parse/records.h"

void records_init(struct records *records, struct arena *arena) {
    *records = (struct records){.arena = arena, .text = writer_to_memory(arena)};
}

size_t records_seal(struct records *records) {
    write_repeated(records->text, '\0', 2);
    return records->text->length;
}

void records_clear(struct records *records) {
    records->text->length = 0;
    records->all.count = records->current = 0;
}

struct span records_span(const struct records *records) {
    size_t start = records->all.items[records->current].start;
    size_t end = records->current + 1 < records->all.count
                     ? records->all.items[records->current + 1].start
                     : records->text->length - 2;
    return (struct span){records->text->buffer + start, end - start - 1};
}
