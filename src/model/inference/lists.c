/* Lists hold their entries without copying them, and give them back as they were. */
#include "model/inference/simulation.h"

static struct object *node_at(const struct inference *run, uint32_t list) {
    return object_at(&run->store, list);
}

static bool is_list(const struct inference *run, uint32_t object) {
    return value_at(&run->store, object)->kind == VALUE_LIST;
}

/* NO_INDEX for a list with no entries left, or none that are known. */
static uint32_t last_entry(const struct inference *run, uint32_t list) {
    return list != NO_INDEX && node_at(run, list)->form == FORM_LIST ? node_at(run, list)->links[1]
                                                                     : NO_INDEX;
}

uint32_t empty_list(struct inference *run) {
    const struct value empty = {.kind = VALUE_LIST};
    return store_link(&run->store, &empty, run->index, FORM_LIST, NO_INDEX, NO_INDEX);
}

uint32_t with_entry(struct inference *run, uint32_t list, uint32_t entry, const char *key,
                    double times) {
    struct value value = *value_at(&run->store, list);
    value.rows = range_add(value.rows, so_many(times));
    uint32_t longer =
        store_link(&run->store, &value, node_at(run, list)->origin, FORM_LIST, list, entry);
    node_at(run, longer)->key = key;
    node_at(run, longer)->times = times;
    run->steps++;
    return longer;
}

uint32_t extend_list(struct inference *run, uint32_t list, double count) {
    uint32_t like = last_entry(run, list);
    if (like == NO_INDEX || value_at(&run->store, like)->kind == VALUE_SCALAR)
        return like == NO_INDEX ? list : with_entry(run, list, like, NULL, count);
    uint32_t many = store_add_like(&run->store, like, value_at(&run->store, like));
    struct object *object = object_at(&run->store, many);
    object->footprint = is_list(run, like) ? (struct range){0, 0, INFINITY}
                                           : range_times(object->footprint, so_many(count));
    object->resident |= IN_HIGH;
    return with_entry(run, list, many, NULL, count);
}

/* The node that holds the entry at a position or with a name, or NO_INDEX. */
static uint32_t find_node(struct inference *run, uint32_t list, const struct value *which) {
    if (which->kind != VALUE_SCALAR || (which->flags & VALUE_VARIES))
        return NO_INDEX;
    for (; last_entry(run, list) != NO_INDEX; list = node_at(run, list)->links[0]) {
        const struct object *node = node_at(run, list);
        double last = node->value->rows.high;
        run->steps += list % 8 == 0;
        if (is_exact(which->number)
                ? is_exact(node->value->rows) && which->number.low > last - node->times &&
                      which->number.low <= last
                : which->text && node->key && text_equal(which->text, node->key))
            return list;
    }
    return NO_INDEX;
}

uint32_t argument_in_list(struct inference *run, uint32_t list, uint32_t position,
                          const char *name) {
    struct value which = scalar_value(position + 1);
    list = store_resolve(&run->store, list);
    for (uint32_t node = list; last_entry(run, node) != NO_INDEX;
         node = node_at(run, node)->links[0])
        if (node_at(run, node)->key)
            which = literal_value(name, true);
    return last_entry(run, find_node(run, list, &which));
}

/* The entry asked for, or one that may be any; NO_INDEX if nothing is known of them. */
static uint32_t find_entry(struct inference *run, uint32_t list, const struct value *which) {
    uint32_t node = find_node(run, list, which), entry = last_entry(run, list);
    if (node != NO_INDEX || entry == NO_INDEX)
        return last_entry(run, node);
    struct value any = *value_at(&run->store, entry);
    for (; last_entry(run, list) != NO_INDEX; list = node_at(run, list)->links[0]) {
        const struct value *other = value_at(&run->store, last_entry(run, list));
        if (other->kind != VALUE_SCALAR &&
            (any.kind == VALUE_SCALAR || other->bytes.likely > any.bytes.likely))
            entry = last_entry(run, list);
        if (other != value_at(&run->store, entry) || any.kind == VALUE_SCALAR)
            any = value_either(&any, other);
        run->steps += list % 4 == 0;
    }
    return is_list(run, entry) ? entry : blur_object(run, entry, &any);
}

static uint32_t list_of(struct inference *run, uint32_t entry) {
    return entry == NO_INDEX ? store_add(&run->store, &any_list, run->index, 0)
                             : with_entry(run, empty_list(run), entry, NULL, 1);
}

/* With another entry in that node, or without it. */
static uint32_t replace_node(struct inference *run, uint32_t list, uint32_t node, uint32_t entry) {
    index_vec *later = &run->store.stack;
    uint32_t bottom = later->count;
    for (; list != node; list = node_at(run, list)->links[0])
        VEC_PUSH(run->store.arena, *later, list);
    const struct object old = *node_at(run, node);
    list = old.times > 1 ? with_entry(run, old.links[0], old.links[1], NULL, old.times - 1)
                         : old.links[0];
    if (entry != NO_INDEX)
        list = with_entry(run, list, entry, old.key, 1);
    while (later->count > bottom) {
        const struct object next = *node_at(run, later->items[--later->count]);
        list = with_entry(run, list, next.links[1], next.key, next.times);
    }
    return list;
}

