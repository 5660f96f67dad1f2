#include "solver/search/crew.h"

#include <string.h>

#include "base/clock.h"
#include "solver/search/frame.h"

/* The whole protocol. A letter begins with its kind, its sender and the number of a loan, or 0. */
typedef enum letter_kind {
    BOARD,   /* the graph: from member 0 to all */
    REQUEST, /* for work, within the loan if there is one; a member has at most one under way */
    REFUSAL,
    LOAN,   /* the target and the option */
    ANSWER, /* the value, or SPR_ANY_VALUE to give the option back */
    RECALL,
    DISMISSAL, /* from member 0 to all */
} letter_kind;

enum { LENDING_WORK = 512 }; /* options generated for each option of a frame, before it is worth lending */
enum { PATIENT_POLLS = 20 };
static const double waiting_seconds = 2e-3, refused_seconds = 2e-4;

/* An option that was lent to `other`, or borrowed from it. The lender chooses the number. */
typedef struct loan {
    uint32_t other;
    uint64_t number;
    size_t depth, place; /* the frame, and for the lender the place in its order */
} loan;

typedef struct request {
    uint32_t from, polls;
    uint64_t within;
} request;

struct spr_crew {
    spr_search *search;
    spr_post post;
    spr_graph graph;
    SPR_VECTOR(loan) lent, borrowed;
    SPR_VECTOR(request) requests;
    uint64_t loans_made, choices;
    bool has_board, asking, dismissed;
    double next_request;
    spr_bytes letter;
};

spr_crew *spr_crew_create(spr_search *search, spr_post post) {
    spr_crew *crew = search->crew = spr_alloc(1, sizeof *crew);
    *crew = (spr_crew){.search = search, .post = post};
    return crew;
}

static spr_bytes heading(const spr_crew *crew, letter_kind kind, uint64_t number) {
    spr_bytes letter = {0};
    spr_bytes_put_number(&letter, kind);
    spr_bytes_put_number(&letter, crew->post.self);
    spr_bytes_put_number(&letter, number);
    return letter;
}

static void send(spr_crew *crew, uint32_t to, spr_bytes letter) {
    crew->post.send(crew->post.context, to, &letter);
}

void spr_crew_destroy(spr_crew *crew) {
    for (uint32_t to = 1; !crew->post.self && to < crew->post.members; to++)
        send(crew, to, heading(crew, DISMISSAL, 0));
    crew->search->crew = NULL;
    spr_graph_free(&crew->graph);
    spr_bytes_free(&crew->letter);
    free(crew->lent.items);
    free(crew->borrowed.items);
    free(crew->requests.items);
    free(crew);
}

void spr_crew_announce(spr_crew *crew) {
    for (uint32_t to = 1; !crew->post.self && to < crew->post.members; to++) {
        spr_bytes letter = heading(crew, BOARD, 0);
        if (crew->search->rules->begin) spr_graph_write(crew->search->graph, &letter);
        send(crew, to, letter);
    }
}

static void answer(spr_crew *crew, loan debt, uint32_t value) {
    spr_bytes letter = heading(crew, ANSWER, debt.number);
    spr_bytes_put_number(&letter, value);
    send(crew, debt.other, letter);
}

static void work_on(spr_crew *crew, loan debt, spr_reader *letter) {
    spr_search *search = crew->search;
    spr_frame *frame = spr_frame_push(search, NULL, (uint32_t)spr_reader_number(letter));
    if (!frame) {
        answer(crew, debt, SPR_ANY_VALUE);
        return;
    }
    spr_option option = {.nimber = (uint32_t)spr_reader_number(letter), .state = SPR_OPTION_UNLENDABLE};
    option.again = (uint8_t)spr_reader_number(letter);
    option.end = (uint32_t)(letter->left / sizeof(uint64_t));
    memcpy(SPR_RESIZE(&frame->parts, option.end), letter->at, letter->left);
    *SPR_PUSH(&frame->options) = option;
    *SPR_PUSH(&frame->order) = (spr_ranked){0};
    debt.depth = search->depth - 1;
    *SPR_PUSH(&crew->borrowed) = debt;
    spr_frame_finish(search);
    crew->borrowed.count--;
    answer(crew, debt, frame->answer);
}

