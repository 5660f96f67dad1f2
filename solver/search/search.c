/* The search for Grundy values. G + *k is a loss exactly when no option of G has the value k and G has no
 * smaller value. That test needs the whole value only of the lighter parts of a sum, and stops at the first
 * option that refutes it. A question is an aspiration set, as in Beling and Rogalski's search, and what has
 * been ruled out is kept in the table. */
#include "solver/search/search.h"

#include "solver/search/frame.h"

/* FREE_BYTES are not charged to the budget, so that the smallest --memory still answers small questions. */
enum { FREE_BYTES = 4 << 20, STACK_PER_FRAME = 2048 };

static size_t charged(size_t held) { return spr_max(held, FREE_BYTES) - FREE_BYTES; }

spr_frame *spr_frame_push(spr_search *search, const spr_part *part, spr_aspiration wanted) {
    if (search->depth == SPR_SEARCH_STACK / STACK_PER_FRAME) {
        spr_request_stop(&search->stop_check, SPR_STOP_MEMORY);
        return NULL;
    }
    if (search->depth == search->frames.count)
        *SPR_PUSH(&search->frames) = spr_alloc(1, sizeof(spr_frame)); /* NOLINT(bugprone-sizeof-expression) */
    spr_frame *frame = search->frames.items[search->depth++];
    frame->part = part;
    frame->wanted = frame->sought = wanted;
    frame->answer = SPR_ANY_VALUE;
    frame->began = search->options;
    frame->parts.count = frame->options.count = frame->order.count = frame->next = 0;
    frame->finished = frame->returned = frame->subtrees = 0;
    frame->forecast =
        part ? spr_frame_forecast_option(search->frames.items[search->depth - 2]) : SPR_NO_FORECAST;
    frame->settled = frame->asked = false;
    *SPR_RESIZE(&frame->ruled_out, 1) = 0;
    return frame;
}

bool spr_frame_charge(spr_search *search, spr_frame *frame) {
    size_t bytes = frame->parts.capacity * sizeof(uint64_t) +
                   frame->options.capacity * (sizeof(spr_option) + sizeof(spr_ranked));
    if (bytes == frame->bytes) return true;
    size_t held = search->held_bytes + bytes - frame->bytes;
    if (frame->parts.count > UINT32_MAX / 2 ||
        !spr_budget_take(search->budget, charged(held) - charged(search->held_bytes)))
        return spr_request_stop(&search->stop_check, SPR_STOP_MEMORY);
    search->held_bytes = held;
    frame->bytes = bytes;
    return true;
}

void spr_frames_release(spr_search *search) {
    for (size_t i = 0; i < search->frames.count; i++) {
        SPR_AUTO_FREE spr_frame *frame = search->frames.items[i];
        spr_free_all(frame->parts.items, frame->ruled_out.items, frame->options.items, frame->order.items);
    }
    spr_budget_give(search->budget, charged(search->held_bytes));
    search->frames.count = search->held_bytes = 0;
}

void spr_frame_abandon_above(spr_search *search, size_t depth) {
    search->frames.items[depth]->settled = true;
    if (search->stop_check.stop == SPR_RUNNING || depth < search->unwind_to) search->unwind_to = depth;
    spr_request_stop(&search->stop_check, SPR_STOP_INTERNAL);
}

/* Appends how many of the frame's options are in this state, and the first few by name. */
static void describe_options(const spr_frame *frame, spr_option_state state, const char *adjective,
                             spr_bytes *text) {
    enum { MOST_NAMED = 6 };
    SPR_AUTO(spr_bytes) names = {0};
    size_t count = 0;
    for (size_t place = 0; place < frame->order.count; place++) {
        const spr_option *option = &frame->options.items[frame->order.items[place].item];
        if (option->state != state || ++count > MOST_NAMED + 1 || !option->name) continue;
        spr_bytes_put_text(&names, names.size ? " " : " (");
        if (count > MOST_NAMED)
            spr_bytes_put_text(&names, "...");
        else
            spr_bytes_put_decimal(&names, option->name - 1);
    }
    spr_bytes_printf(text, " %zu %s%s%s", count, adjective, spr_bytes_text(&names), names.size ? ")" : "");
}

