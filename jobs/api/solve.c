/* `solve`, `moves` and `graphs`: columns for each graph of a stream or each of its moves, with a game or
 * without. */
#include "jobs/batch/batch.h"
#include "jobs/batch/sources/positions.h"
#include "jobs/periods/growing.h"

/* A graph that is too large to build may still be a term of a proved sequence. The message begins with its
 * operand. */
static void point_to_sequence(const spr_question *question, spr_error *error) {
    for (size_t i = 0; i < question->operands.count && strstr(error->message, "too large"); i++) {
        SPR_AUTO(spr_bytes) place = spr_bytes_format("'%s': ", question->operands.items[i]), command = {0};
        if (strncmp(error->message, spr_bytes_text(&place), place.size) != 0 ||
            !spr_growing_suggest(question->game, question->operands.items[i], &command))
            continue;
        const spr_error cause = *error;
        spr_error_set(error, cause.status, "%s; try %s", cause.message, spr_bytes_text(&command));
        return;
    }
}

static bool prepare(spr_batch *batch, const spr_invocation *call, spr_error *error) {
    const spr_question *question = &call->options->question;
    const spr_game *game = question->game;
    if (!spr_query_init(&batch->query, call->options, error) || !spr_positions_check(question, error))
        return false;
    batch->source = spr_positions_source(&batch->query);
    bool ok = spr_world_rank(call->world) ||
              spr_batch_open_feed(batch, question->operands.items, question->operands.count,
                                  spr_reading_for(&batch->query, question->reading), error);
    if (!ok && game) point_to_sequence(question, error);
    return ok;
}

static bool run(const spr_invocation *call, spr_error *error) {
    spr_batch batch = {0};
    bool ready = prepare(&batch, call, error);
    uint64_t has_file = ready && *batch.feeds && spr_feed_has_file(*batch.feeds);
    spr_world_sum(call->world, &has_file, 1);
    batch.query.question.numbered = has_file && batch.query.replays && !batch.query.uses_names;
    if (ready && has_file && call->options->output) spr_query_store_names(&batch.query);
    return spr_batch_answer(&batch, call, ready, error);
}

const spr_command spr_solve_command = {
    .name = "solve",
    .usage = "GAME GRAPHS...",
    .summary = "solve a game on each graph",
    .details =
        "Solves the game on each graph, and prints a row for each in the order given.\n" SPR_ABOUT_GRAPHS
        "Examples:\n"
        "  sprague solve graph-nim 'complete(2..9)'\n"
        "  sprague solve graph-nim 'trees(18)' --count-by grundy\n"
        "  sprague solve snort 'connected(7)' --where outcome=P,opposable=no\n"
        "  sprague solve col 'path(5)' --position L...R --columns outcome,winning_move\n"
        "  sprague solve snort 'grid(3,3..6)' --columns temperature,mean\n"
        "  sprague solve tron 'bipartite(7)' --position all --count-by different_colour,kind\n"
        "  sprague solve link-smoothing 'pd:[[1,5,2,4],[3,1,4,6],[5,3,6,2]]' --columns outcome,witness\n"
        "  sprague solve graceful 'trees(7)' --first bob --columns winner,least_span\n"
        "  sprague solve arc-kayles 'grid(9,12)' --columns outcome,winning_move",
    .fewest = 2,
    .most = SIZE_MAX,
    .bit = SPR_FOR_SOLVE,
    .collective = true,
    .run = run,
};

const spr_command spr_moves_command = {
    .name = "moves",
    .usage = "GAME GRAPHS...",
    .summary = "solve the position after each legal move",
    .details =
        "Prints a row for each legal move: the columns of the position after it, and whether it wins for\n"
        "the player who makes it. --time-each is for all the moves of one position.\n" SPR_ABOUT_GRAPHS
        "Examples:\n"
        "  sprague moves node-kayles 'grid(3,5)'\n"
        "  sprague moves snort 'path(7)' --after 'L:1 R:4' --columns value,wins\n"
        "  sprague moves graph-nim 'complete(6)' --count-by grundy",
    .fewest = 2,
    .most = SIZE_MAX,
    .bit = SPR_FOR_SOLVE | SPR_FOR_MOVES,
    .collective = true,
    .run = run,
};

const spr_command spr_graphs_command = {
    .name = "graphs",
    .usage = "GRAPHS...",
    .summary = "list, filter or count graphs by their properties",
    .details = "Prints a row for each graph, without playing a game on it.\n" SPR_ABOUT_GRAPHS "Examples:\n"
               "  sprague graphs 'graphs(8)' --count-by edges,opposable\n"
               "  sprague graphs 'hypercube(2..5)' --columns opposition\n"
               "  sprague graphs network.csv --format graph6",
    .fewest = 1,
    .most = SIZE_MAX,
    .bit = SPR_FOR_GRAPHS,
    .collective = true,
    .run = run,
};
