#include "jobs/moves/picture.h"

#include <ctype.h>

#include "io/text/slice.h"
#include "solver/games/letters.h"
#include "solver/graph/bundles.h"

enum { WIDEST_BOARD = 40, MOST_LISTED = 100 };

static bool has_letters(const spr_replay *replay) {
    const spr_game *game = replay->game;
    const spr_graph *graph = replay->now->graph;
    const char *text = replay->now->text;
    bool on_edges = spr_letters_are_on_edges(game);
    return text && !text[strspn(text, game->positions ? ".LRx" : ".DS")] &&
           strlen(text) == (on_edges ? graph->size : graph->order) && !(on_edges && graph->directed);
}

static void put_name(const spr_replay *replay, uint32_t v, spr_bytes *out) {
    char number[16];
    snprintf(number, sizeof number, "%u", v);
    spr_put_named(spr_replay_naming(replay, replay->now), number, out);
}

static void put_vertex(const spr_replay *replay, uint32_t v, bool lettered, spr_bytes *out) {
    put_name(replay, v, out);
    if (lettered && replay->now->text[v] != '.') spr_bytes_put_char(out, replay->now->text[v]);
}

/* For an edge of the graph: its letter, or a dot in a game whose edges have none. */
static char edge_letter(const spr_replay *replay, uint32_t a, uint32_t b) {
    const char *letter = replay->now->text;
    if (!spr_letters_are_on_edges(replay->game) || !has_letters(replay)) return '.';
    for (uint32_t v = 0; v <= spr_min(a, b); v++)
        SPR_EACH_NEIGHBOUR(w, replay->now->graph, v) {
            if (v == spr_min(a, b) && *w == spr_max(a, b)) return *letter;
            letter += v < *w;
        }
    return '.';
}

/* What to draw between squares, by their numbers at the start: a space, the edge's owner, or the line. */
static int between(const spr_replay *replay, uint32_t a, uint32_t b, char line) {
    const spr_position *now = replay->now;
    uint32_t v = spr_position_find(now, a), w = spr_position_find(now, b);
    if (v == SPR_NO_VERTEX || w == SPR_NO_VERTEX || !spr_adjacent(now->graph, v, w)) return ' ';
    char letter = edge_letter(replay, v, w);
    return letter == 'x' ? ' ' : letter == '.' ? line : letter;
}

static void end_line(spr_bytes *out) {
    while (out->size && out->data[out->size - 1] == ' ') out->size--;
    spr_bytes_put_char(out, '\n');
}

/* A square that has gone is a dot. Only a grid's edges are drawn. */
static void put_board(const spr_replay *replay, uint32_t rows, uint32_t columns, bool with_edges,
                      spr_bytes *out) {
    const spr_position *now = replay->now;
    bool lettered = has_letters(replay) && !spr_letters_are_on_edges(replay->game);
    int digits = snprintf(NULL, 0, "%u", rows * columns - 1), width = digits + lettered;
    SPR_AUTO(spr_bytes) square = {0};
    for (uint32_t first = 0; first < rows * columns; first += columns) {
        for (uint32_t at = first; with_edges && first && at < first + columns; at++)
            spr_bytes_printf(out, "%-*c   ", width, between(replay, at - columns, at, '|'));
        if (with_edges && first) end_line(out);
        for (uint32_t at = first; at < first + columns; at++, square.size = 0) {
            uint32_t v = spr_position_find(now, at);
            if (v != SPR_NO_VERTEX) put_vertex(replay, v, lettered, &square);
            spr_bytes_printf(out, "%-*s ", width, square.size ? spr_bytes_text(&square) : ".");
            if (with_edges && at + 1 < first + columns)
                spr_bytes_printf(out, "%c", between(replay, at, at + 1, '-'));
            spr_bytes_put_char(out, ' ');
        }
        end_line(out);
    }
}

static void put_neighbours(const spr_replay *replay, uint32_t v, spr_bytes *out) {
    SPR_EACH_NEIGHBOUR(w, replay->now->graph, v) {
        char letter = edge_letter(replay, v, *w);
        if (letter != 'x') spr_bytes_put_char(out, ' '), put_name(replay, *w, out);
        if (letter == 'L' || letter == 'R') spr_bytes_printf(out, "(%c)", letter);
    }
}

static void put_bundles(const spr_replay *replay, const spr_bundles *bundles, uint32_t v, spr_bytes *out) {
    for (const spr_bundle *bundle = bundles->items; bundle < bundles->items + bundles->count; bundle++) {
        if (!spr_bundle_is_at(*bundle, v)) continue;
        spr_bytes_put_char(out, ' '), put_name(replay, spr_other_end(*bundle, v), out);
        if (bundle->weight > 1) spr_bytes_printf(out, "=%u", bundle->weight);
    }
}

static void put_lists(const spr_replay *replay, spr_bytes *out) {
    const spr_graph *graph = replay->now->graph;
    bool on_edges = spr_letters_are_on_edges(replay->game), lettered = has_letters(replay) && !on_edges;
    SPR_AUTO_FREE spr_bundles bundles = {0};
    if (graph->surplus.count && !on_edges) spr_graph_list_bundles(graph, &bundles);
    for (uint32_t v = 0; v < spr_min(graph->order, MOST_LISTED); v++) {
        put_vertex(replay, v, lettered, out);
        spr_bytes_put_char(out, ':');
        if (bundles.count)
            put_bundles(replay, &bundles, v, out);
        else
            put_neighbours(replay, v, out);
        end_line(out);
    }
    if (graph->order > MOST_LISTED)
        spr_bytes_printf(out, "and %u more vertices\n", graph->order - MOST_LISTED);
}

void spr_picture_put(const spr_replay *replay, const char *label, spr_bytes *out) {
    const spr_slice family = {label, strcspn(label, "(")};
    const spr_position *now = replay->now;
    uint32_t sides[2] = {0};
    /* A contraction would join squares that are far apart. */
    if (spr_slice_among(family, "grid king queen knight rook") &&
        replay->game->multigraphs != SPR_MULTIGRAPHS_PLAYED &&
        spr_move_is(label + family.length, "(#,#)", WIDEST_BOARD + 1, sides))
        put_board(replay, sides[0], sides[1], spr_slice_among(family, "grid"), out);
    else
        put_lists(replay, out);
    if (!now->text || has_letters(replay)) return;
    if (replay->game->ruleset) {
        bool has_numbers = isdigit((unsigned char)*now->text) && strchr(now->text, ' ');
        spr_bytes_printf(out, "%s: %s\n", has_numbers ? "counter and marks" : "position", now->text);
        return;
    }
    spr_bytes_put_text(out, replay->game->positions  ? "the tokens of L and R: "
                            : strchr(now->text, '=') ? "labels: "
                                                     : "moves: ");
    spr_put_named(spr_replay_naming(replay, now), now->text, out);
    end_line(out);
}
