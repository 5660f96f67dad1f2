/* Where a figure goes. */
#pragma once

#include "base/bytes.h"

/* The file that a figure may be written to under this name, which the caller frees. Unless `force` is set, it
 * replaces only another SVG file; it never replaces `input`. */
char *spr_figure_target(const char *path, const char *input, bool force, spr_error *error);
