#include "solver/graph/keys/shape.h"

/* The low three bits of a key, and what follows them:
 *   WORD_TREE  the brackets below the tree's centre, the last one lowest; 1 opens and 0 closes
 *   TINY       the order less 1 in 4 bits, and the triangle
 *   GENERAL    the order, the core's order, size and edges, and the brackets on each core vertex */
enum { WORD_TREE = 2, TINY = 4, GENERAL = 6 };
enum {
    TAG_BITS = SPR_SHAPE_TAG_BITS,
    TINY_HEAD = TAG_BITS + 4,
    ORDER_BITS = 17,
    SIZE_BITS = 26,
    ONE_WORD_VERTICES = 11
};

void spr_shaper_free(spr_shaper *shaper) {
    spr_canonical_order_free(&shaper->canon);
    spr_graph_free(&shaper->graph);
    spr_free_all(shaper->words.items, shaper->edges.items);
    *shaper = (spr_shaper){0};
}

void spr_shape_free(spr_shape *shape) {
    spr_graph_free(&shape->graph);
    spr_free_all(shape->twin.items, shape->redundant.items);
    *shape = (spr_shape){0};
}

static uint64_t bracket(uint64_t inside) { return (spr_bit(spr_bit_length(inside)) | inside) << 1; }
static uint64_t concatenate(uint64_t front, uint64_t back) { return front << spr_bit_length(back) | back; }

/* Peels the leaves round by round. Children end up ordered by height and then by code, not by number. */
static uint64_t tree_code(const uint64_t *rows, uint64_t left) {
    uint64_t inside[SPR_WORD_VERTICES], leaves = 0, parents = 0;
    SPR_EACH_BIT(v, left) {
        uint64_t row = rows[v] & left;
        inside[v] = 0;
        leaves |= (uint64_t) !(row & (row - 1)) << v;
    }
    for (bool is_first = true; leaves != left; parents = 0, is_first = false) {
        struct {
            uint64_t code;
            unsigned parent;
        } peeled[SPR_WORD_TREE_VERTICES];
        unsigned count = 0;
        left &= ~leaves;
        while (is_first && leaves) { /* these are all alike, so they need no sorting */
            unsigned parent = spr_lowest_bit(rows[spr_pop_bit(&leaves)] & left);
            inside[parent] = concatenate(inside[parent], bracket(0));
            parents |= spr_bit(parent);
        }
        for (; leaves; count++) {
            unsigned v = spr_pop_bit(&leaves), i = count;
            uint64_t code = bracket(inside[v]);
            for (; i && peeled[i - 1].code > code; i--) peeled[i] = peeled[i - 1];
            peeled[i].code = code;
            peeled[i].parent = spr_lowest_bit(rows[v] & left);
        }
        for (unsigned i = 0; i < count; i++) {
            inside[peeled[i].parent] = concatenate(inside[peeled[i].parent], peeled[i].code);
            parents |= spr_bit(peeled[i].parent);
        }
        while (parents) {
            unsigned v = spr_pop_bit(&parents);
            uint64_t row = rows[v] & left;
            leaves |= (uint64_t) !(row & (row - 1)) << v;
        }
    }
    uint64_t first = inside[spr_pop_bit(&left)];
    if (!left) return first;
    uint64_t second = inside[spr_lowest_bit(left)];
    return concatenate(spr_max(first, second), bracket(spr_min(first, second)));
}

typedef struct bit_stream {
    uint64_t *words;
    size_t at;
} bit_stream;

static void put_bits(bit_stream *stream, uint64_t value, unsigned count) {
    unsigned shift = stream->at % 64;
    stream->words[stream->at / 64] |= value << shift;
    if (shift + count > 64) stream->words[stream->at / 64 + 1] |= value >> (64 - shift);
    stream->at += count;
}

static uint32_t get_bits(const uint64_t *words, size_t *at, unsigned count) {
    unsigned shift = *at % 64;
    uint64_t value = words[*at / 64] >> shift;
    if (shift + count > 64) value |= words[*at / 64 + 1] << (64 - shift);
    *at += count;
    return (uint32_t)(value & spr_low_bits(count));
}

/* The core goes as a triangle of bits or as lists of earlier neighbours, whichever is shorter. */
static size_t triangle_bits(size_t order) { return order * (order - 1) / 2; }
static size_t list_bits(size_t order, size_t size) { return order + size * (1 + spr_bit_length(order)); }

