/* Small integer helpers. */
#pragma once

#include <stdint.h>

static inline uint64_t spr_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t spr_max(uint64_t a, uint64_t b) { return a > b ? a : b; }
static inline uint64_t spr_divide_up(uint64_t a, uint64_t b) { return a / b + (a % b != 0); }
static inline uint64_t spr_round_up(uint64_t a, uint64_t step) { return spr_divide_up(a, step) * step; }
static inline uint64_t spr_bit(unsigned index) { return UINT64_C(1) << (index & 63); }

/* The word must not be zero. */
static inline unsigned spr_lowest_bit(uint64_t word) { return (unsigned)__builtin_ctzll(word); }

static inline uint64_t spr_gcd(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
