#include "view/section_view.h"

const struct section_view plan_view = {0};
