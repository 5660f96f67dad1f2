/* The named families, which are made from numbers alone. A new one is a function and a line in the table. */
#include "solver/graph/named_families.h"

#include "solver/graph/random_graph.h"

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

enum { WRAPPED = 1 };

/* A side of 1 or 2 does not wrap round, since that would only add a loop or repeat an edge. */
static bool wraps(const spr_draft *draft, uint64_t side) { return draft->variant == WRAPPED && side >= 3; }

static void grid(spr_draft *draft) {
    uint64_t order = 1, size = 0;
    for (size_t i = 0; i < draft->count; i++) {
        uint64_t side = spr_draft_number(draft, i);
        size = size * side + order * (less(side, 1) + wraps(draft, side));
        order = spr_min(order * side, SPR_MOST_VERTICES + 1);
    }
    if (!spr_draft_reserve(draft, order, size) || !order) return;
    if (draft->count == 2 && draft->variant != WRAPPED) draft->columns = (uint32_t)spr_draft_number(draft, 1);
    for (uint64_t i = draft->count, stride = 1; i--; stride *= spr_draft_number(draft, i)) {
        uint64_t side = spr_draft_number(draft, i);
        for (uint64_t v = 0; side > 1 && v < order; v++)
            if (v / stride % side + 1 < side)
                spr_draft_edge(draft, v, v + stride);
            else if (wraps(draft, side))
                spr_draft_edge(draft, v - (side - 1) * stride, v);
    }
}

static void ladder(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0);
    bool closed = draft->variant == WRAPPED;
    if ((closed && !is_cycle(draft, n)) || !spr_draft_reserve(draft, 2 * n, closed ? 3 * n : less(3 * n, 2)))
        return;
    for (uint64_t rail = 0; rail < 2; rail++) (closed ? add_cycle : add_path)(draft, rail * n, n);
    for (uint64_t v = 0; v < n; v++) spr_draft_edge(draft, v, n + v);
}

/* A jump of half the way round reaches each edge from both of its ends. */
static uint64_t edges_of_jump(uint64_t n, uint64_t jump) { return 2 * jump == n ? jump : n; }

static void circulant(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0), size = 0;
    SPR_AUTO_FREE bool *has_jump = spr_alloc(n / 2 + 1, sizeof *has_jump);
    for (size_t i = 1; i < draft->count; i++) {
        uint64_t jump = spr_draft_number(draft, i);
        if (!spr_draft_require(draft, jump >= 1 && jump < n,
                               "in circulant(n,a,b,...), each jump must be from 1 to n-1"))
            return;
        jump = spr_min(jump, n - jump);
        if (!has_jump[jump]) size += edges_of_jump(n, jump);
        has_jump[jump] = true;
    }
    if (!spr_draft_reserve(draft, n, size)) return;
    for (uint64_t jump = 1; jump <= n / 2; jump++)
        for (uint64_t v = 0; has_jump[jump] && v < edges_of_jump(n, jump); v++)
            spr_draft_edge(draft, v, (v + jump) % n);
}

/* Paths of one edge after the first are repeated edges, which a graph's size does not count. */
static void theta(spr_draft *draft) {
    uint64_t repeats = 0;
    for (size_t i = 0; i < draft->count; i++) {
        if (!spr_draft_require(draft, spr_draft_number(draft, i), "each path needs an edge")) return;
        repeats += spr_draft_number(draft, i) == 1;
    }
    uint64_t edges = sum_of_numbers(draft);
    if (!spr_draft_reserve(draft, 2 + edges - draft->count, edges - less(repeats, 1))) return;
    for (uint64_t i = 0, next = 2; i < draft->count; i++) {
        uint64_t inner = spr_draft_number(draft, i) - 1;
        spr_draft_tail(draft, 0, next, inner);
        next += inner;
        spr_draft_edge(draft, inner ? next - 1 : 0, 1);
    }
}

/* The binomial coefficient, or some number above SPR_MOST_VERTICES if it is above that. */
static uint64_t subsets(uint64_t n, uint64_t k) {
    uint64_t count = k <= n;
    for (uint64_t i = 0; k <= n && i < spr_min(k, n - k) && count <= SPR_MOST_VERTICES; i++)
        count = count * (n - i) / (i + 1);
    return count;
}

/* In lexicographic order, a subset is followed by subsets(n - 1 - x, j) others for each of its elements x,
 * where j counts the elements from x on. These two functions complete a subset in every way, by `left` more
 * elements from `from` on, and add up its followers in `after`. */
typedef struct kneser_walk {
    spr_draft *draft;
    uint64_t n, k;
    uint64_t vertex, least; /* the current subset's number, and its least element */
    bool *holds;            /* for each element, whether that subset has it */
} kneser_walk;