static void take_answer(spr_crew *crew, uint64_t number, uint32_t value) {
    for (size_t i = 0; i < crew->lent.count; i++) {
        loan repaid = crew->lent.items[i];
        if (repaid.number != number) continue;
        crew->lent.items[i] = crew->lent.items[--crew->lent.count];
        spr_frame *frame = crew->search->frames.items[repaid.depth];
        frame->loans--;
        frame->options.items[frame->order.items[repaid.place].item].state =
            value == SPR_ANY_VALUE ? SPR_OPTION_UNLENDABLE : SPR_OPTION_SETTLED;
        if (value == SPR_ANY_VALUE) {
            frame->next = spr_min(frame->next, repaid.place);
            return;
        }
        spr_frame_note(frame, value);
        frame->finished++;
        if (frame->settled) spr_frame_abandon_above(crew->search, repaid.depth);
        return;
    }
}

static const loan *find_debt(const spr_crew *crew, uint32_t lender, uint64_t number) {
    for (const loan *debt = crew->borrowed.items; debt < crew->borrowed.items + crew->borrowed.count; debt++)
        if (debt->other == lender && debt->number == number) return debt;
    return NULL;
}

/* `idle` is whether the search is between positions, and so could take up a loan. */
static void read_letter(spr_crew *crew, bool idle) {
    spr_reader letter = spr_reader_of(&crew->letter);
    letter_kind kind = (letter_kind)spr_reader_number(&letter);
    uint32_t from = (uint32_t)spr_reader_number(&letter);
    uint64_t number = spr_reader_number(&letter);
    if (kind == LOAN || kind == REFUSAL) crew->asking = false;
    if (kind == BOARD) {
        if (letter.left) spr_graph_read(&letter, &crew->graph);
        spr_search_begin(crew->search, &crew->graph);
        crew->has_board = true;
    } else if (kind == REQUEST) {
        *SPR_PUSH(&crew->requests) = (request){from, 0, number};
    } else if (kind == REFUSAL) {
        crew->next_request = spr_now() + refused_seconds;
    } else if (kind == LOAN && idle) {
        work_on(crew, (loan){.other = from, .number = number}, &letter);
    } else if (kind == LOAN) {
        answer(crew, (loan){.other = from, .number = number}, SPR_ANY_VALUE);
    } else if (kind == ANSWER) {
        take_answer(crew, number, (uint32_t)spr_reader_number(&letter));
    } else if (kind == RECALL && find_debt(crew, from, number)) {
        spr_frame_abandon_above(crew->search, find_debt(crew, from, number)->depth);
    } else if (kind == DISMISSAL) {
        crew->dismissed = true;
        spr_watch_stop(&crew->search->watch, SPR_STOP_CANCELLED);
    }
}

static void lend(spr_crew *crew, loan credit) {
    spr_frame *frame = crew->search->frames.items[credit.depth];
    spr_option *option = &frame->options.items[frame->order.items[credit.place].item];
    option->state = SPR_OPTION_TAKEN;
    frame->loans++;
    *SPR_PUSH(&crew->lent) = credit;
    spr_bytes letter = heading(crew, LOAN, credit.number);
    spr_bytes_put_number(&letter, frame->target);
    spr_bytes_put_number(&letter, option->nimber);
    spr_bytes_put_number(&letter, option->again);
    spr_bytes_put(&letter, frame->parts.items + option->begin,
                  (option->end - option->begin) * sizeof(uint64_t));
    send(crew, credit.other, letter);
}

/* The longer a position has withstood its options, the more of the others it is worth trying at once. */
static bool worth_lending(const spr_search *search, const spr_frame *frame) {
    return frame->part && !frame->settled &&
           (frame->target == SPR_ANY_VALUE || frame->finished > frame->loans) &&
           search->options - frame->began >= (uint64_t)LENDING_WORK * (frame->finished + 1);
}

