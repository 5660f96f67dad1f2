/* Quoting, so that any text reaches a program as one word and as it is. */
#pragma once

#include "base/bytes.h"

/* Quotes the word for any POSIX shell. */
void spr_quote_for_shell(const char *word, size_t length, spr_bytes *line);

/* For bash, on one line: sbatch refuses a script that has a carriage return. */
void spr_quote_for_bash(const char *word, size_t length, spr_bytes *line);

/* For a #SBATCH line. The word must have no control character. */
void spr_quote_for_sbatch(const char *word, spr_bytes *line);

bool spr_has_control_character(const char *word, size_t length);

/* Appends the command line that runs sprague with these words. */
void spr_quote_command(const char *const *words, size_t count, spr_bytes *line);
