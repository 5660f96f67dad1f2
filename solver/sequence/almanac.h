/* Single terms of the proved sequences, for a search that meets a long ray. Sequences are computed on demand,
 * only as far as they are needed, and kept. One thread's state. */
#pragma once

#include "base/watch.h"
#include "solver/sequence/growth.h"

typedef struct spr_almanac spr_almanac;

spr_almanac *spr_almanac_create(const spr_core_rules *rules, spr_watch *watch, spr_budget *budget);
void spr_almanac_destroy(spr_almanac *almanac);

const spr_ray_rule *spr_almanac_rule(const spr_almanac *almanac);

/* The value of a path. */
uint32_t spr_almanac_path(const spr_almanac *almanac, uint32_t vertices);

/* These mean nothing if the watch has stopped: a term of a growth, as spr_growth_of names it; and the value
 * of so many leaves in Graph Nim with a ray of so many edges. */
uint32_t spr_almanac_term(spr_almanac *almanac, spr_growth_kind kind, spr_core core, spr_core other,
                          uint32_t index);
uint32_t spr_almanac_broom(spr_almanac *almanac, uint32_t leaves, uint32_t ray);

/* Finds the value of a connected graph that is a path or a cycle, or has a long part (long_part.h).
 * False if it is no such graph. */
bool spr_almanac_graph(spr_almanac *almanac, const spr_graph *connected, uint32_t *value);
