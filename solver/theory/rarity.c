#include "solver/theory/rarity.h"

#include <string.h>

enum { ENOUGH_ROUNDS = 8, COUNT_BITS = 17, COMPANY_BITS = 30 };

typedef struct look {
    uint64_t colour, before;
    uint32_t slot, turn; /* its colour's, and which of the vertices with that colour it is */
    uint64_t company;    /* the sizes of its classes over all rounds: differences reach the middle last */
} look;

typedef struct colour_class {
    uint64_t colour;
    uint32_t size;
} colour_class;

typedef struct colouring {
    const spr_graph *graph;
    const spr_ranked *vertices;
    size_t count, mask;
    look *looks;
    colour_class *classes; /* a hash table */
} colouring;

/* One round of colour refinement. Returns the number of classes. */
static size_t recolour(const colouring *self) {
    size_t classes = 0;
    memset(self->classes, 0, (self->mask + 1) * sizeof *self->classes);
    for (size_t i = 0; i < self->count; i++) {
        look *own = &self->looks[self->vertices[i].item];
        uint64_t sum = spr_mix(own->before);
        SPR_EACH_NEIGHBOUR(w, self->graph, self->vertices[i].item) sum += self->looks[*w].before;
        size_t slot = (own->colour = spr_mix(sum)) & self->mask;
        while (self->classes[slot].size && self->classes[slot].colour != own->colour)
            slot = (slot + 1) & self->mask;
        self->classes[own->slot = (uint32_t)slot].colour = own->colour;
        own->turn = self->classes[slot].size++;
        classes += !own->turn;
    }
    return classes;
}

void spr_rank_by_rarity(const spr_graph *graph, spr_ranked *vertices, size_t count, spr_watch *watch,
                        uint64_t last_look) {
    colouring self = {graph, vertices, count, .mask = spr_low_bits(spr_bit_length(count + count / 2))};
    self.looks = spr_alloc(graph->order, sizeof *self.looks);
    self.classes = spr_alloc(self.mask + 1, sizeof *self.classes);
    for (size_t round = 0, known = 0;
         watch->looks <= last_look && spr_watch_spend(watch, 2 * count + graph->size / 4); round++) {
        size_t classes = recolour(&self);
        bool loner = false;
        for (size_t i = 0; i < count; i++) {
            look *own = &self.looks[vertices[i].item];
            own->before = own->colour;
            own->company += self.classes[own->slot].size;
            loner |= self.classes[own->slot].size == 1;
        }
        if (classes == known || (loner && round >= ENOUGH_ROUNDS)) break;
        known = classes;
    }
    for (size_t i = 0; i < count; i++) {
        const look *own = &self.looks[vertices[i].item];
        uint64_t rarity = (uint64_t)own->turn << COUNT_BITS | self.classes[own->slot].size;
        vertices[i].rank = rarity << COMPANY_BITS | (~own->company & spr_low_bits(COMPANY_BITS));
    }
    spr_sort_ranked(vertices, count);
    free(self.looks);
    free(self.classes);
}
