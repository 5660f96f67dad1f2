/* The first word of a key is its head. The edges follow as the cells of a matrix, or of its lower triangle if
 * they have no direction. A cell is 0, or an edge's mark plus one, in as few bits as the largest needs. Where
 * it is shorter, the key has a count and a rising list of the cells that are not 0. Last come the marks of
 * the vertices, a byte each, if there are any. */
#include "solver/games/own/keys.h"

#include "base/sort.h"

enum { PRESENT = 2, MARKED = 4, PLAYER_AT = 3, LISTED = 16, MISERE = 32 };
enum { ORDER_AT = 8, ORDER_BITS = 9, WIDTH_AT = ORDER_AT + ORDER_BITS, WIDTH_BITS = 4, COUNTER_AT = 32 };
enum { WIDEST_CELL = 9, STEPS_PER_VERTEX = 4, WORDS = SPR_MASK_WORDS };

void spr_keyer_free(spr_keyer *keyer) {
    spr_free_all(keyer->graph.edges.items, keyer->words.items, keyer->cells.items);
}

static uint32_t cells_of(uint32_t order, bool directed) {
    return directed ? order * order : order * (order - 1) / 2;
}

/* The words must be zero from `at` on, and one past the field. */
static void put_field(uint64_t *words, size_t at, uint64_t field) {
    words[at / 64] |= field << at % 64;
    words[at / 64 + 1] |= field >> 1 >> (63 - at % 64);
}

static uint32_t take_field(const uint64_t *words, size_t *at, unsigned width) {
    uint64_t field = words[*at / 64] >> *at % 64;
    if (*at % 64 + width > 64) field |= words[*at / 64 + 1] << (64 - *at % 64);
    *at += width;
    return (uint32_t)(field & spr_low_bits(width));
}

/* ---- Spelling ---- */

/* What is the same for all the parts of a position. */
typedef struct splitting {
    spr_keyer *keyer;
    const spr_view *view;
    uint64_t head;
    spr_part_taker *take;
    void *context;
} splitting;

/* Adds the head and the marks to the first `count` words, and gives the key. */
static inline void finish(const splitting *self, uint64_t *words, size_t count, unsigned order,
                          const uint8_t *marks, const uint8_t *place, size_t edges) {
    size_t mark_words = spr_divide_up(order, 8);
    unsigned any = 0;
    for (unsigned v = 0; v < order; v++) any |= marks[v];
    if (any) {
        uint8_t *placed = memset(words + count, 0, mark_words * sizeof *words);
        for (unsigned v = 0; v < order; v++) placed[place[v]] = marks[v];
    }
    *words |= self->head | (any ? MARKED : 0U) | order << ORDER_AT;
    self->take(self->context, (spr_key){words, count + (any ? mark_words : 0)}, order + 2 * (uint32_t)edges);
}

/* Paints the vertices with the two lowest marks. False if there are more than three marks. */
static bool paint(spr_tiny *tiny, const uint8_t *marks, unsigned order) {
    uint64_t rest = tiny->vertices;
    for (size_t kind = 0; rest && kind <= SPR_COUNT(tiny->painted); kind++) {
        uint64_t least = UINT8_MAX, alike = 0;
        for (unsigned v = 0; v < order; v++) least = rest >> v & 1 ? spr_min(least, marks[v]) : least;
        for (unsigned v = 0; v < order; v++) alike |= (uint64_t)(marks[v] == least) << v;
        if ((rest &= ~alike) && kind < SPR_COUNT(tiny->painted)) tiny->painted[kind] = (uint16_t)alike;
    }
    return !rest;
}

