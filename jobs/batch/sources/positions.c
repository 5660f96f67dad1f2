#include "jobs/batch/sources/positions.h"

#include <strings.h>

#include "io/text/unicode.h"

typedef struct reader {
    const spr_query *query;
    const spr_game *game; /* or NULL */
    spr_chunk_reader *graphs;
    spr_input input;
    spr_bytes position;
    spr_replay replay;
    spr_move_list moves;
    bool all;
    uint64_t next, count; /* of the positions on this graph */
} reader;

bool spr_position_is_all(const char *position) { return position && strcasecmp(position, "all") == 0; }

bool spr_positions_check(const spr_question *question, spr_error *error) {
    const spr_game *game = question->game;
    if (!question->position) return true;
    if (!game->positions)
        return spr_fail(error, SPR_BAD_INPUT, "--position: %s takes no position", game->name);
    return spr_position_is_all(question->position) ||
           game->positions->check(game, question->position, error) || spr_error_locate(error, "--position");
}

spr_read_options spr_reading_for(const spr_query *query, spr_read_options reading) {
    const spr_game *game = query->question.game;
    reading.directed = game && game->takes_digraphs;
    reading.multigraph = false;
    for (size_t i = 0; i < query->games.count; i++)
        reading.multigraph |= query->games.items[i].plays_multigraphs;
    const char *ways = spr_named_text_find(&query->question.game_options, "both-ways");
    reading.weights = !spr_question_is_multi(&query->question) ? SPR_WEIGHTS_NOTED
                      : !ways                                  ? SPR_WEIGHTS_COUNTED
                      : strcmp(ways, "once") == 0              ? SPR_BOTH_WAYS_ONCE
                                                               : SPR_BOTH_WAYS_TWICE;
    return reading;
}

static void *create(const void *context) {
    const spr_query *query = context;
    return SPR_NEW(
        reader, query, query->question.game, .graphs = spr_chunk_reader_create(),
        .replay = {query->question.game, .rules = query->question.game ? spr_query_rules(query) : NULL});
}

static void destroy(void *context) {
    SPR_AUTO_FREE reader *self = context;
    spr_chunk_reader_destroy(self->graphs);
    spr_bytes_free(&self->position);
    spr_replay_free(&self->replay);
    spr_move_list_free(&self->moves);
}

static bool open_chunk(void *context, spr_reader chunk, spr_error *error) {
    reader *self = context;
    self->next = self->count = 0;
    return spr_chunk_open(self->graphs, chunk, error);
}

/* The text may be NULL. */
static bool take_position(reader *self, const char *text, spr_error *error) {
    const spr_game *game = self->game;
    const spr_position_syntax *syntax = game->positions;
    if (!syntax)
        return !text || spr_fail(error, SPR_BAD_INPUT, "'%.100s' is no graph, and %s takes no position", text,
                                 game->name);
    self->all = spr_position_is_all(text);
    self->position.size = 0;
    if (self->all) return syntax->count(game, self->input.graph, &self->count, error);
    return (!text || syntax->check(game, text, error)) &&
           syntax->read(game, self->input.graph, text, &self->position, error);
}

static bool check_graph(const reader *self, spr_error *error) {
    const spr_query *query = self->query;
    const spr_graph *graph = self->input.graph;
    if (self->game && !spr_query_game_admits(query->games.items, &self->input, query->question.simple, error))
        return false;
    if (graph->directed && query->undirected_column)
        return spr_fail(error, SPR_BAD_INPUT, "the graph is directed, and %s is for undirected ones",
                        query->undirected_column);
    return !self->game || !query->certifies || spr_proof_admits(self->game->proofs, graph, error);
}

