/* The figures of terms. Each fills an empty page, and loads the terms that it needs. */
#pragma once

#include "io/plot/page.h"
#include "io/plot/series.h"

enum { SPR_MOST_SEQUENCE_PANELS = 6, SPR_WIDEST_TERM_TABLE = 120 };

/* g(n) against n, in a panel for each series. Every series must have terms. */
bool spr_draw_sequences(spr_page *page, spr_series_list *list, spr_error *error);

/* The first series in rows of `width` terms, or with 0 of a number that suits its period. */
bool spr_draw_term_table(spr_page *page, spr_series_list *list, uint64_t width, spr_error *error);

/* A row of colours for each series. At least one must have terms. */
bool spr_draw_heat_map(spr_page *page, spr_series_list *list, spr_error *error);
