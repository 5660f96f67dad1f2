/* The figure of the period, or another number of /periods, against the parameter that varies. */
#pragma once

#include "base/memory.h"
#include "io/plot/page.h"

typedef struct spr_period_point {
    size_t name; /* its place in `names` */
    int64_t number;
    bool known;
} spr_period_point;

typedef struct spr_period_list {
    spr_period_point *items;
    size_t count, capacity;
    spr_bytes names; /* each with its final zero */
    const char *game, *column;
    uint64_t least, most; /* of the parameters to show */
} spr_period_list;

/* Fails if no family is within the bounds. */
bool spr_draw_periods(spr_page *page, const spr_period_list *list, spr_error *error);
