/* The insides of the store and of an algebra, for solver/value and for the search that fills their tables. */
#pragma once

#include <pthread.h>
#include <stdalign.h>

#include "base/key_set.h"
#include "solver/value/value.h"

/* A quick proof that one form is not at most another. A probe is a sum of switches. The stops of a game plus
 * a probe rise with the game, and follow from those of its options without any sum being formed. */

enum { SPR_PROBES = 16 };

/* For each probe, Left's stop in eighths: one more if Right is to move there, and one less if Left is. */
typedef int8_t spr_probe_stops __attribute__((vector_size(SPR_PROBES), aligned(8)));

/* A form has probe stops only if all its numbers are halves, and the stops lie within these bounds. Then the
 * difference of two stops fits a byte. */
enum { SPR_LOWEST_PROBE_STOP = -8, SPR_HIGHEST_PROBE_STOP = 119 };
enum { SPR_CODES_PER_EIGHTH = 1 << 10, SPR_CODES_PER_HALF = 4 * SPR_CODES_PER_EIGHTH };

static inline bool spr_probes_reach(spr_number number) { return !(number & (SPR_CODES_PER_HALF - 1)); }

static inline bool spr_probes_any(spr_probe_stops flags) {
    typedef uint64_t halves __attribute__((vector_size(SPR_PROBES)));
    return ((halves)flags)[0] | ((halves)flags)[1];
}

/* The options are Left's and then the negatives of Right's, so that negating a form only swaps the two
 * lists. Each list is in the order of spr_value_precedes. */
typedef struct spr_form {
    uint32_t counts[2];
    spr_number spread;
    uint16_t height;
    bool is_probed : 1;
    bool is_short : 1;
    bool is_folded : 1; /* a short value with too many ups, or too large a nimber, to list its options */
    uint16_t unused : 13;
    int32_t ups;
    uint32_t nimber;
    spr_probe_stops stops[2]; /* of the form and of its negative */
    spr_value options[];
} spr_form;

_Static_assert(sizeof(spr_form) == 6 * sizeof(uint32_t) + 2 * sizeof(spr_probe_stops),
               "forms are compared as bytes, and so may have no padding");

/* A value packs into an entry's facts as its middle and 32 bits of form, which count units of the arena. */
enum {
    SPR_FORM_UNIT = 16,
    SPR_NUMBER_BITS = SPR_FACT_BITS - 32,
    SPR_CODE_BOUND = 1 << (SPR_NUMBER_BITS - 1),
    SPR_CODE_SHIFT = SPR_FRACTION_BITS - 13,
    SPR_FORM_SHARDS = 256,
    SPR_CLAIMS = 1 << 12,
    SPR_BYTES_PER_NUMBER = 64,
};

typedef struct spr_form_shard {
    alignas(64) atomic_flag lock;
    uint64_t *slots; /* half of a hash above a form, or 0 */
    size_t count, size;
} spr_form_shard;

struct spr_store {
    spr_form_shard shards[SPR_FORM_SHARDS];
    _Atomic uint32_t claims[SPR_CLAIMS]; /* hashes of work under way; a wrong one costs only time */

    spr_budget *budget;
    spr_table *tables[SPR_MEMOS][SPR_GRAINS];
    SPR_VECTOR(spr_algebra *) algebras;
    uint64_t epoch;
    _Atomic(spr_algebra *) owner; /* whose work has the store to itself, but for visitors */
    unsigned threads;
    atomic_bool emptying;

    pthread_mutex_t lock; /* guards the rest */
    char *arena;
    size_t reserved, opened, used;
    spr_key_set numbers;
};

typedef struct spr_verdict {
    uint64_t forms, rest;
} spr_verdict;

/* What has been worked out about single values. The key of each is the value. */
typedef struct spr_notes {
    spr_key_set values;
    SPR_VECTOR(spr_dyadic) numbers;
    SPR_VECTOR(size_t) starts;
    size_t bytes;
} spr_notes;

typedef enum spr_note_kind {
    SPR_WALL_NOTES,
    SPR_INTEGER_STOP_NOTES,
    SPR_BONUS_NOTES,
    SPR_REDUCED_NOTES,
    SPR_FAR_NIMBER_NOTES,
    SPR_WEIGHT_NOTES,
    SPR_NOTE_KINDS
} spr_note_kind;

/* How work that several ranks are on shares its results. Neither call waits. */
typedef struct spr_value_link {
    void *context;
    uint32_t rank;
    uint64_t least_work;   /* of an entry that is worth telling */
    atomic_bool has_heard; /* `take` has something to do */
    void (*tell)(void *context, spr_algebra *algebra, spr_memo memo, spr_grain grain, spr_key key,
                 uint64_t entry);
    void (*take)(void *context, spr_algebra *algebra); /* puts the others' results in the store */
} spr_value_link;

