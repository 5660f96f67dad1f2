#include "jobs/moves/replay.h"

#include <ctype.h>

#include "solver/graph/bundles.h"

static const spr_vertex_names by_number;

void spr_replay_free(spr_replay *replay) {
    for (size_t i = 0; i < SPR_COUNT(replay->slots); i++) spr_position_free(&replay->slots[i]);
    spr_move_list_free(&replay->scratch);
    spr_bytes_free(&replay->text);
}

void spr_replay_begin(spr_replay *replay, const spr_graph *graph, const char *position,
                      const spr_vertex_names *names) {
    replay->names = names ? names : &by_number;
    replay->made = replay->turn = 0;
    spr_position_start(replay->now = replay->slots, graph, position);
}

spr_naming spr_replay_move_naming(const spr_replay *replay, const spr_position *at, spr_position *plain) {
    const spr_naming naming = spr_replay_naming(replay, at);
    const spr_move_rules *moves = replay->game->moves;
    if (!moves->names_vertices || spr_naming_is_plain(naming) || moves->names_vertices(replay->rules, at))
        return naming;
    spr_position_start(plain, at->graph, NULL);
    return (spr_naming){&by_number, plain, NULL};
}

/* A name that may be any text can hold spaces, so the longest that fits is taken. Gives its length, or 0. */
static size_t match_name(spr_replay *self, const char *text, spr_named_move *move) {
    spr_position plain;
    const spr_naming naming = spr_replay_move_naming(self, self->now, &plain);
    spr_moves_list(self->game->moves, self->rules, self->now, 1U << move->side, &self->scratch);
    size_t longest = 0;
    for (size_t i = 0; i < self->scratch.moves.count; i++) {
        const spr_named_move listed = spr_move_list_at(&self->scratch, i);
        self->text.size = 0;
        spr_put_named(naming, listed.name, &self->text);
        size_t length = self->text.size;
        if (length > longest && strncmp(text, spr_bytes_text(&self->text), length) == 0 &&
            (!text[length] || isspace((unsigned char)text[length])))
            longest = length, *move = listed;
    }
    return longest;
}

static size_t read_name(spr_replay *self, const char *text, spr_named_move *move) {
    if (self->game->moves->names_vertices) return match_name(self, text, move);
    size_t length = spr_named_word_length(text);
    self->text.size = 0;
    bool is_known = spr_put_numbered(spr_replay_naming(self, self->now), text, length, &self->text);
    move->name = spr_bytes_text(&self->text);
    return is_known ? length : 0;
}

/* Takes one move from the front of the text. */
static bool take_move(spr_replay *self, const char **text) {
    const char *sides = self->rules->sides, *at = *text,
               *letter = sides && at[1] == ':' ? strchr(sides, *at) : NULL;
    unsigned mover = letter ? (unsigned)(letter - sides) : self->turn;
    if (letter) at += 2;
    spr_named_move move = {.side = sides ? mover : 0, .place = SPR_UNLISTED};
    size_t length = read_name(self, at, &move);
    spr_position *next = &self->slots[self->now == self->slots];
    if (!length || !spr_replay_make(self, self->now, move, next)) return false;
    self->now = next;
    self->made++;
    self->turn = next->again ? mover : !mover;
    *text = at + length;
    return true;
}

bool spr_replay_moves(spr_replay *replay, const char *moves, spr_error *error) {
    for (const char *at = moves;;) {
        while (isspace((unsigned char)*at)) at++;
        if (!*at) return true;
        if (take_move(replay, &at)) continue;
        int before = (int)spr_min((size_t)(at - moves), 200);
        return spr_fail(error, SPR_BAD_INPUT, "%.*s is not a legal move in %s%s%.*s",
                        (int)spr_min(spr_named_word_length(at), 200), at, replay->game->name,
                        before ? " after " : "", before ? before - 1 : 0, at - before);
    }
}

bool spr_replay_list(const spr_replay *replay, const spr_position *at, spr_move_list *list,
                     spr_error *error) {
    const spr_rules *rules = replay->rules;
    unsigned sides = spr_sides_differ(rules, at->text) ? 3 : rules->sides ? 1U << replay->turn : 1;
    if (spr_moves_list(replay->game->moves, rules, at, sides, list)) return true;
    size_t surplus = spr_max(at->graph->surplus.count, 1), most = SPR_MOST_COPIED_EDGES / surplus;
    if (most < SPR_MOST_MOVES && replay->game->multigraphs != SPR_MULTIGRAPHS_PLAYED)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "too large: with %zu loops and repeated edges, the limit for listing moves is %zu of them",
            surplus, most);
    return spr_fail(error, SPR_BAD_INPUT, "too large: the limit for listing moves is %d of them",
                    SPR_MOST_MOVES);
}

void spr_replay_put_move(const spr_replay *replay, const spr_position *at, spr_named_move move,
                         spr_bytes *out) {
    if (spr_sides_differ(replay->rules, at->text))
        spr_bytes_printf(out, "%c:", replay->rules->sides[move.side]);
    spr_bytes_put_text(out, move.name);
}