void spr_search_describe(const spr_search *search, spr_bytes *text) {
    for (size_t depth = 1; depth < spr_min(search->depth, 3) && search->frames.items[depth]->order.count;
         depth++) {
        const spr_frame *frame = search->frames.items[depth];
        spr_bytes_printf(text, depth == 1 ? "%zu first moves:" : "; %zu replies:", frame->order.count);
        describe_options(frame, SPR_OPTION_SETTLED, "settled", text);
        spr_bytes_put_char(text, ',');
        describe_options(frame, SPR_OPTION_TAKEN, "under way", text);
    }
}

/* A position is reviewed once it has taken REVIEWED_WORK options. */
enum {
    REVIEWED_WORK = 512,
    REVIEWED_FRAMES = 64,
    LARGEST_MEX_TARGET = 1,
    USUAL_VALUES = 4,
    KEPT_BYTES = 1 << 20
};

void spr_search_init(spr_search *search, const spr_rules *rules, spr_budget *budget, spr_table *shared,
                     spr_table *scoped) {
    *search = (spr_search){
        .rules = rules, .budget = budget, .tables = {shared, scoped}, .is_scored = rules->scoring};
    search->player = rules->create(&search->stop_check, budget);
    search->sink = spr_sink_create(search);
}

void spr_search_free(spr_search *search) {
    search->rules->destroy(search->player);
    spr_sink_destroy(search->sink);
    spr_frames_release(search);
    free((void *)search->frames.items);
}

void spr_search_begin(spr_search *search, const spr_graph *graph) {
    if (search->held_bytes > KEPT_BYTES) spr_frames_release(search);
    search->graph = graph;
    search->outermost = NULL;
    if (search->pool) search->pool_hooks->announce(search->pool);
    if (search->rules->begin) search->rules->begin(search->player, graph);
}

static bool running(const spr_search *search) { return search->stop_check.stop == SPR_RUNNING; }

void spr_search_remember(spr_search *search, spr_key key, uint64_t hash, uint64_t facts, uint64_t work) {
    const spr_remote *remote = search->remote;
    uint64_t entry = spr_entry_of(facts, work);
    bool is_copy = spr_remote_holds(remote, hash);
    search->table_is_full = spr_table_store(spr_table_for(search, key), key, hash,
                                            is_copy ? spr_entry_with_worth(entry, SPR_WORTH_OF_COPY) : entry);
    if (!remote) return;
    if (remote->is_one_table ? is_copy : work >= remote->telling_work)
        remote->tell(remote->context, key, hash, entry);
    if (remote->takes_samples && spr_key_is_sampled(hash)) remote->sample(remote->context, key, hash, entry);
}

uint64_t spr_search_fetch(spr_search *search, spr_key key, uint64_t hash) {
    uint64_t entry = spr_search_find(search, key, hash);
    if (entry || !spr_remote_holds(search->remote, hash)) return entry;
    search->remote->ask(search->remote->context, key, hash);
    search->remote->await(search->remote->context);
    return spr_search_find(search, key, hash);
}

static uint32_t mex(const spr_words *seen) {
    uint32_t word = 0;
    while (word < seen->count && seen->items[word] == UINT64_MAX) word++;
    return 64 * word + (word < seen->count ? spr_lowest_bit(~seen->items[word]) : 0);
}

static void pass_over_options(spr_search *search);

/* What to seek among the options next. An exact value is the first that no option turns out to have. High
 * values are so rare that seeking one cuts off nothing, so the usual ones are tried first, in turn: the part
 * probably has one of those. */
static spr_aspiration next_sought(const spr_search *search, spr_aspiration wanted, uint64_t ruled_out) {
    const spr_aspiration usual = (spr_aspiration)spr_low_bits(USUAL_VALUES),
                         possible = spr_entry_ruled_out(~ruled_out), open = wanted & possible;
    if (wanted == SPR_ALL_VALUES) return open && !search->rules->by_mex ? open & -open : SPR_ALL_VALUES;
    return open & ~usual && possible & usual ? possible & -possible : open;
}

/* Each option rules out at most one more value, so the part's is among the lowest that are left. */
static void bound_by_options(spr_frame *frame) {
    uint64_t beyond = spr_entry_ruled_out(~*frame->ruled_out.items);
    if (frame->order.count >= SPR_TARGETS) return;
    for (size_t i = 0; i <= frame->order.count; i++) beyond &= beyond - 1;
    *frame->ruled_out.items |= beyond;
    frame->settled |= !spr_frame_missing(frame);
}

