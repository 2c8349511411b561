/* A loop has its blocks recompiled and printed again and again, with little new but the numbers of
 * temporaries, files and literals. Such a reprint is not parsed: it is an earlier one, renamed. */
#include "base/hash.h"
#include "parse/plan_reader.h"

/* New names are compared with all others, which is quadratic. */
enum { MOST_LINES = 200, LONGEST_LINE = 1000, MOST_MODELS = 4096 };

/* Where a model's text has a name that may differ. */
struct gap {
    uint32_t offset;
    symbol name;
};

struct model {
    const struct plan *plan; /* NULL until one was fit to be a model */
    const char *text;
    VEC(struct gap) gaps;
    uint32_t misses; /* since its last use */
};

struct reprints {
    struct map by_key;
    struct arena *texts; /* and gaps, of the models */
    VEC(struct model) models;
    /* Of the reprint in hand. */
    struct writer *text; /* without its title */
    uint32_t line_count;
    struct model *model; /* or NULL */
    VEC(struct symbol_entry) names;
};

/* False unless its lines follow each other up to an empty one. */
static bool gather(struct lines *lines, struct reprints *reprints) {
    const struct line *line = lines_peek(lines, 0);
    uint32_t first = line->number, count = 1;
    if (!text_ends_with(line->text, "EXPLAIN RECOMPILE "))
        return false;
    reprints->text->length = 0;
    for (; (line = lines_peek(lines, count)) && line->length; count++) {
        if (count == MOST_LINES || line->length > LONGEST_LINE || line->number != first + count)
            return false;
        write_bytes(reprints->text, line->text, line->length);
        write_char(reprints->text, '\n');
    }
    reprints->line_count = count;
    return count > 2 && plan_closes_at(lines, count);
}

/* Only a hint: the block's lines, the start of each opcode, and each createvar's sizes. */
static uint64_t key_of(struct lines *lines, uint32_t count) {
    enum { START = 8 };
    uint64_t key = XXH3_64bits(lines_peek(lines, 1)->text, lines_peek(lines, 1)->length);
    for (uint32_t ahead = 2; ahead < count; ahead++) {
        const struct line *line = lines_peek(lines, ahead);
        const char *end = line->text + line->length;
        const char *part = text_starts_with(line->text, "--CP cre")
                               ? memrchr(line->text, '/', line->length)
                               : NULL;
        part = part ? strchr(part, ' ') : NULL;
        key = part ? XXH3_64bits_withSeed(part, (size_t)(end - part), key)
                   : XXH3_64bits_withSeed(line->text, smaller(line->length, START), key);
    }
    return key;
}

static struct model *find_model(struct arena *arena, struct reprints *reprints, uint64_t key) {
    uint32_t at = map_get(&reprints->by_key, key);
    if (at == NO_INDEX) {
        if (reprints->models.count == MOST_MODELS) {
            map_clear(&reprints->by_key);
            arena_reset(reprints->texts);
            reprints->models.count = 0;
        }
        map_put(&reprints->by_key, key, at = reprints->models.count);
        VEC_PUSH(arena, reprints->models, (struct model){0});
    }
    return &reprints->models.items[at];
}

/* The length of what stands at `text` in place of `name`; 0 unless only its digits differ. */
static uint32_t length_of_like(const char *text, const char *name) {
    const char *at = text;
    while (*name) {
        if (is_digit(*name) && is_digit(*at)) {
            while (is_digit(*name))
                name++;
            while (is_digit(*at))
                at++;
        } else if (*name++ != *at++) {
            return 0;
        }
    }
    return (uint32_t)(at - text);
}

static bool is_same(struct symbol_entry a, struct symbol_entry b) {
    return a.length == b.length && a.text[a.length - 1] == b.text[b.length - 1] &&
           !memcmp(a.text, b.text, a.length);
}

