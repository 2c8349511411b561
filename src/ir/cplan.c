#include "ir/cplan.h"

#define RULE "----------------------------------------\n"

const char *cplan_property(const struct cplan *cplan, const char *name) {
    VEC_EACH (property, cplan->properties)
        if (text_equal(property->name, name))
            return property->value;
    return NULL;
}

void cplan_add_input(struct cplan_builder *builder, int64_t id) {
    struct cplan_input input = {id, map_get(&builder->node_of, (uint64_t)id)};
    VEC_PUSH(builder->arena, builder->cplan->inputs, input);
}

void cplan_add_node(struct cplan_builder *builder, struct cplan_node node) {
    struct cplan *cplan = builder->cplan;
    node.first_input = builder->first_input;
    node.input_count = cplan->inputs.count - node.first_input;
    for (; builder->first_input < cplan->inputs.count; builder->first_input++) {
        const struct cplan_input *input = &cplan->inputs.items[builder->first_input];
        if (input->node != NO_INDEX)
            cplan->nodes.items[input->node].uses++;
        else
            warn_at(builder->diagnostics, node.line,
                    "input (%" PRId64 ") is no earlier node of the code-generation plan",
                    input->id);
    }
    map_put(&builder->node_of, (uint64_t)node.id, cplan->nodes.count);
    VEC_PUSH(builder->arena, cplan->nodes, node);
}

void cplan_add_unread(struct cplan_builder *builder, uint32_t line, const char *text) {
    builder->cplan->inputs.count = builder->first_input;
    VEC_PUSH(builder->arena, builder->cplan->unread, (struct unread_line){line, text});
    warn_at(builder->diagnostics, line, "cannot read this line of the code-generation plan");
}

void cplan_write_node(struct writer *out, const struct cplan *cplan,
                      const struct cplan_node *node) {
    write_format(out, "(%" PRId64 ") %s", node->id, node->opcode);
    if (node->data)
        write_format(out, "(%s, hopid=%" PRId64 ")", node->data, node->hop);
    for (uint32_t at = 0; at < node->input_count; at++)
        write_format(out, "%s%" PRId64, at ? "," : " (",
                     cplan->inputs.items[node->first_input + at].id);
    write_text(out, node->input_count ? ")" : "");
}

static void write_title(struct writer *out, const struct cplan *cplan) {
    write_format(out, "CPLAN: SPOOF %s", cplan->pattern);
    VEC_EACH (property, cplan->properties)
        write_format(out, "%s%s=%s", property == cplan->properties.items ? " [" : ", ",
                     property->name, property->value);
    write_text(out, cplan->properties.count ? "]\n" : "\n");
}

void cplan_write_raw(struct writer *out, const struct cplan *cplan) {
    unread_lines unread = cplan->unread;
    if (cplan->has_origin)
        write_format(out,
                     "Codegen EXPLAIN (generated cplan for HopID: %" PRId64 ", line %" PRId64
                     ", hash=%" PRId64 "):\n",
                     cplan->hop, cplan->script_line, cplan->hash);
    if (cplan->class_name)
        write_format(out, "%s\n", cplan->class_name);
    write_text(out, RULE);
    if (cplan->pattern)
        write_title(out, cplan);
    else if (unread.count)
        write_unread_before(out, &unread, unread.items->line + 1);
    if (cplan->has_parameters)
        write_format(out, "--inputs: [%s]\n", join_texts(out->arena, cplan->parameters, ", "));
    write_text(out, cplan->rules ? RULE : "");
    VEC_EACH (node, cplan->nodes) {
        write_unread_before(out, &unread, node->line);
        write_text(out, "--");
        cplan_write_node(out, cplan, node);
        write_char(out, '\n');
    }
    write_unread_before(out, &unread, UINT32_MAX);
    write_text(out, cplan->rules > 1 ? RULE : "");
}
