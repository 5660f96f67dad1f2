#include "jobs/batch/sources/pairs.h"

#include <inttypes.h>

#include "base/halt.h"
#include "solver/graph/products.h"

enum { MOST_SECONDS = 2000000, MOST_BYTES = 1 << 30 };

void spr_pairs_free(spr_pairs_plan *pairs) {
    spr_product_list_free(&pairs->products);
    spr_bytes_free(&pairs->seconds);
    free(pairs->starts.items);
}

static bool next_factor(spr_chunk_reader *graphs, spr_input *input, spr_error *error) {
    if (!spr_chunk_next(graphs, input, error)) return false;
    if (!input->graph || !input->graph->directed) return true;
    spr_error_set(error, SPR_BAD_INPUT, "the graph is directed, and products are of undirected ones");
    return spr_chunk_locate(graphs, SPR_AT_GRAPH, error);
}

static bool fits(uint64_t count, size_t bytes, spr_error *error) {
    if (count <= MOST_SECONDS && bytes <= MOST_BYTES)
        return spr_list_fits(bytes + count * sizeof(size_t), 1, "the second factors", error) &&
               spr_may_go_on(error);
    return spr_fail(error, SPR_BAD_INPUT,
                    "too large: the limit for the second family is %d graphs and 1 GiB; the first may be of "
                    "any size",
                    MOST_SECONDS);
}

static bool add_chunk(spr_pairs_plan *pairs, spr_chunk_reader *graphs, const spr_bytes *chunk,
                      spr_error *error) {
    if (!spr_chunk_open(graphs, spr_reader_of(chunk), error)) return false;
    for (spr_input input;
         next_factor(graphs, &input, error) && fits(pairs->starts.count, pairs->seconds.size, error);) {
        if (!input.graph) return true;
        *SPR_PUSH(&pairs->starts) = pairs->seconds.size;
        spr_bytes_put_number(&pairs->seconds, input.label_length);
        spr_bytes_put(&pairs->seconds, input.label, input.label_length);
        spr_graph_write(input.graph, &pairs->seconds);
    }
    return false;
}

static bool read_all(spr_pairs_plan *pairs, spr_feed *feed, spr_error *error) {
    SPR_AUTO_PTR(spr_chunk_reader) *graphs = spr_chunk_reader_create();
    SPR_AUTO(spr_bytes) chunk = {0};
    bool ok = fits(spr_feed_total(feed), 0, error);
    for (spr_feed_state state = SPR_FEED_STALLED; ok && state != SPR_FEED_ENDED; chunk.size = 0) {
        state = spr_feed_next(feed, &chunk, error);
        ok = state == SPR_FEED_CHUNK ? add_chunk(pairs, graphs, &chunk, error) : state != SPR_FEED_FAILED;
    }
    return ok && (!spr_feed_total(feed) || pairs->starts.count == spr_feed_total(feed) ||
                  spr_fail(error, SPR_FAILED, "nauty made %zu second factors, but there are %" PRIu64,
                           pairs->starts.count, spr_feed_total(feed)));
}

bool spr_pairs_load(spr_pairs_plan *pairs, spr_world *world, spr_feed *feed, spr_error *error) {
    if (!spr_world_agree(world, spr_world_rank(world) || read_all(pairs, feed, error), error)) return false;
    size_t sizes[] = {pairs->starts.count, pairs->seconds.size};
    spr_world_broadcast(world, sizes, sizeof sizes);
    spr_bytes_extend(&pairs->seconds, sizes[1] - pairs->seconds.size);
    spr_world_broadcast(world, SPR_RESIZE(&pairs->starts, sizes[0]), sizes[0] * sizeof *pairs->starts.items);
    spr_world_broadcast(world, pairs->seconds.data, sizes[1]);
    return true;
}

