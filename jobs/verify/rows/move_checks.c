#include "jobs/verify/rows/move_checks.h"

#include "jobs/verify/common/verifier.h"

void spr_case_take_position(spr_case *row, const spr_position *position) {
    const spr_graph *graph = position->graph;
    row->has_played = true;
    row->played.size = row->edges.count = row->listed.count = 0;
    if (position->text) spr_bytes_put_text(&row->played, position->text);
    if (graph == row->graphs) return;
    if (graph->directed)
        spr_graph_list_edges(graph, 0, &row->edges);
    else
        spr_graph_list_all_edges(graph, &row->edges);
    (graph->directed ? spr_graph_set_arcs : spr_graph_set_edges)(row->graphs, graph->order, row->edges.items,
                                                                 row->edges.count);
    row->graphs->columns = graph->columns;
}

/* Whether the side wins by starting. */
static spr_cell starter_wins(spr_case *row, const spr_rules *rules, unsigned side) {
    if (row->game->wins) return row->game->wins(row, side);
    const spr_check *own = spr_check_of_game(row->game, "outcome");
    spr_cell outcome = (own ? own->find : spr_plain_find_outcome)(row, &(spr_field){.check = own});
    if (!outcome.known) return outcome;
    return spr_cell_integer(*outcome.text == 'N' || (rules->sides && *outcome.text == rules->sides[side]));
}

static spr_cell mover_wins(spr_case *after, const spr_rules *rules, unsigned mover, bool again) {
    spr_cell wins = starter_wins(after, rules, again ? mover : !mover);
    return wins.known ? spr_cell_integer(wins.number == again) : wins;
}

spr_cell spr_plain_find_wins(spr_case *row, const spr_field *field SPR_UNUSED) {
    return mover_wins(row, &row->play->rules, row->play->mover, row->play->replay.now->again);
}

const char *spr_examine_wins(spr_case *row, const spr_field *field, const spr_cell *cell) {
    if (!row->play) return NULL;
    bool again = row->play->replay.now->again;
    spr_case_state(row, field->column.name,
                   row->play->rules.sides && !row->play->mover ? SPR_WINS_FACT + 1 : SPR_WINS_FACT,
                   cell->number == again);
    return NULL;
}

/* Makes `other` a case for a position of the row's game. */
static spr_case *case_at(const spr_case *row, const spr_position *position, spr_case *other) {
    spr_case_reset(other, row->allowance);
    spr_case_take_position(other, position);
    other->loaded = true;
    return other;
}

static spr_cell keeps_score(spr_case *before, spr_case *after, unsigned mover, bool again) {
    spr_cell best = before->game->score(before, mover),
             kept = best.known ? after->game->score(after, again ? mover : !mover) : best;
    return kept.known ? spr_cell_integer((again ? kept.number : -kept.number) == best.number) : kept;
}

spr_cell spr_plain_find_best(spr_case *row, const spr_field *field SPR_UNUSED) {
    const spr_replay *replay = &row->play->replay;
    SPR_AUTO(spr_case) before = spr_case_blank(row->game, row->variant, row->search.budget);
    spr_cell best = keeps_score(case_at(row, spr_replay_before(replay), &before), row, row->play->mover,
                                replay->now->again);
    if (before.lack) row->lack = before.lack;
    return best;
}

static spr_cell list_winning_moves(spr_case *row, bool one_a_side) {
    const spr_replay *replay = &row->play->replay;
    SPR_AUTO(spr_move_list) list = {0};
    SPR_AUTO(spr_position) option = {0};
    SPR_AUTO(spr_case) after = spr_case_blank(row->game, row->variant, row->search.budget);
    SPR_AUTO(spr_bytes) found = {0};
    if (!spr_case_fits(row, spr_replay_list(replay, replay->now, &list, &(spr_error){0})))
        return (spr_cell){0};
    unsigned winners = 0; /* a bit for each side that has a move in `found` */
    for (size_t i = 0; i < list.moves.count; i++) {
        const spr_named_move move = spr_move_list_at(&list, i);
        if (one_a_side && winners >> move.side & 1) continue;
        spr_replay_make(replay, replay->now, move, &option);
        case_at(row, &option, &after);
        spr_cell wins = row->game->score ? keeps_score(row, &after, move.side, option.again)
                                         : mover_wins(&after, replay->rules, move.side, option.again);
        if (after.lack) row->lack = after.lack;
        if (!wins.known) return wins;
        if (!wins.number) continue;
        if (winners) spr_bytes_put_char(&found, ' ');
        spr_replay_put_move(replay, replay->now, move, &found);
        winners |= 1U << move.side;
    }
    spr_bytes_set(&row->right, "%s", winners ? spr_bytes_text(&found) : "none");
    return spr_cell_bytes(&row->right);
}

spr_cell spr_plain_find_winning_moves(spr_case *row, const spr_field *field SPR_UNUSED) {
    return list_winning_moves(row, false);
}

spr_cell spr_plain_find_best_move(spr_case *row, const spr_field *field SPR_UNUSED) {
    return list_winning_moves(row, true);
}

spr_cell spr_plain_find_position_after(spr_case *row, const spr_field *field SPR_UNUSED) {
    const char *text = row->play->replay.now->text;
    return spr_cell_text(text ? text : "");
}

spr_cell spr_plain_find_names(spr_case *row, const spr_field *field SPR_UNUSED) {
    const spr_replay *replay = &row->play->replay;
    row->right.size = 0;
    spr_naming_print(spr_replay_naming(replay, replay->now), &row->right);
    return spr_cell_bytes(&row->right);
}

spr_cell spr_plain_find_input_names(spr_case *row, const spr_field *field SPR_UNUSED) {
    row->right.size = 0;
    spr_vertex_names_print(row->play->replay.names, &row->right);
    return spr_cell_bytes(&row->right);
}
