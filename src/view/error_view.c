#include "view/section_view.h"

const struct section_view error_view = {0};