struct spr_algebra {
    alignas(128) spr_stop_check stop_check;
    spr_store *store;
    const char *arena;
    spr_stop_check *outer;
    uint64_t epoch, work; /* `work` counts options and comparisons */
    spr_value_link *link; /* if other ranks are on the same work, or NULL */
    size_t held;

    char *room; /* its own stretch of the arena */
    size_t room_left;

    spr_verdict *verdicts; /* the latest comparisons */
    size_t verdict_mask, verdict_misses;

    /* The game that is being simplified, as a form has it. */
    spr_values raw[2], kept[2], fresh;
    spr_value raw_stops;
    uint32_t raw_number;

    spr_values stack, nimbers;
    spr_notes notes[SPR_NOTE_KINDS];
    alignas(64) atomic_bool inside;
    bool shares; /* other threads may be on the same work */
};

static inline bool spr_algebra_runs(const spr_algebra *algebra) {
    return algebra->stop_check.stop == SPR_RUNNING;
}

/* In numbers.c. */
spr_number spr_number_intern(spr_algebra *algebra, spr_dyadic x);
spr_dyadic spr_number_recall(spr_algebra *algebra, spr_number code);

static inline spr_dyadic spr_number_get(spr_algebra *algebra, spr_number code) {
    return code & 1 ? spr_number_recall(algebra, code) : (spr_dyadic)code * ((int64_t)1 << SPR_CODE_SHIFT);
}

static inline bool spr_code_fits(spr_dyadic code) { return code > -SPR_CODE_BOUND && code < SPR_CODE_BOUND; }

static inline spr_number spr_number_of(spr_algebra *algebra, spr_dyadic x) {
    return !((uint64_t)x & spr_low_bits(SPR_CODE_SHIFT + 1)) && spr_code_fits(x >> SPR_CODE_SHIFT)
               ? (spr_number)(x >> SPR_CODE_SHIFT)
               : spr_number_intern(algebra, x);
}

spr_number spr_number_add_large(spr_algebra *algebra, spr_number a, spr_number b);

static inline spr_number spr_number_add(spr_algebra *algebra, spr_number a, spr_number b) {
    bool small = !((a | b) & 1) && a + b > -SPR_CODE_BOUND && a + b < SPR_CODE_BOUND;
    return __builtin_expect(small, 1) ? a + b : spr_number_add_large(algebra, a, b);
}

static inline spr_value spr_value_shifted(spr_algebra *algebra, spr_value value, spr_number shift) {
    return (spr_value){spr_number_add(algebra, value.middle, shift), value.spread, value.form};
}

static inline const spr_form *spr_form_in(const char *arena, uint32_t form) {
    return (const spr_form *)(arena + (size_t)(form >> 2) * SPR_FORM_UNIT);
}

static inline const spr_form *spr_form_at(const spr_algebra *algebra, uint32_t form) {
    return spr_form_in(algebra->arena, form);
}

static inline spr_value spr_value_of_form(const spr_algebra *algebra, uint32_t form) {
    return (spr_value){0, spr_form_at(algebra, form)->spread, form};
}

typedef struct spr_option_list {
    const spr_value *items;
    uint32_t count;
} spr_option_list;

static inline spr_option_list spr_left_options(spr_algebra *algebra, uint32_t form) {
    const spr_form *at = spr_form_at(algebra, form);
    if (at->is_folded) spr_request_stop(&algebra->stop_check, SPR_STOP_OVERFLOW);
    return (spr_option_list){at->options + (form & 1 ? at->counts[0] : 0), at->counts[form & 1]};
}

/* An order that depends on the store. It puts high options first, which are the likeliest to matter. */
static inline bool spr_value_precedes(spr_value a, spr_value b) {
    return a.middle != b.middle ? a.middle > b.middle : a.form < b.form;
}

void spr_values_sort(spr_value *values, size_t count);

/* In forms.c. The two lists are as a form has them, but for their order, and must be those of a canonical
 * form with the stops of `spread` and its negative. */
uint32_t spr_form_intern(spr_algebra *algebra, spr_values *lists, spr_number spread);
uint32_t spr_form_intern_folded(spr_algebra *algebra, int32_t ups, uint32_t nimber);

/* False if the store cannot have its arena. */
bool spr_forms_open(spr_store *store);
void spr_forms_clear(spr_store *store);

/* Fills in the probe stops of a form that has its options. */
void spr_form_probe(const char *arena, spr_form *form);