/* The quick way, for a part of the first 64 vertices that has plain edges. False if it does not serve. */
static bool give_tiny(const splitting *self, uint64_t vertices) {
    const spr_view *view = self->view;
    if (!vertices || spr_count_bits(vertices) > SPR_TINY_VERTICES) return false;
    uint64_t rows[SPR_TINY_VERTICES], words[1 + 2 + SPR_TINY_VERTICES / 8];
    uint8_t marks[SPR_TINY_VERTICES], place[SPR_TINY_VERTICES];
    unsigned order = 0, ends = 0, any = 0;
    for (uint64_t rest = vertices; rest; order++) {
        unsigned v = spr_pop_bit(&rest);
        ends += spr_count_bits(rows[order] = view->rows[v * view->words] & vertices & ~spr_bit(v));
        any |= marks[order] = view->marks[v];
    }
    for (uint64_t gaps = ~vertices & spr_low_bits(spr_bit_length(vertices)); gaps;) {
        uint64_t below = spr_bit(spr_bit_length(gaps) - 1) - 1;
        gaps &= below;
        for (unsigned i = 0; i < order; i++) rows[i] = (rows[i] & below) | (rows[i] >> 1 & ~below);
    }
    spr_tiny tiny = spr_tiny_from_rows(rows, spr_low_bits(order));
    if (any && !paint(&tiny, marks, order)) return false;
    spr_tiny_form form;
    spr_tiny_canonical(&tiny, &form);
    for (unsigned v = 0; any && v < order; v++) place[v] = (uint8_t)spr_lowest_bit(form.place[v]);
    words[0] = 0, words[1] = form.triangle[0], words[2] = form.triangle[1];
    finish(self, words, 1 + spr_divide_up(cells_of(order, false), 64), order, marks, place, ends / 2);
    return true;
}

/* Lists each edge as the number of its cell, with the content below that. Returns the bits of the largest. */
static unsigned list_cells(spr_keyer *keyer, const uint8_t *place) {
    const spr_marked_graph *graph = &keyer->graph;
    uint32_t *cells = SPR_RESIZE(&keyer->cells, graph->edges.count), all = 1;
    for (size_t i = 0; i < graph->edges.count; i++) {
        const spr_marked_edge edge = graph->edges.items[i];
        uint32_t a = place[edge.from], b = place[edge.to], content = edge.mark + 1U;
        uint32_t cell = graph->directed ? a * graph->order + b
                        : a > b         ? cells_of(a, false) + b
                                        : cells_of(b, false) + a;
        cells[i] = cell << WIDEST_CELL | content;
        all |= content;
    }
    return spr_bit_length(all);
}

static void give_any(const splitting *self, const spr_mask *vertices, const spr_mask *inner) {
    spr_keyer *keyer = self->keyer;
    spr_marked_graph *graph = &keyer->graph;
    uint8_t place[SPR_BOARD_VERTICES];
    spr_marked_graph_set(graph, self->view, keyer->rules->game.directed, vertices, inner);
    keyer->steps += spr_marked_graph_order(graph, place);
    size_t edges = graph->edges.count, cells = cells_of(graph->order, graph->directed);
    unsigned width = list_cells(keyer, place), index_width = spr_bit_length(cells);
    size_t as_matrix = spr_divide_up(cells * width, 64),
           as_list = spr_divide_up(index_width + edges * (index_width + width), 64),
           count = 1 + spr_min(as_matrix, as_list);
    uint64_t *words = SPR_RESIZE(&keyer->words, count + SPR_BOARD_VERTICES / 8);
    memset(words, 0, (count + 1) * sizeof *words);
    bool listed = as_list < as_matrix;
    if (listed) {
        spr_sort_numbers(keyer->cells.items, edges);
        put_field(words + 1, 0, edges);
    }
    for (size_t i = 0; i < edges; i++) {
        uint64_t cell = keyer->cells.items[i] >> WIDEST_CELL,
                 content = keyer->cells.items[i] & spr_low_bits(WIDEST_CELL);
        if (listed)
            put_field(words + 1, index_width + i * (index_width + width), content << index_width | cell);
        else
            put_field(words + 1, cell * width, content);
    }
    *words = (listed ? LISTED : 0U) | (width - 1) << WIDTH_AT;
    finish(self, words, count, graph->order, graph->marks, place, edges);
}

/* ---- Splitting ---- */

/* For up to 64 vertices with plain edges and no ground. */
static void split_small(const splitting *self, bool splits) {
    const spr_view *view = self->view;
    uint64_t gathered[SPR_WORD_VERTICES], left = *view->vertices.words;
    for (unsigned v = 0; splits && view->words > 1 && v < view->order; v++)
        gathered[v] = view->rows[v * WORDS];
    const uint64_t *rows = view->words > 1 ? gathered : view->rows;
    for (bool more = left || !splits; more; more = left) {
        uint64_t part = splits ? spr_rows_reach(rows, left, left & -left) : left;
        if (!give_tiny(self, part)) give_any(self, &(spr_mask){{part}}, &(spr_mask){{part}});
        left &= ~part;
    }
}

