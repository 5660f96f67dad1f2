/* Positions as text. A start position is letters, or what the game reads for itself, and has no space. Any
 * other has one, and is numbers: the counter, each vertex's mark, a slash and each edge's mark, and the
 * score. */
#include <ctype.h>
#include <inttypes.h>

#include "solver/games/own/mover.h"

/* ---- Letters ---- */

/* The letters for the vertices, or those for the edges. */
typedef struct section {
    const char *letters, *item;
    size_t length;
} section;

typedef struct layout {
    section sections[2];
    unsigned count;
} layout;

static layout layout_of(const spr_own_rules *rules, const spr_graph *graph) {
    layout found = {0};
    if (rules->game.vertex_letters)
        found.sections[found.count++] = (section){rules->game.vertex_letters, "vertex", graph->order};
    if (rules->game.edge_letters)
        found.sections[found.count++] = (section){rules->game.edge_letters, "edge", graph->size};
    return found;
}

/* A letter may be typed in the other case, unless the game has both. NULL if the game has neither. */
static const char *find_letter(const char *letters, char typed) {
    int other = isupper((unsigned char)typed) ? tolower((unsigned char)typed) : toupper((unsigned char)typed);
    return strchr(letters, typed) ? strchr(letters, typed) : strchr(letters, other);
}

static bool check_letters(const spr_own_rules *rules, const char *text, spr_error *error) {
    const layout form = layout_of(rules, &(spr_graph){0});
    const section *part = form.sections;
    for (const char *at = text; *at; at++)
        if (*at == '/' && part + 1 < form.sections + form.count)
            part++;
        else if (!find_letter(part->letters, *at))
            return spr_fail(
                error, SPR_BAD_INPUT,
                "character %td of the position '%.100s' is wrong: %s takes one of '%s' for each %s, "
                "or the word all",
                at - text + 1, text, rules->game.name, part->letters, part->item);
    return part + 1 == form.sections + form.count ||
           spr_fail(error, SPR_BAD_INPUT,
                    "the position '%.100s' has no /: %s takes a letter for each vertex, a /, and one for "
                    "each edge",
                    text, rules->game.name);
}

static bool read_letters(const spr_own_rules *rules, const spr_graph *graph, const char *text,
                         spr_bytes *position, spr_error *error) {
    const layout form = layout_of(rules, graph);
    const char *at = text;
    for (const section *part = form.sections; part < form.sections + form.count; part++) {
        if (part > form.sections) spr_bytes_put_char(position, *at++);
        size_t length = strcspn(at, "/");
        if (length != part->length)
            return spr_fail(error, SPR_BAD_INPUT,
                            "the position '%.100s' needs a letter for each %s, which makes %zu, and has %zu",
                            text, part->item, part->length, length);
        while (length--) spr_bytes_put_char(position, *find_letter(part->letters, *at++));
    }
    return true;
}

uint64_t spr_own_count_positions(const spr_own_rules *rules, const spr_graph *graph) {
    const layout form = layout_of(rules, graph);
    uint64_t count = 1;
    for (const section *part = form.sections; part < form.sections + form.count; part++)
        for (size_t i = 0; i < part->length; i++)
            if (__builtin_mul_overflow(count, strlen(part->letters), &count)) return UINT64_MAX;
    return count;
}

/* The last letter changes fastest. */
void spr_own_write_position(const spr_own_rules *rules, const spr_graph *graph, uint64_t number,
                            spr_bytes *position) {
    const layout form = layout_of(rules, graph);
    size_t length = form.sections[0].length + form.sections[1].length + form.count - 1;
    char *at = (char *)spr_bytes_extend(position, length) + length;
    for (unsigned which = form.count; which--;) {
        const section *part = &form.sections[which];
        for (size_t i = 0, base = strlen(part->letters); i < part->length; i++, number /= base)
            *--at = part->letters[number % base];
        if (which) *--at = '/';
    }
}

/* ---- From text to a board ---- */

static unsigned take_letter(const char *letters, const char **text) {
    return letters && **text ? (unsigned)(strchr(letters, *(*text)++) - letters) : 0;
}

static unsigned take_number(const char **text) {
    char *end = NULL;
    unsigned long number = strtoul(*text, &end, 10);
    *text = end;
    return (unsigned)number;
}

/* The text may be NULL. In a directed game, an undirected edge gives two arcs with its mark. */
static void lay_out(spr_board *board, const spr_graph *graph, const char *text, bool has_numbers) {
    const spr_board_game *game = &board->rules->game;
    if (!text) text = "";
    spr_board_clear(board, graph->order);
    if (has_numbers) board->counter = take_number(&text);
    for (unsigned v = 0; v < graph->order; v++)
        board->marks[v] =
            (uint8_t)(has_numbers ? take_number(&text) : take_letter(game->vertex_letters, &text));
    text += strspn(text, " /");
    bool has_edge_numbers = has_numbers && isdigit((unsigned char)*text);
    for (unsigned v = 0; v < graph->order; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (*w < v && !graph->directed) continue;
            unsigned mark = has_edge_numbers ? take_number(&text)
                            : has_numbers    ? 0
                                             : take_letter(game->edge_letters, &text);
            spr_board_set_edge(board, v, *w, mark);
            if (game->directed && !graph->directed) spr_board_set_edge(board, *w, v, mark);
        }
    if (has_numbers) board->score = strtoll(text + strcspn(text, "+-"), NULL, 10);
}

