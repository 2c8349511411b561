/* Time by call path, free of any format: what folded stacks and flame graphs show. */
#pragma once

#include "base/base.h"

struct stack_frame {
    const char *name;
    uint32_t depth; /* 0 for a root */
    double self_ns; /* without the frames below it */
    uint32_t line;  /* of the dump, where the frame stands for a part of a plan; else 0 */
    uint32_t file, script_line; /* the same for a line of a script */
};

/* In preorder: a frame's callees follow it, one level deeper. */
typedef VEC(struct stack_frame) stack_frames;
