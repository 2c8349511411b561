#include "analysis/diff/diff.h"
#include "base/text.h"
#include "tests/support/support.h"

/* Users store these. A change of any of them needs a new prefix. */
TEST(fingerprints_are_pinned) {
    static const struct {
        const char *sample, *fingerprint;
    } pins[] = {
        {"ridge.large.3.4.runtime.txt", "v1:08f6b8fab83d0404"},
        {"ridge.large.3.4.hops.txt", "v1:3a77add50e593e73"},
        {"control.large.3.4.runtime.txt", "v1:58d9ff0ea5697b95"},
        {"control.large.3.4.hops.txt", "v1:7788564d68b170c6"},
        {"pipeline.large.3.4.runtime.txt", "v1:60507603b69663c0"},
        {"pipeline.large.2.0.hops.txt", "v1:474d7160ca8c5cfc"},
        {"ridge.huge.mr.1.2.runtime.txt", "v1:c2de05681b6aa7ce"},
        {"frames.small.3.4.runtime.txt", "v1:d551cb75f8d58d9a"},
        {"strings.small.3.4.runtime.txt", "v1:9e6a47583178d74c"},
    };
    for (size_t at = 0; at < COUNT_OF(pins); at++) {
        const struct plan *plan = plan_from_text(arena, sample_text(arena, pins[at].sample));
        assert_string_equal(plan_fingerprint(arena, plan), pins[at].fingerprint);
    }
}

/* Of a plan whose only block has these lines. */
static const char *fingerprint_of(struct arena *arena, const char *lines) {
    struct writer *text = writer_to_memory(arena);
    write_format(text, "# EXPLAIN (%s):\nPROGRAM\n--MAIN PROGRAM\n",
                 *lines == '(' ? "HOPS" : "RUNTIME");
    write_text(text, "----GENERIC (lines 1-2) [recompile=false]\n------");
    for (; *lines; lines++)
        write_text(text, *lines == '\n' ? "\n------" : (char[]){*lines, '\0'});
    write_text(text, "\n\n");
    return plan_fingerprint(arena, plan_from_text(arena, writer_text(text)));
}

struct pair {
    const char *what, *one, *other;
};

static void check_pairs(struct arena *arena, const struct pair *pairs, size_t count, bool same) {
    for (const struct pair *pair = pairs; pair < pairs + count; pair++)
        if (text_equal(fingerprint_of(arena, pair->one), fingerprint_of(arena, pair->other)) !=
            same)
            fail_msg("%s: the fingerprints are %s", pair->what, same ? "different" : "equal");
}

#define M ".MATRIX.FP64"
#define ONE "1.SCALAR.INT64.true"
#define SIZES " [9,9,1000,-1] [0,0,0 -> 0MB], CP"

