#include "view/section_view.h"

const struct section_view statistics_view = {0};
