/* What trial runs print and write. */
#include <jansson.h>

#include "analysis/run/results.h"
#include "base/hash.h"
#include "input/recognize.h"
#include "session/parts.h"

#define STATISTICS_TITLE "SystemDS Statistics:"
#define METADATA ".mtd"
#define PRINTED "%s/%u.printed"
#define WRITTEN "%s/%u"
#define COMPARISON NO_INDEX /* the number of the run that compares the others */

/* What probe/explain/Redirect.java puts before a name: a UUID and a dash. */
enum { OUTPUT_PREFIX = 37 };
enum { MOST_LINES = 100000 };

/* The largest difference of two cells, as a share of the largest cell; -1 if it is no number. */
static const char distances[] =
    "frame_distance = function(frame[unknown] A, frame[unknown] B) return (double d) {\n"
    "  a = toString(A, rows=nrow(A), cols=ncol(A), decimal=6)\n"
    "  d = ifelse(a == toString(B, rows=nrow(B), cols=ncol(B), decimal=6), 0, -1)\n"
    "}\n"
    "matrix_distance = function(matrix[double] A, matrix[double] B) return (double d) {\n"
    "  D = replace(target=abs(A - B), pattern=NaN, replacement=0)\n"
    "  S = replace(target=max(abs(A), abs(B)), pattern=NaN, replacement=0)\n"
    "  d = max(D) / max(max(replace(target=S, pattern=Inf, replacement=0)), 1e-300)\n"
    "  if (sum(is.na(A) != is.na(B)) > 0 | d > 2) d = -1\n"
    "}\n";

/* A file that a run wrote, by its metadata. */
struct written {
    const char *name; /* from the run's folder */
    const char *type;
    json_int_t rows, cols;
};

typedef VEC(struct written) written_vec;

struct comparison {
    struct arena *arena;
    const char *folder;
    struct results *results;
    struct writer *script; /* prints the amounts of the differences that wait for them */
};

static FILE *open_kept(struct arena *arena, const char *path, const char *mode) {
    FILE *stream = open_stream(arena, path, mode);
    if (!stream)
        arena_fail(arena, FAILURE_OUTPUT, "%s: cannot open: %s", path, strerror(errno));
    return stream;
}

void keep_results_of(const char *folder, struct arena *arena, uint32_t number,
                     struct script_run *run) {
    run->outputs = arena_format(arena, WRITTEN, folder, number);
    make_directories_for(arena, path_join(arena, run->outputs, "file"));
    run->output = fileno(open_kept(arena, arena_format(arena, PRINTED, folder, number), "we"));
}

static bool read_line(FILE *stream, struct writer *line) {
    int byte;
    line->length = 0;
    while ((byte = getc(stream)) != EOF && byte != '\n')
        write_char(line, (char)byte);
    return byte != EOF || line->length;
}

/* Without SystemDS's log and statistics. */
static printed_lines lines_of(struct arena *arena, const char *path) {
    struct arena *reading = arena_child(arena);
    FILE *stream = open_kept(reading, path, "re");
    struct writer *line = writer_to_memory(reading);
    string_vec texts = {0};
    uint64_t rest = 0;
    while (read_line(stream, line) && !text_equal(writer_text(line), STATISTICS_TITLE)) {
        const char *text = writer_text(line);
        if (!*text || is_log_line(&(struct line){text, (uint32_t)strlen(text)}))
            continue;
        if (texts.count < MOST_LINES)
            VEC_PUSH(arena, texts, arena_copy_text(arena, text));
        else
            rest += hash_text(text);
    }
    if (rest)
        VEC_PUSH(arena, texts,
                 arena_format(arena, "further lines, with checksum %u", (uint32_t)rest));
    arena_destroy(reading);
    return sort_printed(arena, texts);
}

static struct written written_at(struct arena *arena, const char *folder, const char *name) {
    struct written file = {name, ""};
    json_t *metadata = json_load_file(arena_format(arena, "%s/%s" METADATA, folder, name), 0, NULL);
    json_unpack(metadata, "{s:s, s?I, s?I}", "data_type", &file.type, "rows", &file.rows, "cols",
                &file.cols);
    file.type = arena_copy_text(arena, file.type);
    json_decref(metadata);
    return file;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const struct written *)left)->name, ((const struct written *)right)->name);
}

