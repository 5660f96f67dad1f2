#include "jobs/batch/evaluator.h"

#include "base/halt.h"
#include "io/hdf5/packed_rows.h"
#include "io/tally.h"
#include "jobs/batch/choice.h"
#include "jobs/batch/failed_rows.h"
#include "jobs/batch/proofs.h"
#include "solver/graph/draft.h"

enum { COPIES_OF_A_ROW = 8 };

/* The rows that are counted or ranked, and so are not sent one by one. */
typedef struct summary {
    spr_tally tally;
    spr_ranking ranking;
} summary;

typedef struct evaluator {
    const spr_query *query;
    bool packs;
    spr_chooser chooser;
    spr_row_cells cells;
    spr_cell *shown;
    spr_bytes rows, origins;
    uint64_t row_count, matches;
    summary held;
    spr_position option; /* for `moves`: where the row's move leads */
    summary pending;     /* and a position's moves, until the last is answered */
    spr_bytes scratch;
    spr_proofs proofs;
    spr_failed_rows failures[SPR_FAILURE_KINDS];
} evaluator;

static void write_and_clear(summary *rows, spr_bytes *bytes) {
    spr_tally_write(&rows->tally, bytes);
    spr_ranking_write(&rows->ranking, bytes);
    spr_tally_clear(&rows->tally);
    spr_ranking_clear(&rows->ranking);
}

static void *create(const void *context) {
    const spr_evaluator_plan *plan = context;
    const spr_query *query = plan->query;
    evaluator *self =
        SPR_NEW(evaluator, .query = query, .packs = plan->packs, .proofs.folder = plan->parts,
                .chooser = {.source = &plan->source, .reader = plan->source.create(plan->source.context)},
                .shown = spr_alloc(query->shown.count, sizeof(spr_cell)),
                .held = {{.schema = query->row}, {query->row, .rule = &query->ranking}});
    self->pending = self->held;
    spr_row_cells_init(&self->cells, query, plan->guest_tables);
    return self;
}

static void destroy(void *context) {
    SPR_AUTO_FREE evaluator *self = context;
    self->chooser.source->destroy(self->chooser.reader);
    spr_row_cells_free(&self->cells);
    spr_tally_clear(&self->held.tally);
    spr_ranking_clear(&self->held.ranking);
    spr_position_free(&self->option);
    spr_proofs_free(&self->proofs);
    spr_bytes_free_all(&self->rows, &self->origins, &self->scratch);
    spr_free_all(self->shown, self->chooser.choice.listed.items);
}

static bool open_chunk(void *context, spr_reader chunk, spr_error *error) {
    return spr_chooser_open(&((evaluator *)context)->chooser, chunk, error);
}

static bool skip_rows(void *context, uint64_t count, uint64_t *skipped, spr_error *error) {
    return spr_chooser_skip(&((evaluator *)context)->chooser, count, skipped, error);
}

/* graph6 has a character for six pairs of vertices, however few the edges, and a row is copied several times
 * on its way out. */
static bool has_room_for_text(const evaluator *self, const spr_graph *graph, spr_error *error) {
    const spr_input *input = self->cells.row.inputs;
    for (size_t place = 0; !self->query->only_draws && place < spr_query_places(self->query); place++) {
        const spr_column_def *def = spr_query_def(self->query, place);
        if (!def || !def->is_code || def->role != SPR_WHOLE) continue;
        return spr_graph_has_room(graph->size, COPIES_OF_A_ROW * spr_pairs(graph->order) / 6, error) ||
               spr_error_locate(error, "%.*s", (int)spr_min(input->label_length, 100), input->label);
    }
    return true;
}

static bool read_row(void *context, spr_start *start, spr_error *error) {
    evaluator *self = context;
    if (!spr_chooser_next(&self->chooser, &self->cells.row, error)) return false;
    *start = (spr_start){self->cells.row.inputs->graph, NULL};
    return !start->graph ||
           (spr_row_cells_prepare(&self->cells, &start->tints, error) &&
            (spr_graph_is_small(start->graph) || has_room_for_text(self, start->graph, error)));
}

static void note_row(evaluator *self, spr_failure failure) {
    const spr_input *input = self->cells.row.inputs;
    spr_failed_rows_note(&self->failures[failure], input->label, input->label_length);
}

static bool is_by_move(const evaluator *self) { return self->query->setting & SPR_IN_MOVES; }

static summary *summary_for_row(evaluator *self) { return is_by_move(self) ? &self->pending : &self->held; }

