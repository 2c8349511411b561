/* What the path of a log says about its runs. */
#include <strings.h>

#include "judge/campaign/campaign.h"

#define SEPARATORS "_-., ;+"

const struct label *find_label(label_vec labels, const char *key) {
    for (uint32_t at = labels.count; at-- > 0;)
        if (text_equal(labels.items[at].key, key))
            return &labels.items[at];
    return NULL;
}

#define REPEAT_WORDS "attempt r rep repeat repetition replicate run trial try"

static const char *next_word(const char *text, const char *separators) {
    text += strcspn(text, separators);
    return text + strspn(text, separators);
}

/* In any case, among `words` that stand between single spaces. */
static bool is_listed(const char *word, size_t length, const char *words) {
    for (; *words; words = next_word(words, " "))
        if (strcspn(words, " ") == length && !strncasecmp(word, words, length))
            return true;
    return false;
}

static bool has_word(const char *text, const char *words) {
    for (; *text; text = next_word(text, " _-./"))
        if (is_listed(text, strcspn(text, " _-./"), words))
            return true;
    return false;
}

bool counts_repeats(const char *key) {
    return is_listed(key, strlen(key), REPEAT_WORDS);
}

bool counts_parallelism(const char *key) {
    static const char *const parts[] = {"thread", "worker", "core",    "executor", "node",
                                        "cpu",    "proc",   "machine", "parallel"};
    for (size_t at = 0; at < COUNT_OF(parts); at++) {
        const char *found = strcasestr(key, parts[at]);
        /* "score" counts no cores, and "executor_memory" no executors. */
        if (found && (found == key || !strchr("sS", found[-1])) && !strcasestr(key, "mem"))
            return true;
    }
    return has_word(key, "par sites");
}

bool names_reference(const char *value) {
    return has_word(value, "base baseline before main master old original");
}

struct label_pattern *label_pattern_of(struct arena *arena, const char *text) {
    struct label_pattern *pattern = NEW_WITH(arena, struct label_pattern, text);
    for (const char *at = text;;) {
        size_t length = strcspn(at, "{}");
        VEC_PUSH(arena, pattern->literals, arena_copy(arena, at, length));
        if (!at[length])
            break;
        const char *key = at + length + 1, *end = key + strcspn(key, "{}");
        if (at[length] != '{' || *end != '}')
            arena_fail(arena, FAILURE_USAGE, "--label '%s' has a brace without its partner", text);
        if (!length && pattern->keys.count)
            arena_fail(arena, FAILURE_USAGE, "--label '%s' needs some text between two fields",
                       text);
        key = arena_copy(arena, key, (size_t)(end - key));
        if (*key && index_of_text(pattern->keys, key) != NO_INDEX)
            arena_fail(arena, FAILURE_USAGE, "--label '%s' names {%s} twice", text, key);
        VEC_PUSH(arena, pattern->keys, key);
        at = end + 1;
    }
    if (!pattern->keys.count)
        arena_fail(arena, FAILURE_USAGE,
                   "--label '%s' has no field; write it as in 'n{rows}_{mode}_r{}.log'", text);
    return pattern;
}

/* Each field takes as little as it can, but one character at least, and never a slash. */
static bool match(struct arena *arena, const struct label_pattern *pattern, const char *text,
                  label_vec *labels) {
    uint32_t before = labels->count;
    if (!text_starts_with(text, pattern->literals.items[0]))
        return false;
    text += strlen(pattern->literals.items[0]);
    for (uint32_t field = 0; field < pattern->keys.count; field++) {
        const char *literal = pattern->literals.items[field + 1], *end = NULL;
        if (field + 1 < pattern->keys.count)
            end = *text ? strstr(text + 1, literal) : NULL;
        else if (text_ends_with(text, literal))
            end = text + strlen(text) - strlen(literal);
        if (!end || end == text || memchr(text, '/', (size_t)(end - text))) {
            labels->count = before;
            return false;
        }
        const char *key = pattern->keys.items[field];
        if (*key)
            VEC_PUSH(arena, *labels,
                     (struct label){key, arena_copy(arena, text, (size_t)(end - text))});
        text = end + strlen(literal);
    }
    return true;
}

/* The length without ".log", ".out.gz" and the like; "0.5" and "reuse.full" have no ending. */
static size_t without_endings(const char *name, size_t length) {
    static const char endings[] = "err gz ipynb log out record stats stderr stdout txt zst";
    for (const char *dot; (dot = memrchr(name, '.', length)) && dot > name &&
                          is_listed(dot + 1, length - (size_t)(dot + 1 - name), endings);)
        length = (size_t)(dot - name);
    return length;
}

