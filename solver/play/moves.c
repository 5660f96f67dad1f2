#include "solver/play/moves.h"

#include <ctype.h>

#include "solver/graph/keys/automorphisms.h"
#include "solver/search/scores.h"

enum { SMALLEST_WITH_ORBITS = 17 };

void spr_move_list_free(spr_move_list *list) {
    free(list->moves.items);
    spr_bytes_free(&list->names);
}

bool spr_move_list_add(spr_move_list *list, const char *format, ...) {
    uint32_t count = (uint32_t)list->moves.count;
    if (count == (list->most ? list->most : SPR_MOST_MOVES)) return false;
    *SPR_PUSH(&list->moves) =
        (spr_listed_move){list->names.size, list->side, list->of_side++, count, SPR_UNSOLVED};
    va_list arguments;
    va_start(arguments, format);
    spr_bytes_vprintf(&list->names, format, arguments);
    va_end(arguments);
    spr_bytes_put_char(&list->names, '\0');
    return true;
}

bool spr_move_scan(const char **text, const char *pattern, uint32_t limit, uint32_t *numbers) {
    const char *at = *text;
    for (; *pattern; pattern++) {
        if (*pattern != '#') {
            if (*at++ != *pattern) return false;
            continue;
        }
        char *end = NULL;
        unsigned long number = strtoul(at, &end, 10);
        if (!isdigit((unsigned char)*at) || number >= limit) return false;
        *numbers++ = (uint32_t)number;
        at = end;
    }
    *text = at;
    return true;
}

bool spr_moves_list(const spr_move_rules *moves, const spr_rules *rules, const spr_position *at,
                    unsigned sides, spr_move_list *list) {
    list->moves.count = list->names.size = 0;
    list->has_orbits = list->has_score[0] = list->has_score[1] = false;
    for (list->side = 0; list->side < 2; list->side++) {
        list->of_side = 0;
        if (sides >> list->side & 1 && !moves->list(rules, at, list)) return false;
    }
    return true;
}

bool spr_move_make(const spr_move_rules *moves, const spr_rules *rules, const spr_position *from,
                   spr_named_move move, spr_position *to) {
    spr_position_start(to, from->graph, NULL);
    to->numbered = from->numbered;
    to->own_text.size = 0;
    if (!moves->make(rules, from, move, to)) return false;
    if (to->own_text.size) to->text = spr_bytes_text(&to->own_text);
    return true;
}

/* The keys of a tinting know no symmetry, so alike moves on a large board would each be searched. */
static void find_orbits(const spr_position *at, spr_move_list *list) {
    const spr_graph *graph = at->graph;
    if (graph->order < SMALLEST_WITH_ORBITS || graph->order > SPR_NAUTY_VERTICES || graph->directed) return;
    SPR_AUTO_FREE uint64_t *colours = spr_alloc(graph->order, sizeof *colours);
    SPR_AUTO_FREE uint32_t *orbit = spr_alloc(graph->order, sizeof *orbit),
                           *first = spr_alloc(2 * (size_t)graph->order, sizeof *first);
    for (uint32_t v = 0; v < graph->order; v++) colours[v] = (uint8_t)at->text[v];
    spr_automorphisms(graph, colours, (spr_symmetry){.orbit = orbit});
    for (uint32_t i = 0, v = 0; i < list->moves.count; i++) {
        spr_named_move move = spr_move_list_at(list, i);
        if (!spr_move_is(move.name, "#", graph->order, &v)) continue;
        if (orbit[v] == v) first[2 * v + move.side] = i;
        list->moves.items[i].like = first[2 * orbit[v] + move.side];
    }
}

static bool keeps_score(spr_solver *solver, const spr_position *from, spr_move_list *list, unsigned side,
                        const spr_position *to) {
    if (!list->has_score[side]) {
        spr_solver_visit(solver, from);
        list->scores[side] = spr_solver_score(solver, side);
        list->has_score[side] = spr_solver_is_running(solver);
        spr_solver_visit(solver, to);
    }
    const spr_rules *rules = solver->search.rules;
    int64_t score = list->scores[side];
    if (!list->has_score[side]) return false;
    return to->again
               ? rules->scoring->reaches(solver, side, score)
               : !rules->scoring->reaches(solver, rules->sides && !side, spr_needed_by_opponent(score, 0));
}

bool spr_move_wins(spr_solver *solver, const spr_position *from, spr_move_list *list, size_t number,
                   const spr_position *to) {
    if (!list->has_orbits && solver->search.rules->tinting) find_orbits(from, list);
    list->has_orbits = true;
    spr_listed_move *move = &list->moves.items[list->moves.items[number].like];
    if (move->verdict) return move->verdict == SPR_MOVE_WINS;
    bool wins = solver->search.rules->scoring
                    ? keeps_score(solver, from, list, move->side, to)
                    : spr_solver_wins(solver, to->again ? move->side : !move->side) == to->again;
    if (spr_solver_is_running(solver)) move->verdict = wins ? SPR_MOVE_WINS : SPR_MOVE_LOSES;
    return wins;
}

size_t spr_next_winning_move(spr_solver *solver, const spr_move_rules *moves, const spr_position *from,
                             spr_move_list *list, size_t number) {
    SPR_AUTO(spr_position) option = {0};
    for (; number < list->moves.count &&
           spr_keep_going(&solver->search.stop_check, (uint64_t)from->graph->order + from->graph->size);
         number++) {
        if (list->moves.items[number].verdict == SPR_MOVE_LOSES) continue;
        spr_move_make(moves, solver->search.rules, from, spr_move_list_at(list, number), &option);
        spr_solver_visit(solver, &option);
        if (spr_move_wins(solver, from, list, number, &option)) break;
    }
    spr_solver_visit(solver, from);
    return spr_solver_is_running(solver) ? number : list->moves.count;
}

/* ---- Positions that are letters ---- */

static bool list_letter_moves(const spr_rules *rules, const spr_position *at, spr_move_list *list) {
    const spr_partizan *game = rules->partizan;
    const spr_graph *graph = at->graph;
    SPR_AUTO_FREE char *next = spr_copy_text(at->text, graph->order);
    SPR_AUTO(spr_bytes) name = {0};
    for (uint32_t move = 0; move < spr_move_count(game, graph); move++, name.size = 0) {
        if (!game->play(graph, (uint8_t *)next, list->side, move)) continue;
        memcpy(next, at->text, graph->order);
        spr_move_name(game, graph, move, &name);
        if (!spr_move_list_add(list, "%s", spr_bytes_text(&name))) return false;
    }
    return true;
}

static bool make_letter_move(const spr_rules *rules, const spr_position *from, spr_named_move move,
                             spr_position *to) {
    const spr_partizan *game = rules->partizan;
    const spr_graph *graph = from->graph;
    uint32_t ends[2] = {0};
    if (!spr_move_is(move.name, game->moves_along_edges ? "#-#" : "#", graph->order, ends) ||
        (game->moves_along_edges && !spr_adjacent(graph, ends[0], ends[1])))
        return false;
    uint32_t number = game->moves_along_edges ? graph->first.items[ends[0]] : ends[0];
    while (game->moves_along_edges && graph->adjacent.items[number] != ends[1]) number++;
    spr_bytes_put(&to->own_text, from->text, graph->order);
    return game->play(graph, to->own_text.data, move.side, number);
}

const spr_move_rules spr_letter_moves = {list_letter_moves, make_letter_move, NULL};
