/* The plain rules of Graph Nim. A position is the set of edges that are left. Parallel edges have consecutive
 * numbers, and since they are alike, a move takes the lowest of those that are left. */
#include "solver/plain/checks.h"

static bool fits_board(const spr_graph *graph) {
    return spr_graph_is_small(graph) && graph->size + graph->surplus.count <= SPR_WORD_VERTICES;
}

static bool set_up(const spr_graph *graph, const char *unused SPR_UNUSED, spr_plain_board *board,
                   spr_plain_position *position) {
    if (!fits_board(graph)) return false;
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_all_edges(graph, &edges);
    *board = (spr_plain_board){.order = graph->order, .items_are_edges = true};
    *position = (spr_plain_position){{spr_low_bits((unsigned)edges.count), 0}};
    for (unsigned i = 0; i < edges.count; i++) {
        board->edges_at[edges.items[i].a] |= spr_bit(i);
        board->edges_at[edges.items[i].b] |= spr_bit(i);
    }
    for (unsigned i = 0; i < edges.count; i++)
        board->links[i] = board->edges_at[edges.items[i].a] | board->edges_at[edges.items[i].b];
    return true;
}

typedef struct choice {
    spr_plain_position position;
    uint64_t like_next; /* the edges that have the same ends as the next one */
    spr_plain_visitor *visit;
    void *context;
} choice;

/* The lowest undecided edge is either taken, or left with all that are parallel to it. */
static bool choose(const choice *self, uint64_t undecided, uint64_t taken) {
    if (!undecided) return !taken || self->visit(self->context, spr_plain_close(self->position, taken));
    uint64_t edge = undecided & -undecided, parallel = (self->like_next + edge) ^ self->like_next;
    return choose(self, undecided & ~edge, taken | edge) && choose(self, undecided & ~parallel, taken);
}

static bool each_set_of_edges(const spr_plain_game *game SPR_UNUSED, const spr_plain_board *board,
                              spr_plain_position position, unsigned side SPR_UNUSED, spr_plain_visitor *visit,
                              void *context) {
    choice self = {position, UINT64_MAX, visit, context};
    for (uint32_t v = 0; v < board->order; v++)
        self.like_next &= ~(board->edges_at[v] ^ board->edges_at[v] >> 1);
    for (uint32_t v = 0; v < board->order; v++)
        if (!choose(&self, board->edges_at[v] & position.open[0], 0)) return false;
    return true;
}

/* Here the `ends` of a move are the edges that it takes. */
static spr_plain_position take_edges(const spr_plain_board *board SPR_UNUSED, spr_plain_position position,
                                     spr_plain_move move) {
    return spr_plain_close(position, move.ends);
}

/* 3:0,7 takes the edges from 3 to 0 and to 7, and 3:0=2,7 takes two of those to 0. */
static bool read_edges(const char **text, const spr_graph *graph, const char *position,
                       spr_plain_move *move) {
    if (!spr_plain_read_vertex(text, graph, position, move) || !spr_plain_take_char(text, ':')) return false;
    SPR_AUTO_FREE uint64_t *wanted = spr_alloc(graph->order, sizeof *wanted);
    uint64_t missing = 0;
    do {
        uint32_t end = 0, count = 1;
        if (!spr_plain_take_vertex(text, graph, &end) ||
            (spr_plain_take_char(text, '=') && !(spr_plain_take_number(text, &count) && count)))
            return false;
        wanted[end] += count;
        missing += count;
    } while (spr_plain_take_char(text, ','));
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_all_edges(graph, &edges);
    for (unsigned i = 0; i < edges.count; i++) {
        spr_edge edge = edges.items[i];
        uint32_t end = edge.a == move->vertex ? edge.b : edge.a;
        if ((edge.a != move->vertex && edge.b != move->vertex) || !wanted[end]) continue;
        wanted[end]--, missing--;
        move->ends |= spr_bit(i);
    }
    return !missing;
}

static int64_t count_edges(const spr_case *row) {
    return row->graphs->size + (int64_t)row->graphs->surplus.count;
}

static spr_cell find_discrepancy(spr_case *row, const spr_field *field) {
    spr_cell grundy = spr_plain_find_grundy(row, field);
    return grundy.known ? spr_cell_integer(count_edges(row) - grundy.number) : grundy;
}

/* No value exceeds the number of moves that the game can last, or in misère play one more. */
static const char *examine_discrepancy(spr_case *row, const spr_field *field, const spr_cell *cell) {
    if (cell->text || cell->number < -row->game->misere) return "that is no discrepancy";
    if (!row->loaded && !row->facts[SPR_EDGES_FACT].column) return NULL;
    int64_t edges = row->loaded ? count_edges(row) : row->facts[SPR_EDGES_FACT].value;
    if (cell->number > edges) return "there are fewer edges";
    spr_cell grundy = spr_cell_integer(edges - cell->number);
    return spr_examine_grundy(row, field, &grundy);
}

static const spr_check checks[] = {
    {"discrepancy", SPR_INTEGER, .find = find_discrepancy, examine_discrepancy}, {0}};

const spr_plain_game spr_plain_graph_nim = {
    set_up,          each_set_of_edges,   take_edges,
    read_edges,      .has_periods = true, .path_rule = SPR_PLAIN_GRAPH_NIM,
    .checks = checks};
