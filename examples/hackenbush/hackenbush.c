/* Hackenbush: cut an edge of yours, and whatever loses its path to the ground falls. The last move wins.
 * Vertex 0 is the ground. A position gives each edge to Left (L), to Right (R) or to both (a dot). */
#include <sprague.h>

enum { BOTH, LEFT, RIGHT }; /* the marks of edges, in the order of their letters */
enum { GROUND = 1 };        /* the mark of a vertex */

static void hold_up(const spr_board *board, unsigned v, bool *stands) {
    stands[v] = true;
    SPR_FOR_EACH_NEIGHBOUR(w, board, v)
        if (!stands[w]) hold_up(board, w, stands);
}

static void let_fall(spr_board *board) {
    bool stands[SPR_BOARD_VERTICES] = {false};
    SPR_FOR_EACH_VERTEX(v, board)
        if (spr_board_mark(board, v) == GROUND) hold_up(board, v, stands);
    SPR_FOR_EACH_EDGE(v, w, board)
        if (!stands[v]) spr_board_delete_edge(board, v, w);
}

static void start(spr_board *board) {
    if (spr_board_order(board)) spr_board_set_mark(board, 0, GROUND);
    let_fall(board);
}

static void moves(const spr_board *now, spr_board *next) {
    unsigned theirs = spr_board_player(now) ? LEFT : RIGHT;
    SPR_FOR_EACH_EDGE(v, w, now) {
        if (spr_board_edge_mark(now, v, w) == theirs) continue;
        spr_board_delete_edge(next, v, w);
        let_fall(next);
        spr_board_move(next, "%u-%u", v, w);
    }
}

int main(int argc, char **argv) {
    static const spr_board_game hackenbush = {
        .name = "hackenbush",
        .summary = "cut an edge of yours, and what is no longer joined to vertex 0 falls; the last move wins",
        .kind = SPR_BOARD_PARTIZAN_SUM,
        .moves = moves,
        .start = start,
        .edge_letters = ".LR",
        .ground = GROUND,
    };
    spr_add_game(&hackenbush);
    return spr_main(argc, argv, NULL, 0);
}