typedef struct reader {
    const spr_pairs_plan *pairs;
    spr_chunk_reader *graphs;
    spr_input first, second;
    spr_graph second_graph, product;
    spr_opposability of_first, of_second;
    uint64_t next; /* among the rows of the current first factor; 0 when a new one is to be read */
    size_t loaded; /* the second factor */
    spr_bytes label;
} reader;

static void *create(const void *context) {
    return SPR_NEW(reader, .pairs = context, .graphs = spr_chunk_reader_create(), .loaded = SIZE_MAX);
}

static void destroy(void *context) {
    SPR_AUTO_FREE reader *self = context;
    spr_chunk_reader_destroy(self->graphs);
    spr_graph_free(&self->second_graph);
    spr_graph_free(&self->product);
    spr_opposability_free(&self->of_first);
    spr_opposability_free(&self->of_second);
    spr_bytes_free(&self->label);
}

static bool open_chunk(void *context, spr_reader chunk, spr_error *error) {
    reader *self = context;
    self->next = 0;
    return spr_chunk_open(self->graphs, chunk, error);
}

static bool next_first(reader *self, spr_error *error) {
    if (!next_factor(self->graphs, &self->first, error)) return false;
    spr_opposability_set(&self->of_first, self->first.graph);
    return true;
}

static bool skip(void *context, uint64_t count, uint64_t *skipped, spr_error *error) {
    reader *self = context;
    uint64_t each = spr_pairs_per_graph(self->pairs), whole = 0;
    *skipped = self->next ? spr_min(count, each - self->next) : 0;
    if (!each) return true;
    self->next = (self->next + *skipped) % each;
    uint64_t wanted = (count - *skipped) / each, rest = (count - *skipped) % each;
    if (!spr_chunk_skip(self->graphs, wanted, &whole, error)) return false;
    *skipped += whole * each;
    if (whole < wanted || !rest) return true;
    if (!next_first(self, error)) return false;
    if (self->first.graph) *skipped += self->next = rest;
    return true;
}

static void load_second(reader *self, size_t number) {
    spr_reader bytes = spr_reader_of(&self->pairs->seconds);
    spr_reader_take(&bytes, self->pairs->starts.items[self->loaded = number]);
    self->second = (spr_input){.graph = &self->second_graph, .label_length = spr_reader_number(&bytes)};
    self->second.label = spr_reader_take(&bytes, self->second.label_length);
    spr_graph_read(&bytes, &self->second_graph);
    spr_opposability_set(&self->of_second, &self->second_graph);
}

static bool next(void *context, spr_query_row *row, spr_error *error) {
    reader *self = context;
    const spr_product_list *products = &self->pairs->products;
    *row->inputs = (spr_input){0};
    if (!spr_pairs_per_graph(self->pairs)) return true;
    if (!self->next && !next_first(self, error)) return false;
    if (!self->first.graph) return true;
    if (self->loaded != self->next / products->count) load_second(self, self->next / products->count);
    const spr_named_product *product = &products->items[self->next % products->count];
    self->next = (self->next + 1) % spr_pairs_per_graph(self->pairs);
    spr_bytes_set(&self->label, "the product %s of %.*s and %.*s", product->name,
                  (int)spr_min(self->first.label_length, 80), self->first.label,
                  (int)spr_min(self->second.label_length, 80), self->second.label);
    *row = (spr_query_row){
        .inputs = {{&self->product, spr_bytes_text(&self->label), .label_length = self->label.size},
                   self->first,
                   self->second},
        .opposability = {NULL, &self->of_first, &self->of_second},
        .product = product};
    return spr_product(self->first.graph, &self->second_graph, product->table, &self->product, error) ||
           spr_error_locate(error, "%s", row->inputs->label);
}

static const spr_chunk_reader *graphs_of(const void *context) { return ((const reader *)context)->graphs; }

spr_row_source spr_pairs_source(const spr_pairs_plan *pairs) {
    return (spr_row_source){pairs, create, destroy, open_chunk, skip, next, graphs_of};
}
