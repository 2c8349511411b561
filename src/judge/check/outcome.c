#include "judge/check/outcome.h"

enum ruling file_ruling(const struct checked_file *file) {
    enum ruling worst = file->judgements.count ? RULING_PASSED : RULING_NOT_JUDGED;
    VEC_EACH (judgement, file->judgements)
        worst = smaller(worst, judgement->ruling);
    VEC_EACH (message, file->messages)
        worst = smaller(worst, message->level);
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
        worst = smaller(worst, file_ruling(file));
    return worst;
}
