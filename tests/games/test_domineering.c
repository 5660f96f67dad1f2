/* Domineering and partizan Arc Kayles against their plain rules, and against each other. */
#define SPR_SQUARE_WORDS 1
#include "solver/games/domineering/bounds.h"
#include "tests/support/values.h"

static const spr_game *const domineering = &spr_domineering_game, *const arc_kayles =
                                                                      &spr_partizan_arc_kayles_game;

static spr_plain_form plain_value(spr_case *plain) {
    spr_plain_arena arena;
    REQUIRE(spr_case_arena(plain, &arena));
    return spr_plain_value(&arena, plain->search.start);
}

typedef struct expectation {
    const trial *trial;
    spr_plain_form value;
} expectation;

static void compare_value(void *context, spr_algebra *algebra) {
    const expectation *wanted = context;
    spr_value value = spr_solver_game_value(&wanted->trial->engine->solver, SPR_EXACT);
    CHECK_AGREES(wanted->trial, as_form(algebra, value, 0) == wanted->value, "value");
}

/* The outcome is asked of the search alone, which the values might otherwise overtake. */
static bool search_wins(spr_solver *solver, unsigned side) {
    return spr_search_solve(spr_solver_search(solver),
                            &(spr_edit){.state = spr_solver_state(solver), .side = side}, 0);
}

static void check_against(const trial *self, spr_plain_form value) {
    for (unsigned side = 0; side < 2; side++)
        CHECK_AGREES(self, search_wins(trial_solver(self), side) == plain_wins(value, side), "outcome");
    spr_solver_run(trial_solver(self), compare_value, &(expectation){self, value});
}

static void check_position(trial *self) {
    check_against(self, plain_value(self->plain));
    check_winning_moves(self);
}

/* ---- Partizan Arc Kayles ---- */

TEST(arc_kayles_in_every_position_on_small_graphs) {
    SPR_AUTO(trial) self = trial_begin(arc_kayles);
    EACH_GRAPH(graph, graphs_of("graphs(0..6)")) {
        if (graph->size > (test_samples(1) > 1 ? 8 : 5)) continue;
        for (position_text position = {0}; next_position(arc_kayles, graph->size, NULL, &position);) {
            trial_set(&self, graph, position.text);
            check_position(&self);
        }
    }
}

static position_text random_letters(uint32_t length, const char *letters) {
    position_text position = {0};
    for (uint32_t i = 0; i < length; i++) position.text[i] = letters[test_random(strlen(letters))];
    return position;
}

TEST(arc_kayles_in_larger_positions) {
    static const char *const letters[] = {"LR", ".LR", "....LR", "LLLLR", "LRx.LR", "."};
    SPR_AUTO(trial) self = trial_begin(arc_kayles);
    for (unsigned i = 0; i < test_samples(600); i++) {
        const spr_graph *graph = random_connected(6 + i % 7, (uint32_t)test_random(16));
        trial_set(&self, graph, random_letters(graph->size, letters[i % 6]).text);
        check_position(&self);
    }
}

/* With every edge open to both, the value is the nimber of Arc Kayles, whose engine shares no rule. */
TEST(arc_kayles_on_more_than_64_edges) {
    SPR_AUTO(trial) self = trial_begin(arc_kayles);
    SPR_AUTO_PTR(test_solver) *impartial = test_solver_create(spr_arc_kayles_game.rules, ROOMY);
    EACH_GRAPH(graph, graphs_of("complete(12) cycle(70) broom(30,226) spider(2^30,5,6)")) {
        trial_set(&self, graph, random_letters(graph->size, ".").text);
        spr_plain_form value = plain_short(0, 0, value_of(impartial, graph));
        spr_solver_run(trial_solver(&self), compare_value, &(expectation){&self, value});
        for (unsigned side = 0; side < 2; side++)
            CHECK_AGREES(&self, spr_solver_wins(trial_solver(&self), side) == plain_wins(value, side),
                         "outcome");
    }
}

/* ---- Domineering ---- */

TEST(every_position_on_small_boards) {
    SPR_AUTO(trial) self = trial_begin(domineering);
    check_every_position(&self, "grid(0..3,0..4) grid(4,1..3) grid(1,9) grid(9,1) grid(2,6) grid(7,2)", NULL,
                         check_position);
    check_every_position(&self, test_samples(1) > 1 ? "grid(4,5) grid(6,3)" : "grid(4,4)", NULL,
                         check_position);
}