/* The neighbours of each vertex, by arcs in either direction. */
static void find_links(const spr_view *view, bool directed, spr_mask *links) {
    SPR_EACH_SQUARE(v, WORDS, view->vertices) links[v] = spr_view_row(view, v);
    if (!directed) return;
    SPR_EACH_SQUARE(v, WORDS, view->vertices)
        SPR_EACH_SQUARE(w, WORDS, spr_view_row(view, v)) links[w].words[v / 64] |= spr_bit(v);
}

/* A part is a component of what is not ground, with the ground that it touches; or an edge in the ground. */
static void split_any(const splitting *self) {
    const spr_view *view = self->view;
    const spr_board_game *game = &self->keyer->rules->game;
    spr_mask links[SPR_BOARD_VERTICES], ground = {0}, rest = view->vertices;
    find_links(view, game->directed, links);
    SPR_EACH_SQUARE(v, WORDS, view->vertices) {
        if (!game->ground || view->marks[v] != game->ground) continue;
        SPR_EACH_SQUARE(w, WORDS, spr_mask_and(WORDS, &links[v], &ground)) {
            spr_mask ends = {0};
            spr_mask_flip(WORDS, &ends, v), spr_mask_flip(WORDS, &ends, w);
            give_any(self, &ends, &ends);
        }
        spr_mask_flip(WORDS, &ground, v);
    }
    for (spr_mask_remove(WORDS, &rest, &ground); spr_mask_any(WORDS, &rest);) {
        spr_mask inner = spr_mask_take_piece(WORDS, links, &rest, spr_mask_pop(WORDS, &rest)), part = inner;
        SPR_EACH_SQUARE(v, WORDS, inner) spr_mask_add(WORDS, &part, &links[v]);
        give_any(self, &part, &inner);
    }
}

uint64_t spr_keyer_split(spr_keyer *keyer, const spr_view *view, unsigned player, spr_part_taker *take,
                         void *context) {
    const spr_own_rules *rules = keyer->rules;
    const splitting self = {keyer, view,
                            PRESENT | (keyer->misere ? MISERE : 0U) | player << PLAYER_AT |
                                (uint64_t)view->counter << COUNTER_AT,
                            take, context};
    bool splits = keyer->splits;
    keyer->steps = STEPS_PER_VERTEX * (uint64_t)view->order;
    if (view->order <= SPR_WORD_VERTICES && !view->edge_marks && !rules->game.directed &&
        !(splits && rules->game.ground))
        split_small(&self, splits);
    else if (splits)
        split_any(&self);
    else
        give_any(&self, &view->vertices, &view->vertices);
    return keyer->steps;
}

/* ---- Reading ---- */

/* Cells come in rising order, and `row` follows them. */
static void add_cell(spr_board *board, uint32_t cell, uint32_t content, uint32_t *row) {
    bool directed = board->rules->game.directed;
    while (cell >= (directed ? (*row + 1) * board->order : cells_of(*row + 1, false))) ++*row;
    spr_board_put_edge(board, *row, cell - (directed ? *row * board->order : cells_of(*row, false)),
                       (uint8_t)(content - 1));
}

void spr_key_to_board(spr_key key, spr_board *board) {
    const uint64_t head = *key.words, *words = key.words + 1;
    unsigned order = (unsigned)(head >> ORDER_AT & spr_low_bits(ORDER_BITS)),
             width = (unsigned)(head >> WIDTH_AT & spr_low_bits(WIDTH_BITS)) + 1;
    spr_board_clear(board, order);
    board->player = head >> PLAYER_AT & 1;
    board->counter = (uint32_t)(head >> COUNTER_AT);
    uint32_t cells = cells_of(order, board->rules->game.directed), row = 0;
    size_t at = 0;
    if (head & LISTED) {
        for (uint32_t edges = take_field(words, &at, spr_bit_length(cells)); edges--;) {
            uint32_t cell = take_field(words, &at, spr_bit_length(cells));
            add_cell(board, cell, take_field(words, &at, width), &row);
        }
    } else if (width == 1) {
        for (; at < cells; at += 64)
            SPR_EACH_BIT(bit, words[at / 64]) add_cell(board, (uint32_t)at + bit, 1, &row);
    } else {
        for (uint32_t cell = 0, content = 0; cell < cells; cell++)
            if ((content = take_field(words, &at, width))) add_cell(board, cell, content, &row);
    }
    if (head & MARKED) memcpy(board->marks, words + spr_divide_up(at, 64), order);
}
