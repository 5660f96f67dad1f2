/* The named families, and the table of every construction. A new family is a function and a line here. */
#include "solver/graph/constructions.h"
#include "solver/graph/operators.h"
#include "solver/graph/products.h"

static uint64_t less(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }

static uint64_t sum_of_numbers(const spr_draft *draft) {
    uint64_t sum = 0;
    for (size_t i = 0; i < draft->count; i++) sum += spr_draft_number(draft, i);
    return sum;
}

static void add_path(spr_draft *draft, uint64_t first, uint64_t count) {
    spr_draft_tail(draft, first, first + 1, less(count, 1));
}

static void add_cycle(spr_draft *draft, uint64_t first, uint64_t count) {
    add_path(draft, first, count);
    spr_draft_edge(draft, first, first + count - 1);
}

static bool is_cycle(spr_draft *draft, uint64_t count) {
    return spr_draft_require(draft, count >= 3, "a cycle has at least 3 vertices");
}

static bool is_handle(spr_draft *draft, uint64_t count) {
    return spr_draft_require(draft, count >= 1, "the path must have at least 1 vertex");
}

static void path(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0);
    if (spr_draft_reserve(draft, n, less(n, 1))) add_path(draft, 0, n);
}

static void cycle(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0);
    if (is_cycle(draft, n) && spr_draft_reserve(draft, n, n)) add_cycle(draft, 0, n);
}

static void complete(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0);
    if (!spr_draft_reserve(draft, n, spr_pairs(n))) return;
    for (uint64_t v = 0; v < n; v++) spr_draft_leaves(draft, v, v + 1, n - v - 1);
}

static void empty(spr_draft *draft) { spr_draft_reserve(draft, spr_draft_number(draft, 0), 0); }

/* Joins vertex 0 to the rim, which is to have `rim_size` edges of its own. */
static bool add_hub(spr_draft *draft, uint64_t rim, uint64_t rim_size) {
    if (!spr_draft_reserve(draft, rim + 1, rim + rim_size)) return false;
    spr_draft_leaves(draft, 0, 1, rim);
    return true;
}

static void star(spr_draft *draft) { add_hub(draft, spr_draft_number(draft, 0), 0); }

static void wheel(spr_draft *draft) {
    uint64_t k = spr_draft_number(draft, 0);
    if (is_cycle(draft, k) && add_hub(draft, k, k)) add_cycle(draft, 1, k);
}

static void fan(spr_draft *draft) {
    uint64_t k = spr_draft_number(draft, 0);
    if (add_hub(draft, k, less(k, 1))) add_path(draft, 1, k);
}

static void friendship(spr_draft *draft) {
    uint64_t k = spr_draft_number(draft, 0);
    if (!add_hub(draft, 2 * k, k)) return;
    for (uint64_t i = 0; i < k; i++) spr_draft_edge(draft, 2 * i + 1, 2 * i + 2);
}

static void add_brooms(spr_draft *draft, uint64_t at_first, uint64_t n, uint64_t at_last) {
    uint64_t order = at_first + n + at_last;
    if (!is_handle(draft, n) || !spr_draft_reserve(draft, order, order - 1)) return;
    add_path(draft, 0, n);
    spr_draft_leaves(draft, 0, n, at_first);
    spr_draft_leaves(draft, n - 1, n + at_first, at_last);
}

static void broom(spr_draft *draft) {
    add_brooms(draft, spr_draft_number(draft, 1), spr_draft_number(draft, 0), 0);
}

static void double_broom(spr_draft *draft) {
    add_brooms(draft, spr_draft_number(draft, 0), spr_draft_number(draft, 1), spr_draft_number(draft, 2));
}

static void tadpole(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0), m = draft->count > 1 ? spr_draft_number(draft, 1) : 3;
    if (!is_handle(draft, n) || !is_cycle(draft, m) || !spr_draft_reserve(draft, m + n - 1, m + n - 1))
        return;
    add_cycle(draft, 0, m);
    spr_draft_tail(draft, 0, m, n - 1);
}

static void spider(spr_draft *draft) {
    uint64_t size = sum_of_numbers(draft);
    if (!spr_draft_reserve(draft, size + 1, size)) return;
    for (uint64_t i = 0, next = 1; i < draft->count; next += spr_draft_number(draft, i++))
        spr_draft_tail(draft, 0, next, spr_draft_number(draft, i));
}

