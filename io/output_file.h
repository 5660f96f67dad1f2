/* Replacing a file all at once: write a temporary one beside it, sync it, and rename it. */
#pragma once

#include "base/error.h"

/* The file that `path` finally names, once it is known that it can be written. The caller frees it.
 * `occupied` says whether it has contents now. */
char *spr_output_check(const char *path, bool *occupied, spr_error *error);

/* Creates an empty file beside `path`, and returns its descriptor or -1. It has no name, so it
 * disappears with the process. */
int spr_output_scratch(const char *path, spr_error *error);

/* Creates the temporary file for `path` and returns its name, which is valid until the commit or the
 * abandon. A signal or a fatal error before then removes it. There is one at a time. */
const char *spr_output_begin(const char *path, spr_error *error);

/* On failure the temporary file is removed and `path` is as it was. */
bool spr_output_commit(const char *path, spr_error *error);
void spr_output_abandon(void);

/* Sets SPR_FAILED for a write to `path` that failed with `cause`, an errno. Returns false. */
bool spr_output_failed(const char *path, int cause, spr_error *error);