static bool lend_from(spr_crew *crew, size_t depth, uint32_t to) {
    const spr_search *search = crew->search;
    for (; depth < search->depth; depth++) {
        const spr_frame *frame = search->frames.items[depth];
        for (size_t place = frame->next; place < frame->order.count && worth_lending(search, frame);
             place++) {
            if (frame->options.items[frame->order.items[place].item].state != SPR_OPTION_OPEN) continue;
            lend(crew, (loan){to, ++crew->loans_made, depth, place});
            return true;
        }
    }
    return false;
}

/* A busy member keeps a request for a while, since it may soon have something to lend. */
static void meet_requests(spr_crew *crew, bool idle) {
    size_t kept = 0;
    for (size_t i = 0; i < crew->requests.count; i++) {
        request wish = crew->requests.items[i];
        const loan *debt = wish.within ? find_debt(crew, wish.from, wish.within) : NULL;
        bool possible = (debt || !wish.within) && crew->search->watch.stop == SPR_RUNNING;
        if (possible && lend_from(crew, debt ? debt->depth : 0, wish.from)) continue;
        if (possible && !idle && ++wish.polls < PATIENT_POLLS)
            crew->requests.items[kept++] = wish;
        else
            send(crew, wish.from, heading(crew, REFUSAL, 0));
    }
    crew->requests.count = kept;
}

void spr_crew_poll(spr_crew *crew) {
    while (crew->post.receive(crew->post.context, 0, &crew->letter)) read_letter(crew, false);
    meet_requests(crew, false);
}

/* Asks `whom` for work if it is time to, and deals with the next letter. */
static void idle_step(spr_crew *crew, uint32_t whom, uint64_t within) {
    meet_requests(crew, true);
    if (!crew->asking && whom != crew->post.self && spr_now() >= crew->next_request) {
        send(crew, whom, heading(crew, REQUEST, within));
        crew->asking = true;
    }
    if (crew->post.receive(crew->post.context, crew->asking ? waiting_seconds : refused_seconds,
                           &crew->letter))
        read_letter(crew, true);
    /* The poll must not take the letter that this member is waiting for. */
    crew->search->crew = NULL;
    spr_watch_look(&crew->search->watch);
    crew->search->crew = crew;
}

static uint64_t choose(spr_crew *crew, uint64_t count) {
    return spr_mix(crew->choices++ ^ (uint64_t)crew->post.self << 40) % count;
}

void spr_crew_await(spr_crew *crew) {
    size_t i = choose(crew, crew->lent.count);
    while (crew->lent.items[i].depth != crew->search->depth - 1) i = (i + 1) % crew->lent.count;
    idle_step(crew, crew->lent.items[i].other, crew->lent.items[i].number);
}

void spr_crew_recall(spr_crew *crew) {
    for (size_t i = crew->lent.count; i--;) {
        loan unwanted = crew->lent.items[i];
        if (unwanted.depth != crew->search->depth - 1) continue;
        send(crew, unwanted.other, heading(crew, RECALL, unwanted.number));
        crew->lent.items[i] = crew->lent.items[--crew->lent.count];
    }
}

void spr_crew_serve(spr_crew *crew, void (*chore)(void *context), void *context) {
    spr_watch *watch = &crew->search->watch;
    while (!crew->dismissed && watch->stop != SPR_STOP_CANCELLED) {
        if (watch->stop == SPR_STOP_MEMORY) spr_frames_release(crew->search);
        watch->stop = SPR_RUNNING;
        crew->search->crew = NULL; /* its letters wait meanwhile */
        chore(context);
        crew->search->crew = crew;
        uint32_t other =
            (uint32_t)(crew->post.self + 1 + choose(crew, crew->post.members - 1)) % crew->post.members;
        idle_step(crew, crew->has_board ? other : crew->post.self, 0);
    }
}
