/* A program built on libsprague for tests/cli/games/test_board_games.py. It adds a sound game on boards of
 * every kind, and a game that breaks each promise. FLAW in the environment adds one with a faulty
 * description. */
#include <sprague.h>
#include <stdlib.h>
#include <string.h>

enum { FREE, LEFT, RIGHT, CLOSED };

static unsigned mine(const spr_board *now) { return spr_board_player(now) ? RIGHT : LEFT; }
static unsigned theirs(const spr_board *now) { return spr_board_player(now) ? LEFT : RIGHT; }

static void take_with_neighbours(const spr_board *now, spr_board *next, unsigned v) {
    SPR_FOR_EACH_NEIGHBOUR(w, now, v) spr_board_delete_vertex(next, w);
    spr_board_delete_vertex(next, v);
}

static void kayles(const spr_board *now, spr_board *next) {
    SPR_FOR_EACH_VERTEX(v, now) {
        take_with_neighbours(now, next, v);
        if (!spr_board_move(next, "%u", v)) return;
    }
}

/* Digraph placement: take a vertex of yours, with those that it points to. */
static void placement(const spr_board *now, spr_board *next) {
    SPR_FOR_EACH_VERTEX(v, now) {
        if (spr_board_mark(now, v) != spr_board_player(now)) continue;
        take_with_neighbours(now, next, v);
        spr_board_move(next, "%u", v);
    }
}

static void snort(const spr_board *now, spr_board *next) {
    SPR_FOR_EACH_VERTEX(v, now) {
        if (spr_board_mark(now, v) & theirs(now)) continue;
        SPR_FOR_EACH_NEIGHBOUR(w, now, v) spr_board_set_mark(next, w, spr_board_mark(now, w) | mine(now));
        spr_board_delete_vertex(next, v);
        spr_board_move(next, "%u", v);
    }
}

/* Yashima: slide your token along an edge, which goes, but not onto the other token. */
static const char *read_tokens(spr_board *board, const char *text) {
    char *end = NULL;
    unsigned long left = strtoul(text, &end, 10), right = *end == ',' ? strtoul(end + 1, &end, 10) : left;
    if (*end || left == right || left >= spr_board_order(board) || right >= spr_board_order(board))
        return "give two different vertices, as in 0,3";
    spr_board_set_mark(board, (unsigned)left, LEFT);
    spr_board_set_mark(board, (unsigned)right, RIGHT);
    return NULL;
}

static void yashima(const spr_board *now, spr_board *next) {
    SPR_FOR_EACH_VERTEX(v, now)
        SPR_FOR_EACH_NEIGHBOUR(w, now, v) {
            if (spr_board_mark(now, v) != mine(now) || spr_board_mark(now, w) != FREE) continue;
            spr_board_set_mark(next, v, FREE);
            spr_board_set_mark(next, w, mine(now));
            spr_board_delete_edge(next, v, w);
            spr_board_move(next, "%u", w);
        }
}

/* Claim an edge. To close a triangle of your own ends the game. */
static void claim_edges(const spr_board *now, spr_board *next, bool closing_counts, bool closing_wins) {
    SPR_FOR_EACH_EDGE(v, w, now) {
        if (spr_board_edge_mark(now, v, w) != FREE) continue;
        bool closes = false;
        SPR_FOR_EACH_NEIGHBOUR(u, now, v)
            closes |=
                spr_board_edge_mark(now, u, v) == mine(now) && spr_board_edge_mark(now, u, w) == mine(now);
        spr_board_set_edge(next, v, w, mine(now));
        if (closes && closing_counts)
            spr_board_final_move(next, closing_wins, "%u-%u", v, w);
        else
            spr_board_move(next, "%u-%u", v, w);
    }
}

static void sim(const spr_board *now, spr_board *next) { claim_edges(now, next, true, false); }

static void make_triangle(const spr_board *now, spr_board *next) {
    claim_edges(now, next, !spr_board_player(now), true);
}

/* Geography with weights. Each arc has a heap, and a move takes up to --most from an arc out of a vertex with
 * a token, which follows the arc. An arc's mark is its heap less one. */
static void walk(const spr_board *now, spr_board *next) {
    SPR_FOR_EACH_EDGE(v, w, now) {
        unsigned heap = spr_board_edge_mark(now, v, w) + 1;
        for (unsigned taken = 1; taken <= heap && (int)taken <= spr_board_parameter(now, 0); taken++) {
            spr_board_set_mark(next, v, 0);
            spr_board_set_mark(next, w, 1);
            if (taken < heap)
                spr_board_set_edge(next, v, w, heap - taken - 1);
            else
                spr_board_delete_edge(next, v, w);
            if (spr_board_mark(now, v))
                spr_board_move(next, "%u-%u=%u", v, w, taken);
            else
                spr_board_undo(next);
        }
    }
}

