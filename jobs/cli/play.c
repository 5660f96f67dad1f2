/* `play`: the user plays against perfect play, a line at a time. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "io/feed/feed.h"
#include "io/text/unicode.h"
#include "jobs/batch/sources/positions.h"
#include "jobs/moves/picture.h"
#include "jobs/query/command.h"
#include "partition/search/tree.h"

enum { MOST_SHOWN_MOVES = 500 };

#define HELP "Type a move, or one of: moves, hint, undo, board, help, quit."

typedef struct match {
    const spr_query *query;
    spr_input start;
    spr_replay replay;
    spr_workers workers;
    spr_bytes history;            /* the moves since --after, as they would be typed */
    SPR_VECTOR(size_t) undo_ends; /* the history's length before each of the user's moves */
    unsigned user, turn;          /* sides */
    spr_move_list moves;

    /* What the solver has last been asked, about the side whose turn it is. */
    bool wins;
    int64_t score; /* instead, in a scored game */
    spr_stop stop;
    spr_bytes move; /* by numbers; empty if there is none that wins */
} match;

/* Names come from a file, and must not act on the terminal. */
static void say(const spr_bytes *text) {
    SPR_AUTO(spr_bytes) safe = {0};
    for (spr_reader rest = spr_reader_of(text); rest.left;) {
        bool ends_line = *rest.at == '\n';
        uint32_t code = spr_unicode_take(&rest);
        spr_unicode_put(&safe, ends_line ? '\n' : code);
    }
    fputs(spr_bytes_text(&safe), stdout);
}

static void show_board(const match *self) {
    SPR_AUTO(spr_bytes) text = {0};
    SPR_AUTO_FREE char *label = spr_copy_text(self->start.label, self->start.label_length);
    spr_picture_put(&self->replay, label, &text);
    say(&text);
}

static const char *sides_of(const match *self) { return spr_query_rules(self->query)->sides; }
static unsigned mover(const match *self) { return sides_of(self) ? self->turn : 0; }

static void put_move(const match *self, const char *numbered, spr_bytes *out) {
    spr_position plain;
    spr_put_named(spr_replay_move_naming(&self->replay, self->replay.now, &plain), numbered, out);
}

/* ---- The solver ---- */

static bool is_scored(const match *self) { return spr_query_rules(self->query)->scoring; }

static void find_best_move(match *self, spr_solver *solver) {
    const spr_move_rules *moves = self->query->question.game->moves;
    SPR_AUTO(spr_move_list) list = {0};
    spr_moves_list(moves, solver->search.rules, self->replay.now, 1U << mover(self), &list);
    self->score = spr_solver_score(solver, mover(self));
    size_t best = spr_next_winning_move(solver, moves, self->replay.now, &list, 0);
    if (best < list.moves.count) spr_bytes_put_text(&self->move, spr_move_list_at(&list, best).name);
}

static void lead(void *context, spr_worker *worker, spr_bytes *result SPR_UNUSED) {
    match *self = context;
    spr_worker_begin(worker, self->start.graph, self->start.position, 0, 0);
    spr_solver_visit(&worker->solver, self->replay.now);
    self->move.size = 0;
    if (is_scored(self)) {
        find_best_move(self, &worker->solver);
    } else {
        self->wins = spr_solver_wins(&worker->solver, mover(self));
        spr_solver_winning_move(&worker->solver, mover(self), &self->move);
    }
    self->stop = worker->solver.search.stop_check.stop;
}

static bool commit(void *context SPR_UNUSED, spr_reader result SPR_UNUSED, spr_error *error SPR_UNUSED) {
    return true;
}
static bool tick(void *context SPR_UNUSED, const char *news SPR_UNUSED, spr_error *error SPR_UNUSED) {
    return true;
}

static bool think(match *self, spr_error *error) {
    fflush(stdout);
    const spr_tree_job job = {self, lead, commit, tick, .members = self->workers.team->workers};
    return spr_tree_run(&self->workers, &job, error) &&
           (self->stop == SPR_RUNNING ||
            spr_fail(error, SPR_UNANSWERED, "the search ran out of memory (raise --memory)"));
}

/* ---- Moves ---- */

/* Lists up to so many, and says whether those are all. */
static bool list_moves(match *self, size_t most) {
    self->moves.most = most;
    return spr_moves_list(self->query->question.game->moves, spr_query_rules(self->query), self->replay.now,
                          1U << mover(self), &self->moves);
}

/* Goes through the game again, as far as the history has it. */
static bool catch_up(match *self, spr_error *error) {
    const char *after = self->query->question.after;
    spr_replay_begin(&self->replay, self->start.graph, self->start.position,
                     self->query->uses_names ? self->start.names : NULL);
    return (!after || spr_replay_moves(&self->replay, after, error)) &&
           spr_replay_moves(&self->replay, spr_bytes_text(&self->history), error);
}

