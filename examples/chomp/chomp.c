/* Chomp on a graph: a move removes an edge, or a vertex with its edges. The last move wins. */
#include <sprague.h>

static void moves(const spr_state *now, spr_mover *mover) {
    for (unsigned v = 0; v < now->order; v++) {
        spr_state next = *now;
        spr_delete_vertex(&next, v);
        spr_move(mover, &next, "%u", v);
        for (unsigned w = 0; w < v; w++) {
            if (!spr_has_edge(now, v, w)) continue;
            next = *now;
            spr_delete_edge(&next, v, w);
            spr_move(mover, &next, "%u-%u", w, v);
        }
    }
}

int main(int argc, char **argv) {
    static const spr_ruleset chomp = {
        .name = "chomp",
        .summary = "remove an edge, or a vertex with its edges; the last move wins",
        .kind = SPR_IMPARTIAL_SUM,
        .moves = moves,
    };
    return spr_main(argc, argv, &chomp, 1);
}