/* A list is a folder of such files. */
static written_vec written_by(const struct comparison *comparison, uint32_t run) {
    struct arena *arena = comparison->arena;
    const char *folder = arena_format(arena, WRITTEN, comparison->folder, run);
    written_vec files = {0};
    string_vec lists = {0};
    VEC_PUSH(arena, lists, "");
    for (uint32_t at = 0; at < lists.count; at++) {
        string_vec names = list_directory(arena, path_join(arena, folder, lists.items[at]));
        VEC_EACH (name, names) {
            if (!text_ends_with(*name, METADATA))
                continue;
            int length = (int)(strlen(*name) - strlen(METADATA));
            struct written file = written_at(
                arena, folder, arena_format(arena, "%s%.*s", lists.items[at], length, *name));
            if (text_equal(file.type, "list"))
                VEC_PUSH(arena, lists, arena_format(arena, "%s/", file.name));
            else
                VEC_PUSH(arena, files, file);
        }
    }
    VEC_SORT(files, by_name);
    return files;
}

static void compare_file(struct comparison *comparison, struct difference like,
                         const struct written *before, const struct written *after) {
    struct arena *arena = comparison->arena;
    difference_vec *differences = &comparison->results->differences;
    const char *folder = comparison->folder, *name = (before ? before : after)->name;
    like.file = name + strnlen(name, OUTPUT_PREFIX);
    bool is_alike = before && after && text_equal(before->type, after->type) &&
                    before->rows == after->rows && before->cols == after->cols;
    if (is_alike && text_equal(before->type, "scalar")) {
        compare_printed(
            arena, differences, like,
            lines_of(arena, arena_format(arena, WRITTEN "/%s", folder, like.base, name)),
            lines_of(arena, arena_format(arena, WRITTEN "/%s", folder, like.other, name)));
        return;
    }
    if (is_alike && text_is_among(before->type, "matrix frame") && !strpbrk(name, "\"\\\n"))
        write_format(comparison->script,
                     "A = read($folder + \"/%u/%s\")\nB = read($folder + \"/%u/%s\")\n"
                     "d = %s_distance(A, B)\nprint(\"%u \" + d)\nwhile (FALSE) {}\n",
                     like.base, name, like.other, name, before->type, differences->count);
    like.amount = is_alike ? NAN : INFINITY;
    VEC_PUSH(arena, *differences, like);
}

static void compare_files(struct comparison *comparison, struct difference like, written_vec before,
                          written_vec after) {
    for (uint32_t i = 0, j = 0; i < before.count || j < after.count;) {
        int order = i == before.count  ? 1
                    : j == after.count ? -1
                                       : by_name(&before.items[i], &after.items[j]);
        const struct written *a = order <= 0 ? &before.items[i++] : NULL;
        compare_file(comparison, like, a, order >= 0 ? &after.items[j++] : NULL);
    }
}

/* What it leaves unanswered stays NAN. */
static void run_comparison(const struct comparison *comparison,
                           const struct installation *installation,
                           const struct compilation *machine) {
    struct arena *arena = comparison->arena;
    const char *folder = comparison->folder;
    struct script_argument argument = {"folder", arena_format(arena, "file:%s", folder)};
    struct compilation script = *machine;
    script.path = path_join(arena, folder, "compare.dml");
    script.arguments = (__typeof__(script.arguments)){&argument, 1, 1};
    script.mode = machine->mode == MODE_SPARK ? MODE_HYBRID : machine->mode;
    FILE *text = open_kept(arena, script.path, "we");
    fprintf(text, "%s%s", distances, writer_text(comparison->script));
    fflush(text);
    struct script_run run = {&script, .errors = CHILD_NOTHING};
    keep_results_of(folder, arena, COMPARISON, &run);
    FILE *record;
    run_script(arena, installation, &run, &record);
    printed_lines answers = lines_of(arena, arena_format(arena, PRINTED, folder, COMPARISON));
    difference_vec *differences = &comparison->results->differences;
    VEC_EACH (answer, answers) {
        const double *numbers = answer->numbers.items;
        if (text_equal(answer->pattern, "\n \n") && *numbers >= 0 && *numbers < differences->count)
            differences->items[(uint32_t)*numbers].amount = numbers[1] < 0 ? INFINITY : numbers[1];
    }
}

void compare_results(struct session *session, const char *folder,
                     const struct installation *installation, const struct compilation *machine,
                     index_vec runs, struct results *results) {
    struct arena *arena = session->arena;
    struct comparison comparison = {arena, folder, results, writer_to_memory(arena)};
    printed_lines printed = lines_of(arena, arena_format(arena, PRINTED, folder, *runs.items));
    written_vec files = written_by(&comparison, *runs.items);
    results->files = files.count;
    results->lines = printed.count;
    for (uint32_t at = 1; at < runs.count; at++) {
        struct difference like = {*runs.items, runs.items[at], .pattern = ""};
        compare_files(&comparison, like, files, written_by(&comparison, like.other));
        compare_printed(arena, &results->differences, like, printed,
                        lines_of(arena, arena_format(arena, PRINTED, folder, like.other)));
    }
    if (comparison.script->length) {
        session_note(session, "comparing what the runs wrote");
        run_comparison(&comparison, installation, machine);
    }
    mark_chance(arena, results);
}
