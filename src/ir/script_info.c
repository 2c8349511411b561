#include "ir/script_info.h"

#include "ir/plan_raw.h"
#include "ir/python_program.h"
#include "ir/run_record.h"

void script_add_entry(struct script_info *script, const char *keyword, uint32_t line) {
    VEC_PUSH(script->arena, script->entries,
             (struct script_entry){keyword, line, script->fields.count});
}

void script_add_field(struct script_info *script, struct script_field field) {
    VEC_PUSH(script->arena, script->fields, field);
    VEC_LAST(script->entries).field_count++;
}

struct script_link *script_add_link(struct script_info *script, uint32_t dump_line,
                                    struct location location) {
    struct script_link link = {location, NO_INDEX, NO_INDEX};
    script->link_of_line.arena = script->arena;
    map_put(&script->link_of_line, dump_line, script->links.count);
    VEC_PUSH(script->arena, script->links, link);
    return &VEC_LAST(script->links);
}

const struct script_link *script_link_at(const struct plan *plan, uint32_t dump_line) {
    uint32_t at = plan->script ? map_get(&plan->script->link_of_line, dump_line) : NO_INDEX;
    return at == NO_INDEX ? NULL : &plan->script->links.items[at];
}

const struct script_hop *script_hop_of(const struct plan *plan, uint32_t op) {
    const struct script_link *link = script_link_at(plan, plan->ops.items[op].line);
    return link && link->item < plan->script->hops.count ? &plan->script->hops.items[link->item]
                                                         : NULL;
}

uint32_t statement_of(const struct plan *plan, uint32_t op) {
    const struct script_link *link = script_link_at(plan, plan->ops.items[op].line);
    const struct script_hop *hop = script_hop_of(plan, op);
    return hop && hop->statement != NO_INDEX ? hop->statement : link ? link->statement : NO_INDEX;
}

const struct signature *script_signature(const struct plan *plan, uint32_t function) {
    const struct script_link *link = script_link_at(plan, plan->functions.items[function].line);
    return link && link->item < plan->script->signatures.count
               ? &plan->script->signatures.items[link->item]
               : NULL;
}

const char *script_text(const struct script_info *script, uint32_t file, uint32_t line) {
    const string_vec *lines = file < script->files.count ? &script->files.items[file].lines : NULL;
    return lines && line >= 1 && line <= lines->count ? lines->items[line - 1] : "";
}

const char *script_file_text(struct arena *arena, const struct script_file *file) {
    struct writer *text = writer_to_memory(arena);
    VEC_EACH (line, file->lines) {
        write_bytes(text, *line, strcspn(*line, "\n"));
        write_char(text, '\n');
    }
    return writer_text(text);
}

/* As probe/explain/Records.java does. */
void write_script_string(struct writer *out, const char *text) {
    write_char(out, '"');
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("\"%&\\`", *at))
            write_format(out, "%%%02x", *at);
        else
            write_char(out, (char)*at);
    write_char(out, '"');
}

void write_script_entries(struct writer *out, const struct script_info *script) {
    VEC_EACH (record, script->entries) {
        write_text(out, record->keyword);
        for (uint32_t at = 0; at < record->field_count; at++) {
            const struct script_field *field = &script->fields.items[record->first_field + at];
            write_char(out, ' ');
            if (field->type == FIELD_INTEGER)
                write_integer(out, field->integer);
            else if (field->type == FIELD_STRING)
                write_script_string(out, field->text);
            else
                write_text(out, field->text);
        }
        write_char(out, '\n');
    }
    write_text(out, "end\n\n");
}

void write_raw_script(struct writer *out, const struct script_info *script) {
    write_text(out, script->python ? PYTHON_TITLE : "");
    write_raw_plan(out, script->hop_plan);
    write_raw_plan(out, script->runtime_plan);
    write_format(out, SCRIPT_TITLE "%d):\n", SCRIPT_VERSION);
    write_script_entries(out, script);
    if (script->measured) {
        write_format(out, RECORD_TITLE "%d):\n", RECORD_VERSION);
        write_script_entries(out, script->measured->text);
    }
}

bool script_writes(const struct script_info *script, const char *path) {
    VEC_EACH (hop, script->hops)
        if (hop->path && hop->writes && text_equal(hop->path, path))
            return true;
    return false;
}