static void put_core(bit_stream *stream, spr_canonical_order *canon) {
    const spr_graph *core = &canon->core;
    bool as_lists = list_bits(core->order, core->size) < triangle_bits(core->order);
    for (uint32_t j = 0; j < core->order; j++) {
        uint32_t *earlier = canon->scratch, count = 0;
        SPR_EACH_NEIGHBOUR(c, core, canon->core_order[j]) {
            uint32_t i = canon->place[canon->core_vertex[*c]];
            if (i < j) earlier[count++] = i;
        }
        if (as_lists) spr_sort_numbers(earlier, count);
        for (uint32_t k = 0; k < count; k++) {
            if (as_lists)
                put_bits(stream, (uint64_t)earlier[k] << 1 | 1, 1 + spr_bit_length(core->order));
            else
                put_bits(&(bit_stream){stream->words, stream->at + earlier[k]}, 1, 1);
        }
        stream->at += as_lists ? 1 : j;
    }
}

/* Writes the trees as brackets: a 1 opens a vertex and a 0 closes one. The words begin zeroed. */
static void put_trees(bit_stream *stream, const spr_canonical_order *canon) {
    for (uint32_t i = 0, next = canon->core.order; i < canon->core.order; i++) {
        uint32_t open = canon->order[i], top = open;
        for (uint32_t end = next + canon->weight[top] - 1; next < end; next++) {
            uint32_t v = canon->order[next];
            for (; open != canon->parent[v]; open = canon->parent[open]) stream->at++;
            put_bits(stream, 1, 1);
            open = v;
        }
        for (; open != SPR_NO_VERTEX; open = canon->parent[open]) stream->at++;
    }
}

spr_key spr_shape_labelled(spr_shaper *shaper, const spr_graph *graph, uint32_t root) {
    spr_canonical_order *canon = &shaper->canon;
    spr_canonical_order_find(canon, graph, root);
    const spr_graph *core = &canon->core;
    size_t bits = TAG_BITS + 2 * ORDER_BITS + SIZE_BITS + 2 * (size_t)graph->order - core->order +
                  spr_min(list_bits(core->order, core->size), triangle_bits(core->order));
    size_t count = spr_divide_up(bits, 64);
    bit_stream stream = {memset(SPR_RESIZE(&shaper->words, count), 0, count * sizeof(uint64_t)), 0};
    put_bits(&stream, GENERAL, TAG_BITS);
    put_bits(&stream, graph->order, ORDER_BITS);
    put_bits(&stream, core->order, ORDER_BITS);
    put_bits(&stream, core->size, SIZE_BITS);
    put_core(&stream, canon);
    put_trees(&stream, canon);
    return (spr_key){stream.words, count};
}

spr_key spr_shape_of_rows(spr_shaper *shaper, const uint64_t *rows, uint64_t vertices, uint32_t size) {
    unsigned order = spr_count_bits(vertices);
    uint64_t *words = SPR_RESIZE(&shaper->words, 2);
    if (size + 1 == order && order <= SPR_WORD_TREE_VERTICES) {
        words[0] = tree_code(rows, vertices) << TAG_BITS | WORD_TREE;
        return (spr_key){words, 1};
    }
    if (order <= SPR_TINY_VERTICES) {
        spr_tiny tiny = spr_tiny_from_rows(rows, vertices);
        spr_tiny_form form;
        spr_tiny_canonical(&tiny, &form);
        words[0] = form.triangle[0] << TINY_HEAD | (order - 1) << TAG_BITS | TINY;
        words[1] = form.triangle[1] << TINY_HEAD | form.triangle[0] >> (64 - TINY_HEAD);
        return (spr_key){words, order <= ONE_WORD_VERTICES ? 1 : 2};
    }
    uint64_t *packed = memset(shaper->graph.rows, 0, order * sizeof *packed);
    for (uint64_t rest = vertices; rest; packed++)
        for (uint64_t row = rows[spr_pop_bit(&rest)] & vertices; row; row &= row - 1)
            *packed |= spr_bit(spr_count_bits(vertices & ((row & -row) - 1)));
    spr_graph_set_rows(&shaper->graph, order, shaper->graph.rows);
    return spr_shape_labelled(shaper, &shaper->graph, SPR_NO_VERTEX);
}

