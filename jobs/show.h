/* Printing a stored table, for `show` and for the summary of a run. */
#pragma once

#include "io/hdf5/reader.h"
#include "io/printer.h"

/* Prints up to `most` rows. With NULL for `columns`, it prints those that the run did. */
bool spr_show_table(spr_stored_table *table, spr_format format, const char *columns, uint64_t most,
                    spr_error *error);
