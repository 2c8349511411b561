/* The state of "model/inference/inference.h", for its parts and for the driver's memory. */
#pragma once

#include "model/inference/inference.h"
#include "model/inference/store.h"
#include "model/stated/stated.h"
#include "systemds/placement.h"

/* A step is one operation. After the first limit, loops and functions get one pass each. */
enum { CAREFUL_STEPS = 120000, MOST_STEPS = 200000 };

enum { MOST_OUTPUTS = 16 };

/* Only so many inputs are compared with each other to find one that is read twice. */
enum { MOST_COMPARED = 16 };

/* The inference recurses on blocks and calls, and may start deep in a walk of the same plan. */
enum { DEEPEST_CALL = 100, DEEPEST_BLOCK = 128 };

/* The most that some stretch of the program asks of the driver. */
struct demand {
    struct range live;    /* beyond what was live when its function began */
    double buffered;      /* likewise, in the write buffer */
    struct range pinned;  /* what running operations hold at once, working memory included */
    double largest;       /* the largest matrix among that */
    double surely_pinned; /* by one operation of known shape, at its likely density */
    uint32_t sure_op;
    uint32_t pinned_op; /* or NO_INDEX */
};

struct named_object {
    symbol name;
    uint32_t object;
};

typedef VEC(struct named_object) named_object_vec;

struct passed {
    symbol name;
    uint32_t object;
    uint8_t resident; /* once the call has ended */
};

struct call_site {
    uint32_t op;
    uint32_t callee; /* a calling context */
    struct runs runs;
};

/* A function with one set of arguments. */
struct calling_context {
    uint32_t function;
    struct demand demand;
    uint32_t peak_op;      /* NO_INDEX without any */
    uint32_t peak_context; /* the callee, if that is a call in which the peak lies; else NO_INDEX */
    uint32_t first_event, peak_event;
    double peak_workers; /* what the other workers of a parfor hold at the peak */
    uint32_t first_object, frame;
    VEC(struct passed) arguments;
    named_object_vec results; /* its variables at its end */
    VEC(struct call_site) calls;
    const struct mismatch *mismatch; /* that each of its runs meets, or NULL */
    struct runs runs;
    bool is_running, is_root;
};

/* A value that no hop ties to its variable: an argument, or the result of a call. */
struct unclaimed {
    symbol name; /* where it came from */
    uint32_t object;
    uint32_t call;              /* or NO_INDEX */
    bool is_sure;               /* it is surely on the driver, once a variable has claimed it */
    const struct value *may_be; /* what else it may be, after a guess between equals; or NULL */
};

struct frame {
    uint32_t context;
    struct demand base; /* at its start */
    struct runs runs;   /* of the current block, for each run of the function */
    struct loop *loop;  /* the innermost */
    bool is_recompiled; /* the function or a loop around is recompiled as a whole */
    bool resizes_argument;
    bool is_evaluated; /* eval() leads here */
    VEC(struct unclaimed) unclaimed;
    VEC(struct unclaimed) claims; /* by variable */
    uint32_t unread;              /* variables that it reads, never writes and has no value for */
};

/* An open parfor. */
struct workers {
    struct workers *outer;
    const struct frame *frame;
    double count, most; /* `most`: if memory did not limit them */
    uint32_t first_object;
    struct range shared; /* live, and made before the loop */
    double shared_buffered;
    struct range per_worker;
    double largest_need;
};

struct op_notes {
    struct execution *executions;
    const struct execution *largest;
    const struct value *value, *any_result; /* the largest of its first results, and of all */
    VEC(const struct value *) results;      /* the largest of each, where it has several */
    double live;                            /* the most that was live on the driver there */
    struct comparison *comparison;          /* what a loop last saw of it, or NULL */
    bool is_sampled, is_unknown, is_in_main;
    bool caches;         /* a checkpoint that puts its input on Spark */
    bool is_unfollowed;  /* a call that the main program leads to */
    bool passes_entries; /* of a list, which it does not copy */
};

/* Nothing reads the value of a hop plan's variable after some block. */
struct lifetime_end {
    symbol variable;
    bool is_written; /* by its function, whose result it may be */
    const struct lifetime_end *next;
};

struct block_notes {
    const struct lifetime_end *ends;
    struct loop_trips *trips;
    struct runs runs;
    uint32_t parfor; /* 1 + its index in `parfors` */
    symbol loop_variable;
    bool has_loop_variable, is_reached;
};

struct function_notes {
    uint32_t contexts, running;
    const struct calling_context *first;
    uint32_t unread;        /* as a frame of it starts */
    uint32_t copy_for_eval; /* 1 + what copy_for_eval() returns, or 0 */
};

/* Runs that are counted for one call of a function, until the calls are known. */
struct pending_runs {
    struct runs *runs;
    uint32_t context;
    uint32_t block; /* whose runs they add to, or NO_INDEX */
};

