#include "jobs/results/joining.h"

bool spr_joining_begin(spr_joining *self, const spr_question *question, const spr_clauses *run,
                       spr_schema schema, spr_error *error) {
    self->limit = question->limit;
    self->ranking = (spr_ranking){schema, .rule = &self->rule};
    return !question->top || (run->ranking.top && spr_clauses_rank_by(run, schema, &self->rule)) ||
           spr_fail(error, SPR_FAILED,
                    "the shards lack what --top goes by, or need the program that made them");
}

void spr_joining_free(spr_joining *self) {
    spr_ranking_clear(&self->ranking);
    free(self->rule.per.items);
}

static bool write_row(void *context, const spr_cell *cells, spr_row_note note, spr_error *error) {
    spr_joining *self = context;
    self->unanswered += !note.origin.answered;
    self->displaced -= self->rule.top && !note.origin.answered && !note.is_doubtful;
    self->matches += !note.is_doubtful;
    return (note.origin.answered || !self->has_origins ||
            spr_writer_add_origin(self->writer, note.origin, error)) &&
           spr_writer_add_row(self->writer, cells, error);
}

bool spr_joining_add(spr_joining *self, const spr_cell *cells, spr_origin origin, bool undecided,
                     spr_error *error) {
    const spr_row_note note = {
        origin, .is_doubtful = undecided || (self->rule.top && spr_ranking_doubts(&self->rule, cells))};
    if (!self->rule.top) return write_row(self, cells, note, error);
    self->displaced += !origin.answered && !note.is_doubtful;
    spr_ranking_add(&self->ranking, cells, note);
    return true;
}

bool spr_joining_finish(spr_joining *self, spr_error *error) {
    return spr_ranking_visit(&self->ranking, write_row, self, error);
}