static void begin_pass(spr_frame *frame, spr_aspiration sought) {
    frame->sought = sought;
    frame->settled = frame->asked = false;
    frame->next = frame->returned = frame->finished = frame->subtrees =
        0; /* those of the last pass were recalled */
    for (size_t i = 0; i < frame->options.count; i++) frame->options.items[i].state = SPR_OPTION_OPEN;
}

/* Passes over the options of the top frame until its question is decided, and returns the facts. They are 0
 * if it was stopped, or abandoned because the table has gained the answer. */
static uint64_t decide(spr_search *search, spr_frame *frame) {
    for (uint32_t bound = SPR_ANY_VALUE;;) {
        pass_over_options(search);
        spr_aspiration missing = spr_frame_missing(frame);
        if (!running(search)) return 0;
        if (spr_frame_is_decided(frame)) return spr_entry_ruled_out(*frame->ruled_out.items);
        if (frame->settled && missing) return 0;
        if (missing == SPR_ALL_VALUES) return spr_fact_value(mex(&frame->ruled_out));
        if (missing) bound = spr_lowest_bit(missing); /* no option has it */
        uint64_t ruled_out = *frame->ruled_out.items;
        spr_aspiration sought = bound == SPR_ANY_VALUE
                                    ? next_sought(search, frame->wanted, ruled_out)
                                    : (spr_aspiration)(spr_low_bits(bound) & ~ruled_out & ~frame->sought);
        if (!sought) return bound == SPR_ANY_VALUE ? spr_entry_ruled_out(ruled_out) : spr_fact_value(bound);
        begin_pass(frame, sought);
    }
}

static uint64_t expand(spr_search *search, const spr_part *part, spr_aspiration wanted, uint64_t known) {
    spr_frame *frame = spr_frame_push(search, part, wanted);
    if (!frame) return 0;
    search->nodes++;
    if (search->depth == 2) search->outermost = part;
    *frame->ruled_out.items = spr_entry_ruled_out(known);
    frame->sought = next_sought(search, wanted, known);
    spr_sink_open(search->sink, frame);
    spr_sink_list_options(search->sink, spr_part_key(part));
    spr_sink_close(search->sink);
    if (wanted != spr_aspire_to(0) && running(search) && !spr_frame_is_decided(frame))
        bound_by_options(frame);
    uint64_t facts = decide(search, frame);
    search->depth--;
    return facts;
}

static uint64_t try_endgame(spr_search *search, const spr_part *part, spr_aspiration wanted) {
    uint64_t work = 0, facts = search->rules->endgame(search->player, spr_part_key(part),
                                                      spr_part_weight(part), wanted, &work);
    search->options += work;
    search->nodes += facts != 0;
    spr_keep_going(&search->stop_check, SPR_STEPS_PER_OPTION * work);
    return facts;
}

/* The facts that follow from a part's weight: no value exceeds the length of the longest play. */
static uint64_t bound_by_weight(const spr_search *search, const spr_part *part) {
    uint32_t least = search->rules->least_move, weight = spr_part_weight(part);
    return !least || weight >= least * SPR_TARGETS ? 0 : spr_entry_ruled_out(~UINT64_C(1) << weight / least);
}

static uint32_t solve_part(spr_search *search, const spr_part *part, spr_aspiration wanted) {
    for (;;) {
        uint64_t known = spr_search_find_part(search, spr_part_key(part), part->hash) |
                         bound_by_weight(search, part),
                 began = search->options;
        uint32_t value = spr_entry_answer(known, wanted);
        if (value != SPR_ANY_VALUE) return value;
        if (search->rules->by_mex && wanted >> LARGEST_MEX_TARGET > 1) wanted = SPR_ALL_VALUES;
        uint64_t facts = search->rules->endgame ? try_endgame(search, part, wanted) : 0;
        if (!facts && running(search)) facts = expand(search, part, wanted, known);
        if (facts)
            spr_search_remember_part(search, spr_part_key(part), part->hash, facts, search->options - began);
        if (facts || !running(search))
            return running(search) ? spr_entry_answer(facts, wanted) : SPR_OTHER_VALUE;
    }
}