/* The move may have the letter of the side whose turn it is. False, with nothing changed, if it is not legal.
 */
static bool make_move(match *self, const char *name) {
    size_t before = self->history.size, made = self->replay.made;
    const char *sides = sides_of(self);
    spr_bytes_put_char(&self->history, ' ');
    if (sides && !(name[0] == sides[self->turn] && name[1] == ':'))
        spr_bytes_printf(&self->history, "%c:", sides[self->turn]);
    spr_bytes_put_text(&self->history, name);
    spr_error error;
    if (spr_replay_moves(&self->replay, spr_bytes_text(&self->history) + before, &error) &&
        self->replay.made == made + 1) {
        self->turn ^= !self->replay.now->again;
        return true;
    }
    self->history.size = before;
    catch_up(self, &error);
    return false;
}

/* In a lost position it makes the first legal move. */
static bool reply(match *self, spr_error *error) {
    if (!think(self, error)) return false;
    SPR_AUTO(spr_bytes) name = {0}, text = {0};
    put_move(self, self->move.size ? spr_bytes_text(&self->move) : spr_move_list_at(&self->moves, 0).name,
             &name);
    spr_bytes_printf(&text, "sprague plays %s\n", spr_bytes_text(&name));
    say(&text);
    return make_move(self, spr_bytes_text(&name)) ||
           spr_fail(error, SPR_FAILED, "the game's move '%.100s' has no name of its own",
                    spr_bytes_text(&name));
}

static void show_moves(match *self) {
    bool are_all = list_moves(self, MOST_SHOWN_MOVES);
    SPR_AUTO(spr_bytes) text = {0};
    for (size_t i = 0; i < self->moves.moves.count; i++) {
        if (i) spr_bytes_put_char(&text, ' ');
        put_move(self, spr_move_list_at(&self->moves, i).name, &text);
    }
    spr_bytes_put_text(&text, are_all ? "\n" : " and more\n");
    say(&text);
}

static bool show_hint(match *self, spr_error *error) {
    if (!think(self, error)) return false;
    SPR_AUTO(spr_bytes) text = {0};
    put_move(self, spr_bytes_text(&self->move), &text);
    spr_bytes_put_text(&text, is_scored(self) ? " is best\n" : self->wins ? " wins\n" : "every move loses\n");
    say(&text);
    return true;
}

static bool undo(match *self, spr_error *error) {
    if (!self->undo_ends.count) return puts("there is no move of yours to take back"), true;
    self->history.size = self->undo_ends.items[--self->undo_ends.count];
    self->turn = self->user;
    return catch_up(self, error);
}

/* ---- The conversation ---- */

static char *trimmed(char *line) {
    while (isspace((unsigned char)*line)) line++;
    for (size_t end = strlen(line); end && isspace((unsigned char)line[end - 1]);) line[--end] = '\0';
    return line;
}

/* Sets `changed` if the position has. */
static bool obey(match *self, const char *line, bool is_over, bool *changed, spr_error *error) {
    size_t before = self->history.size;
    *changed = *line && !is_over && make_move(self, line);
    if (*changed) return *SPR_PUSH(&self->undo_ends) = before, true;
    if (strcmp(line, "undo") == 0) return *changed = self->undo_ends.count, undo(self, error);
    if (strcmp(line, "hint") == 0 && !is_over) return show_hint(self, error);
    if (strcmp(line, "moves") == 0 && !is_over)
        show_moves(self);
    else if (strcmp(line, "board") == 0)
        show_board(self);
    else if (strcmp(line, "help") == 0)
        puts(HELP);
    else if (*line)
        puts(is_over ? "the game is over; type undo or quit"
                     : "that is not a legal move; 'moves' lists them");
    return true;
}

/* Lets sprague move until it is the user's turn, or the game is over. */
static bool go_on(match *self, bool *is_over, spr_error *error) {
    for (list_moves(self, 1); self->moves.moves.count && self->turn != self->user; list_moves(self, 1))
        if (!reply(self, error)) return false;
    show_board(self);
    *is_over = !self->moves.moves.count;
    if (*is_over && !think(self, error)) return false;
    if (*is_over && is_scored(self) && !sides_of(self))
        printf("The game took %zu moves.\n", self->replay.made);
    else if (*is_over && is_scored(self))
        printf("You score %" PRId64 ".\n", self->turn == self->user ? self->score : -self->score);
    else if (*is_over)
        puts(self->wins == (self->turn == self->user) ? "You win." : "sprague wins.");
    return true;
}