/* "spark" for "spark_r2" or "run-2-spark"; nothing for "3", "run3" or "slurm-4711". */
static char *without_counter(struct arena *arena, const char *text, size_t length) {
    static const char lone_words[] = "job log out output slurm";
    char *copy = arena_copy(arena, text, length);
    for (char *word = copy; *word; word += strspn(word, SEPARATORS)) {
        size_t letters = strspn(word, LETTERS);
        char *digits = word + letters;
        digits += *digits == '_' || *digits == '-';
        char *end = digits + strspn(digits, "0123456789");
        bool is_alone = word == copy && !*end && is_listed(word, letters, lone_words);
        if (end == digits || (*end && !strchr(SEPARATORS, *end)) ||
            !(is_alone || is_listed(word, letters, REPEAT_WORDS))) {
            word += strcspn(word, SEPARATORS);
            continue;
        }
        word -= word > copy && !*end;
        end += *end != '\0';
        memmove(word, end, strlen(end) + 1);
    }
    return copy;
}

/* Where the key that ends at `end` starts: its last word, or "batch_size" and the like. */
static const char *key_start(const char *least, const char *end) {
    static const char first_words[] =
        "batch block buffer data driver executor heap input learning max min n num";
    for (const char *start = end, *word = end;; word = start - 1) {
        const char *word_end = word;
        while (word > least && !strchr(SEPARATORS, word[-1]))
            word--;
        if (start < end && !is_listed(word, (size_t)(word_end - word), first_words))
            return start;
        start = word;
        if (start == least || start == end || !strchr("_-", start[-1]))
            return start;
    }
}

/* A number ends at the separator after it: "4_kmeans" is 4. */
static const char *value_end(const char *value, const char *most) {
    double number;
    const char *end = parse_decimal(value, &number);
    end = end && end < most ? end + strcspn(end, "_-, ;") : value + strcspn(value, ",;");
    return end < most ? end : most;
}

/* Takes the pairs from one part of a path, and returns what else it holds. */
static const char *read_part(struct arena *arena, const char *part, label_vec *labels) {
    const char *rest = "", *mark = strpbrk(part, "=:"), *key = mark ? key_start(part, mark) : NULL;
    while (mark && is_ascii_letter(*key)) {
        const char *value = mark + 1 + (mark[1] == ' '), *next = strpbrk(value, "=:");
        const char *next_key = next ? key_start(value + (value < next), next) : NULL;
        if (next && !is_ascii_letter(*next_key))
            next = NULL;
        const char *end = value_end(value, next ? next_key - 1 : value + strlen(value));
        const char *text = arena_copy(arena, value, (size_t)(end - value));
        const char *bare = without_counter(arena, text, strlen(text));
        if (*text)
            VEC_PUSH(
                arena, *labels,
                (struct label){arena_copy(arena, key, (size_t)(mark - key)), *bare ? bare : text});
        rest = arena_format(arena, "%s%.*s", rest, (int)(key - part), part);
        part = end + (*end != '\0');
        mark = next;
        key = next_key;
    }
    rest = *rest ? arena_format(arena, "%s%s", rest, part) : part;
    char *bare = without_counter(arena, rest, strlen(rest));
    for (size_t length = strlen(bare); length && strchr(SEPARATORS, bare[length - 1]);)
        bare[--length] = '\0';
    return bare;
}

/* The last parts of the path, as many as the pattern has. */
static const char *matched_tail(const char *path, const struct label_pattern *pattern) {
    const char *tail = path + strlen(path);
    const char *slash = pattern ? pattern->text : "";
    do {
        tail -= tail > path;
        while (tail > path && tail[-1] != '/')
            tail--;
    } while (*slash && (slash = strchr(slash + 1, '/')));
    return tail;
}

bool read_path_labels(struct arena *arena, const char *path, const struct label_pattern *pattern,
                      struct path_labels *result) {
    *result = (struct path_labels){.folder = "", .file = ""};
    const char *tail = matched_tail(path, pattern);
    for (const char *part = path; part < tail;) {
        size_t length = strcspn(part, "/");
        const char *rest = read_part(arena, arena_copy(arena, part, length), &result->labels);
        if (*rest)
            result->folder =
                *result->folder ? arena_format(arena, "%s/%s", result->folder, rest) : rest;
        part += length + 1;
    }
    const char *stem = arena_copy(arena, tail, without_endings(tail, strlen(tail)));
    if (pattern) /* it may leave the endings out */
        return (strchr(VEC_LAST(pattern->literals), '.') &&
                match(arena, pattern, tail, &result->labels)) ||
               match(arena, pattern, stem, &result->labels) ||
               match(arena, pattern, tail, &result->labels);
    result->file = read_part(arena, stem, &result->labels);
    if (!result->file[strspn(result->file, "0123456789")])
        result->file = "";
    return true;
}
