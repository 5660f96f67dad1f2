/* Collects options in batches, so that their table look-ups overlap, and keeps only those that stay open. */

#include "solver/search/frame.h"
#include "solver/search/misere.h"
#include "solver/search/search.h"

enum { BATCH = 16, BATCH_WHILE_SEEKING = 4, BATCH_WORDS = 1 << 14, MOST_COMPARED_PARTS = 64 };

/* A part on which work has begun is tried as if it were lighter, by this for each low value that is ruled
 * out. */
enum { RANK_OF_PROGRESS = 15 * SPR_RANK_PER_WEIGHT / 4, LOW_VALUES = 4 };

struct spr_sink {
    spr_search *search;
    spr_frame *frame;
    spr_misere_sum *misere; /* if the rules join the parts: it gets those of a position first */
    spr_words parts;
    spr_option batch[BATCH + 1]; /* the one after the last is being written */
    uint32_t ranks[BATCH];
    unsigned count, most;
    bool consults; /* the owners, before the options are put in order */
    SPR_VECTOR(spr_ranked) order;
    spr_numbers given_ranks; /* the game's, for the frame's options; only in one table */
};

spr_sink *spr_sink_create(spr_search *search) {
    return SPR_NEW(spr_sink, .search = search,
                   .misere = search->rules->joins_parts ? spr_misere_sum_create() : NULL);
}

void spr_sink_destroy(spr_sink *sink) {
    if (sink->misere) spr_misere_sum_destroy(sink->misere);
    spr_free_all(sink->parts.items, sink->order.items, sink->given_ranks.items, sink);
}

static void empty_batch(spr_sink *sink) {
    sink->parts.count = sink->count = 0;
    sink->batch[0] = (spr_option){0};
}

void spr_sink_open(spr_sink *sink, spr_frame *frame) {
    sink->frame = frame;
    sink->order.count = sink->given_ranks.count = 0;
    sink->consults = sink->search->remote && sink->search->remote->is_one_table;
    sink->most = frame->wanted == SPR_ALL_VALUES ? BATCH : BATCH_WHILE_SEEKING; /* any may be the last */
    empty_batch(sink);
}

static inline void put_part(spr_sink *sink, spr_key key, uint32_t weight) {
    size_t at = sink->parts.count;
    spr_part *part = (spr_part *)(SPR_RESIZE(&sink->parts, at + SPR_PART_HEAD + key.count) + at);
    part->hash = spr_key_hash(key);
    part->shape = (uint64_t)weight << 32 | key.count;
    part->words[0] = key.words[0];
    for (size_t i = 1; i < key.count; i++) part->words[i] = key.words[i];
    spr_table_prefetch(spr_table_for(sink->search, key), key, part->hash);
}

void spr_sink_part(spr_sink *sink, spr_key key, uint32_t weight) {
    if (sink->misere)
        spr_misere_add_part(sink->misere, key, weight);
    else
        put_part(sink, key, weight);
}

void spr_sink_scored(spr_sink *sink, spr_scored question, uint32_t weight) {
    size_t at = sink->parts.count, count = question.position.count;
    uint64_t shifted = (uint64_t)(question.needed + SPR_SCORE_SHIFT);
    spr_part *part = (spr_part *)(SPR_RESIZE(&sink->parts, at + SPR_PART_HEAD + count + 2) + at);
    memcpy(part->words, question.position.words, count * sizeof *part->words);
    part->words[count] = shifted / SPR_SCORE_WINDOW;
    part->words[count + 1] = shifted % SPR_SCORE_WINDOW + 1;
    part->shape = (uint64_t)weight << 32 | (count + 2);
    part->hash = spr_key_hash(spr_search_entry_key(sink->search, spr_part_key(part)));
}

void spr_sink_nimber(spr_sink *sink, uint32_t nimber) {
    if (sink->misere)
        spr_misere_add_heap(sink->misere, nimber);
    else
        sink->batch[sink->count].nimber ^= nimber;
}

