#include "solver/games/clobber/paths.h"

#include "solver/games/clobber/catalogue.h"

/* In nodes of the search for sums. PATIENCE takes a second or two, and a catalogue of KEPT nodes and
 * components takes some megabytes. */
enum { PATIENCE = 1 << 20, KEPT = 1 << 14, OPTIONS_PER_NODE = 8 };

/* The general search is as quick with fewer stones. */
enum { FEWEST_STONES = 14 };

void spr_paths_free(spr_paths *paths) {
    if (paths->catalogue) spr_catalogue_destroy(paths->catalogue);
    paths->catalogue = NULL;
}

static uint64_t work_of(const spr_catalogue *catalogue) {
    return catalogue->search.nodes + catalogue->equals.count;
}

void spr_paths_tidy(spr_paths *paths) {
    const spr_catalogue *catalogue = paths->catalogue;
    paths->too_many = 0;
    if (catalogue && work_of(catalogue) > KEPT &&
        atomic_load(&catalogue->budget->used) > catalogue->budget->limit / 4)
        spr_paths_free(paths);
}

/* Finds the vertices that have at most one neighbour. False if any has more than two. */
static bool find_ends(const spr_painted *board, spr_mask *ends) {
    SPR_EACH_SQUARE(v, board->words, board->vertices) {
        spr_mask beside = spr_mask_and(board->words, &board->rows[v], &board->vertices);
        unsigned degree = spr_mask_count(board->words, &beside);
        if (degree > 2) return false;
        if (degree < 2) spr_mask_flip(board->words, ends, v);
    }
    return true;
}

/* The strips of a board lie end to end, as the side to move sees them. */
typedef struct question {
    uint8_t owners[SPR_MASK_BITS];
    uint16_t ends[SPR_MASK_BITS];
    uint32_t strips, stones;
    uint64_t patience; /* 0 if only the rank is wanted */
    spr_catalogue *catalogue;
    uint32_t answer;
} question;

/* False unless all stones lie on paths. */
static bool read_strips(const spr_painted *board, unsigned side, question *asked) {
    spr_mask ends = {0}, rest = board->vertices;
    if (!find_ends(board, &ends)) return false;
    asked->strips = asked->stones = 0;
    SPR_EACH_SQUARE(end, board->words, ends) {
        if (!spr_mask_has(board->words, &rest, end)) continue;
        spr_mask next = {0};
        for (spr_mask_flip(board->words, &next, end); spr_mask_any(board->words, &next);) {
            unsigned v = spr_mask_pop(board->words, &next);
            spr_mask_clear(board->words, &rest, v);
            asked->owners[asked->stones++] = spr_mask_has(board->words, &board->own[!side], v);
            next = spr_mask_and(board->words, &board->rows[v], &rest);
        }
        asked->ends[asked->strips++] = (uint16_t)asked->stones;
    }
    return !spr_mask_any(board->words, &rest); /* or it has a cycle */
}

/* Weighing is never cut short, since every option would need the same weights. */
static void answer(void *context, spr_algebra *algebra) {
    question *asked = context;
    spr_sum_search *search = &asked->catalogue->search;
    spr_strip_sum sum = {0};
    search->last_node = UINT64_MAX;
    for (uint32_t i = 0, first = 0; i < asked->strips; first = asked->ends[i++])
        spr_strip_sum_add(
            algebra, &sum,
            spr_catalogue_find(asked->catalogue, asked->owners + first, asked->ends[i] - first));
    search->last_node = search->nodes + asked->patience;
    asked->answer =
        asked->patience ? spr_strip_sum_is_won(search, &sum) : spr_strip_sum_rank(search->components, &sum);
}

/* Returns why the work stopped, if it did. A catalogue that has met a limit is dropped. */
static spr_stop ask(spr_paths *paths, spr_search *search, question *asked) {
    if (!paths->catalogue) paths->catalogue = spr_catalogue_create(search->budget);
    spr_catalogue *catalogue = asked->catalogue = paths->catalogue;
    spr_algebra *algebra = catalogue->components.algebra;
    uint64_t began = work_of(catalogue);
    bool is_done = spr_algebra_visit(algebra, &search->stop_check, answer, asked);
    search->nodes += work_of(catalogue) - began;
    search->options += OPTIONS_PER_NODE * (work_of(catalogue) - began);
    if (search->stop_check.stop != SPR_RUNNING) return SPR_STOP_CANCELLED;
    if (is_done) return SPR_RUNNING;
    if (spr_algebra_stop_check(algebra)->stop == SPR_STOP_INTERNAL) return SPR_STOP_INTERNAL;
    spr_paths_free(paths);
    if (began) return ask(paths, search, asked); /* earlier questions may have taken the room */
    paths->too_many = asked->stones - asked->stones / 4;
    return SPR_STOP_MEMORY;
}

spr_paths_answer spr_paths_solve(spr_paths *paths, spr_search *search, const spr_painted *board,
                                 unsigned side) {
    question asked;
    unsigned stones = spr_mask_count(board->words, &board->vertices);
    if (stones < FEWEST_STONES || (paths->too_many && stones >= paths->too_many) ||
        !read_strips(board, side, &asked))
        return SPR_PATHS_UNFIT;
    asked.patience = spr_search_patience(search, PATIENCE);
    spr_stop stop = ask(paths, search, &asked);
    if (stop == SPR_RUNNING) return asked.answer ? SPR_PATHS_WON : SPR_PATHS_LOST;
    return stop == SPR_STOP_INTERNAL ? SPR_PATHS_HARD : SPR_PATHS_UNFIT;
}

uint32_t spr_paths_rank(spr_paths *paths, spr_search *search, const spr_painted *board, unsigned side) {
    question asked = {0};
    return read_strips(board, side, &asked) && ask(paths, search, &asked) == SPR_RUNNING ? asked.answer : 0;
}
