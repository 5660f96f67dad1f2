#include "jobs/batch/stream.h"

enum { PIECES_PER_SHARD = 8, MOST_PASSED = 4096 };

void spr_stream_free(spr_stream *self) {
    spr_bytes_free(&self->chunk);
    free(self->choice.listed.items);
}

static spr_supply read_chunk(spr_stream *self, spr_error *error) {
    static const spr_supply supplies[] = {[SPR_FEED_CHUNK] = SPR_SUPPLY_GIVEN,
                                          [SPR_FEED_STALLED] = SPR_SUPPLY_LATER,
                                          [SPR_FEED_ENDED] = SPR_SUPPLY_ENDED,
                                          [SPR_FEED_FAILED] = SPR_SUPPLY_FAILED};
    self->chunk.size = self->first_row = 0;
    spr_feed_state state = spr_feed_next(self->feed, &self->chunk, error);
    if (state == SPR_FEED_CHUNK) {
        self->chunks++;
        self->stamp = spr_chunk_stamp(spr_reader_of(&self->chunk), self->stamp) | 1;
    }
    return supplies[state];
}

/* The rows of a chunk are dealt round the shards. A shard that takes any row of a generator's piece must
 * generate the whole piece, so each piece goes to as few shards as still keeps their work even. */
static void choose_for_shard(const spr_stream *self, spr_choice *choice) {
    uint64_t shards = spr_max(self->shard.count, 1);
    uint64_t ways = spr_min(
        shards, spr_divide_up(PIECES_PER_SHARD * shards, spr_chunk_piece(spr_reader_of(&self->chunk)).count));
    uint64_t first_shard = choice->chunk % shards * (ways < shards ? ways : 1) % shards;
    choice->phase = (self->shard.number + shards - 1 - first_shard) % shards;
    choice->stride = choice->phase < ways ? ways : 0;
}

spr_supply spr_stream_next(spr_stream *self, spr_bytes *chunk, spr_row_place *first, spr_error *error) {
    spr_choice *choice = &self->choice;
    for (unsigned passed = 0; passed < MOST_PASSED; passed++) {
        spr_supply supply = self->held ? SPR_SUPPLY_GIVEN : read_chunk(self, error);
        if (supply != SPR_SUPPLY_GIVEN) return supply;
        self->held = false;
        *choice = (spr_choice){
            .chunk = self->chunks - 1, .listed = choice->listed, .all_origins = self->all_origins};
        choice->listed.count = 0;
        if (!self->retry)
            choose_for_shard(self, choice);
        else if (!spr_retry_list(self->retry, choice->chunk, &choice->listed, error))
            return SPR_SUPPLY_FAILED;
        if (spr_choice_is_empty(choice)) continue;
        spr_piece piece = spr_chunk_piece(spr_reader_of(&self->chunk));
        if (piece.of.generator &&
            !spr_generated_admit(self->generated, choice->chunk, piece, &choice->fingerprint, error)) {
            self->held = true; /* so that a halt does not save the chunk as done */
            return SPR_SUPPLY_FAILED;
        }
        spr_choice_write(choice, chunk);
        spr_bytes_put(chunk, self->chunk.data, self->chunk.size);
        *first = (spr_row_place){choice->chunk, self->stamp, self->first_row};
        return SPR_SUPPLY_GIVEN;
    }
    return SPR_SUPPLY_LATER;
}

bool spr_stream_catch_up(spr_stream *self, uint64_t chunks, uint64_t stamp, uint64_t row, bool *same,
                         spr_error *error) {
    for (spr_supply supply = SPR_SUPPLY_GIVEN; self->chunks < chunks && supply != SPR_SUPPLY_ENDED;) {
        if (!spr_may_go_on(error)) return false;
        supply = read_chunk(self, error);
        if (supply == SPR_SUPPLY_FAILED) return false;
    }
    *same = self->chunks == chunks && self->stamp == stamp;
    self->held = *same && row != SPR_AFTER_CHUNK;
    self->first_row = row;
    return true;
}