void spr_sink_list_options(spr_sink *sink, spr_key key) {
    const spr_search *search = sink->search;
    if (sink->misere)
        spr_misere_options(sink->misere, search->rules, search->player, key, sink, spr_sink_end);
    else
        search->rules->options(search->player, key, sink);
}

void spr_sink_name(spr_sink *sink, uint32_t vertex) { sink->batch[sink->count].name = vertex + 1; }
spr_search *spr_sink_search(const spr_sink *sink) { return sink->search; }
void spr_sink_again(spr_sink *sink) { sink->batch[sink->count].again = true; }

/* Adds a part to the option that begins at `begin`, unless it cancels an equal one there. */
static inline void keep_part(spr_words *parts, size_t begin, const spr_part *part) {
    size_t span = spr_part_span(part), end = parts->count;
    for (size_t at = begin, seen = 0; at < end && seen++ < MOST_COMPARED_PARTS;
         at += spr_part_span(spr_part_at(parts, at))) {
        const spr_part *other = spr_part_at(parts, at);
        if (other->hash != part->hash || other->shape != part->shape ||
            memcmp(other, part, span * sizeof(uint64_t)) != 0)
            continue;
        memmove(parts->items + at, parts->items + at + span, (end - at - span) * sizeof(uint64_t));
        parts->count -= span;
        return;
    }
    uint64_t *kept = SPR_RESIZE(parts, end + span) + end;
    memcpy(kept, part, (SPR_PART_HEAD + 1) * sizeof *kept);
    if (span > SPR_PART_HEAD + 1) memcpy(kept, part, span * sizeof *kept);
}

static inline void keep_option(spr_sink *sink, spr_option option, size_t begin, uint64_t rank) {
    spr_frame *frame = sink->frame;
    option.begin = (uint32_t)begin;
    option.end = (uint32_t)frame->parts.count;
    *SPR_PUSH(&sink->order) = (spr_ranked){rank, (uint32_t)frame->options.count};
    *SPR_PUSH(&frame->options) = option;
}

/* For an option with one part whose value is not known. */
static inline void keep_lone(spr_sink *sink, spr_option option, const spr_part *part, uint64_t facts,
                             uint64_t rank) {
    spr_frame *frame = sink->frame;
    if (!(spr_aspiration_beside(spr_frame_missing(frame), option.nimber) & ~spr_entry_ruled_out(facts))) {
        spr_frame_note(frame, spr_option_answer(&option, SPR_OTHER_VALUE));
        if (frame->wanted == spr_aspire_to(0)) return; /* then no later pass can want it */
        option.state = SPR_OPTION_SETTLED;
    }
    size_t begin = frame->parts.count;
    keep_part(&frame->parts, begin, part);
    keep_option(sink, option, begin,
                rank + (uint64_t)SPR_RANK_PER_WEIGHT * spr_part_weight(part) +
                    RANK_OF_PROGRESS * spr_count_bits(~facts & spr_low_bits(LOW_VALUES)));
}

static inline void probe(spr_sink *sink, spr_option option, uint64_t rank) {
    spr_frame *frame = sink->frame;
    size_t begin = frame->parts.count;
    const spr_part *first = NULL; /* of the parts whose values are not known */
    uint64_t facts = 0, heaviest = 0, squares = 0;
    for (size_t at = option.begin; at < option.end; at += spr_part_span(spr_part_at(&sink->parts, at))) {
        const spr_part *part = spr_part_at(&sink->parts, at);
        uint64_t known = spr_search_find_part(sink->search, spr_part_key(part), part->hash),
                 weight = spr_part_weight(part);
        if (spr_entry_value(known) != SPR_ANY_VALUE) {
            option.nimber ^= spr_entry_value(known);
            continue;
        }
        if (first)
            keep_part(&frame->parts, begin, part);
        else
            first = part, facts = known;
        heaviest = spr_max(heaviest, weight);
        squares += weight * weight;
    }
    if (first && frame->parts.count == begin) {
        keep_lone(sink, option, first, facts, rank);
        return;
    }
    if (first) keep_part(&frame->parts, begin, first);
    if (frame->parts.count == begin)
        spr_frame_note(frame, spr_option_answer(&option, option.nimber));
    else /* the weight of several parts is about the root of the sum of their squares */
        keep_option(sink, option, begin,
                    rank + RANK_OF_PROGRESS * LOW_VALUES +
                        SPR_RANK_PER_WEIGHT / 2 * (squares / spr_max(heaviest, 1) + heaviest));
}

