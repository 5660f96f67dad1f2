#include "solver/sequence/core.h"

#include <string.h>

enum { LONGEST_STRETCH = 16 * SPR_TILE, SHORTEST_STRETCH = 2 * SPR_TILE };

/* The moves to one smaller core whose loose pieces have values in one block. */
typedef struct option {
    const spr_sequence *sequence;
    unsigned block;
    uint16_t members;
} option;

typedef uint8_t member_table[2 * SPR_BLOCK];

struct spr_core_moves {
    const spr_core_access *access;
    spr_ray ray;
    SPR_VECTOR(option) options;
    const spr_sequence *target;
    spr_period period;       /* common to the smaller cores */
    uint64_t known;          /* terms that they all know */
    spr_shortfall shortfall; /* of the one that knows fewest */

    /* The options again, those that the kernel can take. They are moved to the front. */
    spr_source *sources;
    member_table *tables;
    size_t source_count;
    unsigned blocks;
};

unsigned spr_core_moves_to(spr_core_moves *moves, spr_core core) {
    static const spr_sequence nothing = {.shortfall = SPR_OUT_OF_TERMS};
    const spr_sequence *target =
        moves->known ? moves->access->sequence_of(moves->access->context, core) : NULL;
    moves->target = target = target ? target : &nothing;
    moves->period = spr_period_join(moves->period, target->period);
    if (target->shortfall && target->length < moves->known) {
        moves->known = target->length;
        moves->shortfall = target->shortfall;
    }
    return target->length ? spr_sequence_at(target, 0) : 0;
}

void spr_core_moves_add(spr_core_moves *moves, unsigned value) {
    option *last = moves->options.count ? &moves->options.items[moves->options.count - 1] : NULL;
    if (!last || last->sequence != moves->target || last->block != value / SPR_BLOCK) {
        last = SPR_PUSH(&moves->options);
        *last = (option){.sequence = moves->target, .block = value / SPR_BLOCK};
    }
    last->members |= (uint16_t)spr_bit(value % SPR_BLOCK);
}

void spr_core_moves_loose(spr_core_moves *moves, unsigned value) { spr_ray_add_loose(&moves->ray, value); }

/* One more than the highest block that the option can rule out. */
static unsigned blocks_reached(const option *move) {
    unsigned highest = 0;
    for (unsigned b = 0; b <= move->sequence->largest / SPR_BLOCK; b++)
        highest = (unsigned)spr_max(highest, b ^ move->block);
    return highest + 1;
}

static void fill_table(member_table table, uint16_t members) {
    static const uint8_t halves[2 * SPR_BLOCK] = {
        1, 2, 4, 8, 16, 32, 64, 128, [24] = 1, 2, 4, 8, 16, 32, 64, 128};
    memset(table, 0, sizeof(member_table));
    for (unsigned rest = members; rest; rest &= rest - 1)
        for (unsigned v = 0; v < sizeof(member_table); v++) table[v] |= halves[v ^ spr_lowest_bit(rest)];
}

static spr_source source_of(const option *move, const uint8_t *table) {
    const spr_sequence *sequence = move->sequence;
    spr_source source = {.at = sequence->terms, .members = table, .block_xor = (uint8_t)move->block};
    source.back = sequence->period.length ? spr_round_up(SPR_TILE, sequence->period.length) : 0;
    source.end = source.at + sequence->period.start + source.back;
    return source;
}

static void prepare_sources(spr_core_moves *moves) {
    option *options = moves->options.items;
    moves->sources = spr_realloc(NULL, moves->options.count, sizeof *moves->sources);
    moves->tables = spr_realloc(NULL, moves->options.count, sizeof *moves->tables);
    for (size_t i = 0; i < moves->options.count; i++) {
        option move = options[i];
        unsigned blocks = blocks_reached(&move);
        if (blocks > SPR_KERNEL_VALUES / SPR_BLOCK) continue;
        size_t s = moves->source_count++;
        options[i] = options[s];
        options[s] = move;
        fill_table(moves->tables[s], move.members);
        moves->sources[s] = source_of(&move, moves->tables[s]);
        moves->blocks = (unsigned)spr_max(moves->blocks, blocks);
    }
}

static void gather_large(const option *move, uint64_t first, size_t count, spr_sets *sets) {
    uint16_t members[SPR_BLOCK];
    for (unsigned v = 0; v < SPR_BLOCK; v++) members[v] = (uint16_t)spr_word_xor(move->members, v);
    uint64_t index = spr_period_fold(move->sequence->period, first);
    for (size_t i = 0; i < count; i++) {
        unsigned term = spr_sequence_at(move->sequence, index);
        spr_sets_add_block(sets, i, term ^ move->block * SPR_BLOCK, members[term % SPR_BLOCK]);
        if (++index == move->sequence->length) index = move->sequence->period.start;
    }
}

/* No proof can come before the smaller cores have gone round once, and most come soon after. */
static size_t next_stretch(const spr_core_moves *moves) {
    uint64_t length = moves->ray.length, earliest = moves->period.start + moves->period.length;
    uint64_t wanted = !moves->period.length ? LONGEST_STRETCH
                      : earliest > length   ? earliest - length
                                            : length / 16;
    return spr_round_up(spr_min(spr_max(wanted, SHORTEST_STRETCH), LONGEST_STRETCH), SPR_TILE);
}

static void grow(spr_core_moves *moves) {
    spr_ray *ray = &moves->ray;
    spr_sets sets = {0};
    prepare_sources(moves);
    while (ray->length < moves->known && !moves->access->stopped(moves->access->context)) {
        size_t count = spr_min(next_stretch(moves), moves->known - ray->length);
        spr_sets_clear(&sets, spr_round_up(count, SPR_TILE));
        ray->engine.kernel->gather(moves->sources, moves->source_count, moves->blocks, &sets);
        for (size_t i = moves->source_count; i < moves->options.count; i++)
            gather_large(&moves->options.items[i], ray->length, count, &sets);
        if (!spr_ray_extend(ray, &sets, count)) {
            moves->shortfall = SPR_OUT_OF_MEMORY;
            break;
        }
        if (spr_ray_prove(ray, moves->period, ray->length == moves->known)) break;
    }
    spr_sets_free(&sets);
    free(moves->sources);
    free(moves->tables);
}

spr_sequence spr_core_prove(const spr_engine *engine, const spr_core_rules *rules, spr_core core,
                            spr_horizon horizon, const spr_core_access *access, uint64_t *work) {
    spr_core_moves moves = {
        .access = access, .period = {0, 1}, .known = horizon.terms, .shortfall = SPR_OUT_OF_TERMS};
    spr_ray_init(&moves.ray, engine);
    rules->moves(core, engine->rule, &moves);
    bool provable = moves.period.length && moves.period.start + moves.period.length <= moves.known;
    if (moves.known && (provable || !horizon.proof_only)) grow(&moves);
    bool keep_terms = moves.ray.period.length || !horizon.proof_only;
    spr_sequence sequence = spr_ray_result(&moves.ray, 0, moves.shortfall, keep_terms);
    *work += moves.ray.length;
    spr_ray_free(&moves.ray);
    free(moves.options.items);
    return sequence;
}