struct inference {
    struct arena *arena;
    const struct plan *plan;
    double budget;  /* INFINITY if all is to be local; negative if it is unknown */
    bool is_forced; /* the execution mode keeps work on Spark, whatever its size */
    struct store store;
    struct liveness *liveness;
    const struct shape **reprinted; /* see reprinted_shapes() */
    uint32_t steps, depth, loops_open, loops_begun;
    uint32_t first_looped_object; /* of the outermost open loop, or NO_INDEX */
    struct frame *frame;
    struct workers *workers;
    bool in_main; /* and not in a function that nothing calls */

    uint32_t executions;
    VEC(struct calling_context *) contexts;
    index_vec finished_contexts; /* callees first */
    struct map context_index;
    struct function_notes *functions;
    struct block_notes *blocks;
    struct op_notes *ops;
    index_vec sampled, executed; /* operations, in the order of their first run */
    VEC(struct pending_runs) pending;
    struct map pending_index;
    VEC(struct transfer) transfers;
    struct map transfer_index;
    VEC(struct parfor_memory) parfors;
    VEC(struct named_call) evals; /* those that were followed, each once */
    uint32_t unknown_sizes, unknown_calls;
    double most_compiled, parfor_need;
    bool gave_up;
    bool is_cautious; /* see infer_cautiously() */

    const struct settlements *settled;
    struct bases *bases; /* the store's */
    assumption_vec assumptions;
    struct map assumption_of_site, assumption_of_key;
    struct map filters;  /* from a selection and a side to the first operation that filters by it */
    bool has_open_sizes; /* a plausible value would tell more than its range */
    /* The run that assumed no size, while this one assumes them all. Afterwards only its peak is
     * left. */
    const struct inference *open;
    bool assumes;
    struct range open_peak;

    /* The operation in hand. */
    struct block_run *block;
    uint32_t index;
    const struct operation *op;
    const struct opcode *opcode;
    VEC(struct argument) arguments;
    named_object_vec inputs; /* parallel */
    named_object_vec touched;
    struct value results[MOST_OUTPUTS];
    const struct opcode *runs_as; /* as in struct execution */
    uint32_t *literals;           /* per symbol: 1 + its object as a number, and as a string */
    uint32_t *declarations;       /* per symbol: 1 + its last createvar */
    struct map types_in_use; /* by function and symbol; by function alone once it is searched */
    VEC(const struct value *) predicates; /* what the current control block has set */
    const struct value *greater, *lesser; /* if the last comparison of scalars holds, or NULL */
    struct symbols cells;                 /* of the matrices whose cells are known */
    struct map branch_results; /* by frame and variable: the object that a branch last gave it */
};

/* Applies "systemds/placement.h" to the operations of a block, in order. */
struct placer {
    const struct plan *plan;
    uint32_t first;
    struct sized_operation *sized; /* with their printed shapes, inputs and readers */
};

/* A block while it runs, with something for each of its operations. */
struct block_run {
    const struct block *block;
    uint32_t first, end;
    uint32_t *results, *readers; /* hops only */
    struct placer placer;        /* empty unless SystemDS may place its operations anew */
    struct arena *arena;         /* NULL until it is needed */
    struct masking *maskings;    /* NULL unless it has a masked product */
    bool may_be_replanned;
    bool learns; /* recompiling it would tell the compiler something new */
};

static inline bool is_hurried(const struct inference *run) {
    return run->steps > CAREFUL_STEPS;
}

static inline struct calling_context *current_context(const struct inference *run) {
    return run->contexts.items[run->frame->context];
}

static inline const struct operation *op_at(const struct inference *run, uint32_t op) {
    return &run->plan->ops.items[op];
}

static inline const struct block *block_at(const struct inference *run, uint32_t block) {
    return &run->plan->blocks.items[block];
}

/* The value of an operand in hand; an unknown scalar if there are not so many. */
static inline const struct value *argument_at(const struct inference *run, uint32_t at) {
    return at < run->arguments.count ? run->arguments.items[at].value : &any_scalar;
}

static inline struct application use_in_hand(const struct inference *run, uint32_t result) {
    return (struct application){run->opcode, run->arguments.items, run->arguments.count, result,
                                run->plan->is_hops};
}

static inline struct demand demand_now(const struct inference *run) {
    return (struct demand){store_live_bytes(&run->store), store_buffered_bytes(&run->store)};
}

/* With the placements of the plan's own budget, or with everything on the driver. Where a script's
 * sizes are left open, it is run again with a plausible value for each. */
struct inference *infer_plan(struct arena *arena, const struct plan *plan,
                             const struct settlements *settled, bool all_local);
/* It assumes nothing, takes no shape from the compiler and extrapolates no variable over the trips
 * of a loop, so that what is exact is true. */
