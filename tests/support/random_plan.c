#include "tests/support/random_plan.h"

#include "base/text.h"

unsigned random_below(uint64_t *state, unsigned limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*state >> 33) % limit;
}

static unsigned random_input(uint64_t *state, const struct program_block *block, unsigned step) {
    if (step && random_below(state, 3))
        return random_below(state, step);
    if (block->reads_cut && random_below(state, 2))
        return FROM_CUT;
    return FROM_VARIABLE + random_below(state, MODEL_VARIABLES);
}

static void fill_block(uint64_t *state, struct program_block *block) {
    static const char *const opcodes[] = {"+", "-", "/", "max", "min"};
    bool used[MODEL_STEPS] = {false};
    block->step_count = 1 + random_below(state, MODEL_STEPS - 4);
    for (unsigned at = 0; at < block->step_count; at++) {
        struct program_step *step = &block->steps[at];
        step->opcode = opcodes[random_below(state, COUNT_OF(opcodes))];
        step->literal = random_below(state, 4) ? 0 : 1 + random_below(state, 9);
        step->rows = 1000;
        step->spark = random_below(state, 10) == 0;
        for (unsigned which = 0; which < (step->literal ? 1 : 2); which++) {
            step->inputs[which] = random_input(state, block, at);
            if (step->inputs[which] < FROM_CUT)
                used[step->inputs[which]] = true;
        }
    }
    for (unsigned at = 0; at < block->step_count; at++)
        block->steps[at].assigns = used[at] ? 0 : at + 1;
}

static void fill_function(uint64_t *state, struct program_function *function) {
    static const char *const controls[] = {"IF", "WHILE", "FOR"};
    bool looped[MODEL_BLOCKS] = {false};
    unsigned depth = 0, wanted = 2 + random_below(state, MODEL_BLOCKS / 2);
    while (function->block_count < wanted) {
        if (depth < 3 && random_below(state, 3) == 0) {
            unsigned kind = random_below(state, COUNT_OF(controls));
            function->blocks[function->block_count++] =
                (struct program_block){controls[kind], depth, .in_loop = looped[depth]};
            looped[depth + 1] = looped[depth] || kind > 0;
            depth++;
        }
        struct program_block *block = &function->blocks[function->block_count++];
        bool follows = function->block_count > 1 && block[-1].depth == depth;
        *block = (struct program_block){"GENERIC", depth, looped[depth],
                                        .reads_cut = follows && random_below(state, 2)};
        fill_block(state, block);
        depth -= depth && random_below(state, 2);
    }
}

struct program *random_program(struct arena *arena, uint64_t seed, bool is_hops) {
    struct program *program = NEW(arena, struct program);
    program->is_hops = is_hops;
    for (unsigned at = 0; at < MODEL_FUNCTIONS; at++)
        fill_function(&seed, &program->functions[at]);
    return program;
}

struct printer {
    struct arena *arena;
    struct writer *out;
    uint64_t noise;
    bool is_hops, reorders;
    unsigned threads, process, next_number, line, indent;
    unsigned cut; /* the number in the name of what the block before handed over */
    unsigned numbers[MODEL_STEPS];
};

static void print_line(struct printer *printer, const char *format, ...) PRINTF_LIKE(2, 3);

static void print_line(struct printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_repeated(printer->out, '-', 2 * (size_t)printer->indent);
    write_format(printer->out, "%s\n", arena_vformat(printer->arena, format, arguments));
    va_end(arguments);
}

static unsigned fresh_number(struct printer *printer) {
    return printer->next_number += 1 + random_below(&printer->noise, 3);
}

static const char *name_of(struct printer *printer, unsigned input) {
    if (input == FROM_CUT)
        return arena_format(printer->arena, "_sbcvar%u", printer->cut);
    if (input >= FROM_VARIABLE)
        return arena_format(printer->arena, "v%u", input - FROM_VARIABLE);
    return arena_format(printer->arena, "_mVar%u", printer->numbers[input]);
}

static void print_instruction(struct printer *printer, const struct program_step *step,
                              unsigned number) {
    const char *second =
        step->literal
            ? arena_format(printer->arena, "%u.SCALAR.INT64.true", step->literal)
            : arena_format(printer->arena, "%s.MATRIX.FP64", name_of(printer, step->inputs[1]));
    print_line(printer,
               "CP createvar _mVar%u scratch_space//_p%u_192.0.2.%u//_t0/temp%u true MATRIX binary "
               "%u 10 1000 -1 copy",
               number, printer->process, printer->process % 200, number, step->rows);
    print_line(printer, "%s %s %s.MATRIX.FP64 %s _mVar%u.MATRIX.FP64%s",
               step->spark ? "SPARK" : "CP", step->opcode, name_of(printer, step->inputs[0]),
               second, number,
               step->spark ? "" : arena_format(printer->arena, " %u", printer->threads));
}

#define HOP_SIZES "[%u,10,1000,-1] [0,0,0 -> 0MB]"

static unsigned hop_input(struct printer *printer, unsigned input, unsigned *loads) {
    if (input < FROM_CUT)
        return printer->numbers[input];
    unsigned *load = &loads[input == FROM_CUT ? MODEL_VARIABLES : input - FROM_VARIABLE];
    if (!*load) {
        *load = fresh_number(printer);
        print_line(printer, "(%u) TRead %s " HOP_SIZES ", CP", *load, name_of(printer, input),
                   1000);
    }
    return *load;
}