static spr_origin origin_of_row(const evaluator *self, bool answered) {
    uint64_t index = self->chooser.passed - 1;
    return (spr_origin){self->chooser.choice.chunk,
                        is_by_move(self) ? index * SPR_MOST_MOVES + self->cells.row.move : index, answered};
}

/* Computes the columns that a ranking goes by. A row that has no place in it needs no others. */
static bool may_be_ranked(evaluator *self) {
    const spr_query *query = self->query;
    const spr_ranking_rule *rule = &query->ranking;
    for (size_t i = 0; i <= rule->per.count; i++) {
        size_t column = i < rule->per.count ? rule->per.items[i] : rule->by;
        self->shown[column] = *spr_expr_cell(&self->cells.values, query->shown.items[column]);
    }
    return spr_ranking_doubts(rule, self->shown) ||
           spr_ranking_admits(&summary_for_row(self)->ranking, self->shown,
                              (spr_row_note){.origin = origin_of_row(self, true)});
}

/* Writes the row's proof. If that fails the answers are withheld, so that each one that is printed has its
 * proof. */
static bool certify(evaluator *self, spr_solver *solver, bool answered) {
    const spr_query *query = self->query;
    spr_stop_check *stop_check = &solver->search.stop_check;
    if (answered && !stop_check->stop)
        spr_proofs_add(&self->proofs, query->question.game, solver, query->certifies_value);
    if (answered && !stop_check->stop) return true;
    if (stop_check->stop) self->cells.shortfall = stop_check->stop;
    if (stop_check->stop == SPR_STOP_MEMORY && !spr_is_given_up(solver)) stop_check->stop = SPR_RUNNING;
    for (size_t i = 0; i < query->shown.count; i++)
        if (spr_exprs_column(&query->clauses.exprs, query->shown.items[i])->cost != SPR_COST_FREE)
            self->shown[i] = (spr_cell){0};
    return false;
}

/* Fills in `shown`, and says whether the row is answered. An undecided row keeps only the cells that name it,
 * so that nobody takes it for a match, and in a count not even those. */
static bool find_shown(evaluator *self, bool undecided) {
    const spr_query *query = self->query;
    bool answered = !undecided;
    for (size_t i = 0; !undecided && i < query->agenda.count; i++)
        answered &= spr_expr_cell(&self->cells.values, query->agenda.items[i])->known;
    for (size_t i = 0; i < query->shown.count; i++) {
        size_t place = query->shown.items[i];
        const spr_column_def *def = spr_query_def(query, place);
        bool is_blank = undecided && (query->counts ||
                                      (query->row.columns[i].type != SPR_LABEL && !(def && def->identifies)));
        self->shown[i] = is_blank ? (spr_cell){0} : *spr_expr_cell(&self->cells.values, place);
    }
    return answered;
}

/* Rank 0 counts the failures of the rows that --top or --limit may yet leave out. */
static void keep_row(evaluator *self, bool undecided, spr_failure failure) {
    const spr_query *query = self->query;
    const spr_question *question = &query->question;
    const spr_row_note note = {
        origin_of_row(self, failure == SPR_NO_FAILURE),
        undecided || (question->top && spr_ranking_doubts(&query->ranking, self->shown)), failure};
    if (!note.origin.answered && (question->top ? note.is_doubtful : !question->limit))
        note_row(self, failure);
    if (question->top) {
        spr_ranking_add(&summary_for_row(self)->ranking, self->shown, note);
        return;
    }
    if (!note.origin.answered || self->chooser.choice.all_origins || question->limit)
        spr_bytes_put_numbers(&self->origins, self->row_count, self->rows.size, note.origin.chunk,
                              note.origin.index, failure, undecided);
    self->row_count += !query->counts;
    self->matches += !undecided;
    if (query->counts)
        spr_tally_add(&summary_for_row(self)->tally, self->shown, 1);
    else
        spr_row_write(query->row, self->shown, &self->rows);
}

static void answer_row(evaluator *self, spr_solver *solver) {
    spr_row_cells_begin(&self->cells, solver);
    spr_match verdict = spr_expr_judge(&self->cells.values);
    bool is_wanted = verdict == SPR_MAY_MATCH ||
                     (verdict == SPR_MATCH && (!self->query->question.top || may_be_ranked(self)));
    bool answered = is_wanted && find_shown(self, verdict == SPR_MAY_MATCH);
    if (is_wanted && self->proofs.folder) answered = certify(self, solver, answered);
    if (spr_is_given_up(solver)) return;
    if (self->cells.contradicts) note_row(self, SPR_CONTRADICTION);
    if (is_wanted)
        keep_row(self, verdict == SPR_MAY_MATCH,
                 answered ? SPR_NO_FAILURE : spr_row_cells_failure(&self->cells));
}