/* Empties squares along a walk, which makes blobs and corridors, and now and then jumps. */
static position_text random_board(uint32_t rows, uint32_t columns, unsigned squares) {
    position_text position = random_letters(rows * columns, "x");
    uint64_t y = test_random(rows), x = test_random(columns), way = test_random(4),
             turning = 1 + test_random(5);
    for (unsigned steps = 0; squares && steps < 400; steps++) {
        squares -= position.text[y * columns + x] == 'x';
        position.text[y * columns + x] = '.';
        if (!test_random(turning)) way = test_random(4);
        y = (y + (way == 0) + (way == 1 ? rows - 1 : 0)) % rows;
        x = (x + (way == 2) + (way == 3 ? columns - 1 : 0)) % columns;
    }
    return position;
}

/* The empty squares as a graph of their own, with Left's edges upright. It may be from a board of any size.
 */
static spr_plain_form value_as_arc_kayles(const spr_graph *grid, const char *squares) {
    uint32_t number[SPR_MASK_BITS], order = 0;
    for (uint32_t v = 0; v < grid->order; v++) number[v] = squares[v] == '.' ? order++ : SPR_NO_VERTEX;
    position_text letters = {0};
    spr_edges edges = {0};
    for (uint32_t v = 0; v < grid->order; v++)
        SPR_EACH_NEIGHBOUR(w, grid, v) {
            if (*w < v || squares[v] != '.' || squares[*w] != '.') continue;
            letters.text[edges.count] = "RL"[*w == v + grid->columns];
            *SPR_PUSH(&edges) = (spr_edge){number[v], number[*w]};
        }
    return plain_value(plain_on(arc_kayles, NULL, graph_with(order, &edges), letters.text));
}

TEST(positions_on_boards_of_every_size) {
    SPR_AUTO(trial) self = trial_begin(domineering);
    const graph_list boards =
        graphs_of("grid(5,6) grid(8,8) grid(4,16) grid(32,2) grid(5,13) grid(11,11) grid(16,8) "
                  "grid(2,64) grid(43,3) grid(16,16) grid(15,17) grid(2,128) grid(256,1) grid(1,256)");
    for (unsigned i = 0; i < test_samples(40); i++)
        EACH_GRAPH(graph, boards) {
            trial_set(&self, graph,
                      random_board(graph->order / graph->columns, graph->columns, 12 + i % 12).text);
            check_against(&self, value_as_arc_kayles(graph, self.position.text));
        }
}

/* A staircase is one piece that spans its whole board, so its keys are the longest. */
TEST(pieces_that_span_large_boards) {
    SPR_AUTO(trial) self = trial_begin(domineering);
    EACH_GRAPH(graph, graphs_of("grid(8,8) grid(9,13) grid(16,16) grid(12,21) grid(21,12)"))
        for (unsigned i = 0; i < test_samples(4); i++) {
            position_text position = random_letters(graph->order, "x");
            uint32_t columns = graph->columns, rows = graph->order / columns;
            for (uint32_t y = 0, x = 0; y < rows && x < columns;) {
                position.text[y * columns + (i % 2 ? x : columns - 1 - x)] = '.';
                y + 1 == rows || (x + 1 < columns && test_random(2)) ? x++ : y++;
            }
            trial_set(&self, graph, position.text);
            spr_solver_run(trial_solver(&self), compare_value,
                           &(expectation){&self, value_as_arc_kayles(graph, position.text)});
        }
}

