#include "view/section_view.h"

const struct section_view *view_of(const struct section *section) {
    static const struct section_view *const views[SECTION_KIND_COUNT] = {
        [SECTION_RUNTIME] = &plan_view,    [SECTION_HOPS] = &plan_view,
        [SECTION_RECOMPILE] = &plan_view,  [SECTION_CPLAN] = &cplan_view,
        [SECTION_LINEAGE] = &lineage_view, [SECTION_STATISTICS] = &statistics_view,
        [SECTION_ERROR] = &error_view,
    };
    return views[section->kind];
}