/* A move subdivides an edge of mark 0 into two of mark 200, or takes one of those. The counter is the number
 * of moves, and a move scores that, or for taking an edge its negative. */
static void subdivide(const spr_board *now, spr_board *next) {
    int moves = (int)spr_board_counter(now) + 1;
    SPR_FOR_EACH_EDGE(v, w, now) {
        bool is_new = spr_board_edge_mark(now, v, w);
        spr_board_delete_edge(next, v, w);
        if (!is_new) {
            unsigned middle = spr_board_add_vertex(next, 0);
            spr_board_set_edge(next, v, middle, 200);
            spr_board_set_edge(next, middle, w, 200);
        }
        spr_board_set_counter(next, (uint32_t)moves);
        spr_board_score(next, (is_new ? -moves : moves) * spr_board_parameter(now, 0));
        spr_board_move(next, "%u-%u", v, w);
    }
}

/* ---- Unsound games ---- */

static void ground_first(spr_board *board) {
    if (spr_board_order(board)) spr_board_set_mark(board, 0, CLOSED);
}

/* As a sum: a player takes an edge only while there are at least two. */
static void leave_one(const spr_board *now, spr_board *next) {
    unsigned edges = 0;
    SPR_FOR_EACH_EDGE(v, w, now) edges++;
    SPR_FOR_EACH_EDGE(v, w, now) {
        spr_board_delete_edge(next, v, w);
        if (edges > 1) spr_board_move(next, "%u-%u", v, w);
    }
}

/* Left may move for ever, though not if Right must answer. */
static void left_toggles(const spr_board *now, spr_board *next) {
    if (spr_board_player(now)) return;
    spr_board_set_counter(next, !spr_board_counter(now));
    spr_board_move(next, "toggle");
}

/* Each of these takes only the first edge in some case, which depends on the numbering. */
static void take_edges(const spr_board *now, spr_board *next, bool only_first) {
    SPR_FOR_EACH_EDGE(v, w, now) {
        spr_board_delete_vertex(next, v);
        spr_board_delete_vertex(next, w);
        if (!spr_board_move(next, "%u-%u", v, w) || only_first) return;
    }
}

static void first_if_odd(const spr_board *now, spr_board *next) {
    take_edges(now, next, spr_board_parameter(now, 0) % 2);
}

static void first_if_large(const spr_board *now, spr_board *next) {
    take_edges(now, next, spr_board_order(now) > 64);
}

static void first_if_marked(const spr_board *now, spr_board *next) {
    bool is_marked = false;
    SPR_FOR_EACH_EDGE(v, w, now) is_marked |= spr_board_edge_mark(now, v, w);
    take_edges(now, next, is_marked);
}

static void first_if_one_way(const spr_board *now, spr_board *next) {
    bool has_one_way = false;
    SPR_FOR_EACH_EDGE(v, w, now) has_one_way |= !spr_board_has_edge(now, w, v);
    take_edges(now, next, has_one_way);
}

/* After the first move, the points depend on the numbering. */
static void score_numbers(const spr_board *now, spr_board *next) {
    SPR_FOR_EACH_VERTEX(v, now) {
        spr_board_score(next, spr_board_counter(now) ? (int)(v * spr_board_degree(now, v)) : 0);
        spr_board_set_counter(next, 1);
        spr_board_delete_vertex(next, v);
        spr_board_move(next, "%u", v);
    }
}

/* Breaks the limit that --limit-number chooses. */
static void break_limit(const spr_board *now, spr_board *next) {
    switch (spr_board_parameter(now, 0)) {
    case 0: spr_board_set_mark(next, 0, 256); break;
    case 1: spr_board_set_edge(next, 0, 0, 0); break;
    case 2: spr_board_set_edge(next, 0, 999, 0); break;
    case 3: spr_board_parameter(now, 1); break;
    case 4: spr_board_score(next, SPR_MOST_POINTS), spr_board_score(next, 1); break;
    default:
        for (;;) spr_board_add_vertex(next, 0);
    }
}

static void delete_first(spr_board *board) {
    if (spr_board_order(board)) spr_board_delete_vertex(board, 0);
}

static const char *read_with_parameter(spr_board *board, const char *text) {
    return spr_board_parameter(board, 0) ? text : NULL;
}

