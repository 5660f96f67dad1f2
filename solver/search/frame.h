/* Private to solver/search: the stack of positions under way, each with its undecided options. */
#pragma once

#include "solver/graph/keys/shape.h"
#include "solver/table/facts.h"

typedef struct spr_search spr_search;
typedef struct spr_sink spr_sink;
typedef struct spr_frame spr_frame;

/* Parts lie end to end in a vector of words. */
typedef struct spr_part {
    uint64_t hash;
    uint64_t shape; /* the weight, above the number of words */
    uint64_t words[];
} spr_part;

enum { SPR_STEPS_PER_OPTION = 8, SPR_PART_HEAD = sizeof(spr_part) / sizeof(uint64_t) };

static inline spr_key spr_part_key(const spr_part *part) {
    return (spr_key){part->words, (uint32_t)part->shape};
}
static inline uint32_t spr_part_weight(const spr_part *part) { return (uint32_t)(part->shape >> 32); }
static inline size_t spr_part_span(const spr_part *part) { return SPR_PART_HEAD + (uint32_t)part->shape; }
static inline const spr_part *spr_part_at(const spr_words *parts, size_t at) {
    return (const spr_part *)(parts->items + at);
}

typedef enum spr_option_state {
    SPR_OPTION_OPEN,
    SPR_OPTION_UNLENDABLE,
    SPR_OPTION_TAKEN,
    SPR_OPTION_SETTLED
} spr_option_state;

typedef struct spr_option {
    uint32_t begin, end; /* its parts */
    uint32_t nimber;
    uint32_t name; /* a vertex plus one, or 0 */
    uint8_t again, state;
} spr_option;

/* How many of its options a position will probably need, as far as the positions before it can tell. */
typedef enum spr_forecast { SPR_NO_FORECAST, SPR_NEEDS_FEW, SPR_NEEDS_ALL } spr_forecast;

/* A frame without a part is a question from outside: it has at most one option, whose value is `answer`. */
struct spr_frame {
    const spr_part *part;
    spr_aspiration wanted; /* by whoever asks about the part */
    spr_aspiration sought; /* among the options, in the present pass over them */
    uint32_t answer;
    uint64_t began; /* by the search's count of options */
    spr_words parts;
    spr_words ruled_out; /* a bit for each value that the part cannot have, such as those of its options */
    SPR_VECTOR(spr_option) options;
    SPR_VECTOR(spr_ranked) order; /* of the options; empty until all are generated */
    size_t next;                  /* all before this place in the order are taken */
    uint32_t finished, returned;  /* options that needed a search; and those of them that borrowers did */
    uint32_t subtrees;            /* on loan */
    spr_forecast forecast;        /* a question from outside has that of its option */
    bool settled;                 /* the pass is over */
    bool asked;                   /* the other ranks have been asked about the options */
    size_t bytes;
};

/* A move after which the same player goes on wins unless it leads to a loss. */
static inline uint32_t spr_option_answer(const spr_option *option, uint32_t value) {
    return option->again ? value == 0 : value;
}

/* NULL, with the stop check stopped, if the stack is full. */
spr_frame *spr_frame_push(spr_search *search, const spr_part *part, spr_aspiration wanted);

/* The values that are sought and have not been found yet. */
static inline spr_aspiration spr_frame_missing(const spr_frame *frame) {
    return frame->sought == SPR_ALL_VALUES ? SPR_ALL_VALUES
                                           : frame->sought & ~(spr_aspiration)*frame->ruled_out.items;
}

/* What to expect of the option that a frame tries next. Wins and losses alternate down a well ordered tree.
 * So a position probably needs all its options if the one before it will probably be settled by it, and the
 * other way round. */
static inline spr_forecast spr_frame_forecast_option(const spr_frame *frame) {
    if (!frame->part || (frame->forecast == SPR_NO_FORECAST && !frame->finished)) return frame->forecast;
    return frame->forecast == SPR_NEEDS_FEW && frame->finished <= 1 ? SPR_NEEDS_ALL : SPR_NEEDS_FEW;
}

/* The work that each option has taken in this search, by its count of options. */
static inline uint64_t spr_frame_work_each(uint64_t options, const spr_frame *frame) {
    return (options - frame->began) / (frame->finished + 1 - frame->returned);
}

/* Whether all that is wanted has been ruled out. */
static inline bool spr_frame_is_decided(const spr_frame *frame) {
    return frame->wanted != SPR_ALL_VALUES && !(frame->wanted & ~*frame->ruled_out.items);
}

/* Records the answer for one of the options. */
static inline void spr_frame_note(spr_frame *frame, uint32_t value) {
    frame->answer = value;
    if (value == SPR_OTHER_VALUE || !frame->part) return;
    while (frame->ruled_out.count <= value / 64) *SPR_PUSH(&frame->ruled_out) = 0;
    frame->ruled_out.items[value / 64] |= spr_bit(value);
    frame->settled |= !spr_frame_missing(frame) || spr_frame_is_decided(frame);
}

/* Charges the budget for the frame's growth. False, with the stop check stopped, if it cannot pay. */
bool spr_frame_charge(spr_search *search, spr_frame *frame);

/* Frees the frames, which must all be out of use. */
void spr_frames_release(spr_search *search);

/* Settles the frame at a depth, and abandons whatever is under way above it. */
void spr_frame_abandon_above(spr_search *search, size_t depth);

/* Works through the options of the top frame until none is needed, and pops it. Its fields stay readable. */
void spr_frame_finish(spr_search *search);

/* Sends a question about the part to the rank that owns it. */
void spr_part_ask(const spr_search *search, const spr_part *part);

spr_sink *spr_sink_create(spr_search *search);
void spr_sink_destroy(spr_sink *sink);

/* Has the game give the options of a part to the open sink. */
void spr_sink_list_options(spr_sink *sink, spr_key key);

/* The positions between these two calls become the frame's options. */
void spr_sink_open(spr_sink *sink, spr_frame *frame);
void spr_sink_close(spr_sink *sink);