static bool check_names(const reader *self, spr_error *error) {
    const spr_key_set *names = &self->input.names->listed;
    for (size_t v = 0, length = 0; self->query->uses_names && v < spr_key_set_count(names); v++) {
        const void *name = spr_key_set_at(names, v, &length);
        if (!spr_unicode_is_sound(name, length))
            return spr_fail(error, SPR_BAD_INPUT,
                            "the name of a vertex is not UTF-8; say what it is with --encoding, such as "
                            "--encoding windows-1252, or give --numbered");
    }
    return true;
}

static bool read_graph(reader *self, spr_error *error) {
    if (!spr_chunk_next(self->graphs, &self->input, error)) return false;
    self->next = 0;
    self->count = self->input.graph != NULL;
    if (!self->count) return true;
    if (self->query->question.simple) spr_chunk_drop_surplus(self->graphs);
    if (!check_graph(self, error)) return spr_chunk_locate(self->graphs, SPR_AT_FLAW, error);
    if (self->game && !spr_game_admits_weight(self->game, &self->input, self->query->question.simple, error))
        return spr_chunk_locate(self->graphs, SPR_AT_WEIGHT, error);
    if (!check_names(self, error)) return spr_chunk_locate(self->graphs, SPR_AT_GRAPH, error);
    return !self->game ||
           take_position(self, self->input.position ? self->input.position : self->query->question.position,
                         error) ||
           spr_chunk_locate(self->graphs, SPR_AT_GRAPH, error);
}

/* A graph may have no position at all, and then has no row. */
static bool next_graph(reader *self, spr_error *error) {
    do {
        if (!read_graph(self, error)) return false;
    } while (self->input.graph && !self->count);
    return true;
}

/* Where a graph may stand for many rows, it must be read to be passed over. One that is at fault counts as a
 * row, and is reported when it is read in earnest. */
static bool skip(void *context, uint64_t count, uint64_t *skipped, spr_error *error) {
    reader *self = context;
    if (!self->game || !self->game->positions) return spr_chunk_skip(self->graphs, count, skipped, error);
    for (*skipped = 0; *skipped < count;) {
        if (self->next == self->count && !next_graph(self, error)) {
            if (error->status != SPR_BAD_INPUT) return false;
            self->next = 0;
            self->count = 1;
        }
        if (!self->count) break;
        uint64_t step = spr_min(count - *skipped, self->count - self->next);
        self->next += step;
        *skipped += step;
    }
    return true;
}

static bool play(reader *self, spr_query_row *row, spr_error *error) {
    const spr_query *query = self->query;
    spr_replay *replay = &self->replay;
    spr_replay_begin(replay, self->input.graph, row->inputs->position,
                     query->uses_names ? self->input.names : NULL);
    if (query->question.after && !spr_replay_moves(replay, query->question.after, error))
        return self->all ? spr_error_locate(error, "--after, from %s", row->inputs->position)
                         : spr_error_locate(error, "--after");
    row->replay = replay;
    row->now = replay->now;
    row->moves = &self->moves;
    return !query->lists_moves || spr_replay_list(replay, replay->now, &self->moves, error);
}

static bool next(void *context, spr_query_row *row, spr_error *error) {
    reader *self = context;
    const spr_game *game = self->game;
    if (self->next == self->count && !next_graph(self, error)) return false;
    *row->inputs = self->input;
    row->is_multigraph = game && self->query->games.items->plays_multigraphs;
    if (!self->count) return true;
    if (game && self->all) {
        self->position.size = 0;
        game->positions->write(game, self->input.graph, self->next, &self->position);
    }
    row->inputs->position = game && game->positions ? spr_bytes_text(&self->position) : NULL;
    self->next++;
    return !self->query->replays || play(self, row, error) ||
           spr_chunk_locate(self->graphs, SPR_AT_GRAPH, error);
}

static const spr_chunk_reader *graphs_of(const void *context) { return ((const reader *)context)->graphs; }

spr_row_source spr_positions_source(const spr_query *query) {
    return (spr_row_source){query, create, destroy, open_chunk, skip, next, graphs_of};
}
