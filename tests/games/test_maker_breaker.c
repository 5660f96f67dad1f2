/* The Maker-Breaker engine on hypergraphs of every kind: each shortcut against a search that has none. */
#include "solver/games/maker_breaker/engine.h"
#include "solver/games/maker_breaker/reduction.h"
#include "tests/support/games.h"

enum { MOST_PLAIN = 13, MOST_SETS = 100 };

typedef struct family {
    unsigned order, count;
    uint64_t sets[MOST_SETS];
} family;

/* ---- The plain search ---- */

static spr_budget unlimited = {.limit = SIZE_MAX};
static spr_plain_verdicts memo = {.budget = &unlimited};

static bool maker_wins(const family *game, uint64_t hers, uint64_t his, bool her_turn) {
    bool all_hit = true, wins = false;
    for (unsigned i = 0; i < game->count; i++) {
        if (!(game->sets[i] & ~hers)) return true;
        all_hit &= (game->sets[i] & his) != 0;
    }
    if (all_hit) return false;
    const uint32_t key = (uint32_t)((hers << MOST_PLAIN | his) << 1 | her_turn);
    if (spr_plain_verdict_recall(&memo, &key, &wins)) return wins;
    wins = !her_turn;
    for (uint64_t open = spr_low_bits(game->order) & ~hers & ~his; open && wins != her_turn; open &= open - 1)
        wins = her_turn ? maker_wins(game, hers | (open & -open), his, false)
                        : maker_wins(game, hers, his | (open & -open), true);
    return spr_plain_verdict_remember(&memo, &key, wins);
}

static spr_role plain_winner(const family *game, spr_role mover) {
    spr_plain_verdicts_reset(&memo, sizeof(uint32_t));
    return maker_wins(game, 0, 0, mover == SPR_MAKER) ? SPR_MAKER : SPR_BREAKER;
}

/* For the game that plain_winner was last given. */
static bool move_wins(const family *game, spr_role mover, uint32_t v) {
    return mover == SPR_MAKER ? maker_wins(game, spr_bit(v), 0, false)
                              : !maker_wins(game, 0, spr_bit(v), true);
}

/* ---- A game whose winning sets are those of `posed`, on any graph ---- */

static family posed;

static void list_posed(const spr_graph *graph SPR_UNUSED, spr_hypergraph *sets) {
    spr_hypergraph_reset(sets, posed.order);
    for (unsigned i = 0; i < posed.count; i++) {
        SPR_EACH_BIT(v, posed.sets[i]) spr_hypergraph_add(sets, v);
        spr_hypergraph_close(sets);
    }
}

static const spr_positional_game posed_game = {SPR_MAKER, list_posed, NULL};
static const spr_rules rules = SPR_MAKER_BREAKER_RULES("BM", &posed_game);

static family family_of(const spr_hypergraph *sets) {
    family game = {sets->order, spr_set_count(sets), {0}};
    for (unsigned i = 0; i < game.count; i++) SPR_EACH_IN_SET(v, sets, i) game.sets[i] |= spr_bit(v);
    return game;
}

/* Sets of `least` to `least` + 2 vertices. Some lie within a short stretch, which makes for components. */
static void pose_at_random(unsigned order, unsigned count, unsigned least) {
    const unsigned stretch = test_random(3) ? order : least + 2;
    posed = (family){order, count, {0}};
    for (unsigned i = 0; i < count; i++)
        for (uint64_t size = least + test_random(5) / 2, first = test_random(order - stretch + 1);
             spr_count_bits(posed.sets[i]) < size;)
            posed.sets[i] |= spr_bit((unsigned)(first + test_random(stretch)));
}

static const char *posed_text(void) {
    static spr_bytes text;
    text.size = 0;
    for (unsigned i = 0; i < posed.count; i++)
        spr_bytes_printf(&text, " %llx", (unsigned long long)posed.sets[i]);
    return spr_bytes_text(&text);
}