TEST(spellings_are_no_difference) {
    static const struct pair pairs[] = {
        {"call", "CP FCall .defaultNS f true 1 1 x=X" M " Y",
         "CP extfunct .defaultNS f 1 1 x=X.MATRIX.DOUBLE Y"},
        {"scratch memory of a convolution", "CP conv2d X" M " F" M " Y" M " 2 14112.0",
         "CP conv2d X" M " F" M " Y" M " 12 8.4672E7"},
        {"id of a workload", "CP compress X" M " Y" M " 1790 2", "CP compress X" M " Y" M " 53 12"},
        {"namespace of built-ins", "CP fcall .defaultNS m_lm true 0 1 Y",
         "CP FCall .builtinNS m_lm true 0 1 Y"},
        {"directory of a namespace", "CP FCall /a/lib.dml f true 0 1 Y",
         "CP FCall ./b/c/lib.dml f true 0 1 Y"},
        {"literal type", "CP assignvar " ONE " i.SCALAR.INT64",
         "CP assignvar 1.SCALAR.INT.true i.SCALAR.INT"},
        {"two block sizes",
         "CP createvar _mVar1 t true MATRIX binaryblock 5 1 1000 1000 0 copy\n"
         "CP rand " ONE " " ONE " 1000 1000 0.0 0.0 1.0 -1 uniform 1.0 2 _mVar1" M,
         "CP createvar _mVar7 u true MATRIX binary 5 1 1000 0 copy\n"
         "CP rand " ONE " " ONE " 1000 0 0 1.0 -1 uniform 1.0 8 _mVar7" M},
        {"flag that is off", "CP abs X" M " _mVar1" M, "CP abs X" M " _mVar1" M " 2 false"},
        {"order of keywords", "CP replace pattern=0 replacement=1 target=X _mVar1" M,
         "CP replace target=X replacement=1 pattern=0 _mVar1" M},
        {"variable that was seen before", "CP rmvar n\nSPARK rexpand max=n target=X _mVar1" M,
         "SPARK rexpand max=n target=X _mVar1" M "\nCP rmvar n"},
        {"generated class", "CP spoof codegen.TMP3 X" M " _mVar1" M " 2",
         "CP spoof codegen.TMP41 X" M " _mVar1" M " 2"},
        {"copy or move", "CP r' X" M " _mVar1" M "\nCP mvvar _mVar1 Y",
         "CP r' X" M " _mVar1" M "\nCP cpvar _mVar1 Y\nCP rmvar _mVar1"},
        {"inlined variable", "CP cpvar X 3_a\nCP r' 3_a" M " _mVar1" M,
         "CP cpvar X 12_a\nCP r' 12_a" M " _mVar1" M},
        {"transpose hop", "(1) TRead X" SIZES "\n(2) r(t) (1)" SIZES,
         "(5) TRead X" SIZES "\n(9) r(r') (5)" SIZES},
        {"TRead after TWrite",
         "(1) TRead X" SIZES "\n(2) TWrite X" SIZES "\n(3) TWrite Y (1)" SIZES,
         "(2) TWrite X" SIZES "\n(1) TRead X" SIZES "\n(3) TWrite Y (1)" SIZES},
    };
    check_pairs(arena, pairs, COUNT_OF(pairs), true);
}

#define DRAW(number) "CP rand " ONE " " ONE " 1000 0 1 1.0 -1 uniform 1.0 2 _mVar" #number M "\n"

TEST(meanings_are) {
    static const struct pair pairs[] = {
        {"variable", "CP r' X1" M " _mVar1" M, "CP r' X2" M " _mVar1" M},
        {"option", "CP tsmm X" M " _mVar1" M " LEFT 2", "CP tsmm X" M " _mVar1" M " RIGHT 2"},
        {"side of a literal", "CP - X" M " " ONE " _mVar1" M, "CP - " ONE " X" M " _mVar1" M},
        {"string that looks generated", "CP assignvar _mVar1.SCALAR.STRING.true s.SCALAR.STRING",
         "CP assignvar _mVar2.SCALAR.STRING.true s.SCALAR.STRING"},
        {"place of a flag", "SPARK ctable X" M " _mVar1" M " false true",
         "SPARK ctable X" M " _mVar1" M " true false"},
        {"callee", "CP FCall a.dml f true 0 1 Y", "CP FCall b.dml f true 0 1 Y"},
        {"directories that tell callees apart",
         "CP FCall a/l.dml f true 0 1 Y\nCP FCall b/l.dml f true 0 1 Z",
         "CP FCall b/l.dml f true 0 1 Y\nCP FCall a/l.dml f true 0 1 Z"},
        {"which result", "CP eigen X" M " _funvar1 _funvar2\nCP cpvar _funvar1 Y",
         "CP eigen X" M " _funvar1 _funvar2\nCP cpvar _funvar2 Y"},
        {"order of assignments", "CP cpvar A Y\nCP cpvar B Y", "CP cpvar B Y\nCP cpvar A Y"},
        {"equal values", DRAW(1) DRAW(2) "CP cpvar _mVar1 A\nCP cpvar _mVar2 B\nCP cpvar _mVar1 C",
         DRAW(1) DRAW(2) "CP cpvar _mVar1 A\nCP cpvar _mVar2 B\nCP cpvar _mVar2 C"},
    };
    check_pairs(arena, pairs, COUNT_OF(pairs), false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fingerprints_are_pinned),
        cmocka_unit_test(spellings_are_no_difference),
        cmocka_unit_test(meanings_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