static bool converse(match *self, spr_error *error) {
    SPR_AUTO_FREE char *buffer = NULL;
    size_t room = 0;
    bool is_over = false;
    if (sides_of(self)) printf("You are %c. ", sides_of(self)[self->user]);
    puts(HELP);
    for (bool changed = true;;) {
        if (changed && !go_on(self, &is_over, error)) return false;
        if (isatty(STDIN_FILENO)) fputs("> ", stdout);
        if (fflush(stdout)) return spr_fail(error, SPR_FAILED, "cannot write: %s", strerror(errno));
        const char *line = getline(&buffer, &room, stdin) < 0 ? "quit" : trimmed(buffer);
        if (strcmp(line, "quit") == 0) return true;
        if (!obey(self, line, is_over, &changed, error)) return false;
    }
}

static bool choose_sides(match *self, const spr_options *options, spr_error *error) {
    const char *sides = sides_of(self);
    self->turn = self->replay.turn;
    self->user = self->turn ^ options->second;
    if (!options->side) return true;
    if (!sides)
        return spr_fail(error, SPR_BAD_INPUT, "--side is for a partizan game; --second lets sprague start");
    const char *side = *options->side ? strchr(sides, toupper((unsigned char)*options->side)) : NULL;
    if (!side) return spr_fail(error, SPR_BAD_INPUT, "--side is %c or %c", sides[0], sides[1]);
    self->user = (unsigned)(side - sides);
    self->turn = self->user ^ options->second;
    return true;
}

static bool play(const spr_invocation *call, const spr_query *query, spr_input start, spr_error *error) {
    SPR_AUTO(spr_team) team = {0};
    spr_team_init(&team, call->world, (unsigned)call->options->threads, call->options->memory);
    match self = {query, start, .replay = {query->question.game, .rules = spr_query_rules(query)}};
    spr_workers_init(&self.workers, &team, spr_query_rules(query), SPR_SHARE_NOTHING);
    bool ok = catch_up(&self, error) && choose_sides(&self, call->options, error) && converse(&self, error);
    spr_workers_free(&self.workers);
    spr_replay_free(&self.replay);
    spr_move_list_free(&self.moves);
    spr_bytes_free_all(&self.history, &self.move);
    free(self.undo_ends.items);
    return ok;
}

/* Keeps the chunk that has the one position of the input. */
static bool find_start(spr_feed *feed, const spr_row_source *source, void *reader, spr_bytes *kept,
                       spr_error *error) {
    SPR_AUTO(spr_bytes) chunk = {0};
    uint64_t count = 0;
    for (spr_feed_state state = SPR_FEED_STALLED; state != SPR_FEED_ENDED && count < 2; chunk.size = 0) {
        uint64_t rows = 0;
        state = spr_feed_next(feed, &chunk, error);
        if (state == SPR_FEED_FAILED ||
            (state == SPR_FEED_CHUNK &&
             !(source->open(reader, spr_reader_of(&chunk), error) && source->skip(reader, 2, &rows, error))))
            return false;
        if (rows) spr_bytes_put(kept, chunk.data, chunk.size);
        count += rows;
    }
    return count == 1 || spr_fail(error, SPR_BAD_INPUT, "play takes exactly one graph, in one position");
}

static bool run(const spr_invocation *call, spr_error *error) {
    spr_options options = *call->options;
    options.question.command = SPR_FOR_SOLVE;
    options.question.columns =
        options.question.game && options.question.game->rules->scoring ? "best_move" : "winning_move";
    options.format = SPR_FORMAT_TSV;
    SPR_AUTO(spr_query) query = {0};
    if (spr_world_size(call->world) > 1) return spr_fail(error, SPR_BAD_INPUT, "play runs without mpirun");
    if (strcmp(call->operands[1], "-") == 0)
        return spr_fail(error, SPR_BAD_INPUT, "standard input is for the moves; give the graph in a file");
    if (!spr_query_init(&query, &options, error) || !spr_positions_check(&options.question, error))
        return false;
    SPR_AUTO_PTR(spr_feed) *feed =
        spr_feed_open(call->operands + 1, 1, spr_reading_for(&query, options.question.reading), error);
    const spr_row_source source = spr_positions_source(&query);
    void *reader = source.create(source.context);
    SPR_AUTO(spr_bytes) chunk = {0};
    spr_query_row row = {0};
    bool ok = feed && find_start(feed, &source, reader, &chunk, error) &&
              source.open(reader, spr_reader_of(&chunk), error) && source.next(reader, &row, error) &&
              play(call, &query, *row.inputs, error);
    source.destroy(reader);
    return ok;
}

const spr_command spr_play_command = {
    .name = "play",
    .usage = "GAME GRAPH",
    .summary = "play a game against perfect play",
    .details =
        "Reads your moves from standard input, one on each line, and answers each. You start, unless you\n"
        "give --second. " HELP "\n\n"
        "Examples:\n"
        "  sprague play arc-kayles 'grid(4,5)'\n"
        "  sprague play snort 'queen(5,5)' --side R --second",
    .fewest = 2,
    .most = 2,
    .bit = SPR_FOR_PLAY,
    .run = run,
};