/* In short.c. Whether the lists, in order, are those of a short form; and then its ups and nimber. */
bool spr_short_recognise(spr_algebra *algebra, const spr_values lists[2], int32_t *ups, uint32_t *nimber);

/* In order.c. Whether an option, plus a tiny number times the bias (1, 0 or -1), is at least the value. */
bool spr_order_any_reaches(spr_algebra *algebra, spr_option_list list, spr_value value, int bias);

static inline bool spr_order_at_most(spr_algebra *algebra, spr_value a, spr_value b, int bias) {
    return spr_order_any_reaches(algebra, (spr_option_list){&b, 1}, a, bias);
}

/* Whether the value is at most the raw game, as the side sees it. That game must not be a number. */
bool spr_order_below_raw(spr_algebra *algebra, spr_value value, unsigned side, int bias);
void spr_order_begin_raw(spr_algebra *algebra, spr_value stops);
void spr_order_forget(spr_algebra *algebra);

static inline uint64_t spr_value_pack(spr_value value) {
    return ((uint64_t)(uint32_t)value.middle << 32 | value.form) & spr_low_bits(SPR_FACT_BITS);
}

static inline spr_value spr_value_unpack(const spr_algebra *algebra, uint64_t entry) {
    spr_value value = spr_value_of_form(algebra, (uint32_t)entry);
    value.middle = (spr_number)((int64_t)(entry << (64 - SPR_FACT_BITS)) >> (64 - SPR_NUMBER_BITS));
    return value;
}

/* Threads on the same work leave what another has claimed until last, and so spread over the game. */
static inline bool spr_is_claimed(const spr_algebra *algebra, uint64_t hash) {
    return algebra->shares && atomic_load_explicit(&algebra->store->claims[hash % SPR_CLAIMS],
                                                   memory_order_relaxed) == (uint32_t)(hash >> 32);
}

static inline void spr_stake_claim(const spr_algebra *algebra, uint64_t hash, bool begins) {
    if (algebra->shares)
        atomic_store_explicit(&algebra->store->claims[hash % SPR_CLAIMS], begins ? (uint32_t)(hash >> 32) : 0,
                              memory_order_relaxed);
}

/* Which option to take at each step. Ranks cannot see each other's claims in time, so they differ in order.
 */
static inline size_t spr_option_in_turn(const spr_algebra *algebra, size_t step, size_t count) {
    uint32_t rank = algebra->link ? algebra->link->rank : 0;
    if (rank > 1) step = (step + spr_mix(count << 32 | rank / 2) % count) % count;
    return rank % 2 ? count - 1 - step : step;
}

/* Looks a key up in one of the store's tables, with whatever other ranks have told. */
static inline uint64_t spr_memo_find(spr_algebra *algebra, spr_memo memo, spr_grain grain, spr_key key,
                                     uint64_t hash) {
    spr_value_link *link = algebra->link;
    if (link && atomic_load_explicit(&link->has_heard, memory_order_relaxed))
        link->take(link->context, algebra);
    return spr_table_find(algebra->store->tables[memo][grain], key, hash);
}

/* Stores a value that has just been worked out here, unless the work was stopped. */
static inline void spr_memo_store(spr_algebra *algebra, spr_memo memo, spr_grain grain, spr_key key,
                                  uint64_t hash, spr_value value, uint64_t work) {
    if (!spr_algebra_runs(algebra)) return;
    uint64_t entry = spr_entry_of(spr_value_pack(value), work);
    spr_table_store(algebra->store->tables[memo][grain], key, hash, entry);
    if (algebra->link && work >= algebra->link->least_work)
        algebra->link->tell(algebra->link->context, algebra, memo, grain, key, entry);
}

/* As a spread, marks an option that is left until last. No real one is negative. */
enum { SPR_DEFERRED = -2 };

/* In sum.c. False if it `defers` to a thread that has claimed the sum. */
bool spr_sum_find(spr_algebra *algebra, spr_value a, spr_value b, spr_grain grain, bool defers,
                  spr_value *sum);
void spr_sum_remember(spr_algebra *algebra, uint32_t a, uint32_t b, spr_grain grain, spr_value sum,
                      uint64_t work);

/* In algebra.c. The numbers noted for a value, or NULL; they stay in place until the next note. */
const spr_dyadic *spr_notes_find(const spr_notes *notes, spr_value value);
const spr_dyadic *spr_notes_add(spr_algebra *algebra, spr_notes *notes, spr_value value,
                                const spr_dyadic *numbers, size_t count);
void spr_notes_clear(spr_algebra *algebra, spr_notes *notes);