spr_key spr_shape_of(spr_shaper *shaper, const spr_graph *connected) {
    if (connected->order > SPR_WORD_TREE_VERTICES)
        return spr_shape_labelled(shaper, connected, SPR_NO_VERTEX);
    return spr_shape_of_rows(shaper, connected->rows, spr_low_bits(connected->order), connected->size);
}

static void decode_word_tree(uint64_t code, spr_graph *graph) {
    uint32_t order = 1, open = 0;
    uint64_t *rows = graph->rows;
    rows[0] = 0;
    for (unsigned bit = spr_bit_length(code); bit--;) {
        if (code >> bit & 1) {
            rows[open] |= spr_bit(order);
            rows[order] = spr_bit(open);
            open = order++;
        } else {
            open = spr_lowest_bit(rows[open]);
        }
    }
    spr_graph_set_rows(graph, order, rows);
}

static void decode_general(spr_edges *edges, const uint64_t *words, spr_graph *graph) {
    size_t at = TAG_BITS;
    uint32_t order = get_bits(words, &at, ORDER_BITS), core = get_bits(words, &at, ORDER_BITS);
    uint32_t size = get_bits(words, &at, SIZE_BITS);
    bool as_lists = list_bits(core, size) < triangle_bits(core);
    edges->count = 0;
    for (uint32_t j = 0; j < core; j++) {
        while (as_lists && get_bits(words, &at, 1))
            *SPR_PUSH(edges) = (spr_edge){get_bits(words, &at, spr_bit_length(core)), j};
        for (uint32_t i = 0; !as_lists && i < j; i++)
            if (get_bits(words, &at, 1)) *SPR_PUSH(edges) = (spr_edge){i, j};
    }
    for (uint32_t top = 0, open = 0, next = core; top < core;) {
        if (get_bits(words, &at, 1)) {
            *SPR_PUSH(edges) = (spr_edge){open, next};
            open = next++;
        } else {
            open = open == top ? ++top : edges->items[size + open - core].a;
        }
    }
    spr_graph_set_edges(graph, order, edges->items, edges->count);
}

void spr_shape_decode(spr_shaper *shaper, spr_key key, spr_graph *graph) {
    uint64_t tag = key.words[0] & spr_low_bits(TAG_BITS), high = key.count > 1 ? key.words[1] : 0;
    if (tag == WORD_TREE) decode_word_tree(key.words[0] >> TAG_BITS, graph);
    if (tag == GENERAL) decode_general(&shaper->edges, key.words, graph);
    if (tag != TINY) return;
    const uint64_t triangle[] = {key.words[0] >> TINY_HEAD | high << (64 - TINY_HEAD), high >> TINY_HEAD};
    spr_graph_of_triangle(triangle, (key.words[0] >> TAG_BITS & 15) + 1, graph);
}

void spr_shape_analyse_rooted(spr_shaper *shaper, spr_shape *shape, uint32_t root) {
    uint32_t order = shape->graph.order;
    spr_canonical_order_find(&shaper->canon, &shape->graph, root);
    memcpy(SPR_RESIZE(&shape->twin, order), shaper->canon.twin, order * sizeof(uint32_t));
    memcpy(SPR_RESIZE(&shape->redundant, order), shaper->canon.redundant, order * sizeof(uint32_t));
    shape->symmetries = shaper->canon.symmetries;
}

void spr_shape_analyse(spr_shaper *shaper, spr_shape *shape) {
    const spr_graph *graph = &shape->graph;
    if (graph->order > SPR_TINY_VERTICES || graph->size < graph->order) {
        spr_shape_analyse_rooted(shaper, shape, SPR_NO_VERTEX);
        return;
    }
    uint32_t *twin = SPR_RESIZE(&shape->twin, graph->order),
             *redundant = SPR_RESIZE(&shape->redundant, graph->order);
    spr_tiny tiny = spr_tiny_from_rows(graph->rows, spr_low_bits(graph->order));
    uint32_t twins[SPR_TINY_VERTICES], orbit[SPR_TINY_VERTICES];
    spr_tiny_symmetry(&tiny, twins, orbit);
    shape->symmetries = 1;
    for (uint32_t v = 0; v < graph->order; v++) {
        twin[v] = twins[v];
        redundant[v] = orbit[v] != v;
    }
}
