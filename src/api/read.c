/* Reading an input, and what can be told of it without an analysis. */
#include <errno.h>
#include <string.h>

#include "api/call.h"
#include "parse/read_dump.h"

struct reading {
    struct call call;
    const char *name;
    bool is_file;
    struct input input;
    bool has_destination;
    explain_dump *handle;
};

static void read_job(void *argument) {
    struct reading *reading = argument;
    struct arena *arena = reading->call.arena;
    call_require(&reading->call, reading->has_destination, "dump");
    call_require(&reading->call, reading->name != NULL, "path");
    call_require(&reading->call, reading->is_file || reading->input.bytes, "bytes");
    if (reading->is_file && !(reading->input.stream = fopen(reading->name, "rbe")))
        arena_fail(arena, errno == ENOMEM ? FAILURE_MEMORY : FAILURE_INPUT, "%s: cannot read: %s",
                   reading->name, strerror(errno));
    struct dump *dump = read_dump(arena, reading->name, &reading->input);
    reading->handle = NEW(arena, explain_dump);
    *reading->handle = (explain_dump){arena, dump};
}

static explain_status read_into(struct reading reading, explain_dump **dump, explain_error *error) {
    reading.has_destination = dump != NULL;
    explain_status status = call_run(&reading.call, read_job, error);
    if (reading.input.stream)
        fclose(reading.input.stream);
    if (status != EXPLAIN_OK)
        arena_destroy(reading.call.arena);
    if (dump)
        *dump = reading.handle;
    return status;
}

explain_status explain_read_file(const char *path, explain_dump **dump, explain_error *error) {
    return read_into((struct reading){.name = path, .is_file = true}, dump, error);
}

explain_status explain_read_buffer(const char *name, const void *bytes, size_t length,
                                   explain_dump **dump, explain_error *error) {
    return read_into((struct reading){.name = name ? name : "<buffer>",
                                      .input = {.bytes = length ? bytes : "", .length = length}},
                     dump, error);
}

void explain_free(explain_dump *dump) {
    if (dump)
        arena_destroy(dump->arena);
}

size_t explain_section_count(const explain_dump *dump) {
    return dump ? dump->dump->sections.count : 0;
}

const char *explain_section_kind(const explain_dump *dump, size_t section) {
    return section < explain_section_count(dump)
               ? section_kind_name(dump->dump->sections.items[section].kind)
               : NULL;
}

size_t explain_section_line(const explain_dump *dump, size_t section) {
    return section < explain_section_count(dump) ? dump->dump->sections.items[section].line : 0;
}

bool explain_section_truncated(const explain_dump *dump, size_t section) {
    return section < explain_section_count(dump) && dump->dump->sections.items[section].truncated;
}

size_t explain_warning_count(const explain_dump *dump) {
    return dump ? dump->dump->diagnostics.warnings.count : 0;
}

const char *explain_warning(const explain_dump *dump, size_t warning, size_t *line) {
    struct warning found = {0};
    if (warning < explain_warning_count(dump))
        found = dump->dump->diagnostics.warnings.items[warning];
    if (line)
        *line = found.line;
    return found.message;
}