/* Less an entry that may be any. */
static uint32_t without_any(struct inference *run, uint32_t list) {
    if (last_entry(run, list) == NO_INDEX)
        return list;
    const struct object last = *node_at(run, list);
    struct value value = *last.value;
    uint32_t copy = with_entry(run, last.links[0], last.links[1], last.key, last.times);
    value.rows.low = fmax(0, value.rows.low - 1);
    store_set_value(&run->store, copy, &value);
    return copy;
}

static uint32_t make_list(struct inference *run) {
    uint32_t list = empty_list(run);
    for (uint32_t at = 0; at < run->inputs.count; at++) {
        const struct argument *argument = &run->arguments.items[at];
        if (!argument->is_option)
            list = with_entry(run, list, run->inputs.items[at].object,
                              *argument->key ? argument->key : NULL, 1);
    }
    /* A hop's literals are not printed, and its named entries have no order. */
    if (run->plan->is_hops && run->inputs.count) {
        struct value value = *value_at(&run->store, list);
        value.rows.high = INFINITY;
        for (uint32_t node = list; last_entry(run, node) != NO_INDEX;
             node = node_at(run, node)->links[0])
            store_set_value(&run->store, node, &value);
    }
    return list;
}

/* The entries from one position to another. */
static uint32_t part_of_list(struct inference *run, uint32_t list) {
    const struct value *from = run->arguments.count > 2 ? argument_at(run, 1) : &any_scalar;
    const struct value *to = argument_at(run, 2);
    if (!is_exact(from->number) || !is_exact(to->number) || from->number.low == to->number.low)
        return list_of(run, find_entry(run, list, from));
    uint32_t part = empty_list(run);
    for (double at = from->number.low;
         at <= to->number.low && !is_hurried(run) && part != NO_INDEX;) {
        const struct value position = scalar_value(at++);
        uint32_t entry = find_entry(run, list, &position);
        part = entry == NO_INDEX ? NO_INDEX : with_entry(run, part, entry, NULL, 1);
    }
    return part == NO_INDEX || is_hurried(run) ? list_of(run, NO_INDEX) : part;
}

static uint32_t with_replaced_entry(struct inference *run, uint32_t list) {
    if (run->arguments.count < 2)
        return list;
    uint32_t entry = run->inputs.items[1].object;
    if (last_entry(run, entry) != NO_INDEX && value_at(&run->store, entry)->rows.high == 1)
        entry = last_entry(run, entry);
    uint32_t node = find_node(run, list, argument_at(run, 2));
    return node == NO_INDEX ? with_entry(run, list, entry, NULL, 0)
                            : replace_node(run, list, node, entry);
}

static void pass_entries(struct inference *run, uint32_t results[2]) {
    if (!run->inputs.count || !is_list(run, run->inputs.items[0].object))
        return;
    uint32_t list = store_resolve(&run->store, run->inputs.items[0].object);
    if (run->opcode->op_class == OP_LIST) {
        uint32_t node = find_node(run, list, argument_at(run, 1));
        results[0] =
            node == NO_INDEX ? without_any(run, list) : replace_node(run, list, node, NO_INDEX);
        results[1] = list_of(run, find_entry(run, list, argument_at(run, 1)));
    } else if (run->opcode->op_class == OP_INDEX) {
        results[0] = opcode_has(run->opcode, OPCODE_REPLACES_RANGE) ? with_replaced_entry(run, list)
                                                                    : part_of_list(run, list);
    } else if (run->opcode->op_class == OP_APPEND && run->inputs.count > 1 &&
               !run->arguments.items[1].is_option) {
        results[0] = with_entry(run, list, run->inputs.items[1].object, NULL, 1);
    } else if (run->opcode->op_class == OP_CAST && value_at(&run->store, list)->rows.high == 1) {
        results[0] = last_entry(run, list);
    }
}

bool run_list_operation(struct inference *run, uint32_t results[2], uint32_t count) {
    results[0] = results[1] = NO_INDEX;
    if (run->opcode->op_class == OP_LIST && run->opcode->layout != LAYOUT_RESULTS)
        results[0] = make_list(run);
    else
        pass_entries(run, results);
    for (uint32_t at = 0; at < smaller(count, 2); at++)
        store_hold(&run->store, results[at]);
    run->ops[run->index].passes_entries |= results[0] != NO_INDEX;
    return results[0] != NO_INDEX;
}

bool binds_matrices(const struct inference *run) {
    uint32_t entry = run->inputs.count == 1 ? last_entry(run, run->inputs.items->object) : NO_INDEX;
    return entry != NO_INDEX && value_at(&run->store, entry)->kind == VALUE_MATRIX;
}

void spread_lists(struct inference *run) {
    if (run->inputs.count != 1 || last_entry(run, run->inputs.items[0].object) == NO_INDEX)
        return;
    uint32_t list = run->inputs.items[0].object;
    bool is_counted = is_exact(value_at(&run->store, list)->rows);
    take_operation(run, run->index);
    for (; last_entry(run, list) != NO_INDEX; list = node_at(run, list)->links[0]) {
        uint32_t entry = last_entry(run, list);
        VEC_PUSH(run->arena, run->inputs, (struct named_object){0, entry});
        VEC_PUSH(run->arena, run->arguments,
                 (struct argument){value_at(&run->store, entry), "", node_at(run, list)->times,
                                   !is_counted, false});
        run->steps++;
    }
}