static void print_hop(struct printer *printer, const struct program_step *step, unsigned number,
                      unsigned *loads) {
    unsigned first = hop_input(printer, step->inputs[0], loads);
    const char *second = step->literal ? ""
                                       : arena_format(printer->arena, ",%u",
                                                      hop_input(printer, step->inputs[1], loads));
    print_line(printer, "(%u) b(%s) (%u%s) " HOP_SIZES ", %s", number, step->opcode, first, second,
               step->rows, step->spark ? "SPARK" : "CP");
}

static void print_assignment(struct printer *printer, const struct program_block *block,
                             unsigned step, const char *name) {
    if (printer->is_hops)
        print_line(printer, "(%u) TWrite %s (%u) " HOP_SIZES ", CP", fresh_number(printer), name,
                   printer->numbers[step], block->steps[step].rows);
    else
        print_line(printer, "CP cpvar _mVar%u %s", printer->numbers[step], name);
}

static bool is_ready(const struct printer *printer, const struct program_step *step) {
    for (unsigned which = 0; which < (step->literal ? 1 : 2); which++)
        if (step->inputs[which] < FROM_CUT && !printer->numbers[step->inputs[which]])
            return false;
    return true;
}

static void print_steps(struct printer *printer, const struct program_block *block,
                        bool hands_over) {
    unsigned loads[MODEL_VARIABLES + 1] = {0}, count = block->step_count;
    memset(printer->numbers, 0, sizeof printer->numbers);
    for (unsigned done = 0; done < count; done++) {
        unsigned at = printer->reorders ? random_below(&printer->noise, count) : 0;
        while (printer->numbers[at] || !is_ready(printer, &block->steps[at]))
            at = (at + 1) % count;
        unsigned number = fresh_number(printer);
        if (printer->is_hops)
            print_hop(printer, &block->steps[at], number, loads);
        else
            print_instruction(printer, &block->steps[at], number);
        printer->numbers[at] = number;
    }
    unsigned start = printer->reorders ? random_below(&printer->noise, MODEL_STEPS) : 0;
    for (unsigned done = 0; done < count; done++) {
        unsigned at = (start + done) % count, assigns = block->steps[at].assigns;
        if (assigns)
            print_assignment(printer, block, at, arena_format(printer->arena, "r%u", assigns));
    }
    if (hands_over) {
        printer->cut = fresh_number(printer);
        print_assignment(printer, block, 0, name_of(printer, FROM_CUT));
    }
    if (printer->is_hops)
        return;
    struct writer *names = writer_to_memory(printer->arena);
    start = random_below(&printer->noise, MODEL_STEPS);
    for (unsigned done = 0; done < count; done++)
        write_format(names, " %s", name_of(printer, (start + done) % count));
    print_line(printer, "CP rmvar%s", writer_text(names));
}

static void print_blocks(struct printer *printer, const struct program_function *function,
                         unsigned indent) {
    for (unsigned at = 0; at < function->block_count; at++) {
        const struct program_block *block = &function->blocks[at];
        bool generic = text_equal(block->kind, "GENERIC");
        printer->indent = indent + block->depth;
        printer->line += 1 + random_below(&printer->noise, 5);
        print_line(printer, "%s (lines %u-%u)%s", block->kind, printer->line, printer->line + 1,
                   generic ? " [recompile=false]" : "");
        printer->indent++;
        if (generic)
            print_steps(printer, block, at + 1 < function->block_count && block[1].reads_cut);
        else if (!printer->is_hops)
            print_line(printer, "CP assignvar go.SCALAR.BOOLEAN.false __pred.SCALAR.BOOLEAN");
    }
}

const char *print_program(struct arena *arena, const struct program *program, uint64_t noise,
                          bool reorders) {
    struct printer printer = {arena, writer_to_memory(arena), noise, program->is_hops,
                              .reorders = reorders};
    printer.threads = 1 + random_below(&printer.noise, 64);
    printer.process = random_below(&printer.noise, 30000);
    write_format(printer.out,
                 "# EXPLAIN (%s):\n# Memory Budget local/remote = 1434MB/?MB/?MB/?MB\n"
                 "# Degree of Parallelism (vcores) local/remote = %u/?\nPROGRAM\n--FUNCTIONS\n",
                 program->is_hops ? "HOPS" : "RUNTIME", printer.threads);
    unsigned start = random_below(&printer.noise, MODEL_FUNCTIONS - 1);
    for (unsigned done = 0; done < MODEL_FUNCTIONS - 1; done++) {
        unsigned at = (start + done) % (MODEL_FUNCTIONS - 1);
        write_format(printer.out, "----FUNCTION /build/%u/lib.dml::f%u [recompile=false]\n",
                     printer.process, at);
        print_blocks(&printer, &program->functions[at], 3);
    }
    write_text(printer.out, "--MAIN PROGRAM\n");
    print_blocks(&printer, &program->functions[MODEL_FUNCTIONS - 1], 2);
    write_char(printer.out, '\n');
    return writer_text(printer.out);
}