static const spr_part *heaviest_part(const spr_frame *frame, const spr_option *option) {
    const spr_part *heaviest = spr_part_at(&frame->parts, option->begin);
    for (size_t at = option->begin; at < option->end; at += spr_part_span(spr_part_at(&frame->parts, at)))
        if (spr_part_at(&frame->parts, at)->shape > heaviest->shape)
            heaviest = spr_part_at(&frame->parts, at);
    return heaviest;
}

static uint32_t solve_option(spr_search *search, const spr_frame *frame, const spr_option *option) {
    const spr_part *heaviest = heaviest_part(frame, option);
    uint32_t rest = option->nimber;
    for (size_t at = option->begin; at < option->end; at += spr_part_span(spr_part_at(&frame->parts, at))) {
        if (spr_part_at(&frame->parts, at) != heaviest)
            rest ^= solve_part(search, spr_part_at(&frame->parts, at), SPR_ALL_VALUES);
        if (!running(search)) return SPR_OTHER_VALUE;
    }
    uint32_t value = solve_part(search, heaviest, spr_aspiration_beside(spr_frame_missing(frame), rest));
    return spr_option_answer(option, value == SPR_OTHER_VALUE ? value : value ^ rest);
}

static void pass_over_options(spr_search *search) {
    size_t depth = search->depth - 1;
    spr_frame *frame = search->frames.items[depth];
    while (!frame->settled && running(search)) {
        if (frame->next == frame->order.count) {
            if (!frame->subtrees) break;
            search->pool_hooks->await(search->pool);
            continue;
        }
        spr_option *option = &frame->options.items[frame->order.items[frame->next++].item];
        if (option->state >= SPR_OPTION_TAKEN) continue;
        option->state = SPR_OPTION_TAKEN;
        uint64_t nodes = search->nodes;
        uint32_t value = solve_option(search, frame, option);
        if (running(search)) spr_frame_note(frame, value);
        option->state = SPR_OPTION_SETTLED;
        frame->finished += search->nodes > nodes;
    }
    if (frame->subtrees) search->pool_hooks->recall(search->pool);
    if (search->stop_check.stop == SPR_STOP_INTERNAL && search->unwind_to == depth)
        search->stop_check.stop = SPR_RUNNING;
}

void spr_frame_finish(spr_search *search) {
    pass_over_options(search);
    search->depth--;
}

static spr_frame *pose(spr_search *search, const spr_edit *edit, uint32_t target) {
    spr_frame *frame = spr_frame_push(search, NULL, spr_aspire_to(target));
    search->outermost = NULL;
    spr_sink_open(search->sink, frame);
    search->rules->position(search->player, search->graph, edit, search->sink);
    spr_sink_end(search->sink, 0);
    spr_sink_close(search->sink);
    return frame;
}

uint32_t spr_search_solve(spr_search *search, const spr_edit *edit, uint32_t target) {
    const spr_frame *frame = pose(search, edit, target);
    spr_frame_finish(search);
    return running(search) ? frame->answer : SPR_OTHER_VALUE;
}

uint32_t spr_search_recall(spr_search *search, const spr_edit *edit, uint32_t target) {
    uint32_t answer = pose(search, edit, target)->answer;
    search->depth--;
    return answer;
}

spr_key spr_search_stuck_on(const spr_search *search) {
    return search->outermost ? spr_part_key(search->outermost) : (spr_key){0};
}

static void ask_about(const spr_search *search, spr_frame *frame) {
    frame->asked = true;
    spr_part_ask(search, frame->part);
    for (size_t place = frame->next; place < frame->order.count; place++)
        spr_part_ask(search, heaviest_part(frame, &frame->options.items[frame->order.items[place].item]));
}

void spr_search_review(spr_search *search) {
    for (size_t depth = 0; depth < spr_min(search->depth, REVIEWED_FRAMES); depth++) {
        spr_frame *frame = search->frames.items[depth];
        if (search->options - frame->began < REVIEWED_WORK) return;
        if (!frame->part || !frame->order.count) continue;
        if (spr_entry_answer(spr_search_find_part(search, spr_part_key(frame->part), frame->part->hash),
                             frame->wanted) != SPR_ANY_VALUE) {
            spr_frame_abandon_above(search, depth);
            return;
        }
        if (search->remote && !frame->asked &&
            spr_frame_work_each(search->options, frame) >= search->remote->asking_work)
            ask_about(search, frame);
    }
}