#define CHECK_POSED(condition) CHECK_THAT(condition, "%s on%s", #condition, posed_text())

static spr_solver *solver_on(test_solver *self) {
    static const spr_graph no_graph;
    return test_solver_on(self, &no_graph);
}

static spr_role winner_by(test_solver *self, spr_role mover) {
    return spr_solver_wins(solver_on(self), mover) ? mover : spr_opponent(mover);
}

static test_solver *solver_with(uint64_t endgame_nodes, size_t memory) {
    test_solver *self = test_solver_create(&rules, memory);
    spr_maker_breaker_limit_endgame(&self->solver, endgame_nodes);
    return self;
}

/* ---- The checks ---- */

typedef struct bench {
    spr_stop_check stop_check;
    spr_set_search *bitset_search;
    spr_reduction reduction;
    spr_hypergraph sets, copy;
    spr_ranked_moves moves;
    test_solver *generic;
    unsigned wins[2], pairings, given_up, window_wins;
} bench;

static void bench_begin(bench *self) {
    *self = (bench){.bitset_search = spr_set_search_create(&self->stop_check),
                    .reduction.stop_check = &self->stop_check,
                    .generic = solver_with(0, ROOMY)};
}

static void bench_free(bench *self) {
    spr_set_search_destroy(self->bitset_search);
    spr_reduction_free(&self->reduction);
    SPR_APPLY(spr_hypergraph_free, &self->sets, &self->copy);
    free(self->moves.items);
    test_solver_destroy(self->generic);
    spr_plain_verdicts_reset(&memo, 0);
}

static void check_bitset_search(bench *self, spr_role mover, spr_role winner) {
    const spr_set_result whole = spr_set_search_run(self->bitset_search, &self->sets, mover, UINT64_MAX);
    const uint64_t spare = spr_low_bits(posed.order) & ~whole.carrier;
    CHECK_POSED(whole.winner == winner);
    CHECK_POSED(winner == SPR_MAKER ? maker_wins(&posed, 0, spare, mover == SPR_MAKER)
                                    : !maker_wins(&posed, spare, 0, mover == SPR_MAKER));
    const spr_set_result part =
        spr_set_search_run(self->bitset_search, &self->sets, mover, 1 + test_random(4));
    CHECK_POSED(part.winner == winner || part.winner == SPR_NEITHER);
    if (part.winner != SPR_NEITHER) return;
    uint64_t live = 0; /* the vertices of the sets that contain no other */
    for (unsigned i = 0; i < posed.count; i++) {
        bool is_minimal = true;
        for (unsigned j = 0; j < posed.count; j++)
            is_minimal &= posed.sets[j] == posed.sets[i] || posed.sets[j] & ~posed.sets[i];
        if (is_minimal) live |= posed.sets[i];
    }
    self->given_up += (live & ~part.carrier) != 0;
    SPR_EACH_BIT(v, live & ~part.carrier) CHECK_POSED(!move_wins(&posed, mover, v));
}

static void check_moves(bench *self, spr_role mover) {
    SPR_AUTO(spr_bytes) name = {0};
    if (spr_is_play_over(&self->sets)) return;
    CHECK_POSED(spr_solver_winning_move(solver_on(self->generic), mover, &name) &&
                move_wins(&posed, mover, (uint32_t)strtoul(spr_bytes_text(&name), NULL, 10)));
    spr_reduction_begin(&self->reduction, &self->sets, mover);
    spr_reduction_list_moves(&self->reduction, &self->moves);
    bool any_wins = false;
    for (size_t i = 0; i < self->moves.count; i++)
        any_wins |= move_wins(&posed, mover, self->moves.items[i].item);
    CHECK_POSED(any_wins);
}