struct inference *infer_cautiously(struct arena *arena, const struct plan *plan);
/* Whether a block lies where no run gets: behind a condition, or in a script's function that
 * nothing calls. */
bool inference_rules_out(const struct inference *inference, uint32_t block);

/* control.c */

enum answer { ANSWER_NO, ANSWER_MAYBE, ANSWER_YES };

void run_blocks(struct inference *run, uint32_t first, uint32_t end);

/* For what lasts while the block in hand runs. */
struct arena *block_arena(struct inference *run);

/* A block's own operations. What a predicate computes is left in run->predicates. */
void run_own_operations(struct inference *run, uint32_t block);
enum answer run_condition(struct inference *run, uint32_t block);

/* Like a fork of the store; the least demand is that of the lesser arm. */
struct choice {
    struct fork fork;
    double live, pinned; /* the least, on the path not being followed */
};

struct choice choice_open(struct inference *run);
void choice_switch(struct inference *run, struct choice *choice);
void choice_close(struct inference *run, struct choice *choice);

/* loops.c */

void run_loop(struct inference *run, uint32_t index);

/* Of two known scalars: a counter that nears a constant tells when the loop may end, or a branch
 * turn. True if the comparison comes out alike in all the iterations that this pass stands for. */
bool note_comparison(struct inference *run, uint32_t op, double gap);

/* unknowns.c. A site is a block or an operation, as the kind says. */

/* NAN unless it is settled. */
double stated_value(struct inference *run, enum assumption_kind kind, uint32_t site);
basis assume(struct inference *run, enum assumption_kind kind, uint32_t site, double value,
             double most);
/* A size or a loop rests on these. Whether any of them is about an input. */
bool use_inputs(struct inference *run, basis set);

/* Adds what is stated or assumed of the file that the operation declares. */
void describe_input(struct inference *run, uint32_t op, struct value *value);

/* For a result of the operation in hand: what it rests on, by its inputs. */
void inherit_basis(struct inference *run, struct value *value);
/* The same, and it completes `shape` with what is stated or assumed. */
void decide_shape(struct inference *run, struct value *value, struct shape *shape);
void decide_density(struct inference *run, uint32_t op, struct value *value);

/* calls.c */

/* Empty if the callee is not followed. */
struct returned {
    const struct signature *signature; /* NULL without a script */
    named_object_vec results;          /* held */
};

/* With the inputs gathered. Afterwards the call is in hand again, without them. */
struct returned run_call(struct inference *run, uint32_t function);
void release_all(struct inference *run, const named_object_vec *objects);

/* Whether some parameter of the current function has had another shape than its argument. */
bool resizes_argument(struct inference *run);

/* From nothing known: the main program, or a function that nothing calls by name. */
void run_root(struct inference *run, uint32_t function);

/* With the inputs gathered. False if it cannot be told what it calls, or with which arguments. */
bool run_eval(struct inference *run);

/* lifetimes.c */

/* Sets the `ends` of its blocks. Returns how many matrix variables it reads before any write: its
 * parameters, and the results of its calls. */
uint32_t find_lifetimes(struct inference *run, uint32_t index);

/* The variable of a TRead or a TWrite, or the name of a PRead; else 0. */
symbol hop_variable(const struct plan *plan, const struct operation *op);

/* instructions.c and hops.c */

/* One of the `results` of run_call(), or an unknown value of its type. */
uint32_t declared_result(struct inference *run, const struct returned *returned,
                         const struct parameter *declared);

void run_instructions(struct inference *run);
void run_hops(struct inference *run);
void end_hop_variables(struct inference *run, uint32_t block);

/* SystemDS never frees such a variable, so what was read stays until its function ends. A hop plan
 * has none: there it is a symbol past the plan's own. */
bool names_file(const struct plan *plan, symbol name);

/* A predicate's goes to run->predicates. */
void write_variable(struct inference *run, symbol name, uint32_t object);

/* 2 for the same name, 1 if one starts with the other, else 0. */
int name_likeness(const struct plan *plan, symbol a, symbol b);

/* operations.c and execution.c */

/* Takes the operation in hand, with no operands yet. */
void take_operation(struct inference *run, uint32_t index);

struct value literal_value(const char *text, bool is_string);

/* `object` is NO_INDEX for a literal or a bare word. */
void add_operand(struct inference *run, const struct operand *operand, symbol name,
                 uint32_t object);

/* What the operation in hand makes. `stated` is what the dump says of it, or NULL. */
struct value infer_result(struct inference *run, uint32_t which, const struct shape *stated,
                          enum data_type type);

/* A value with what the dump says of it. */
struct value with_stated_shape(struct value value, const struct shape *stated);

