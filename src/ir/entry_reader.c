#include "ir/entry_reader.h"

void entry_check(const struct entry_reader *reader, bool holds, const char *problem) {
    if (!holds)
        refuse_at(reader->diagnostics, reader->entry->line,
                  reader->is_of_run ? "the run's record is damaged: this \"%s\" line %s"
                                    : "this \"%s\" record %s; compile the script again",
                  reader->entry->keyword, problem);
}

void entry_fits(const struct entry_reader *reader, bool holds) {
    entry_check(reader, holds, "does not fit the plans or the records before it");
}

const struct entry_form *take_entry(struct entry_reader *reader, const struct script_info *text,
                                    const struct script_entry *entry,
                                    const struct entry_form *forms) {
    reader->entry = entry;
    while (forms->keyword && !text_equal(forms->keyword, entry->keyword))
        forms++;
    if (!forms->keyword)
        return NULL;
    fields field = text->fields.items + entry->first_field;
    for (uint32_t at = 0; forms->types[at]; at++)
        entry_check(reader, at < entry->field_count && (char)field[at].type == forms->types[at],
                    "has the wrong fields");
    forms->take(reader, field);
    return forms;
}

unsigned entry_choice(const struct entry_reader *reader, fields word, const char *const *words) {
    uint32_t at = word_index(word->text, words);
    entry_check(reader, at != NO_INDEX, "has an unknown word");
    return at;
}

struct location entry_location(const struct entry_reader *reader, int64_t file, int64_t first,
                               int64_t last) {
    const struct script_info *script = reader->script;
    if (file < 0 || file >= script->files.count)
        return (struct location){0};
    /* Without plans, as in the outline of a script, the files may have no lines. */
    uint32_t count = script->runtime_plan ? script->files.items[file].lines.count : INT32_MAX;
    if (first < 1 || first > count)
        return (struct location){0};
    last = last > count ? count : last < first ? first : last;
    return (struct location){(uint32_t)file, (uint32_t)first, (uint32_t)last};
}

void entry_add_statement(struct entry_reader *reader, struct statement statement) {
    struct script_info *script = reader->script;
    uint32_t depth = 0;
    for (uint32_t at = statement.caller; at != NO_INDEX; at = script->statements.items[at].caller)
        entry_fits(reader, ++depth < MAX_NESTING);
    VEC_PUSH(script->arena, script->statements, statement);
}