static bool probe_batch(spr_sink *sink) {
    spr_search *search = sink->search;
    /* A game that was stopped may have given only some of a position's parts. */
    for (unsigned i = 0; i < sink->count && search->stop_check.stop == SPR_RUNNING; i++) {
        probe(sink, sink->batch[i], sink->ranks[i]);
        if (sink->consults && sink->given_ranks.count < sink->order.count)
            *SPR_PUSH(&sink->given_ranks) = sink->ranks[i];
    }
    uint64_t poll_budget = (uint64_t)sink->count * SPR_STEPS_PER_OPTION + sink->parts.count;
    search->options += sink->count;
    empty_batch(sink);
    return spr_frame_charge(search, sink->frame) && spr_keep_going(&search->stop_check, poll_budget) &&
           !spr_frame_is_decided(sink->frame);
}

static inline bool end_position(spr_sink *sink, uint32_t rank) {
    sink->ranks[sink->count] = rank;
    sink->batch[sink->count++].end = (uint32_t)sink->parts.count;
    sink->batch[sink->count] = (spr_option){.begin = (uint32_t)sink->parts.count};
    if (sink->count == sink->most || sink->parts.count > BATCH_WORDS) return probe_batch(sink);
    return sink->search->stop_check.stop == SPR_RUNNING;
}

static __attribute__((noinline)) bool end_misere_position(spr_sink *sink, uint32_t rank) {
    const spr_misere_whole whole = spr_misere_join(sink->misere);
    if (whole.key.count) put_part(sink, whole.key, whole.weight);
    sink->batch[sink->count].nimber = whole.value;
    bool more = end_position(sink, rank);
    if (!more) spr_misere_cut_off(sink->misere);
    return more;
}

bool spr_sink_end(spr_sink *sink, uint32_t rank) {
    return sink->misere ? end_misere_position(sink, rank) : end_position(sink, rank);
}

void spr_part_ask(const spr_search *search, const spr_part *part) {
    search->remote->ask(search->remote->context, spr_search_entry_key(search, spr_part_key(part)),
                        part->hash);
}

/* Asks the owners about the parts of all open options at once. True if any was asked. */
static bool ask_owners(const spr_search *search, const spr_words *parts) {
    bool asked = false;
    for (size_t at = 0; at < parts->count; at += spr_part_span(spr_part_at(parts, at))) {
        const spr_part *part = spr_part_at(parts, at);
        if (!spr_remote_holds(search->remote, part->hash)) continue;
        spr_part_ask(search, part);
        asked = true;
    }
    return asked;
}

/* Goes over the frame's options again, with what the owners know. Each is kept at or before its old place. */
static void consult_owners(spr_sink *sink) {
    const spr_remote *remote = sink->search->remote;
    spr_frame *frame = sink->frame;
    if (!ask_owners(sink->search, &frame->parts)) return;
    remote->await(remote->context);
    memcpy(SPR_RESIZE(&sink->parts, frame->parts.count), frame->parts.items,
           frame->parts.count * sizeof(uint64_t));
    size_t count = frame->options.count;
    frame->parts.count = frame->options.count = sink->order.count = 0;
    for (size_t i = 0; i < count; i++) probe(sink, frame->options.items[i], sink->given_ranks.items[i]);
}

void spr_sink_close(spr_sink *sink) {
    spr_frame *frame = sink->frame;
    if (!probe_batch(sink)) return;
    if (sink->consults) consult_owners(sink);
    if (spr_frame_is_decided(frame) || !sink->order.count) return;
    spr_sort_ranked(sink->order.items, sink->order.count);
    memcpy(SPR_RESIZE(&frame->order, sink->order.count), sink->order.items,
           sink->order.count * sizeof(spr_ranked));
}
