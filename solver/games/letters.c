#include "solver/games/letters.h"

#include <ctype.h>

#include "solver/plain/games.h"

static const spr_letter_positions *letters_of(const spr_game *game) {
    return (const spr_letter_positions *)game->positions;
}

bool spr_letters_are_on_edges(const spr_game *game) { return game && game->plain->letters_on_edges; }

static uint32_t length_on(const spr_game *game, const spr_graph *graph) {
    return letters_of(game)->on_edges ? graph->size : graph->order;
}

static const char *place(const spr_game *game) { return letters_of(game)->on_edges ? "edge" : "vertex"; }
static const char *places(const spr_game *game) { return letters_of(game)->on_edges ? "edges" : "vertices"; }

char spr_position_letter(char typed) {
    return (char)(tolower((unsigned char)typed) == 'x' ? 'x' : toupper((unsigned char)typed));
}

bool spr_letters_check(const spr_game *game, const char *text, spr_error *error) {
    const char *letters = letters_of(game)->letters;
    for (const char *at = text; *at; at++)
        if (!strchr(letters, spr_position_letter(*at)))
            return spr_fail(error, SPR_BAD_INPUT,
                            "character %td of the position '%.100s' is wrong: %s takes one of '%s' for each "
                            "%s, or the word all",
                            at - text + 1, text, game->name, letters, place(game));
    return true;
}

bool spr_letters_read(const spr_game *game, const spr_graph *graph, const char *text, spr_bytes *position,
                      spr_error *error) {
    uint32_t length = length_on(game, graph);
    if (!text && length && letters_of(game)->needed)
        return spr_fail(error, SPR_BAD_INPUT,
                        "%s needs a position: %s for each %s, after the graph or in --position", game->name,
                        letters_of(game)->needed, place(game));
    if (text && strlen(text) != length)
        return spr_fail(error, SPR_BAD_INPUT,
                        "the position '%.100s' has %zu characters, but the graph has %u %s", text,
                        strlen(text), length, places(game));
    char *letters = memset(spr_bytes_extend(position, length), '.', length);
    for (uint32_t v = 0; text && v < length; v++) letters[v] = spr_position_letter(text[v]);
    return true;
}

bool spr_letters_count(const spr_game *game, const spr_graph *graph, uint64_t *count, spr_error *error) {
    uint32_t most = strlen(letters_of(game)->in_all) == 2 ? 32 : 20; /* about four billion positions */
    if (length_on(game, graph) > most)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit for all positions is %u %s", most,
                        places(game));
    *count = 1;
    for (uint32_t v = 0; v < length_on(game, graph); v++) *count *= strlen(letters_of(game)->in_all);
    return true;
}

void spr_letters_write(const spr_game *game, const spr_graph *graph, uint64_t number, spr_bytes *position) {
    const char *digits = letters_of(game)->in_all;
    char *letters = spr_bytes_extend(position, length_on(game, graph));
    for (uint64_t v = length_on(game, graph), base = strlen(digits); v--; number /= base)
        letters[v] = digits[number % base];
}
