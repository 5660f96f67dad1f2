/* Short games as sets of options, each kept once, and a memo for whatever is found out about them. No result
 * means anything once the stop check has stopped, but every function still returns a readable form. */
#pragma once

#include "base/stop_check.h"
#include "solver/plain/table.h"

/* A multiple of 2^-40. No number exceeds the depth of its form, so the integer part cannot overflow. */
typedef int64_t spr_plain_number;
#define SPR_PLAIN_ONE ((spr_plain_number)1 << 40)

enum { SPR_PLAIN_DEEPEST = 1000 };

/* Two forms have the same address just if they have the same game tree. Left is side 0. */
typedef const struct spr_plain_node *spr_plain_form;
struct spr_plain_node {
    const spr_plain_form *options[2]; /* in an order that depends on their trees alone */
    uint32_t counts[2], depth;

    /* Whether it is the canonical form of a number, plus ups, plus a nimber; and then of which. */
    bool is_short;
    spr_plain_number number;
    int32_t ups;
    uint32_t nimber;
};

extern const struct spr_plain_node spr_plain_zero;

#define SPR_EACH_OPTION(option, form, side)                                                                  \
    for (const spr_plain_form *(option) = (form)->options[side];                                             \
         (option) < (form)->options[side] + (form)->counts[side]; (option)++)

static inline bool spr_plain_is_number(spr_plain_form form) {
    return form->is_short && !form->ups && !form->nimber;
}

/* Whether a canonical form is an integer or, without `integers`, any number. */
static inline bool spr_plain_in_domain(spr_plain_form form, bool integers) {
    return spr_plain_is_number(form) && (!integers || form->number % SPR_PLAIN_ONE == 0);
}

typedef SPR_VECTOR(spr_plain_form) spr_plain_list;

/* Set `budget` and zero the rest. */
typedef struct spr_plain_forms {
    spr_budget *budget;
    spr_stop_check stop_check; /* a unit is spent on each look into the memo, and each option of a form */
    spr_plain_table memo;
    struct spr_plain_block *newest;
    uint64_t walks;       /* how many traversals have begun; each marks the memo with its own number */
    uint32_t extra_depth; /* how much deeper than SPR_PLAIN_DEEPEST a form may be */
} spr_plain_forms;

/* Gives the memory back, which ends the life of every form, and leaves the rest fit for use. */
void spr_plain_forms_forget(spr_plain_forms *forms);

static inline bool spr_plain_stopped(const spr_plain_forms *forms) {
    return forms->stop_check.stop != SPR_RUNNING;
}

/* Stops for lack of room, unless the work has stopped already. Returns the form of zero. */
spr_plain_form spr_plain_give_up(spr_plain_forms *forms);

/* The form with Left's and Right's options, less repeats. It frees the lists. */
spr_plain_form spr_plain_form_of(spr_plain_forms *forms, spr_plain_list sides[2]);

/* The same for at most one option on each side. NULL is none. */
spr_plain_form spr_plain_pair(spr_plain_forms *forms, spr_plain_form left, spr_plain_form right);

/* What the memo can be asked. */
typedef enum spr_plain_topic {
    SPR_PLAIN_BY_HASH = 1,
    SPR_PLAIN_AT_MOST,
    SPR_PLAIN_CANONICAL,
    SPR_PLAIN_SUM,
    SPR_PLAIN_NEGATIVE,
    SPR_PLAIN_TEMPERATURE,
    SPR_PLAIN_STOP,
    SPR_PLAIN_LEFT_WALL,
    SPR_PLAIN_RIGHT_WALL,
    SPR_PLAIN_ALL_SMALL,
    SPR_PLAIN_LARGEST_NIMBER,
    SPR_PLAIN_ATOMIC_WEIGHT,
    SPR_PLAIN_REDUCED,
    SPR_PLAIN_PLACE,
    SPR_PLAIN_VALUE,
    SPR_PLAIN_TREE,
    SPR_PLAIN_TREE_SIZE,
    SPR_PLAIN_SEEN,
    SPR_PLAIN_TOPICS, /* a caller may number its own topics from here */
} spr_plain_topic;

typedef struct spr_plain_key {
    uint64_t topic; /* a spr_plain_topic, in a word so that the key has no padding */
    uint64_t first, second;
} spr_plain_key;

/* These are true if there is nothing left to compute: the answer is known, or the stop check has stopped and
 * zero stands in for it. */
bool spr_plain_recall(spr_plain_forms *forms, spr_plain_key key, int64_t *answer);
bool spr_plain_recall_form(spr_plain_forms *forms, spr_plain_key key, spr_plain_form *answer);

/* These return the answer. */
int64_t spr_plain_remember(spr_plain_forms *forms, spr_plain_key key, int64_t answer);
spr_plain_form spr_plain_remember_form(spr_plain_forms *forms, spr_plain_key key, spr_plain_form answer);
