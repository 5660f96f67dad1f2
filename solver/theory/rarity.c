#include "solver/theory/rarity.h"

enum { ENOUGH_ROUNDS = 8, COUNT_BITS = 17, COMPANY_BITS = 30 };

typedef struct look {
    uint64_t colour, mixed;
    uint32_t alike, turn; /* how many have this colour, and which of them this is */
    uint64_t company;     /* `alike` over all rounds: differences reach the middle last */
} look;

static void recolour(const spr_graph *graph, look *looks, spr_ranked *vertices, size_t count) {
    for (size_t i = 0; i < count; i++)
        looks[vertices[i].item].mixed = spr_mix(looks[vertices[i].item].colour);
    for (size_t i = 0; i < count; i++) {
        look *own = &looks[vertices[i].item];
        own->colour = spr_mix(own->mixed);
        SPR_EACH_NEIGHBOUR(w, graph, vertices[i].item) own->colour += looks[*w].mixed;
        vertices[i].rank = own->colour;
    }
    spr_sort_ranked(vertices, count);
}

/* Returns the size of the smallest class, or 0 if none has changed. */
static size_t count_classes(look *looks, const spr_ranked *vertices, size_t count) {
    size_t smallest = count;
    bool changed = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && vertices[end].rank == vertices[first].rank) end++;
        smallest = spr_min(smallest, end - first);
        for (size_t i = first; i < end; i++) {
            look *own = &looks[vertices[i].item];
            changed |= own->alike != end - first;
            own->company += end - first;
            own->alike = (uint32_t)(end - first);
            own->turn = (uint32_t)(i - first);
        }
    }
    return changed ? smallest : 0;
}

void spr_rank_by_rarity(const spr_graph *graph, spr_ranked *vertices, size_t count, spr_watch *watch,
                        uint64_t last_look) {
    look *looks = spr_alloc(graph->order, sizeof *looks);
    for (uint32_t round = 0; watch->looks <= last_look && spr_watch_spend(watch, 6 * count + graph->size / 4);
         round++) {
        recolour(graph, looks, vertices, count);
        size_t smallest = count_classes(looks, vertices, count);
        if (!smallest || (smallest == 1 && round >= ENOUGH_ROUNDS)) break;
    }
    for (size_t i = 0; i < count; i++) {
        const look *own = &looks[vertices[i].item];
        vertices[i].rank = ((uint64_t)own->turn << COUNT_BITS | own->alike) << COMPANY_BITS |
                           (~own->company & spr_low_bits(COMPANY_BITS));
    }
    spr_sort_ranked(vertices, count);
    free(looks);
}
