#include "systemds/amounts.h"

#include <stdio.h>

#include "systemds/heap.h"

struct quantity describe_bytes(double bytes, enum certainty certainty, bool at_least) {
    static const char *const marks[] = {[CERTAINTY_KNOWN] = "",
                                        [CERTAINTY_INFERRED] = "~",
                                        [CERTAINTY_WORST_CASE] = "up to ",
                                        [CERTAINTY_ASSUMED] = "perhaps ",
                                        [CERTAINTY_UNKNOWN] = "perhaps "};
    struct quantity size = {"unknown"};
    if (bytes > 0 || (bytes == 0 && certainty != CERTAINTY_UNKNOWN))
        snprintf(size.text, sizeof size.text, "%s%.32s", at_least ? "at least " : marks[certainty],
                 format_bytes(bytes).text);
    return size;
}

struct quantity describe_heap_setting(double heap_mb) {
    struct quantity text;
    double setting = heap_setting_mb(heap_mb);
    bool is_whole = fmod(setting, 1024) == 0;
    snprintf(text.text, sizeof text.text, "%d%c", (int)(is_whole ? setting / 1024 : setting),
             is_whole ? 'g' : 'm');
    return text;
}

const char *suggest_heap(struct arena *arena, double heap_mb) {
    if (heap_mb > LARGEST_HEAP_MB)
        return ": no machine has that, so the work belongs on the cluster";
    return arena_format(arena, ": try -Xmx%s", describe_heap_setting(heap_mb).text);
}

const char *suggest_python_heap(struct arena *arena, double heap_mb) {
    if (heap_mb > LARGEST_HEAP_MB)
        return ": no machine has that, and the Python API runs on one";
    return arena_format(arena, ": try JAVA_TOOL_OPTIONS=-Xmx%s",
                        describe_heap_setting(heap_mb).text);
}
