/* Checks a table with a row for each position, product or expression. Every row gets the cheap checks, and a
 * sample is solved again. */
#include "jobs/verify/rows/rows.h"

#include "jobs/verify/common/ranked.h"
#include "jobs/verify/common/row_queue.h"
#include "jobs/verify/rows/recount.h"

enum { BATCH_BYTES = 1 << 20 };

typedef struct scan {
    spr_row_checker checker;
    spr_stored_table *table;
    spr_row_queue batch, sample;
    spr_sampler sampler;
    uint64_t crowded_out, unanswered;
    _Atomic uint64_t named, unsettled; /* rows whose graph cannot be built, and rows not fully checked */
    atomic_uint evidence;              /* the kinds that have been examined */
} scan;

static void check_cheaply(void *context, spr_case *row, uint64_t number, spr_cell *cells) {
    scan *self = context;
    spr_checker_check(&self->checker, row, number, cells, false);
    if (row->lack == SPR_LACKS_GRAPH) self->named++;
    if (row->lack) self->unsettled++;
    for (size_t place = 0; !row->lack && place < self->checker.schema.count; place++) {
        const spr_check *check = self->checker.fields[place].check;
        if (check && cells[place].known && check->evidence & ~self->evidence)
            self->evidence |= check->evidence;
    }
}

static void solve(void *context, spr_case *row, uint64_t number, spr_cell *cells) {
    spr_checker_check(context, row, number, cells, true);
}

/* The sample may take half the memory. */
static void offer_to_sample(scan *self, uint64_t row, const spr_cell *cells) {
    const spr_verifier *verifier = self->checker.verifier;
    if (!spr_sampler_take(&self->sampler, verifier, row, spr_checker_has_answer(&self->checker, row, cells)))
        return;
    if (spr_row_queue_bytes(&self->sample) < verifier->team->budget.limit / 2)
        spr_row_queue_add(&self->sample, row, cells);
    else
        self->crowded_out++;
}

/* Unsettled rows that have a graph are reported under "answers", unless solving the sample settles them. */
static void report_rows(const scan *self, uint64_t rows) {
    static const char *const examined[] = {[SPR_NO_EVIDENCE] = "",
                                           [SPR_MOVE_EVIDENCE] = ", with legal moves",
                                           [SPR_WITNESS_EVIDENCE] = ", with sound witnesses",
                                           [SPR_MOVE_EVIDENCE | SPR_WITNESS_EVIDENCE] =
                                               ", with legal moves and sound witnesses"};
    uint64_t settled = rows - self->unsettled;
    spr_report_rows(self->checker.verifier, SPR_SHORTFALL, "rows", self->named,
                    "the graph is only named (store graph6 too)");
    if (settled || !rows)
        spr_report(self->checker.verifier, SPR_PASSED, "rows", "%" PRIu64 " consistent%s", settled,
                   examined[self->evidence]);
}

static void read_rows(scan *self) {
    spr_verifier *verifier = self->checker.verifier;
    uint64_t rows = spr_stored_table_rows(self->table);
    for (uint64_t row = 0; row < rows && row < verifier->wrong_row; row++) {
        const spr_cell *cells = spr_verifier_read(verifier, self->table, row);
        if (!cells) break;
        self->unanswered += !spr_is_answered(self->checker.schema, cells);
        spr_row_queue_add(&self->batch, row, cells);
        offer_to_sample(self, row, cells);
        if (spr_row_queue_bytes(&self->batch) < BATCH_BYTES) continue;
        spr_row_queue_sweep(&self->batch, verifier, &self->checker.variant, check_cheaply, self);
        spr_progress_show(&verifier->progress, "rows read", row + 1, rows);
    }
    spr_row_queue_sweep(&self->batch, verifier, &self->checker.variant, check_cheaply, self);
    report_rows(self, rows);
}

