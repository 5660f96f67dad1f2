#include "jobs/query/stored_play.h"

#include "solver/games/registry.h"

void spr_stored_play_free(spr_stored_play *play) {
    spr_replay_free(&play->replay);
    spr_vertex_names_clear(&play->names);
    spr_bytes_free_all(&play->start, &play->text);
    spr_graph_free(&play->graph);
    free(play->settings);
}

static const char *text_of(spr_stored_play *self, const spr_cell *cell) {
    self->text.size = 0;
    spr_bytes_put(&self->text, cell->text, cell->length);
    return spr_bytes_text(&self->text);
}

/* The file may be damaged, so the game must accept the graph and the position as it would from a user. */
static bool set_up(spr_stored_play *self, const spr_graph *graph, const spr_cell *position,
                   spr_error *error) {
    const spr_game *game = self->question->game;
    self->start.size = 0;
    if (!game) return true;
    if (!self->replay.game) {
        self->replay = (spr_replay){game, .rules = &self->rules};
        if (!spr_game_vary(game, &self->question->game_options, self->has_moves ? 1U << SPR_COST_MOVE : 0,
                           &self->rules, &self->settings, &self->text, error))
            return false;
    }
    if (graph->directed && !game->takes_digraphs) return spr_fail(error, SPR_FAILED, "the graph is directed");
    if (self->rules.admits && !self->rules.admits(self->rules.settings, graph, error)) return false;
    const char *text = position ? text_of(self, position) : NULL;
    return !game->positions || ((!text || game->positions->check(game, text, error)) &&
                                game->positions->read(game, graph, text, &self->start, error));
}

bool spr_stored_play_row(spr_stored_play *play, const spr_graph *graph, const spr_cell *position,
                         const spr_cell *input_names, const spr_cell *move, spr_error *error) {
    const spr_question *question = play->question;
    spr_replay *replay = &play->replay;
    if (!set_up(play, graph, position, error)) return false;
    if (move && play->rules.scoring) {
        play->text.size = 0;
        spr_graph_write(graph, &play->text);
        spr_reader written = spr_reader_of(&play->text);
        spr_graph_read(&written, &play->graph);
        graph = &play->graph;
    }
    if (input_names) spr_vertex_names_parse(text_of(play, input_names), &play->names);
    spr_replay_begin(replay, graph,
                     question->game && question->game->positions ? spr_bytes_text(&play->start) : NULL,
                     input_names ? &play->names : NULL);
    if (!question->game)
        return !spr_question_plays(question) ||
               spr_fail(error, SPR_BAD_INPUT, "only the program that adds %.100s can make its moves",
                        question->game_name);
    if (question->after && !spr_replay_moves(replay, question->after, error)) return false;
    if (!move) return true;
    size_t before = replay->made;
    if (!spr_replay_moves(replay, text_of(play, move), error)) return false;
    play->mover = replay->now->again ? replay->turn : !replay->turn;
    return replay->made == before + 1 || spr_fail(error, SPR_FAILED, "that is not one move");
}