static void check_vertices(const spr_board *board, const spr_graph *graph) {
    if (board->order != graph->order || spr_mask_count(SPR_MASK_WORDS, &board->vertices) != graph->order)
        spr_fatal("%s adds or deletes a vertex at the start, where it may only mark them and change edges",
                  board->rules->game.name);
}

static bool read_by_game(spr_board *board, const spr_graph *graph, const char *text, spr_error *error) {
    const spr_board_game *game = &board->rules->game;
    board->hides_parameters = true;
    const char *fault = game->read_position(board, text ? text : "");
    board->hides_parameters = false;
    check_vertices(board, graph);
    if (!fault) return true;
    return text && *text
               ? spr_fail(error, SPR_BAD_INPUT, "the position '%.100s' is wrong: %.500s", text, fault)
               : spr_fail(error, SPR_BAD_INPUT, "%s needs a position: %.500s", game->name, fault);
}

bool spr_own_check_position(const spr_own_rules *rules, const char *text, spr_error *error) {
    if (spr_own_has_letters(rules)) return check_letters(rules, text, error);
    for (const char *at = text; *at; at++)
        if (*at <= ' ' || *at > '~' || *at == '-')
            return spr_fail(
                error, SPR_BAD_INPUT,
                "character %td of the position is wrong: it may be any sign of ASCII but a space or "
                "a dash",
                at - text + 1);
    return true;
}

bool spr_own_read_position(const spr_own_rules *rules, const spr_graph *graph, const char *text,
                           spr_bytes *position, spr_error *error) {
    if (spr_own_has_letters(rules) && !text) return spr_own_write_position(rules, graph, 0, position), true;
    if (spr_own_has_letters(rules)) return read_letters(rules, graph, text, position, error);
    SPR_AUTO(spr_board) board = {.rules = rules};
    lay_out(&board, graph, NULL, false);
    if (text) spr_bytes_put_text(position, text);
    return read_by_game(&board, graph, text, error);
}

void spr_own_set_up(spr_board *board, const spr_graph *graph, const char *text, unsigned side) {
    const spr_own_rules *rules = board->rules;
    bool has_numbers = text && (!spr_own_has_positions(rules) || strchr(text, ' '));
    lay_out(board, graph, text, has_numbers);
    if (has_numbers) return;
    spr_error error;
    if (rules->game.read_position && !read_by_game(board, graph, text, &error))
        spr_fatal("%s", error.message);
    spr_own_start(board, side);
    if (!rules->on_states.moves) check_vertices(board, graph);
}

/* ---- From a board to text ---- */

static bool put_letter(const char *letters, unsigned mark, spr_bytes *text) {
    if (mark < strlen(letters)) spr_bytes_put_char(text, letters[mark]);
    return mark < strlen(letters);
}

/* A mark that has no letter is left for `start` to make again. */
static void put_letters(const spr_board *board, spr_bytes *text) {
    const char *vertex_letters = board->rules->game.vertex_letters,
               *edge_letters = board->rules->game.edge_letters;
    for (unsigned v = 0; vertex_letters && v < board->order; v++)
        if (!put_letter(vertex_letters, board->marks[v], text)) put_letter(vertex_letters, 0, text);
    if (!edge_letters) return;
    if (vertex_letters) spr_bytes_put_char(text, '/');
    SPR_FOR_EACH_EDGE(v, w, board)
        if (!put_letter(edge_letters, spr_board_edge_mark(board, v, w), text))
            put_letter(edge_letters, 0, text);
}

static bool starts_as(const spr_board *board, const spr_graph *graph, const char *text) {
    SPR_AUTO(spr_board) start = {.rules = board->rules};
    SPR_AUTO(spr_bytes) wanted = {0}, found = {0};
    spr_own_set_up(&start, graph, text, 0);
    const spr_view views[] = {spr_view_of(board), spr_view_of(&start)};
    spr_board_pack(&start, &views[0], &wanted);
    spr_board_pack(&start, &views[1], &found);
    return wanted.size == found.size && memcmp(wanted.data, found.data, found.size) == 0;
}

/* Letters are easier to read, and serve wherever they would start a game from exactly this board. */
void spr_own_describe(const spr_board *board, const spr_graph *graph, spr_bytes *text) {
    const spr_own_rules *rules = board->rules;
    size_t begin = text->size;
    if (spr_own_has_letters(rules) && !board->score) put_letters(board, text);
    if (text->size > begin && starts_as(board, graph, spr_bytes_text(text) + begin)) return;
    text->size = begin;
    spr_bytes_printf(text, "%" PRIu32, board->counter);
    for (unsigned v = 0; v < board->order; v++) spr_bytes_printf(text, " %u", board->marks[v]);
    if (board->has_edge_marks || (spr_own_has_positions(rules) && !board->order)) {
        spr_bytes_put_text(text, " /");
        SPR_FOR_EACH_EDGE(v, w, board) spr_bytes_printf(text, " %u", spr_board_edge_mark(board, v, w));
    }
    if (rules->is_scored) spr_bytes_printf(text, " score %+" PRId64, board->score);
}
