/* Reads the FAMILY arguments of `sequence` into a list of growing families. */
#pragma once

#include "jobs/shard.h"
#include "solver/sequence/families.h"

enum { SPR_MOST_FAMILIES = 1000000 };

/* Begin from zeros and plan.rules. */
typedef struct spr_growing {
    spr_core_plan plan;
    SPR_VECTOR(spr_family) families;
    SPR_VECTOR(size_t) label_starts;
    spr_bytes labels;
} spr_growing;

/* Adds the members of arguments such as "broom(n,2..9)", and appends their tidied texts to `question`. A
 * shard gets a run of consecutive members. */
bool spr_growing_read(spr_growing *list, const char *const *arguments, size_t count, spr_shard shard,
                      spr_bytes *question, spr_error *error);
void spr_growing_free(spr_growing *list);

static inline const char *spr_growing_label(const spr_growing *list, size_t family) {
    return (const char *)list->labels.data + list->label_starts.items[family];
}
