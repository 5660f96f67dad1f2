/* The figure of a census: bars for one counted column, and a shaded table of the last against the others. */
#pragma once

#include "io/plot/classes.h"

typedef struct spr_count_chart {
    spr_dimension down, across; /* the second may have no columns */
    spr_key_set pairs;
    spr_words counts; /* of the pairs */
    uint64_t total;
    bool has_unanswered;
} spr_count_chart;

/* The columns must outlive it. */
void spr_count_chart_init(spr_count_chart *census, spr_schema counted);
void spr_count_chart_free(spr_count_chart *census);

void spr_count_chart_add(spr_count_chart *census, const spr_cell *cells, uint64_t count);

/* Something must have been added. */
void spr_draw_counts(spr_page *page, spr_count_chart *census, const char *subtitle);
