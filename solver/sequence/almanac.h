/* Single terms of the proved sequences, for a search that meets a long ray. Sequences are computed on demand,
 * only as far as they are needed, and kept. One thread's state. */
#pragma once

#include "base/watch.h"
#include "solver/sequence/core.h"

typedef struct spr_almanac spr_almanac;

spr_almanac *spr_almanac_create(const spr_core_rules *rules, spr_watch *watch, spr_budget *budget);
void spr_almanac_destroy(spr_almanac *almanac);

const spr_ray_rule *spr_almanac_rule(const spr_almanac *almanac);

/* The value of a core, or of so many leaves in Graph Nim, with a ray of so many edges. It means nothing if
 * the watch has stopped. */
uint32_t spr_almanac_core(spr_almanac *almanac, spr_core core, uint32_t ray);
uint32_t spr_almanac_broom(spr_almanac *almanac, uint32_t leaves, uint32_t ray);
