/* In a game plus a probe, Left moves in the game or takes the hottest switch. That recursion gives the true
 * stops, since a sum of games that are not numbers is never a zugzwang. */
#include "solver/value/algebra.h"

/* Each is its hottest switch, in halves, and an earlier probe. The first is 0. */
static const struct {
    uint8_t halves, rest;
} probes[SPR_PROBES] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {2, 1}, {3, 1}, {3, 2},
                        {4, 1}, {4, 2}, {4, 3}, {3, 5}, {4, 5}, {4, 6}, {4, 7}, {4, 11}};

enum { NO_MOVE = INT16_MIN, FARTHEST = SPR_CODES_PER_EIGHTH << 10 };

void spr_form_probe(const char *arena, spr_form *form) {
    int16_t stops[2][SPR_PROBES];
    const spr_value *option = form->options;
    for (unsigned side = 0; side < 2; side++) {
        for (unsigned i = 0; i < SPR_PROBES; i++) stops[side][i] = NO_MOVE;
        for (uint32_t left = form->counts[side]; left--; option++) {
            const spr_form *next = spr_form_in(arena, option->form);
            if (!next->is_probed || !spr_probes_reach(option->middle) || abs(option->middle) > FARTHEST)
                return;
            for (unsigned i = 0; i < SPR_PROBES; i++) {
                int16_t stop =
                    (int16_t)(option->middle / SPR_CODES_PER_EIGHTH - next->stops[!(option->form & 1)][i]);
                stops[side][i] = (int16_t)(stop > stops[side][i] ? stop : stops[side][i]);
            }
        }
        if (!form->counts[side]) *stops[side] = -1; /* at a number */
    }
    for (unsigned i = 0; i < SPR_PROBES; i++)
        for (unsigned side = 0; side < 2; side++) {
            int16_t taken = (int16_t)(4 * probes[i].halves - stops[!side][probes[i].rest]),
                    *stop = &stops[side][i];
            if (i && taken > *stop) *stop = taken;
            if (*stop < SPR_LOWEST_PROBE_STOP || *stop > SPR_HIGHEST_PROBE_STOP) return;
            form->stops[side][i] = (int8_t)*stop;
        }
    form->is_probed = true;
}