/* Checks each count against a table of all positions, and returns how many wins were proved by areas. */
static size_t check_counts(unsigned width, unsigned height) {
    const region board = {0, width, height};
    const direction ways[] = {direction_of(&board, false), direction_of(&board, true)};
    SPR_AUTO_FREE uint8_t *wins = spr_alloc(spr_bit(width * height), 1);
    uint64_t may_begin[] = {spr_low_bits(width * (height - 1)), 0};
    for (unsigned v = 0; v < width * height; v++) may_begin[1] |= (v + 1) % width ? spr_bit(v) : 0;
    size_t proved = 0, wrong = 0;
    for (uint64_t empty = 0; empty < spr_bit(width * height); empty++) {
        for (unsigned side = 0, step = width; side < 2; side++, step = 1)
            SPR_EACH_BIT(v, empty & empty >> step & may_begin[side])
                if (!(wins[empty ^ spr_bit(v) ^ spr_bit(v + step)] >> !side & 1))
                    wins[empty] |= (uint8_t)spr_bit(side);
        const tally count = tally_of(empty, ways[0], ways[1]), other = tally_of(empty, ways[1], ways[0]);
        for (unsigned i = 0; i < 4; i++) {
            bool side = i / 2, begins = i % 2;
            if (!is_sure_to_win(side ? other : count, empty, begins)) continue;
            wrong += (wins[empty] >> (begins ? side : !side) & 1) != begins;
            proved += (side ? other : count).lead < begins;
        }
    }
    CHECK_THAT(!wrong, "%zu wrong counts on %u rows of %u", wrong, height, width);
    return proved;
}

TEST(a_win_by_counting_is_a_win) {
    CHECK(check_counts(4, 5) > 100000 && check_counts(7, 3) > 100000 && check_counts(2, 9) > 10000);
    if (test_samples(1) > 1) CHECK(check_counts(5, 5) && check_counts(4, 6) && check_counts(8, 3));
}

static char outcome_on(test_solver *solver, const spr_graph *graph) {
    const position_text empty = random_letters(graph->order, ".");
    solver->position = empty.text;
    return "PLRN"[search_wins(test_solver_on(solver, graph), 0) +
                  2 * search_wins(test_solver_on(solver, graph), 1)];
}

static void stop_soon(void *polls_left, spr_stop_check *stop_check) {
    if (!--*(uint64_t *)polls_left) spr_request_stop(stop_check, SPR_STOP_CANCELLED);
}

/* The known outcomes of the boards from 2 by 2 to 7 by 8. */
TEST(known_outcomes_despite_interruptions_and_a_small_table) {
    static const char *const known[] = {"NNRLNNR", "NRRRRR", "NLNLR", "PRRR", "NLR", "NR"};
    SPR_AUTO_PTR(test_solver) *solver = test_solver_create(domineering->rules, 1 << 20);
    const position_text empty = random_letters(48, ".");
    solver->position = empty.text;
    spr_solver *jolted = test_solver_on(solver, GRAPH_OF("grid(6,8)"));
    uint64_t stops = 0;
    do {
        uint64_t polls_left = ++stops;
        jolted->search.stop_check = (spr_stop_check){.poll = stop_soon, .context = &polls_left};
        search_wins(jolted, 0);
    } while (!spr_solver_is_running(jolted));
    CHECK(stops > 5);
    for (unsigned rows = 2; rows < 8; rows++)
        for (unsigned columns = rows; columns < 9; columns++) {
            char found = outcome_on(solver, GRAPH_OF("grid(%u,%u)", rows, columns));
            CHECK_THAT(found == known[rows - 2][columns - rows], "%u by %u is %c", rows, columns, found);
        }
}

/* The plain rules find the board's columns in a way of their own. */
TEST(a_graph_is_a_board_only_if_its_rows_are_certain) {
    size_t boards = 0;
    EACH_GRAPH(
        graph,
        graphs_of("graphs(0..6) grid(0..5,0..5) path(1..6) grid(5) grid(1,1,5) torus(1..4,1..4) ladder(1..5) "
                  "cartesian(path(3),path(4)) complement(complement(grid(1,4))) grid(2,2,2) king(2,3)")) {
        bool admitted = domineering->rules->admits("domineering", graph, &(spr_error){0});
        CHECK_THAT(admitted == plain_on(domineering, NULL, graph, NULL)->begun, "%s", name_of(graph));
        boards += admitted;
    }
    plain_forget();
    CHECK(boards > 40 && boards < 60);
    SPR_AUTO(spr_bytes) bytes = {0};
    spr_graph_write(GRAPH_OF("grid(1,70)"), &bytes);
    spr_reader reader = spr_reader_of(&bytes);
    spr_graph *copy = new_graph();
    spr_graph_read(&reader, copy);
    CHECK_EQUAL(copy->columns, 70);
    spr_graph_set_edges(copy, 70, NULL, 0);
    CHECK_EQUAL(copy->columns, 0);
}
