/* The order is by height, then by number, ups and nimber, and then by the options. */
#include "solver/value/subvalues.h"

#include "base/key_set.h"
#include "base/numbers.h"
#include "base/sort.h"

enum { BYTES_PER_NODE = 3 * sizeof(spr_subvalue), HELD_NODES = 1024, STEPS = 10 };

typedef struct walk {
    spr_subvalues *graph;
    spr_algebra *algebra;
    spr_key_set seen;
    size_t unpaid;
} walk;

void spr_subvalues_free(spr_subvalues *graph) { spr_free_all(graph->nodes.items, graph->options.items); }

/* Small values are too many to be worth charging. */
static bool pay(walk *self, size_t options) {
    self->unpaid += BYTES_PER_NODE + options * sizeof(uint64_t);
    if (self->unpaid > (size_t)HELD_NODES * BYTES_PER_NODE && spr_algebra_hold(self->algebra, self->unpaid))
        self->unpaid = 0;
    return spr_keep_going(spr_algebra_stop_check(self->algebra), STEPS * (1 + options));
}

static uint32_t visit(walk *self, spr_value value) {
    spr_subvalues *graph = self->graph;
    size_t place = spr_key_set_add(&self->seen, &value, sizeof value);
    if (place < graph->nodes.count) return (uint32_t)place;
    spr_subvalue node = {.value = value, .first = graph->options.count};
    if (!spr_value_is_short(self->algebra, value, &node.parts)) {
        node.parts.number = spr_value_stop(self->algebra, value, 0);
        for (unsigned side = 0; side < 2; side++)
            node.counts[side] = spr_value_option_count(self->algebra, value, side);
    }
    *SPR_PUSH(&graph->nodes) = node;
    uint32_t count = node.counts[0] + node.counts[1];
    SPR_RESIZE(&graph->options, node.first + count);
    pay(self, count);
    for (uint32_t i = 0; i < count && spr_algebra_stop_check(self->algebra)->stop == SPR_RUNNING; i++) {
        bool right = i >= node.counts[0];
        uint32_t option =
            visit(self, spr_value_option(self->algebra, value, right, right ? i - node.counts[0] : i));
        graph->options.items[node.first + i] = option;
        node.height = (uint32_t)spr_max(node.height, graph->nodes.items[option].height + 1);
    }
    graph->nodes.items[place].height = node.height;
    return (uint32_t)place;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_nodes(const void *first, const void *second, void *context) {
    const spr_subvalues *graph = context;
    const spr_subvalue *a = &graph->nodes.items[((const spr_ranked *)first)->item],
                       *b = &graph->nodes.items[((const spr_ranked *)second)->item];
    const int orders[] = {ORDER(a->parts.number, b->parts.number), ORDER(a->parts.ups, b->parts.ups),
                          ORDER(a->parts.nimber, b->parts.nimber), ORDER(a->counts[0], b->counts[0]),
                          ORDER(a->counts[1], b->counts[1])};
    for (size_t i = 0; i < SPR_COUNT(orders); i++)
        if (orders[i]) return orders[i];
    const uint32_t *x = graph->options.items + a->first, *y = graph->options.items + b->first;
    for (uint32_t i = 0; i < a->counts[0] + a->counts[1]; i++)
        if (x[i] != y[i]) return ORDER(x[i], y[i]);
    return 0;
}

/* Each height is sorted once the options, which are lower, have their final places. */
static void put_in_order(spr_subvalues *graph) {
    size_t count = graph->nodes.count;
    SPR_AUTO_FREE spr_ranked *ranked = spr_alloc(count, sizeof *ranked);
    SPR_AUTO_FREE uint32_t *place = spr_alloc(count, sizeof *place);
    spr_subvalue *sorted = spr_alloc(graph->nodes.capacity, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++) ranked[i] = (spr_ranked){graph->nodes.items[i].height, i};
    spr_sort_ranked(ranked, count);
    for (size_t begin = 0, end = 0; begin < count;) {
        for (; end < count && ranked[end].rank == ranked[begin].rank; end++) {
            const spr_subvalue *node = &graph->nodes.items[ranked[end].item];
            uint32_t *options = graph->options.items + node->first;
            for (uint32_t i = 0; i < node->counts[0] + node->counts[1]; i++) options[i] = place[options[i]];
            spr_sort_numbers(options, node->counts[0]);
            spr_sort_numbers(options + node->counts[0], node->counts[1]);
        }
        qsort_r(ranked + begin, end - begin, sizeof *ranked, compare_nodes, graph);
        for (; begin < end; begin++) {
            place[ranked[begin].item] = (uint32_t)begin;
            sorted[begin] = graph->nodes.items[ranked[begin].item];
        }
    }
    free(graph->nodes.items);
    graph->nodes.items = sorted;
}

bool spr_subvalues_find(spr_subvalues *graph, spr_algebra *algebra, spr_value value) {
    walk self = {.graph = graph, .algebra = algebra};
    graph->nodes.count = graph->options.count = 0;
    visit(&self, value);
    spr_key_set_free(&self.seen);
    if (spr_algebra_stop_check(algebra)->stop != SPR_RUNNING) return false;
    put_in_order(graph);
    return true;
}

int64_t spr_value_count_subvalues(spr_algebra *algebra, spr_value value) {
    SPR_AUTO(spr_subvalues) graph = {0};
    spr_subvalues_find(&graph, algebra, value);
    return (int64_t)graph.nodes.count;
}

/* Each up takes a move and changes the nimber by a star, but that up-star is {0,*|0}. Then the number is
 * played: a move for each unit, rounded up, and one for each binary digit after the point. */
static uint64_t birthday_of_short(spr_short parts) {
    uint64_t ups = (uint64_t)llabs(parts.ups), fraction = (uint64_t)(parts.number & (SPR_ONE - 1));
    spr_dyadic days = (spr_dyadic_abs(parts.number) >> SPR_FRACTION_BITS) + ups +
                      spr_max(parts.nimber ^ (ups & 1), ups != 0) +
                      (fraction ? 1 + SPR_FRACTION_BITS - spr_lowest_bit(fraction) : 0);
    return days > INT64_MAX ? (uint64_t)INT64_MAX + 1 : (uint64_t)days;
}

int64_t spr_value_birthday(spr_algebra *algebra, spr_value value) {
    SPR_AUTO(spr_subvalues) graph = {0};
    if (!spr_subvalues_find(&graph, algebra, value)) return 0;
    SPR_AUTO_FREE uint64_t *days = spr_alloc(graph.nodes.count, sizeof *days);
    for (size_t i = 0; i < graph.nodes.count; i++) {
        const spr_subvalue *node = &graph.nodes.items[i];
        days[i] = node->height ? 0 : birthday_of_short(node->parts);
        for (uint32_t k = 0; k < node->counts[0] + node->counts[1]; k++)
            days[i] = spr_max(days[i], days[spr_subvalue_options(&graph, node, 0)[k]] + 1);
    }
    uint64_t birthday = days[graph.nodes.count - 1];
    return birthday > INT64_MAX ? spr_request_stop(spr_algebra_stop_check(algebra), SPR_STOP_OVERFLOW)
                                : (int64_t)birthday;
}
