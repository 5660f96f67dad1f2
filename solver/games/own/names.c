/* Which numbers in the names of moves are vertices. A game does not say. But its rules do not depend on how
 * the vertices are numbered, so they are turned round by one, to see whether the numbers go with them. */
#include <ctype.h>

#include "solver/games/own/mover.h"

static unsigned turned(unsigned v, unsigned order) { return v + 1 == order ? 0 : v + (v < order); }

static bool begins_number(const char *name, const char *at) {
    return isdigit((unsigned char)*at) && (at == name || !(isdigit((unsigned char)at[-1]) || at[-1] == '='));
}

/* A digest of the set of moves, each as its result and the numbers in its name. */
typedef struct survey {
    unsigned order, turning; /* the vertices before the move, and how many of them to turn round */
    spr_bytes name;
    uint64_t digest;
    bool has_stray_number;
} survey;

static uint64_t digest_turned(const spr_view *view, unsigned turning) {
    uint64_t digest = view->counter;
    SPR_EACH_SQUARE(v, SPR_MASK_WORDS, view->vertices) {
        uint64_t vertex = spr_mix(turned(v, turning) << 8 | view->marks[v]);
        digest += vertex;
        SPR_EACH_SQUARE(w, SPR_MASK_WORDS, spr_view_row(view, v))
            digest += spr_mix(vertex + (turned(w, turning) << 8 | spr_view_edge_mark(view, v, w)));
    }
    return spr_mix(digest);
}

static bool survey_move(void *context, const spr_own_move *move) {
    survey *self = context;
    uint64_t digest = move->next ? digest_turned(move->next, self->turning) : move->wins;
    for (const char *name = spr_bytes_text(&self->name), *at = name; *at; at++) {
        if (!begins_number(name, at)) continue;
        unsigned long number = strtoul(at, NULL, 10);
        self->has_stray_number |= number >= self->order;
        digest += spr_mix(turned((unsigned)number, self->turning));
    }
    self->digest += spr_mix(digest + (uint64_t)move->gain);
    return true;
}

bool spr_own_names_vertices(spr_board *now) {
    uint32_t place[SPR_BOARD_VERTICES];
    for (unsigned v = 0; v < now->order; v++) place[v] = turned(v, now->order);
    SPR_AUTO(spr_board) image = {.rules = now->rules};
    spr_board_renumber(&image, now, place);
    survey plain = {now->order, .turning = now->order}, renumbered = {.order = now->order};
    for (unsigned side = 0; side <= !now->rules->is_impartial; side++) {
        spr_own_moves(now, side, (spr_mover){survey_move, &plain, .name = &plain.name});
        spr_own_moves(&image, side, (spr_mover){survey_move, &renumbered, .name = &renumbered.name});
    }
    spr_bytes_free_all(&plain.name, &renumbered.name);
    return plain.digest == renumbered.digest && !plain.has_stray_number;
}

static bool pass_over(void *count, const spr_own_move *move SPR_UNUSED) { return (*(uint32_t *)count)--; }

void spr_own_name_move(spr_board *now, unsigned side, uint32_t place, spr_bytes *name) {
    SPR_AUTO(spr_bytes) given = {0};
    spr_own_moves(now, side, (spr_mover){pass_over, &place, .name = &given});
    bool has_vertices = now->is_labelled && spr_own_names_vertices(now);
    for (const char *text = spr_bytes_text(&given), *at = text; *at;) {
        char *end = NULL;
        if (has_vertices && begins_number(text, at))
            spr_bytes_put_decimal(name, now->labels[strtoul(at, &end, 10)]), at = end;
        else
            spr_bytes_put_char(name, *at++);
    }
}
