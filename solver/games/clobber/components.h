/* The games that positions on paths are sums of, each with its options and its atomic weight.
 *
 * A component is either a strip, which is a path with a stone on every vertex, or a small canonical form that
 * stands for all strips of its value. Ups and nimbers are not components: a sum just counts them.
 *
 * Components are numbered as forms are: 0 is none, bit 1 says that it is not its own negative, and bit 0
 * which of the two it is. The numbers mean nothing outside one catalogue. */
#pragma once

#include "solver/value/value.h"

enum { SPR_COMPONENT_BITS = 21, SPR_COMPONENT_STEP = 4 };

/* What a move leaves of a component, or what a strip is equal to. A zeroed struct is the game 0. */
typedef struct spr_remnant {
    uint32_t components[2]; /* the greater number first */
    int16_t ups;
    uint16_t nimber;
    spr_value weight; /* atomic */
} spr_remnant;

typedef struct spr_component {
    spr_value weight;
    spr_value value;   /* 0 if it is not known */
    uint32_t first[2]; /* of Left's options, and of the negatives of Right's */
    uint16_t counts[2];
    uint32_t size; /* a guess at the logarithm of the work that it adds to a search */
} spr_component;

typedef SPR_VECTOR(spr_remnant) spr_remnants;

typedef struct spr_components {
    spr_algebra *algebra;           /* holds the weights and values */
    SPR_VECTOR(spr_component) list; /* begins with a zeroed one */
    spr_remnants options;
} spr_components;

static inline const spr_component *spr_component_at(const spr_components *all, uint32_t number) {
    return &all->list.items[number / SPR_COMPONENT_STEP];
}

/* Left's options are those from here on, as many as spr_component_count_options says. */
static inline const spr_remnant *spr_component_options(const spr_components *all, uint32_t number) {
    return all->options.items + spr_component_at(all, number)->first[number & 1];
}

static inline uint32_t spr_component_count_options(const spr_components *all, uint32_t number) {
    return spr_component_at(all, number)->counts[number & 1];
}

/* The remnant as one side sees it. Left is 0. */
static inline spr_remnant spr_remnant_for(spr_remnant remnant, unsigned side) {
    if (!side) return remnant;
    return (spr_remnant){{spr_form_negative(remnant.components[0]), spr_form_negative(remnant.components[1])},
                         (int16_t)-remnant.ups,
                         remnant.nimber,
                         spr_value_negative(remnant.weight)};
}

/* Weights are games, but most are small numbers, whose codes add and compare as they are. The number of
 * stones bounds a weight, so the sum of two such codes is one too. */
enum { SPR_CODE_OF_ONE = 1 << 13 };

static inline spr_value spr_weight_of(int32_t integer) {
    return (spr_value){.middle = integer * SPR_CODE_OF_ONE};
}

static inline spr_value spr_weight_add(spr_algebra *algebra, spr_value a, spr_value b) {
    if ((a.form && b.form) || (a.middle | b.middle) & 1) return spr_value_add(algebra, a, b, SPR_EXACT);
    return (spr_value){a.middle + b.middle, a.spread | b.spread, a.form | b.form};
}

static inline bool spr_weight_at_most(spr_algebra *algebra, spr_value a, spr_value b) {
    if (a.form || b.form || (a.middle | b.middle) & 1) return spr_value_at_most(algebra, a, b);
    return a.middle <= b.middle;
}

/* The stop with Right to move, in units of 2^-13 and rounded down. */
static inline int32_t spr_weight_stop(spr_algebra *algebra, spr_value weight) {
    if (!((weight.middle | weight.spread) & 1)) return weight.middle - weight.spread;
    return (int32_t)(spr_value_stop(algebra, weight, 1) >> __builtin_ctzll(SPR_ONE / SPR_CODE_OF_ONE));
}