/* Places and runs the operation in hand. Each of `objects` is held. */
void execute(struct inference *run, const struct value *results, uint32_t *objects, uint32_t count);

/* The same for one whose readers compute it on the fly. Returns its result, held. */
uint32_t fuse(struct inference *run, const struct value *result);

/* Brings an object to the driver, for those ends of the ranges. */
void load_object(struct inference *run, uint32_t index, enum residence resident);

/* A value that may be any of several. It keeps `chosen`'s place in memory. */
uint32_t blur_object(struct inference *run, uint32_t chosen, const struct value *any);

void note_checkpoint(struct inference *run, uint32_t index);

/* placer.c */

/* For the operations [first, end). */
struct placer placer_of(struct arena *arena, const struct plan *plan, uint32_t first, uint32_t end);

/* Once it has its need, and its inputs are placed. */
struct placement placer_place(const struct placer *placer, uint32_t op);

/* EXEC_SPARK, or EXEC_MR in a plan for MapReduce. */
enum exec_type cluster_exec(const struct plan *plan);

/* One operation by itself, with its printed shape. */
struct sized_operation sized_alone(const struct plan *plan, const struct operation *op);

/* With the sizes that SystemDS will see when it recompiles. */
void size_by_execution(struct sized_operation *sized, const struct execution *execution);

/* Whether SystemDS compiles the block again before it runs, by itself or with what is around it. */
bool block_may_be_replanned(const struct plan *plan, const struct block *block);

/* Whether a distributed operation sends this input, which is not its largest, to all executors. */
bool is_broadcast(const struct plan *plan, const struct operation *op, const struct value *input);

/* rewrites.c */

/* The result of the instruction in hand, if it is a product that may yet change places with its
 * reader; else NO_INDEX. */
uint32_t defer_product(struct inference *run);

/* Runs the products that have waited for this one, and gives it the two factors that are left.
 * `held` gets those, or NO_INDEX. */
void order_products(struct inference *run, uint32_t held[2]);

/* Before that instruction gives the variable this object. */
void note_branch_result(struct inference *run, symbol variable, uint32_t object);

/* Whether any operand in hand `is_branched`. */
bool has_branched_input(const struct inference *run);

/* For an instruction in hand that is part of a masked product, such as W * (U %*% t(V)), it changes
 * the operands and the result to what will run. Returns whether its reader will compute it. */
bool mask_product(struct inference *run, struct value *result);

/* Whether the operation in hand will be part of its reader once its block is recompiled. */
bool is_rewritten_away(const struct inference *run, const struct value *result);

/* Whether it will then be X + s * Y or X - s * Y. */
bool becomes_scaled_sum(const struct inference *run);

/* cells.c */

/* The result of the instruction in hand, with its cells or its number where those are known. */
struct value with_known_cells(struct inference *run, struct value result);
bool has_known_cells(const struct inference *run, const struct value *value);

/* lists.c */

/* Whether the operation in hand only passes a list's entries on. Then it sets `results`, of which
 * the second may be NO_INDEX, and holds the first `count`. */
bool run_list_operation(struct inference *run, uint32_t results[2], uint32_t count);

uint32_t empty_list(struct inference *run);
/* `key` may be NULL. */
uint32_t with_entry(struct inference *run, uint32_t list, uint32_t entry, const char *key,
                    double times);

/* The entry for a parameter: by its name if the list has names, else by its position from 0. */
uint32_t argument_in_list(struct inference *run, uint32_t list, uint32_t position,
                          const char *name);

/* Whether the only operand in hand is a list of matrices. */
bool binds_matrices(const struct inference *run);

/* Replaces a list among the operands of cbind or rbind by its entries. */
void spread_lists(struct inference *run);

/* With so many more entries like its last; INFINITY if nothing bounds them. */
uint32_t extend_list(struct inference *run, uint32_t list, double count);

/* ../mismatch.c */

/* Of the operation in hand. */
void note_misfit(struct inference *run, uint32_t op);
void note_misfit_in_call(struct inference *run, uint32_t op, uint32_t callee);

/* notes.c */

struct runs runs_times(struct inference *run, struct runs a, struct runs b);

/* Notes what is live at an operation, and what it or its callee asks for on top. */
void note_demand(struct inference *run, uint32_t op, struct demand demand, uint32_t event,
                 uint32_t callee);
void note_execution(struct inference *run, struct execution execution);
/* `which` counts the operation's results. */
void note_value(struct inference *run, uint32_t op, uint32_t which, uint32_t object);
void note_block(struct inference *run, uint32_t block);
void note_trips(struct inference *run, struct loop_trips trips);
void note_eval(struct inference *run, struct named_call call);
void note_transfer(struct inference *run, struct named_object input,
                   enum transfer_direction direction);
void note_unknown_size(struct inference *run, uint32_t op);
void note_unknown_call(struct inference *run);
