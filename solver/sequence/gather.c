#include "solver/sequence/gather.h"

#include <string.h>

enum { TABLE_BYTES = 2 * SPR_BLOCK };

unsigned spr_option_blocks(const spr_core_option *option) {
    unsigned highest = 0;
    for (unsigned b = 0; b <= option->sequence->largest / SPR_BLOCK; b++)
        highest = (unsigned)spr_max(highest, b ^ option->block);
    return highest + 1;
}

static void fill_table(uint8_t table[TABLE_BYTES], uint16_t members) {
    static const uint8_t halves[2 * SPR_BLOCK] = {
        1, 2, 4, 8, 16, 32, 64, 128, [24] = 1, 2, 4, 8, 16, 32, 64, 128};
    memset(table, 0, TABLE_BYTES);
    for (unsigned rest = members; rest; rest &= rest - 1)
        for (unsigned v = 0; v < TABLE_BYTES; v++) table[v] |= halves[v ^ spr_lowest_bit(rest)];
}

static spr_source source_of(const spr_core_option *move, const uint8_t *table, uint64_t first) {
    const spr_sequence *sequence = move->sequence;
    spr_source source = {.at = sequence->terms, .members = table, .block_xor = (uint8_t)move->block};
    source.back = sequence->period.length ? spr_round_up(SPR_TILE, sequence->period.length) : 0;
    source.end = source.at + sequence->period.start + source.back;
    source.at += spr_period_fold(sequence->period, first);
    return source;
}

static void gather_large(const spr_core_option *move, uint64_t first, size_t count, spr_sets *sets) {
    uint16_t members[SPR_BLOCK];
    for (unsigned v = 0; v < SPR_BLOCK; v++) members[v] = (uint16_t)spr_word_xor(move->members, v);
    uint64_t index = spr_period_fold(move->sequence->period, first);
    for (size_t i = 0; i < count; i++) {
        unsigned term = spr_sequence_at(move->sequence, index);
        spr_sets_add_block(sets, i, term ^ move->block * SPR_BLOCK, members[term % SPR_BLOCK]);
        if (++index == move->sequence->length) index = move->sequence->period.start;
    }
}

spr_gatherer spr_gatherer_begin(const spr_kernel *kernel, spr_core_option *options, size_t count,
                                uint64_t first) {
    spr_gatherer self = {kernel,
                         options,
                         count,
                         .next = first,
                         .sources = spr_realloc(NULL, count, sizeof *self.sources),
                         .tables = spr_realloc(NULL, count, sizeof *self.tables)};
    for (size_t i = 0; i < count; i++) {
        spr_core_option move = options[i];
        unsigned blocks = spr_option_blocks(&move);
        if (blocks > SPR_KERNEL_VALUES / SPR_BLOCK) continue;
        size_t s = self.source_count++;
        options[i] = options[s];
        options[s] = move;
        fill_table(self.tables[s], move.members);
        self.sources[s] = source_of(&move, self.tables[s], first);
        self.blocks = (unsigned)spr_max(self.blocks, blocks);
    }
    return self;
}

void spr_gatherer_free(spr_gatherer *self) {
    spr_sets_free(&self->sets);
    free(self->sources);
    free(self->tables);
}

void spr_gatherer_next(spr_gatherer *self, size_t count) {

    spr_sets_clear(&self->sets, spr_round_up(count, SPR_TILE));
    self->kernel->gather(self->sources, self->source_count, self->blocks, &self->sets);
    for (size_t i = self->source_count; i < self->count; i++)
        gather_large(&self->options[i], self->next, count, &self->sets);
    self->next += count;
}
