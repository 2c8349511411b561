#include "view/section_view.h"

const struct section_view lineage_view = {0};
