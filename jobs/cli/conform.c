/* `conform`: tests the promises that a game of one's own makes. */
#include <inttypes.h>

#include "io/feed/chunk.h"
#include "io/feed/feed.h"
#include "jobs/query/command.h"
#include "solver/games/own/conformance.h"
#include "solver/games/registry.h"

typedef struct trial {
    const spr_game *game;
    const char *position; /* for the graphs that have none of their own, or NULL */
    bool has_usual_graphs;
    spr_conformance *judge;
    spr_chunk_reader *reader;
    uint64_t graphs, tried;
    spr_error refusal; /* of the first usual graph that was passed over */
} trial;

/* A position may suit only some of the usual graphs, and the others are passed over. */
static bool try_graph(trial *self, const spr_input *input, spr_error *error) {
    const spr_game *game = self->game;
    const char *position = input->position ? input->position : self->position;
    if (input->graph->directed && !game->takes_digraphs)
        return spr_fail(error, SPR_BAD_INPUT, "the graph is directed");
    if (position && !game->positions)
        return spr_fail(error, SPR_BAD_INPUT, "%s takes no position", game->name);
    bool tried = false;
    if (!spr_conformance_try(self->judge, input->graph, position, &tried, error)) {
        if (!self->has_usual_graphs || error->status != SPR_BAD_INPUT) return false;
        if (!self->refusal.status) self->refusal = *error;
        return true;
    }
    self->graphs++;
    self->tried += tried;
    return true;
}

static bool try_chunk(trial *self, spr_reader chunk, spr_error *error) {
    spr_input input;
    for (bool ok = spr_chunk_open(self->reader, chunk, error);
         ok && spr_chunk_next(self->reader, &input, error);) {
        if (!input.graph) return true;
        ok = try_graph(self, &input, error) || spr_chunk_locate(self->reader, SPR_AT_GRAPH, error);
    }
    return false;
}

static bool try_all(trial *self, spr_feed *feed, spr_error *error) {
    SPR_AUTO(spr_bytes) chunk = {0};
    spr_feed_state state = SPR_FEED_STALLED;
    for (; state == SPR_FEED_STALLED || state == SPR_FEED_CHUNK; chunk.size = 0) {
        state = spr_feed_next(feed, &chunk, error);
        if (state == SPR_FEED_CHUNK && !try_chunk(self, spr_reader_of(&chunk), error))
            state = SPR_FEED_FAILED;
    }
    return state == SPR_FEED_ENDED;
}

static spr_feed *open_graphs(const spr_invocation *call, const spr_game *game, spr_error *error) {
    static const char *const usual[] = {"graphs(0..6)", "trees(7..9)", "union(cycle(3..5),path(1..5))",
                                        "grid(7,10)", "digraphs(2..4)"};
    spr_read_options reading = call->options->question.reading;
    reading.directed = game->takes_digraphs;
    return call->operand_count > 1
               ? spr_feed_open(call->operands + 1, call->operand_count - 1, reading, error)
               : spr_feed_open(usual, SPR_COUNT(usual) - !game->takes_digraphs, reading, error);
}

static bool report(const trial *self, spr_error *error) {
    if (!self->graphs && self->refusal.status)
        return spr_fail(error, SPR_BAD_INPUT, "%s; give graphs with their positions", self->refusal.message);
    if (!self->tried)
        return spr_fail(error, SPR_UNANSWERED, "no graph was small enough for the plain solver");
    printf("%s conforms on %" PRIu64 " graphs; %" PRIu64 " more were beyond the plain solver\n",
           self->game->name, self->tried, self->graphs - self->tried);
    return true;
}

static bool takes_parameters(const spr_game *game, const spr_named_texts *given, spr_error *error) {
    for (size_t i = 0; i < given->count; i++) {
        const spr_game_option *own = game->options ? game->options->table : &(const spr_game_option){0};
        while (own->name && strcmp(own->name, given->items[i].name) != 0) own++;
        if (!own->name)
            return spr_fail(error, SPR_BAD_INPUT, "--%s is not for %s", given->items[i].name, game->name);
    }
    return true;
}

static bool run(const spr_invocation *call, spr_error *error) {
    const spr_question *question = &call->options->question;
    const spr_game *game = spr_names_find(spr_games(), call->operands[0], error);
    if (!game) return false;
    if (!game->ruleset)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "%s is built in, and 'verify' rechecks its results; 'conform' is for a game of your own",
            game->name);
    spr_rules rules;
    SPR_AUTO_FREE void *settings = NULL;
    SPR_AUTO(spr_bytes) unused = {0};
    if (!takes_parameters(game, &question->game_options, error) ||
        !spr_game_vary(game, &question->game_options, 0, &rules, &settings, &unused, error))
        return false;
    SPR_AUTO_PTR(spr_feed) *feed = open_graphs(call, game, error);
    if (!feed) return false;
    trial self = {game, question->position, call->operand_count == 1,
                  spr_conformance_create(game, rules.settings, !question->game_options.count),
                  .reader = spr_chunk_reader_create()};
    bool ok = try_all(&self, feed, error) && report(&self, error);
    spr_conformance_destroy(self.judge);
    spr_chunk_reader_destroy(self.reader);
    return ok;
}

const spr_command spr_conform_command = {
    .name = "conform",
    .usage = "GAME [GRAPHS...]",
    .summary = "test a game of your own against a plain solver",
    .details =
        "For a program that is built on libsprague. Solves small graphs by the search, also when that "
        "forgets\n"
        "and is interrupted, and by a plain solver that takes no shortcut, also with the vertices "
        "renumbered.\n"
        "That finds rules which depend on the numbering, do not split as they claim, or allow endless play.\n"
        "It also tries misere play, a few positions, and a few values of each parameter.\n"
        "Without GRAPHS it tries all graphs with up to 6 vertices, and some larger ones.\n\n"
        "Example:\n"
        "  chomp conform chomp",
    .fewest = 1,
    .most = SIZE_MAX,
    .bit = SPR_FOR_CONFORM,
    .run = run,
};