/* A row that is known to be wrong is solved too, to learn which of its cells is. */
static void solve_sample(scan *self, double deadline) {
    spr_verifier *verifier = self->checker.verifier;
    uint64_t rows = spr_stored_table_rows(self->table), wrong = verifier->wrong_row;
    const spr_cell *cells = wrong < rows ? spr_verifier_read(verifier, self->table, wrong) : NULL;
    if (cells) spr_row_queue_add(&self->sample, wrong, cells);
    size_t bytes = spr_row_queue_bytes(&self->sample);
    bool charged = spr_budget_take(&verifier->team->budget, bytes);
    uint64_t taken = self->sample.items.count;
    uint64_t solved = taken - spr_row_queue_solve(&self->sample, verifier, &self->checker.variant, "answers",
                                                  deadline, solve, &self->checker);
    if (charged) spr_budget_give(&verifier->team->budget, bytes);
    spr_report_rows(verifier, SPR_SHORTFALL, "answers", self->crowded_out,
                    "no room in the sample (raise --memory)");
    spr_sampler_report(&self->sampler, verifier, "answers");
    if (solved)
        spr_report(verifier, SPR_PASSED, "answers", "%" PRIu64 " of %" PRIu64 " row%s %s", solved, rows,
                   spr_plural(rows),
                   self->checker.of_expressions ? "checked against the stored value" : "solved again");
}

/* Checks that the table lacks no row that meets the tests, or that --top or --limit should have selected. */
static void check_selection(const spr_row_checker *checker, spr_stored_table *table, double deadline) {
    spr_verifier *verifier = checker->verifier;
    const spr_question *question = &verifier->question;
    uint64_t rows = spr_stored_table_rows(table);
    spr_ranking_rule rule = {0};
    spr_recount recount = {0};
    spr_clauses_rank_by(&checker->clauses, checker->schema, &rule);
    if (spr_question_selects(question)) {
        spr_check_selection_order(verifier, table, &rule);
        recount.ranking = (spr_ranking){checker->schema, .rule = &rule};
    }
    if (question->limit) rule.top = question->limit;
    bool is_cut_short = question->limit && rows == question->limit;
    if (spr_has_no_fault(verifier) && spr_check_family_size(checker, rows, is_cut_short, deadline) &&
        spr_question_filters(question) &&
        spr_recount_rows(checker, "total", is_cut_short ? table : NULL, deadline, &recount)) {
        if (!rule.top) spr_check_kept(verifier, rows, &recount);
        if (rule.top && !recount.unsolved) spr_compare_ranking(verifier, table, &recount.ranking);
    }
    spr_ranking_clear(&recount.ranking);
    free(rule.per.items);
}

void spr_verify_rows(spr_verifier *verifier, spr_stored_table *table) {
    spr_schema schema = spr_stored_table_schema(table);
    uint64_t rows = spr_stored_table_rows(table);
    spr_row_queue empty = {schema, .of_table = true};
    scan self = {.table = table, .batch = empty, .sample = empty};
    if (spr_checker_init(&self.checker, verifier, schema, false)) {
        if (self.checker.of_expressions) self.checker.solves = self.checker.value != SPR_NOWHERE;
        self.sampler =
            (spr_sampler){.wanted = self.checker.solves ? spr_sample_size(verifier) : 0, .left = rows};
        if (self.checker.hides_unanswered) spr_undecided_read(&self.checker.undecided, verifier, rows);
        read_rows(&self);
        if (verifier->question.top) /* which keeps only the first few rows that might belong */
            spr_bound_unanswered(verifier, self.unanswered, self.unanswered ? UINT64_MAX : 0);
        else if (!self.checker.hides_unanswered)
            spr_check_unanswered(verifier, self.unanswered);
        double deadline = spr_verifier_deadline(verifier, SPR_USUAL_SOLVING_SECONDS);
        if (self.checker.solves) solve_sample(&self, deadline);
        if (spr_has_no_fault(verifier)) check_selection(&self.checker, table, deadline);
    }
    spr_row_queue_free(&self.batch);
    spr_row_queue_free(&self.sample);
    spr_checker_free(&self.checker);
}
