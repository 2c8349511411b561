/* Lists the Spark operations that stand in loops, for every plan in a file.
 *
 *     cc spark_in_loops.c $(pkg-config --cflags --libs explain-plan) -o spark_in_loops
 */
#include <explain/plan.h>
#include <inttypes.h>
#include <string.h>

static bool print_if_looped(const explain_node *node, void *context) {
    (void)context;
    if (node->loop_depth > 0 && strcmp(node->exec, "SPARK") == 0)
        printf("  script lines %zu-%zu: %s\n", node->first_script_line, node->last_script_line,
               node->text);
    return true;
}

static explain_status print_plan(const explain_dump *dump, size_t section, explain_error *error) {
    explain_hash hash;
    explain_status status = explain_fingerprint(dump, section, &hash, error);
    if (status != EXPLAIN_OK)
        return status;
    printf("%s plan %s: %" PRId64 " distributed\n", explain_section_kind(dump, section), hash.text,
           explain_count(dump, section, EXPLAIN_DISTRIBUTED));
    return explain_walk(dump, section, print_if_looped, NULL, error);
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: spark_in_loops FILE\n", stderr);
        return 2;
    }
    explain_dump *dump;
    explain_error error;
    explain_status status = explain_read_file(arguments[1], &dump, &error);
    for (size_t at = 0; status == EXPLAIN_OK && at < explain_section_count(dump); at++)
        if (explain_count(dump, at, EXPLAIN_LOCAL) >= 0)
            status = print_plan(dump, at, &error);
    if (status != EXPLAIN_OK)
        fprintf(stderr, "%s\n", error.message);
    explain_free(dump);
    return status == EXPLAIN_OK ? 0 : 2;
}