/* Whether the text is the model's but for its gaps. Sets `names`, by the model's symbols. */
static bool fill_gaps(struct arena *arena, struct reprints *reprints) {
    const struct model *model = reprints->model;
    const struct symbols *symbols = &model->plan->symbols;
    const char *old = model->text, *new = writer_text(reprints->text);
    uint32_t passed = 0;
    VEC_RESERVE(arena, reprints->names, symbols->entries.count);
    struct symbol_entry *names = memcpy(reprints->names.items, symbols->entries.items,
                                        symbols->entries.count * sizeof *names);
    VEC_EACH (gap, model->gaps) {
        const char *name = symbol_text(symbols, gap->name);
        if (strncmp(new, old + passed, gap->offset - passed) != 0)
            return false;
        new += gap->offset - passed;
        struct symbol_entry found = {new, length_of_like(new, name)};
        bool is_first = names[gap->name].text == name;
        if (!found.length || (!is_first && !is_same(found, names[gap->name])))
            return false;
        names[gap->name] = found;
        new += found.length;
        passed = gap->offset + symbol_length(symbols, gap->name);
    }
    for (symbol name = 1; name < symbols->entries.count; name++) {
        if (names[name].text == symbol_text(symbols, name))
            continue;
        for (symbol other = 1; other < symbols->entries.count; other++)
            if (other != name && is_same(names[name], names[other]))
                return false;
    }
    return text_equal(new, old + passed);
}

bool read_like_earlier(struct lines *lines, struct dump *dump) {
    if (!dump->reprints)
        dump->reprints =
            NEW_WITH(dump->arena, struct reprints, .by_key.arena = dump->arena,
                     .texts = arena_child(dump->arena), .text = writer_to_memory(dump->arena));
    struct reprints *reprints = dump->reprints;
    reprints->model = NULL;
    if (!gather(lines, reprints))
        return false;
    struct model *model = reprints->model =
        find_model(dump->arena, reprints, key_of(lines, reprints->line_count));
    if (!model->plan || !fill_gaps(dump->arena, reprints))
        return false;
    uint32_t line = lines_peek(lines, 0)->number;
    dump_add(dump,
             (struct section){SECTION_RECOMPILE, line, line + reprints->line_count - 1,
                              .plan = pack_renamed(model->plan, reprints->names.items, line)});
    for (uint32_t count = reprints->line_count; count; count--)
        lines_advance(lines);
    model->misses = 0;
    return true;
}

/* Whether its digits tell the builder nothing. */
static bool may_differ(const struct plan *plan, const struct operand *operand) {
    if (operand->role == ROLE_INPUT || operand->role == ROLE_OUTPUT)
        return name_is_generated(plan_text(plan, operand->name));
    return operand->role == ROLE_PATH ||
           (operand->role == ROLE_LITERAL && operand->data_type && !operand_is_string(operand));
}

/* Up to a separator or a type. */
static size_t name_length(const char *text) {
    size_t length = 0;
    while (!strchr(" =\n", text[length]) &&
           (text[length] != '.' || !is_ascii_letter(text[length + 1])))
        length++;
    return length;
}

/* A name is a gap if it may differ in all its uses, and the text has it just as often. */
static void find_gaps(struct arena *arena, struct model *model, const struct plan *plan) {
    enum { FIXED = 1 << 24 };
    int32_t *unseen = NEW_ARRAY(plan->arena, int32_t, plan->symbols.entries.count);
    VEC_EACH (operand, plan->operands) {
        unseen[operand->name] = may_differ(plan, operand) ? unseen[operand->name] + 1 : FIXED;
        unseen[operand->key] = FIXED;
    }
    const char *text = model->text;
    model->gaps.count = 0;
    for (const char *at = strchr(text, '\n'); (at = strpbrk(at, " =")) && *++at;) {
        symbol name = symbols_find(&plan->symbols, at, name_length(at));
        if (name && unseen[name]-- < FIXED / 2)
            VEC_PUSH(arena, model->gaps, (struct gap){(uint32_t)(at - text), name});
    }
    uint32_t kept = 0;
    VEC_EACH (gap, model->gaps)
        if (!unseen[gap->name])
            model->gaps.items[kept++] = *gap;
    model->gaps.count = kept;
}

void keep_as_model(struct dump *dump, const struct plan *parsed, const struct section *section) {
    struct reprints *reprints = dump->reprints;
    struct model *model = reprints->model;
    bool is_plain = parsed->is_recompiled && !parsed->is_hops && parsed->closed &&
                    parsed->blocks.count == 1 && parsed->ops.count + 2 == reprints->line_count &&
                    section->last_line - section->line + 1 == reprints->line_count;
    if (!model || !is_plain)
        return;
    /* From its second time on, and ever more rarely while that is in vain. */
    uint32_t misses = model->misses++;
    if (!misses || misses & (misses - 1))
        return;
    model->plan = section->plan;
    model->text = arena_copy_text(reprints->texts, writer_text(reprints->text));
    find_gaps(reprints->texts, model, parsed);
}
