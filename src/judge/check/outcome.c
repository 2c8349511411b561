#include "judge/check/outcome.h"

static enum ruling worse_ruling(enum ruling a, enum ruling b) {
    return a < b ? a : b;
}

enum ruling file_ruling(const struct checked_file *file) {
    static const enum ruling of_level[] = {[CHECK_ERROR] = RULING_NOT_JUDGED,
                                           [CHECK_FAILURE] = RULING_FAILED,
                                           [CHECK_NOTE] = RULING_PASSED};
    enum ruling worst = file->judgements.count ? RULING_PASSED : RULING_NOT_JUDGED;
    VEC_EACH (judgement, file->judgements)
        worst = worse_ruling(worst, judgement->ruling);
    VEC_EACH (message, file->messages)
        worst = worse_ruling(worst, of_level[message->level]);
    return worst;
}

uint32_t count_files_ruled(const check_report *report, enum ruling ruling) {
    uint32_t count = 0;
    VEC_EACH (file, *report)
        count += file_ruling(file) == ruling;
    return count;
}

enum ruling report_ruling(const check_report *report) {
    enum ruling worst = report->count ? RULING_PASSED : RULING_NOT_JUDGED;
    VEC_EACH (file, *report)
        worst = worse_ruling(worst, file_ruling(file));
    return worst;
}