static void count(const spr_board *now, spr_board *next) {
    spr_board_set_counter(next, spr_board_order(now));
}
static void score(const spr_board *now, spr_board *next) { spr_board_score(next, (int)spr_board_order(now)); }

/* clang-format off */
static const spr_board_game games[] = {
    {"board-kayles", .kind = SPR_BOARD_IMPARTIAL_SUM, .moves = kayles},
    {"small-kayles", .kind = SPR_BOARD_IMPARTIAL, .moves = kayles, .most_vertices = 20},
    {"board-placement", .kind = SPR_BOARD_PARTIZAN_SUM, .moves = placement, .vertex_letters = "LR", .directed = true},
    {"board-snort", .kind = SPR_BOARD_PARTIZAN_SUM, .moves = snort, .vertex_letters = ".LRx"},
    {"board-yashima", .kind = SPR_BOARD_PARTIZAN, .moves = yashima, .read_position = read_tokens},
    {"sim", .kind = SPR_BOARD_FINAL_MOVES, .moves = sim},
    {"make-triangle", .kind = SPR_BOARD_MAKER_BREAKER, .moves = make_triangle, .edge_letters = ".MB"},
    {"walk", .kind = SPR_BOARD_IMPARTIAL_SUM, .moves = walk, .vertex_letters = ".t", .edge_letters = "123",
     .parameters = {{"most", "the most that a move takes", 1, 3, 2}}, .directed = true},
    {"subdivide", .kind = SPR_BOARD_SCORED, .moves = subdivide, .parameters = {{"stake", NULL, -1000, 1000, 1}}},

    {"no-partizan-sum", .kind = SPR_BOARD_PARTIZAN_SUM, .moves = leave_one},
    {"moving-ground", .kind = SPR_BOARD_IMPARTIAL_SUM, .moves = kayles, .start = ground_first, .ground = CLOSED},
    {"left-for-ever", .kind = SPR_BOARD_PARTIZAN, .moves = left_toggles},
    {"numbered-if-odd", .moves = first_if_odd, .parameters = {{"number", NULL, 0, 9, 2}}},
    {"numbered-if-large", .moves = first_if_large},
    {"numbered-if-marked", .moves = first_if_marked, .edge_letters = ".x"},
    {"numbered-if-one-way", .moves = first_if_one_way, .directed = true},
    {"numbered-score", .kind = SPR_BOARD_SCORED, .moves = score_numbers},
    {"past-a-limit", .kind = SPR_BOARD_SCORED, .moves = break_limit, .parameters = {{"limit-number", NULL, 0, 5, 0}}},
    {"deleting-start", .moves = kayles, .start = delete_first},
    {"early-parameter", .moves = kayles, .read_position = read_with_parameter, .parameters = {{"number", NULL, 0, 1, 0}}},
    {"counted-board-sum", .kind = SPR_BOARD_PARTIZAN_SUM, .moves = count},
    {"unscored", .moves = score},
    {"valued-final", .kind = SPR_BOARD_PARTIZAN, .moves = sim},
};

static const spr_board_game flawed[] = {
    {.name = "no-moves"},
    {"no-kind", .kind = (spr_board_kind)99, .moves = kayles},
    {"snort", .moves = kayles},
    {"same-letters", .moves = kayles, .vertex_letters = "aba"},
    {"spells-all", .moves = kayles, .edge_letters = "AL"},
    {"two-readers", .moves = kayles, .vertex_letters = "ab", .read_position = read_tokens},
    {"too-large", .moves = kayles, .most_vertices = 257},
    {"idle-ground", .moves = kayles, .ground = 1},
    {"taken-name", .moves = kayles, .parameters = {{"threads", NULL, 0, 1, 0}}},
    {"stored-name", .moves = kayles, .parameters = {{"build", NULL, 0, 1, 0}}},
    {"twice", .moves = kayles, .parameters = {{"k", NULL, 0, 1, 0}, {"k", NULL, 0, 1, 0}}},
    {"out-of-range", .moves = kayles, .parameters = {{"k", NULL, 1, 5, 0}}},
};
/* clang-format on */

int main(int argc, char **argv) {
    const char *flaw = getenv("FLAW");
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) spr_add_game(&games[i]);
    for (size_t i = 0; flaw && i < sizeof flawed / sizeof *flawed; i++)
        if (strcmp(flawed[i].name, flaw) == 0) spr_add_game(&flawed[i]);
    return spr_main(argc, argv, NULL, 0);
}