static void join_disjoint(const kneser_walk *walk, uint64_t from, uint64_t left, uint64_t after) {
    if (!left) spr_draft_edge(walk->draft, walk->vertex, walk->draft->order - 1 - after);
    for (uint64_t x = from; left && x + left <= walk->n; x++)
        if (!walk->holds[x]) join_disjoint(walk, x + 1, left - 1, after + subsets(walk->n - 1 - x, left));
}

static void visit_subsets(kneser_walk *walk, uint64_t from, uint64_t left, uint64_t after) {
    if (!left) {
        walk->vertex = walk->draft->order - 1 - after;
        join_disjoint(walk, walk->least + 1, walk->k, 0);
    }
    for (uint64_t x = from; left && x + left <= walk->n; x++) {
        if (left == walk->k) walk->least = x;
        walk->holds[x] = true;
        visit_subsets(walk, x + 1, left - 1, after + subsets(walk->n - 1 - x, left));
        walk->holds[x] = false;
    }
}

/* The empty set is disjoint from itself, but gets no loop. */
static void kneser(spr_draft *draft) {
    uint64_t n = spr_draft_number(draft, 0), k = spr_draft_number(draft, 1), order = subsets(n, k);
    uint64_t size = k && order && order <= SPR_MOST_VERTICES ? order * subsets(n - k, k) / 2 : 0;
    if (!spr_draft_reserve(draft, order, size) || !size) return;
    SPR_AUTO_FREE bool *holds = spr_alloc(n, sizeof *holds);
    visit_subsets(&(kneser_walk){draft, n, k, .holds = holds}, 0, k, 0);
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

static const spr_construction families[] = {
    {"path", "path(n)", "n vertices in a row", "n", path, 0, false},
    {"cycle", "cycle(n)", "n vertices in a ring", "n", cycle, 0, false},
    {"complete", "complete(n)", "n vertices, all adjacent", "n", complete, 0, false},
    {"empty", "empty(n)", "n vertices and no edge", "n", empty, 0, false},
    {"star", "star(k)", "a hub with k leaves", "n", star, 0, false},
    {"wheel", "wheel(k)", "a hub joined to a k-cycle", "n", wheel, 0, false},
    {"fan", "fan(k)", "a hub joined to a path of k vertices", "n", fan, 0, false},
    {"friendship", "friendship(k)", "k triangles that share a hub", "n", friendship, 0, false},
    {"broom", "broom(n,k)", "a path of n vertices with k leaves on one end", "nn", broom, 0, false},
    {"double_broom", "double_broom(j,n,k)", "a path with j and k leaves on its ends", "nnn", double_broom, 0,
     false},
    {"tadpole", "tadpole(n,m)", "a path of n vertices, one end lying on an m-cycle", "nn?", tadpole, 0,
     false},
    {"spider", "spider(a,b,...)", "legs of so many edges from one hub", "n*", spider, 0, false},
    {"caterpillar", "caterpillar(a,b,...)", "a path whose vertices have so many leaves", "n*", caterpillar, 0,
     false},
    {"multipartite", "multipartite(a,b,...)", "parts of these sizes, all joined", "n*", multipartite, 0,
     false},
    {"hypercube", "hypercube(d)", "the cube of d dimensions", "n", hypercube, 0, false},
    {"petersen", "petersen(n,k)", "the generalised Petersen graph on 2n vertices", "nn", petersen, 0, false},
    {"grid", "grid(a,b,...)", "the grid with these sides", "n*", grid, 0, false},
    {"torus", "torus(a,b,...)", "the grid with these sides, wrapped round", "n*", grid, WRAPPED, false},
    {"ladder", "ladder(n)", "two paths of n vertices, joined by n rungs", "n", ladder, 0, false},
    {"prism", "prism(n)", "two n-cycles, joined by n rungs", "n", ladder, WRAPPED, false},
    {"circulant", "circulant(n,a,b,...)", "n vertices in a ring, joined by jumps of these lengths", "nnn*",
     circulant, 0, false},
    {"theta", "theta(a,b,...)", "two vertices joined by paths of so many edges", "n*", theta, 0, false},
    {"kneser", "kneser(n,k)", "the k-subsets of n things, adjacent if disjoint", "nn", kneser, 0, false},
    {"king", "king(r,c)", "a king's moves on r rows and c columns", "nn", chess, STRAIGHT | DIAGONAL, false},
    {"queen", "queen(r,c)", "a queen's moves", "nn", chess, STRAIGHT | DIAGONAL | FAR, false},
    {"rook", "rook(r,c)", "a rook's moves", "nn", chess, STRAIGHT | FAR, false},
    {"bishop", "bishop(r,c)", "a bishop's moves", "nn", chess, DIAGONAL | FAR, false},
    {"knight", "knight(r,c)", "a knight's moves", "nn", chess, LEAPING, false},
    {"random", "random(n,e,seed)", "a uniformly random labelled graph with n vertices and e edges", "nNN",
     spr_draft_random, 0, false},
};

spr_names spr_named_families(void) { return SPR_NAMES("family", families); }