static void check_reduction(bench *self, spr_role mover, spr_role winner) {
    spr_reduction_begin(&self->reduction, &self->sets, mover);
    const spr_role found = spr_reduce(&self->reduction);
    CHECK_POSED(found == winner || found == SPR_NEITHER);
    if (found != SPR_NEITHER) return;
    spr_hypergraph_reset(&self->copy, 0);
    while (spr_reduction_copy_component(&self->reduction, &self->copy)) continue;
    const family reduced = family_of(&self->copy);
    CHECK_POSED(plain_winner(&reduced, self->reduction.mover) == winner);
    if (!spr_reduction_finds_pairing(&self->reduction)) return;
    CHECK_POSED(winner == SPR_BREAKER);
    self->pairings++;
}

/* Maker's wins on windows must add up to a win on the whole. */
static void check_windows(bench *self, spr_role mover, spr_role winner) {
    unsigned wins = 0;
    spr_reduction_begin(&self->reduction, &self->sets, mover);
    for (spr_hypergraph_reset(&self->copy, 0); spr_reduction_copy_window(&self->reduction, 4, &self->copy);
         spr_hypergraph_reset(&self->copy, 0)) {
        CHECK_POSED(self->copy.order <= 4 && spr_set_count(&self->copy) <= 4);
        wins +=
            spr_set_search_run(self->bitset_search, &self->copy, SPR_MAKER, UINT64_MAX).winner == SPR_MAKER;
    }
    CHECK_POSED(winner == SPR_MAKER || wins <= (mover == SPR_BREAKER));
    self->window_wins += wins;
}

static void check_posed(bench *self) {
    list_posed(NULL, &self->sets);
    for (spr_role mover = SPR_BREAKER; mover <= SPR_MAKER; mover++) {
        const spr_role winner = plain_winner(&posed, mover);
        self->wins[mover] += winner == mover;
        check_bitset_search(self, mover, winner);
        CHECK_POSED(winner_by(self->generic, mover) == winner);
        if (winner == mover) check_moves(self, mover);
        check_windows(self, mover, winner);
        check_reduction(self, mover, winner);
    }
}

TEST(every_family_of_sets_on_four_vertices) {
    SPR_AUTO(bench) self;
    bench_begin(&self);
    for (uint64_t chosen = 0; chosen < 1 << 16; chosen += chosen < 64 ? 1 : 2) { /* few with the empty set */
        posed = (family){.order = 4};
        SPR_EACH_BIT(set, chosen) posed.sets[posed.count++] = set;
        check_posed(&self);
    }
}

TEST(larger_families_drawn_at_random) {
    SPR_AUTO(bench) self;
    bench_begin(&self);
    const unsigned samples = test_samples(1200);
    for (unsigned i = 0; i < samples; i++) {
        const unsigned order = 6 + i % 4 + (i % 64 ? 0 : 5), least = 2 + i / 4 % 2;
        pose_at_random(order, 3 + (unsigned)test_random(least == 2 ? order : 3 * order), least);
        check_posed(&self);
    }
    for (unsigned role = 0; role < 2; role++)
        CHECK(self.wins[role] > samples / 10 && self.wins[role] < samples);
    CHECK(self.pairings > samples / 50 && self.given_up > samples / 200 && self.window_wins > samples / 50);
}

/* The two searches share no rule's code. The middle solver hands positions from one to the other. */
TEST(the_searches_agree_beyond_the_plain_one) {
    SPR_AUTO_PTR(test_solver) *generic = solver_with(0, ROOMY), *mixed = solver_with(6, 1 << 16),
                              *bitset = solver_with(UINT64_MAX, ROOMY);
    const unsigned samples = test_samples(150);
    unsigned makers = 0;
    for (unsigned i = 0; i < samples; i++) {
        const unsigned order = 12 + i % 8;
        pose_at_random(order, order + (unsigned)test_random(order), 3);
        for (spr_role mover = SPR_BREAKER; mover <= SPR_MAKER; mover++) {
            const spr_role winner = winner_by(bitset, mover);
            makers += winner == SPR_MAKER;
            CHECK_POSED(winner_by(generic, mover) == winner && winner_by(mixed, mover) == winner);
        }
    }
    CHECK(makers > samples / 4 && makers < 7 * samples / 4 && generic->solver.search.nodes > samples);
}

