#include "view/section_view.h"

const struct section_view cplan_view = {0};
