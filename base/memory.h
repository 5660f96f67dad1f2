/* Checked allocation, growing arrays, huge pages, and the budget behind --memory. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/error.h"

#define SPR_COUNT(array) (sizeof(array) / sizeof *(array))

/* These never return NULL: they end the run through spr_fatal. Release with free. */
void *spr_alloc(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *spr_realloc(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *spr_copy_text(const char *text, size_t length) __attribute__((returns_nonnull));

/* NOLINTBEGIN(bugprone-macro-parentheses): these macros make declarations. */

/* A new struct on the heap, with the given fields. */
#define SPR_NEW(type, ...) ((type *)memcpy(spr_alloc(1, sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))

/* Locals that are released whenever their block is left. SPR_AUTO(T) declares a T, which T_free releases.
 * SPR_AUTO_FREE goes before a pointer or an SPR_VECTOR, whose memory is given to free. */
#define SPR_AUTO(type) __attribute__((cleanup(type##_free))) type
#define SPR_AUTO_FREE __attribute__((cleanup(spr_free_at)))

/* The same for a pointer to a type whose header names its SPR_DESTRUCTOR. */
#define SPR_DESTRUCTOR(type, destroy)                                                                        \
    static inline void type##_destroy_at(type *const *at) {                                                  \
        if (*at) destroy(*at);                                                                               \
    }
#define SPR_AUTO_PTR(type) __attribute__((cleanup(type##_destroy_at))) type

static inline void spr_free_at(const void *address) {
    void *block = NULL;
    memcpy(&block, address, sizeof block);
    free(block);
}

/* Holds a mutex until the block is left. */
#define SPR_LOCK(mutex)                                                                                      \
    __attribute__((cleanup(spr_unlock_at))) pthread_mutex_t *held_ SPR_UNUSED =                              \
        (pthread_mutex_lock(mutex), (mutex))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void spr_unlock_at(pthread_mutex_t *const *held) { pthread_mutex_unlock(*held); }

/* Calls a function on each of several pointers. */
#define SPR_APPLY(function, ...)                                                                             \
    do {                                                                                                     \
        void *each_[] = {__VA_ARGS__};                                                                       \
        for (size_t i_ = 0; i_ < SPR_COUNT(each_); i_++) function(each_[i_]);                                \
    } while (0)
#define spr_free_all(...) SPR_APPLY(free, __VA_ARGS__)

/* Returns `items` with room for `needed` of them, growing geometrically. */
static inline void *spr_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (__builtin_expect(needed <= *capacity, 1)) return items;
    *capacity = needed + needed / 2 + 4;
    return spr_realloc(items, *capacity, size);
}

/* A growing array, empty when zeroed. Release `items` with free. */
#define SPR_VECTOR(type)                                                                                     \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Appends an uninitialised item and yields its address. */
#define SPR_PUSH(vector)                                                                                     \
    ((vector)->items =                                                                                       \
         spr_grow((vector)->items, &(vector)->capacity, (vector)->count + 1, sizeof *(vector)->items),       \
     &(vector)->items[(vector)->count++])

/* Gives the vector `length` items, of which those that are new are uninitialised. */
#define SPR_RESIZE(vector, length)                                                                           \
    ((vector)->count = (length), (vector)->items = spr_grow((vector)->items, &(vector)->capacity,            \
                                                            (vector)->count + 1, sizeof *(vector)->items))

typedef SPR_VECTOR(uint32_t) spr_numbers;
typedef SPR_VECTOR(uint64_t) spr_words;

/* Whatever grows with the mathematics is charged to a budget, so that running out costs an answer and
 * not the run. Safe to share between threads. */
typedef struct spr_budget {
    size_t limit;
    atomic_size_t used, peak;
    atomic_size_t listed; /* the part of `used` that is for lists */

    /* Optional. Chooses where in the machine the blocks of spr_pages_take_shared are to lie. */
    void (*place)(const void *placer, void *block, size_t bytes);
    const void *placer;
} spr_budget;

bool spr_budget_take(spr_budget *budget, size_t bytes);
void spr_budget_give(spr_budget *budget, size_t bytes);

/* For memory that is in use already. Takes as much of it as is left, and returns that amount. */
size_t spr_budget_take_up_to(spr_budget *budget, size_t bytes);

/* Like realloc. NULL, with the block untouched, if the budget or the machine cannot spare the growth. */
void *spr_budget_realloc(spr_budget *budget, void *block, size_t old_bytes, size_t new_bytes);
void spr_budget_free(spr_budget *budget, void *block, size_t bytes);

/* The process's --memory, which is SIZE_MAX until it is set. Set it before there are threads. */
void spr_memory_set_limit(size_t bytes);
size_t spr_memory_limit(void);

/* Tunes the C library's allocator to the limit, now and when it changes. Not for a host program. */
void spr_memory_tune_allocator(void);

/* A list that the whole run depends on, such as the counts of --count-by, cannot drop entries as a cache can.
 * It may take 1/`parts` of --memory, or a few megabytes if that is more. Past that, this function fails with
 * a message that names `what`. */
bool spr_list_fits(size_t bytes, unsigned parts, const char *what, spr_error *error);

/* Charges the budget for such a list, except for its first few megabytes, until spr_budget_give_lists. */
void spr_budget_charge_list(spr_budget *budget, size_t bytes);
void spr_budget_give_lists(spr_budget *budget);

/* A large zeroed block straight from the kernel, on huge pages where it has them. NULL if the budget or the
 * machine cannot spare it. */
void *spr_pages_take(spr_budget *budget, size_t bytes);

/* The same for a block that all threads will use. */
void *spr_pages_take_shared(spr_budget *budget, size_t bytes);

/* Gives the memory back. With `keep_address` the block goes on reading as zeros, until spr_pages_unmap. */
void spr_pages_give(spr_budget *budget, void *block, size_t bytes, bool keep_address);
void spr_pages_unmap(void *block, size_t bytes);
