/* Incidence: the players claim vertices in turn, and each scores the edges whose ends are both theirs.
 * A position marks the vertices that are claimed already. */
#include <sprague.h>

enum { FREE, LEFT, RIGHT }; /* the marks of vertices, in the order of their letters */
enum { PRIZE };             /* the parameters */

static void moves(const spr_board *now, spr_board *next) {
    unsigned mine = spr_board_player(now) ? RIGHT : LEFT;
    int points = mine == LEFT ? 1 : spr_board_parameter(now, PRIZE);
    SPR_FOR_EACH_VERTEX(v, now) {
        if (spr_board_mark(now, v) != FREE) continue;
        spr_board_set_mark(next, v, mine);
        SPR_FOR_EACH_NEIGHBOUR(w, now, v) {
            if (spr_board_mark(now, w) == mine) spr_board_score(next, points);
            /* The edge is settled, and more positions are alike without it. */
            if (spr_board_mark(now, w) != FREE) spr_board_delete_edge(next, v, w);
        }
        spr_board_move(next, "%u", v);
    }
}

int main(int argc, char **argv) {
    static const spr_board_game incidence = {
        .name = "incidence",
        .summary = "claim a vertex, and score its edges to your others",
        .kind = SPR_BOARD_SCORED,
        .moves = moves,
        .vertex_letters = ".LR",
        .parameters = {{"prize", "what an edge is worth to Right", .least = 0, .most = 100, .usual = 1}},
    };
    spr_add_game(&incidence);
    return spr_main(argc, argv, NULL, 0);
}