/* The lines of `length` squares on a board, in all four directions. */
static void pose_lines(int rows, int columns, int length) {
    static const int steps[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    posed = (family){.order = (unsigned)(rows * columns)};
    for (int square = 0; square < rows * columns; square++)
        for (size_t i = 0; i < SPR_COUNT(steps); i++) {
            int row = square / columns + (length - 1) * steps[i][0],
                column = square % columns + (length - 1) * steps[i][1];
            if (row >= rows || column < 0 || column >= columns) continue;
            for (int k = 0; k < length; k++)
                posed.sets[posed.count] |=
                    spr_bit((unsigned)(square + k * (steps[i][0] * columns + steps[i][1])));
            posed.count++;
        }
}

TEST(noughts_and_crosses) {
    SPR_AUTO_PTR(test_solver) *solver = test_solver_create(&rules, ROOMY);
    pose_lines(3, 3, 3);
    CHECK(winner_by(solver, SPR_MAKER) == SPR_MAKER && winner_by(solver, SPR_BREAKER) == SPR_BREAKER);
    pose_lines(5, 5, 5); /* by a pairing */
    CHECK(winner_by(solver, SPR_MAKER) == SPR_BREAKER);
    pose_lines(6, 6, 3); /* more sets than the bit-set search takes */
    CHECK(posed.count > SPR_WORD_VERTICES && winner_by(solver, SPR_BREAKER) == SPR_MAKER);
}

static void stop_soon(void *polls_left, spr_stop_check *stop_check) {
    if (!--*(uint64_t *)polls_left) spr_request_stop(stop_check, SPR_STOP_CANCELLED);
}

TEST(an_interrupted_search_leaves_only_true_facts) {
    SPR_AUTO_PTR(test_solver) *steady = test_solver_create(&rules, ROOMY), *jolted = solver_with(20, ROOMY);
    uint64_t all_stops = 0;
    for (unsigned i = 0; i < 20; i++) {
        pose_at_random(20, 30, 3);
        spr_solver *solver = solver_on(jolted);
        bool wins = false;
        uint64_t stops = 0;
        do {
            uint64_t polls_left = ++stops;
            solver->search.stop_check = (spr_stop_check){.poll = stop_soon, .context = &polls_left};
            wins = spr_solver_wins(solver, i % 2);
        } while (!spr_solver_is_running(solver));
        all_stops += stops - 1;
        CHECK_POSED(wins == spr_solver_wins(solver_on(steady), i % 2));
    }
    CHECK(all_stops > 40);
}

TEST(a_key_spells_its_sets_up_to_isomorphism) {
    SPR_AUTO(spr_set_keys) keys = {0}, other_keys = {0};
    SPR_AUTO(spr_hypergraph) sets = {0};
    for (unsigned i = 0; i < 200; i++) {
        const spr_role mover = i % 2 ? SPR_MAKER : SPR_BREAKER;
        pose_at_random(5 + i % 60, 1 + i % 40, 1 + i % 3);
        list_posed(NULL, &sets);
        const size_t members = sets.members.count;
        const spr_key key = spr_hypergraph_key(&keys, &sets, mover);
        CHECK_POSED(!(*key.words & 1) && spr_hypergraph_decode(key, &sets) == mover &&
                    sets.order == posed.order && spr_set_count(&sets) == posed.count &&
                    sets.members.count == members);
        uint32_t image[SPR_WORD_VERTICES];
        shuffle_numbers(image, sets.order, 0);
        for (size_t at = 0; at < members; at++) sets.members.items[at] = image[sets.members.items[at]];
        const spr_key again = spr_hypergraph_key(&other_keys, &sets, mover);
        CHECK_POSED(again.count == key.count &&
                    !memcmp(again.words, key.words, key.count * sizeof *key.words));
    }
}