static void caterpillar(spr_draft *draft) {
    uint64_t order = draft->count + sum_of_numbers(draft);
    if (!spr_draft_reserve(draft, order, less(order, 1))) return;
    add_path(draft, 0, draft->count);
    for (uint64_t i = 0, next = draft->count; i < draft->count; next += spr_draft_number(draft, i++))
        spr_draft_leaves(draft, i, next, spr_draft_number(draft, i));
}

static void multipartite(spr_draft *draft) {
    uint64_t order = sum_of_numbers(draft), size = spr_pairs(order);
    for (size_t i = 0; i < draft->count; i++) size -= spr_pairs(spr_draft_number(draft, i));
    if (!spr_draft_reserve(draft, order, size)) return;
    for (uint64_t i = 0, v = 0; i < draft->count; i++)
        for (uint64_t end = v + spr_draft_number(draft, i); v < end; v++)
            spr_draft_leaves(draft, v, end, order - end);
}

static void hypercube(spr_draft *draft) {
    uint64_t d = spr_draft_number(draft, 0), order = spr_bit((unsigned)spr_min(d, 32));
    if (!spr_draft_reserve(draft, order, d * order / 2)) return;
    for (uint64_t v = 0; v < order; v++)
        for (uint64_t bit = 1; bit < order; bit *= 2)
            if (!(v & bit)) spr_draft_edge(draft, v, v | bit);
}

static void petersen(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0), k = spr_draft_number(draft, 1);
    if (!is_cycle(draft, n) ||
        !spr_draft_require(draft, k >= 1 && k < n && 2 * k != n,
                           "in petersen(n,k), k must be from 1 to n-1, and not n/2") ||
        !spr_draft_reserve(draft, 2 * n, 3 * n))
        return;
    add_cycle(draft, 0, n);
    for (uint64_t v = 0; v < n; v++) {
        spr_draft_edge(draft, v, n + v);
        spr_draft_edge(draft, n + v, n + (v + k) % n);
    }
}

static void grid(spr_draft *draft) {
    uint64_t order = 1, size = 0;
    for (size_t i = 0; i < draft->count; i++) {
        uint64_t side = spr_draft_number(draft, i);
        size = size * side + order * less(side, 1);
        order = spr_min(order * side, SPR_MOST_VERTICES + 1);
    }
    if (!spr_draft_reserve(draft, order, size) || !order) return;
    for (uint64_t i = draft->count, stride = 1; i--; stride *= spr_draft_number(draft, i)) {
        uint64_t side = spr_draft_number(draft, i);
        for (uint64_t v = 0; side > 1 && v < order; v++)
            if (v / stride % side + 1 < side) spr_draft_edge(draft, v, v + stride);
    }
}

enum { STRAIGHT = 1, DIAGONAL = 2, LEAPING = 4, FAR = 8 };

/* Of each two opposite moves, the one that leads to a later square. */
static const struct chess_move {
    unsigned kind, down, across;
    bool leftwards;
} chess_moves[] = {{STRAIGHT, 0, 1, false}, {DIAGONAL, 1, 1, true}, {STRAIGHT, 1, 0, false},
                   {DIAGONAL, 1, 1, false}, {LEAPING, 1, 2, true},  {LEAPING, 1, 2, false},
                   {LEAPING, 2, 1, true},   {LEAPING, 2, 1, false}};

/* Counts the moves of one kind on the board, and adds them if asked. */
static uint64_t place_move(spr_draft *draft, struct chess_move move, bool adding) {
    uint64_t rows = spr_draft_number(draft, 0), columns = spr_draft_number(draft, 1), count = 0;
    for (uint64_t steps = 1; draft->variant & move.kind && (steps == 1 || draft->variant & FAR); steps++) {
        uint64_t down = steps * move.down, across = steps * move.across;
        if (down >= rows || across >= columns) break;
        count += (rows - down) * (columns - across);
        for (uint64_t r = 0; adding && r + down < rows; r++)
            for (uint64_t c = 0; c + across < columns; c++)
                spr_draft_edge(draft, r * columns + c + (move.leftwards ? across : 0),
                               (r + down) * columns + c + (move.leftwards ? 0 : across));
    }
    return count;
}

static void chess(spr_draft *draft) {
    uint64_t size = 0;
    for (size_t i = 0; i < SPR_COUNT(chess_moves); i++) size += place_move(draft, chess_moves[i], false);
    if (!spr_draft_reserve(draft, spr_draft_number(draft, 0) * spr_draft_number(draft, 1), size)) return;
    for (size_t i = 0; i < SPR_COUNT(chess_moves); i++) place_move(draft, chess_moves[i], true);
}