static void visit(evaluator *self, spr_solver *solver, const spr_position *position) {
    self->cells.row.now = position;
    self->cells.row.inputs->graph = position->graph;
    spr_solver_visit(solver, position);
}

/* Whether a move must still be made once time has run out, for a column that costs no search. */
static bool describes_option(const evaluator *self) {
    for (size_t place = 0; place < spr_query_places(self->query); place++) {
        const spr_column_def *def = spr_query_def(self->query, place);
        if (def && def->cost == SPR_COST_FREE && !def->identifies) return true;
    }
    return false;
}

/* All the moves of a position share one search, and so are kept or given up together. */
static void answer_moves(evaluator *self, spr_solver *solver) {
    spr_query_row *row = &self->cells.row;
    const spr_position *from = row->replay->now;
    spr_stop_check *stop_check = &solver->search.stop_check;
    const evaluator before = *self;
    spr_position plain;
    row->move_naming = spr_replay_move_naming(row->replay, from, &plain);
    for (row->move = 0; row->move < row->moves->moves.count && !spr_is_given_up(solver); row->move++) {
        bool has_time = spr_keep_going(stop_check, (uint64_t)from->graph->order + from->graph->size);
        if (!has_time && spr_must_stop()) stop_check->stop = SPR_STOP_CANCELLED;
        if (has_time || describes_option(self)) {
            spr_replay_make(row->replay, from, spr_move_list_at(row->moves, row->move), &self->option);
            visit(self, solver, &self->option);
        }
        if (!spr_is_given_up(solver)) answer_row(self, solver);
    }
    row->move_naming = (spr_naming){0};
    self->scratch.size = 0;
    write_and_clear(&self->pending, &self->scratch);
    if (spr_is_given_up(solver)) {
        self->rows.size = before.rows.size;
        self->origins.size = before.origins.size;
        self->row_count = before.row_count;
        self->matches = before.matches;
        self->proofs.waiting.size = before.proofs.waiting.size;
        memcpy(self->failures, before.failures, sizeof self->failures);
    } else {
        spr_reader rows = spr_reader_of(&self->scratch);
        spr_tally_merge(&self->held.tally, &rows);
        spr_ranking_merge(&self->held.ranking, &rows, false);
    }
}

static void answer(void *context, spr_solver *solver) {
    evaluator *self = context;
    if (is_by_move(self)) {
        answer_moves(self, solver);
        return;
    }
    if (self->query->question.after) visit(self, solver, self->cells.row.replay->now);
    answer_row(self, solver);
}

static size_t held(const void *context) {
    const evaluator *self = context;
    uint64_t limit = self->query->question.limit;
    if (limit && self->matches >= limit) return SPR_SEND_AT_ONCE;
    return self->rows.size + self->origins.size + self->proofs.waiting.size +
           spr_tally_bytes(&self->held.tally) + self->held.ranking.bytes +
           spr_chooser_has_counted(&self->chooser, &(uint64_t){0});
}

static void collect(void *context, spr_bytes *answers) {
    evaluator *self = context;
    if (self->proofs.folder) spr_proofs_collect(&self->proofs, answers);
    uint64_t graphs = 0;
    bool has_count = spr_chooser_has_counted(&self->chooser, &graphs);
    spr_bytes_put_number(answers, has_count);
    if (has_count) {
        spr_bytes_put_numbers(answers, self->chooser.choice.chunk, graphs);
        self->chooser.counts_piece = false;
    }
    for (size_t i = 0; i < SPR_FAILURE_KINDS; i++) {
        spr_failed_rows_write(&self->failures[i], answers);
        self->failures[i].count = 0;
    }
    write_and_clear(&self->held, answers);
    bool packs = self->packs && !self->origins.size && self->row_count >= SPR_WORTH_PACKING;
    spr_bytes_put_number(answers, packs);
    if (packs) {
        spr_rows_pack(self->query->row, spr_reader_of(&self->rows), answers);
    } else {
        spr_bytes_put_numbers(answers, self->row_count, self->origins.size);
        spr_bytes_put(answers, self->origins.data, self->origins.size);
        spr_bytes_put(answers, self->rows.data, self->rows.size);
    }
    self->rows.size = self->origins.size = self->row_count = self->matches = 0;
}

const spr_evaluator_kind spr_evaluators = {create,   destroy, open_chunk, skip_rows,
                                           read_row, answer,  held,       collect};
