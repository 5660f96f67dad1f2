/* Impartial Snort: either player makes a move of Snort, as Left or as Right. A part is a set of vertices that
 * can affect each other, keyed by its tints up to twins and to swapping the colours. */
#include "solver/games/letters.h"
#include "solver/search/questions.h"
#include "solver/search/tints.h"

typedef struct player {
    spr_stop_check *stop_check;
    const spr_graph *graph;
    spr_numbers twin, next_twin, queue;
    spr_words keys[2];
    char *before, *after, *part; /* tints */
} player;

static void *create(spr_stop_check *stop_check, spr_budget *budget SPR_UNUSED) {
    return SPR_NEW(player, .stop_check = stop_check);
}

static void destroy(void *context) {
    player *self = context;
    void *blocks[] = {self->twin.items,
                      self->next_twin.items,
                      self->queue.items,
                      self->keys[0].items,
                      self->keys[1].items,
                      self->before,
                      self};
    for (size_t i = 0; i < SPR_COUNT(blocks); i++) free(blocks[i]);
}

static void begin(void *context, const spr_graph *graph) {
    player *self = context;
    self->graph = graph;
    self->before = spr_realloc(self->before, (size_t)graph->order + 1, 3);
    self->after = self->before + graph->order;
    self->part = self->after + graph->order;
    spr_twins_find(graph, &self->twin);
    uint32_t *next = SPR_RESIZE(&self->next_twin, graph->order),
             *last = SPR_RESIZE(&self->queue, graph->order);
    for (uint32_t v = 0; v < graph->order; v++) {
        if (self->twin.items[v] != v) next[last[self->twin.items[v]]] = v;
        next[last[self->twin.items[v]] = v] = SPR_NO_VERTEX;
    }
}

static void colour(const spr_graph *graph, char *tints, unsigned side, uint32_t v) {
    tints[v] = 'x';
    SPR_EACH_NEIGHBOUR(w, graph, v) spr_close(&tints[*w], !side);
}

static void play(void *context, char *tints, unsigned side, uint32_t v) {
    colour(((const player *)context)->graph, tints, side, v);
}

/* Sorts the tints within each class of twins into the order of `letters`. */
static void sort_twins(const player *self, char *tints, const char *letters) {
    const uint32_t *next = self->next_twin.items;
    for (uint32_t first = 0; first < self->graph->order; first++) {
        if (self->twin.items[first] != first || next[first] == SPR_NO_VERTEX) continue;
        uint32_t counts[4] = {0}, letter = 0;
        for (uint32_t v = first; v != SPR_NO_VERTEX; v = next[v])
            counts[strchr(letters, tints[v]) - letters]++;
        for (uint32_t v = first; v != SPR_NO_VERTEX; v = next[v], counts[letter]--) {
            while (!counts[letter]) letter++;
            tints[v] = letters[letter];
        }
    }
}

/* Moves the part of `seed` from `after` to `part`, and returns its order. */
static uint32_t take_part(player *self, uint32_t seed) {
    uint32_t *queue = self->queue.items, count = 0;
    memset(self->part, 'x', self->graph->order);
    self->part[queue[count++] = seed] = self->after[seed];
    self->after[seed] = 'x';
    for (uint32_t i = 0; i < count; i++) {
        SPR_EACH_NEIGHBOUR(w, self->graph, queue[i]) {
            char tint = self->after[*w];
            if (tint == 'x' || (tint != '.' && tint == self->part[queue[i]])) continue;
            self->part[queue[count++] = *w] = tint;
            self->after[*w] = 'x';
        }
    }
    return count;
}

/* Gives the sink the parts of `after`, erasing them there. */
static void give_parts(player *self, spr_sink *sink) {
    uint32_t order = self->graph->order;
    for (uint32_t v = 0; v < order; v++) {
        if (self->after[v] == 'x') continue;
        uint32_t count = take_part(self, v);
        if (!spr_keep_going(self->stop_check, count > 1 ? order / 2 : order / 256)) break;
        if (count == 1) {
            spr_sink_nimber(sink, 1);
            continue;
        }
        spr_key keys[2];
        for (unsigned swapped = 0; swapped < 2; swapped++) {
            sort_twins(self, self->part, swapped ? ".RLx" : ".LRx");
            keys[swapped] = spr_tints_pack(self->part, order, swapped, &self->keys[swapped]);
        }
        spr_sink_part(sink, keys[memcmp(keys[1].words, keys[0].words, keys->count * sizeof(uint64_t)) < 0],
                      count);
    }
}

static void position(void *context, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    player *self = context;
    memcpy(self->after, edit->tints, graph->order);
    give_parts(self, sink);
}

static void options(void *context, spr_key key, spr_sink *sink) {
    player *self = context;
    uint32_t order = self->graph->order;
    spr_tints_unpack(key.words, order, self->before);
    for (uint32_t v = 0; v < order; v++) {
        uint32_t next = self->next_twin.items[v];
        for (unsigned side = 0; side < 2 && (next == SPR_NO_VERTEX || self->before[next] != self->before[v]);
             side++) {
            if (!spr_is_open(self->before[v], side)) continue;
            play(self, memcpy(self->after, self->before, order), side, v);
            spr_sink_name(sink, v);
            give_parts(self, sink);
            if (!spr_sink_end(sink, 0)) return;
        }
    }
}

static const spr_rules rules = {
    .solve = spr_tinted_solve,
    .winning_move = spr_tinted_winning_move,
    .create = create,
    .destroy = destroy,
    .begin = begin,
    .position = position,
    .options = options,
    .tinting = &(const spr_tinting){.mirror = SPR_MIRROR_BY_OPPOSITION, .play = play},
};

static bool list_moves(const spr_rules *unused SPR_UNUSED, const spr_position *at, spr_move_list *list) {
    for (uint32_t v = 0; v < at->graph->order; v++)
        for (unsigned side = 0; side < 2; side++)
            if (spr_is_open(at->text[v], side) && !spr_move_list_add(list, "%u%c", v, "LR"[side]))
                return false;
    return true;
}

static bool make_move(const spr_rules *unused SPR_UNUSED, const spr_position *from, spr_named_move move,
                      spr_position *to) {
    uint32_t order = from->graph->order, v = 0;
    unsigned side = !spr_move_is(move.name, "#L", order, &v);
    if ((side && !spr_move_is(move.name, "#R", order, &v)) || !spr_is_open(from->text[v], side)) return false;
    spr_bytes_put(&to->own_text, from->text, order);
    colour(from->graph, (char *)to->own_text.data, side, v);
    return true;
}

static const spr_move_rules moves = {list_moves, make_move, NULL};

static const spr_letter_positions tints = SPR_LETTER_POSITIONS(".LRx", ".LR", NULL);

extern const struct spr_plain_game spr_plain_impartial_snort; /* plain.c */

const spr_game spr_impartial_snort_game = {
    "isnort",
    "Snort in which either player may use either colour",
    SPR_WITH_GRUNDY_VALUES,
    &rules,
    &spr_plain_impartial_snort,
    &moves,
    .full_name = "impartial-snort",
    .positions = &tints.syntax,
    .proofs = &(const spr_proof_rules){SPR_PLACING, .coloured = true, .other = true},
    .to_misere = spr_misere_by_parts};