static const spr_construction constructions[] = {
    {"path", "path(n)", "n vertices in a row", "n", path, 0},
    {"cycle", "cycle(n)", "n vertices in a ring", "n", cycle, 0},
    {"complete", "complete(n)", "n vertices, all adjacent", "n", complete, 0},
    {"empty", "empty(n)", "n vertices and no edge", "n", empty, 0},
    {"star", "star(k)", "a hub with k leaves", "n", star, 0},
    {"wheel", "wheel(k)", "a hub joined to a k-cycle", "n", wheel, 0},
    {"fan", "fan(k)", "a hub joined to a path of k vertices", "n", fan, 0},
    {"friendship", "friendship(k)", "k triangles that share a hub", "n", friendship, 0},
    {"broom", "broom(n,k)", "a path of n vertices with k leaves on one end", "nn", broom, 0},
    {"double_broom", "double_broom(j,n,k)", "a path with j and k leaves on its ends", "nnn", double_broom, 0},
    {"tadpole", "tadpole(n,m)", "a path of n vertices, one end lying on an m-cycle", "nn?", tadpole, 0},
    {"spider", "spider(a,b,...)", "legs of so many edges from one hub", "n*", spider, 0},
    {"caterpillar", "caterpillar(a,b,...)", "a path whose vertices have so many leaves", "n*", caterpillar,
     0},
    {"multipartite", "multipartite(a,b,...)", "parts of these sizes, all joined", "n*", multipartite, 0},
    {"hypercube", "hypercube(d)", "the cube of d dimensions", "n", hypercube, 0},
    {"petersen", "petersen(n,k)", "the generalised Petersen graph on 2n vertices", "nn", petersen, 0},
    {"grid", "grid(a,b,...)", "the grid with these sides", "n*", grid, 0},
    {"king", "king(r,c)", "a king's moves on r rows and c columns", "nn", chess, STRAIGHT | DIAGONAL},
    {"queen", "queen(r,c)", "a queen's moves", "nn", chess, STRAIGHT | DIAGONAL | FAR},
    {"rook", "rook(r,c)", "a rook's moves", "nn", chess, STRAIGHT | FAR},
    {"bishop", "bishop(r,c)", "a bishop's moves", "nn", chess, DIAGONAL | FAR},
    {"knight", "knight(r,c)", "a knight's moves", "nn", chess, LEAPING},
    {"union", "union(G,H,...)", "the graphs side by side", "G*", spr_operator_union, 0},
    {"join", "join(G,H)", "both graphs and every edge between them", "GG", spr_operator_join, 0},
    {"complement", "complement(G)", "the edges that G lacks", "G", spr_operator_complement, 0},
    {"line", "line(G)", "the edges of G, adjacent where they meet", "G", spr_operator_line, 0},
    {"tail", "tail(G,v,n)", "G with a path of n new edges at v", "Gnn", spr_operator_tail, 0},
    {"bridge", "bridge(G,u,H,v,n)", "G and H with a path of n new edges from u to v", "GnGnn",
     spr_operator_bridge, 0},
    {"leaves", "leaves(G,v,k)", "G with k new leaves at v", "Gnn", spr_operator_leaves, 0},
    {"firework", "firework(G,u,v,k)", "G with k new leaves at u and at v", "Gnnn", spr_operator_leaves, 0},
    {"wedge", "wedge(G,u,H,v)", "G and H with u and v made one vertex: the connect sum of two links", "GnGn",
     spr_operator_wedge, 0},
    {"blowout", "blowout(G,v,k,w,...)",
     "v split in two, with k edges between; the new one takes an edge to each w", "Gnnn*",
     spr_operator_blowout, 0},
    {"cartesian", "cartesian(G,H)", "the Cartesian product", "GG", spr_draft_product, SPR_CARTESIAN},
    {"strong", "strong(G,H)", "the strong product", "GG", spr_draft_product, SPR_STRONG},
    {"tensor", "tensor(G,H)", "the tensor product", "GG", spr_draft_product, SPR_TENSOR},
    {"lexicographic", "lexicographic(G,H)", "the product G[H]", "GG", spr_draft_product, SPR_LEXICOGRAPHIC},
    {"conormal", "conormal(G,H)", "the co-normal product", "GG", spr_draft_product, SPR_CONORMAL},
    {"homomorphic", "homomorphic(G,H)", "the homomorphic product", "GG", spr_draft_product, SPR_HOMOMORPHIC},
    {"cihpromomoh", "cihpromomoh(G,H)", "the mirror of homomorphic", "GG", spr_draft_product,
     SPR_CIHPROMOMOH},
};

spr_names spr_constructions(void) { return SPR_NAMES("family", constructions); }
