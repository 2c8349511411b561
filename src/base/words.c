#include "base/words.h"

#include "base/text.h"

string_vec split_text(struct arena *arena, const char *text, const char *separators) {
    string_vec pieces = {0};
    for (char *rest = arena_copy_text(arena, text); rest;)
        VEC_PUSH(arena, pieces, strsep(&rest, separators));
    return pieces;
}

const char *join_texts(struct arena *arena, string_vec texts, const char *separator) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (text, texts)
        write_format(out, "%s%s", text == texts.items ? "" : separator, *text);
    return writer_text(out);
}

uint32_t index_of_text(string_vec texts, const char *text) {
    VEC_EACH (own, texts)
        if (text_equal(*own, text))
            return VEC_INDEX(texts, own);
    return NO_INDEX;
}
