/* Every move of a game of include/sprague.h, by name. */
#include "solver/games/own/moves.h"

#include "solver/games/own/mover.h"

static void give_moves(const spr_rules *rules, const spr_position *at, unsigned side, spr_board *now,
                       spr_mover mover) {
    if (spr_own_is_over(at->text)) return;
    now->rules = rules->settings;
    spr_own_set_up(now, at->graph, at->text, side);
    spr_own_moves(now, side, mover);
}

typedef struct listing {
    spr_move_list *list;
    spr_bytes name;
    bool has_room;
} listing;

static bool add_move(void *context, const spr_own_move *move SPR_UNUSED) {
    listing *self = context;
    return self->has_room = spr_move_list_add(self->list, "%s", spr_bytes_text(&self->name));
}

/* They stay in the order in which the game reports them. */
static bool list_moves(const spr_rules *rules, const spr_position *at, spr_move_list *list) {
    SPR_AUTO(spr_board) now = {0};
    listing self = {list, .has_room = true};
    give_moves(rules, at, list->side, &now, (spr_mover){add_move, &self, .name = &self.name});
    spr_bytes_free(&self.name);
    return self.has_room;
}

typedef struct making {
    const spr_position *from;
    spr_position *to;
    const spr_board *now;
    uint32_t passing; /* moves still to pass over */
    unsigned side;
    bool is_made;
} making;

static void set_graph(const making *self, const spr_view *next) {
    spr_position *to = self->to;
    bool directed = self->now->rules->game.directed;
    uint32_t place[SPR_BOARD_VERTICES], order = 0;
    for (uint32_t v = 0; v < SPR_BOARD_VERTICES; v++)
        place[v] = spr_view_has(next, v) ? order++ : SPR_NO_VERTEX;
    SPR_EACH_SQUARE(v, SPR_MASK_WORDS, next->vertices)
        SPR_EACH_SQUARE(w, SPR_MASK_WORDS, spr_view_row(next, v))
            if (w < v || directed) *SPR_PUSH(&to->edges) = (spr_edge){v, w};
    spr_position_renumber(to, self->from, place, order);
    if (directed) spr_graph_set_arcs(&to->own_graph, order, to->edges.items, to->edges.count);
}

static void set_text(const making *self, const spr_own_move *move) {
    SPR_AUTO(spr_board) after = {.rules = self->now->rules};
    SPR_AUTO(spr_bytes) packed = {0};
    spr_board_pack(self->now, move->next, &packed);
    spr_board_unpack(&after, packed.data);
    after.score = self->now->score + (self->side ? -move->gain : move->gain);
    spr_own_describe(&after, self->to->graph, &self->to->own_text);
}

static bool take_move(void *context, const spr_own_move *move) {
    making *self = context;
    if (self->passing--) return true;
    self->is_made = true;
    self->to->edges.count = 0;
    const spr_view unchanged = spr_view_of(self->now);
    set_graph(self, move->next ? move->next : &unchanged);
    if (move->next)
        set_text(self, move);
    else
        spr_bytes_printf(&self->to->own_text, "%c" SPR_OWN_WINS,
                         self->now->rules->sides[self->side ^ !move->wins]);
    return false;
}

/* Two moves may have one name, so they go by their place. */
static bool make_move(const spr_rules *rules, const spr_position *from, spr_named_move move,
                      spr_position *to) {
    SPR_AUTO(spr_board) now = {0};
    making self = {from, to, &now, move.place, move.side, false};
    give_moves(rules, from, move.side, &now, (spr_mover){take_move, .context = &self});
    return self.is_made;
}

static bool names_vertices(const spr_rules *rules, const spr_position *at) {
    if (spr_own_is_over(at->text)) return true;
    SPR_AUTO(spr_board) now = {.rules = rules->settings};
    spr_own_set_up(&now, at->graph, at->text, 0);
    return spr_own_names_vertices(&now);
}

const spr_move_rules spr_own_move_rules = {list_moves, make_move, names_vertices};
