#include "jobs/verify/sequences/recount.h"

#include "jobs/verify/common/counts.h"
#include "jobs/verify/common/ranked.h"
#include "jobs/verify/common/unanswered.h"
#include "jobs/verify/sequences/expected_rows.h"
#include "jobs/verify/sequences/families.h"
#include "jobs/verify/sequences/sequences.h"

typedef struct counting {
    spr_sequence_reader *reader;
    spr_recount *recount;
    uint64_t expected;
    spr_family_list families; /* this and `points` are filled only while the rows fit in the sample */
    spr_words points;

    /* Beyond the sample, terms are counted from their families' periods. */
    bool by_periods;
    spr_ranges ranges;
    uint64_t singles; /* rows that had to be counted one by one */
} counting;

static uint64_t rows_of(const spr_ranges *points) {
    uint64_t rows = !points;
    for (size_t i = 0; points && i < points->count; i++) {
        const spr_range *range = &points->items[i];
        if (range->first <= range->last) rows += (range->last - range->first) / range->step + 1;
        rows = spr_min(rows, INT64_MAX);
    }
    return rows;
}

/* Applies the tests to the current row, which has only its identifying cells so far. If only the total is
 * wanted, those may settle the row. */
static bool needs_computing(counting *self) {
    spr_match verdict = spr_sequence_judge(self->reader);
    if (verdict == SPR_NO_MATCH) return false;
    bool settled = verdict == SPR_MATCH && !self->recount->tally.schema.count && !self->recount->ranking.rule;
    ++*(settled ? &self->recount->kept : &self->recount->unsolved);
    return !settled;
}

static bool list_points(counting *self, spr_family_rows *family, const spr_range *range) {
    if (range->first < family->info.first)
        return spr_file_fault(self->reader->verifier,
                              "the question is damaged: %.200s begins at n = %" PRIu64, family->label,
                              family->info.first);
    for (uint64_t n = range->first; n <= range->last; n += spr_min(range->step, range->last)) {
        self->reader->cells[SPR_N] = spr_cell_integer((int64_t)n);
        if (!needs_computing(self)) continue;
        *SPR_PUSH(&self->points) = n;
        family->rows++;
        family->last_n = spr_max(family->last_n, n);
    }
    return true;
}

static bool list_family(void *context, const char *label, const spr_ranges *points) {
    counting *self = context;
    spr_sequence_reader *reader = self->reader;
    self->expected = spr_min(self->expected + rows_of(points), INT64_MAX);
    if (self->expected > spr_sample_size(reader->verifier)) return true;
    memset(reader->cells, 0, sizeof reader->cells);
    reader->cells[SPR_FAMILY] = spr_cell_text(label);
    spr_family_rows *family =
        spr_family_list_add(&self->families, reader->verifier, &reader->cells[SPR_FAMILY],
                            points ? self->points.count : self->expected - 1);
    if (!points) {
        if (family->info.growth) reader->cells[SPR_FIRST] = spr_cell_integer((int64_t)family->info.first);
        family->last_n = needs_computing(self) ? UINT64_MAX : 0;
        return true;
    }
    family->rows = 0;
    for (size_t i = 0; i < points->count; i++)
        if (!list_points(self, family, &points->items[i])) return false;
    return true;
}

/* Counts so many rows like the current one, now that its answers are filled in. */
static void count_rows(counting *self, const spr_family_rows *family, uint64_t rows) {
    spr_sequence_reader *reader = self->reader;
    spr_recount *recount = self->recount;
    reader->cells[SPR_FAMILY] = spr_cell_text(family->label);
    recount->unsolved -= !self->by_periods;
    if (spr_sequence_judge(reader) == SPR_NO_MATCH) return;
    recount->kept += rows;
    const spr_ranking_rule *rule = recount->ranking.rule;
    if (!recount->tally.schema.count && !rule) return;
    SPR_AUTO_FREE spr_cell *group = spr_alloc(reader->stored.count, sizeof *group);
    for (size_t i = 0; i < (rule ? rule->per.count + 1 : reader->stored.count); i++) {
        size_t place = !rule                 ? i
                       : i < rule->per.count ? rule->per.items[i]
                                             : rule->by,
               own = spr_exprs_place(&reader->clauses.exprs, reader->stored.columns[place].name);
        if (own < reader->clauses.exprs.columns.count) group[place] = *spr_expr_cell(&reader->values, own);
    }
    if (!rule) spr_tally_add(&recount->tally, group, rows);
    for (uint64_t copies = rule ? spr_min(rows, rule->top) : 0; copies; copies--)
        spr_ranking_add(&recount->ranking, group, (spr_row_note){.is_doubtful = false});
}

static void count_period(void *context, const spr_family_rows *family, const spr_plain_sequence *sequence) {
    counting *self = context;
    spr_cell *cells = self->reader->cells;
    int64_t period = (int64_t)sequence->terms.period;
    cells[SPR_STATUS] = spr_cell_text("proved");
    cells[SPR_FIRST] = spr_cell_integer((int64_t)family->info.first);
    cells[SPR_START] = cells[SPR_CONJECTURED_START] =
        spr_cell_integer((int64_t)spr_family_n_at(family, sequence->terms.start));
    cells[SPR_PERIOD] = cells[SPR_CONJECTURED_PERIOD] = spr_cell_integer(period);
    cells[SPR_SALTUS] = cells[SPR_CONJECTURED_SALTUS] = spr_cell_integer(sequence->roof ? period : 0);
    cells[SPR_TERMS_SEEN] = spr_cell_integer(0);
    SPR_AUTO(spr_bytes) zeros = {0};
    spr_family_print_zeros(family, sequence, &zeros);
    cells[SPR_P_POSITIONS] = spr_cell_bytes(&zeros);
    count_rows(self, family, 1);
    cells[SPR_P_POSITIONS] = (spr_cell){0};
}

static uint64_t n_of(void *context, uint64_t row) { return ((const counting *)context)->points.items[row]; }

static void count_value(void *context, const spr_family_rows *family, uint64_t row SPR_UNUSED, uint64_t n,
                        uint64_t value) {
    counting *self = context;
    self->reader->cells[SPR_N] = spr_cell_integer((int64_t)n);
    self->reader->cells[SPR_GRUNDY] = spr_cell_integer((int64_t)value);
    count_rows(self, family, 1);
}

/* ---- Terms from periods. In a class of n modulo the period, n rises, and the value rises or stays. So if
 * two of its terms lie on the same side of every number that they are compared with, all between them do. A
 * remainder such as n % 12 stays, if the classes are finer. Other formulas are not followed. ---- */

enum { LARGEST_MODULUS = 1000000 };

static bool is_remainder(const spr_expr *expr) {
    return expr->op == SPR_OP_MODULO && expr->left->op == SPR_OP_COLUMN &&
           expr->right->op == SPR_OP_CONSTANT && expr->right->type == SPR_INTEGER &&
           llabs(expr->right->constant.number) <= LARGEST_MODULUS;
}

static bool is_bound(const spr_expr *expr) {
    return expr->op == SPR_OP_COMPARE &&
           (expr->left->op == SPR_OP_CONSTANT || expr->right->op == SPR_OP_CONSTANT) &&
           (expr->left->op == SPR_OP_COLUMN || expr->right->op == SPR_OP_COLUMN);
}

/* What a walk over the expressions finds at one term. */
typedef struct survey {
    spr_sequence_reader *reader;
    bool value_rises;
    bool varies;      /* something may differ between two terms with the same `sides` */
    int64_t sides;    /* rises whenever a column crosses a bound */
    uint64_t modulus; /* a multiple of those of the remainders */
} survey;

static void survey_expr(survey *found, const spr_expr *expr) {
    spr_sequence_reader *reader = found->reader;
    const spr_expr *column = is_bound(expr) && expr->left->op != SPR_OP_COLUMN ? expr->right
                             : is_bound(expr) || is_remainder(expr)            ? expr->left
                                                                               : expr;
    if (column->op != SPR_OP_COLUMN) {
        if (expr->left) survey_expr(found, expr->left);
        if (expr->right) survey_expr(found, expr->right);
        return;
    }
    size_t own = reader->own_places[column->place];
    if (own == SPR_NOWHERE) return; /* a calculated column, whose formula is surveyed by itself */
    if (column == expr) {
        found->varies |= own == SPR_N || (own == SPR_GRUNDY && found->value_rises);
    } else if (is_bound(expr)) {
        int order = spr_cell_compare(
            &reader->cells[own], &(column == expr->left ? expr->right : expr->left)->constant, column->type);
        found->sides += (order > 0) - (order < 0);
    } else {
        uint64_t modulus = (uint64_t)llabs(expr->right->constant.number),
                 both = found->modulus / spr_gcd(found->modulus, modulus) * modulus;
        found->varies |= both > LARGEST_MODULUS;
        if (both <= LARGEST_MODULUS) found->modulus = both;
    }
}

static survey survey_clauses(spr_sequence_reader *reader, bool value_rises) {
    const spr_exprs *exprs = &reader->clauses.exprs;
    survey found = {reader, value_rises, .modulus = 1};
    for (size_t i = 0; i < exprs->tests.count; i++) survey_expr(&found, exprs->tests.items[i]);
    for (size_t place = 0; place < exprs->columns.count; place++)
        if (spr_exprs_column(exprs, place)->formula)
            survey_expr(&found, spr_exprs_column(exprs, place)->formula);
    return found;
}

typedef struct residue_class {
    const spr_family_rows *family;
    const spr_plain_sequence *sequence;
    uint64_t first, step;
} residue_class;

/* Makes the kth term the current row, and surveys it. */
static survey go_to_term(counting *self, const residue_class *terms, uint64_t k) {
    spr_sequence_reader *reader = self->reader;
    uint64_t n = terms->first + k * terms->step;
    reader->cells[SPR_FAMILY] = spr_cell_text(terms->family->label);
    reader->cells[SPR_N] = spr_cell_integer((int64_t)n);
    reader->cells[SPR_GRUNDY] =
        spr_cell_integer((int64_t)spr_family_value(terms->family, terms->sequence, n));
    return survey_clauses(reader, terms->sequence->roof);
}

/* Whether the rows are counted or ranked by this column. */
static bool is_grouped_by(const counting *self, size_t column) {
    const spr_ranking_rule *rule = self->recount->ranking.rule;
    size_t place = self->reader->places[column];
    for (size_t i = 0; rule && i < rule->per.count; i++)
        if (rule->per.items[i] == place) return true;
    return rule ? rule->by == place : place < self->recount->tally.schema.count;
}

static void count_class(counting *self, const residue_class *terms, uint64_t first, uint64_t last) {
    spr_sequence_reader *reader = self->reader;
    bool differ = is_grouped_by(self, SPR_N) || (terms->sequence->roof && is_grouped_by(self, SPR_GRUNDY));
    const survey from = go_to_term(self, terms, first), to = go_to_term(self, terms, last);
    bool fails = spr_sequence_judge(reader) == SPR_NO_MATCH;
    if (first == last || (from.sides == to.sides && !to.varies && (!differ || fails))) {
        self->singles += to.varies || (differ && !fails);
        count_rows(self, terms->family, last - first + 1);
    } else if (self->singles <= spr_sample_size(reader->verifier)) {
        count_class(self, terms, first, first + (last - first) / 2);
        count_class(self, terms, first + (last - first) / 2 + 1, last);
    } else {
        self->recount->unsolved = INT64_MAX;
    }
}

static void count_terms(void *context, const spr_family_rows *family, const spr_plain_sequence *sequence) {
    counting *self = context;
    uint64_t start = spr_family_n_at(family, sequence->terms.start), period = sequence->terms.period;
    uint64_t modulus = survey_clauses(self->reader, false).modulus;
    period *= modulus / spr_gcd(period, modulus);
    for (const spr_range *range = self->ranges.items; range < self->ranges.items + self->ranges.count;
         range++) {
        uint64_t step = spr_min(range->step, range->last), classes = period / spr_gcd(period, step),
                 stride = 0;
        if (__builtin_mul_overflow(classes, step, &stride)) stride = UINT64_MAX;
        for (uint64_t n = spr_max(range->first, family->info.first); classes && n <= range->last; n += step) {
            count_class(self, &(residue_class){family, sequence, n, stride}, 0,
                        n < start ? 0 : (range->last - n) / stride);
            classes -= n >= start;
        }
    }
}

/* With --terms the range begins at each family's own first n. */
static bool list_period(void *context, const char *label, const spr_ranges *points) {
    counting *self = context;
    const spr_cell cell = spr_cell_text(label);
    spr_family_rows *family =
        spr_family_list_add(&self->families, self->reader->verifier, &cell, self->families.count);
    family->last_n = UINT64_MAX;
    self->by_periods &= family->info.growth != SPR_UNKNOWN_GROWTH;
    for (size_t i = self->ranges.count; i < points->count; i++) *SPR_PUSH(&self->ranges) = points->items[i];
    if (self->reader->verifier->question.terms) self->ranges.items->first = 1;
    return true;
}

/* Begins again, for a question with more terms than the sample. */
static bool list_periods(counting *self) {
    spr_family_list_free(&self->families);
    self->families = (spr_family_list){0};
    self->recount->kept = self->recount->unsolved = 0;
    self->by_periods = true;
    return spr_visit_families(self->reader->verifier, true, list_period, self);
}

/* These columns depend on how the file was written, or have no single right value. */
static bool is_arbitrary(size_t column) {
    return column == SPR_OFFSET || column == SPR_LENGTH || column == SPR_RECURRENCE_FROM ||
           column == SPR_RECURRENCE_TO;
}

/* Why the rows that belong in the table cannot be told, or NULL. */
static const char *obstacle(const counting *self) {
    static const char arbitrary[] =
        "the plain engine cannot say what offset, length or the recurrence would be";
    const spr_sequence_reader *reader = self->reader;
    if (reader->has_unknown) return "a column is unknown to verify";
    if (reader->verifier->unanswered) return "unanswered rows may belong anywhere";
    if (self->expected > spr_sample_size(reader->verifier) && !self->by_periods)
        return "the question has too many rows to compute again (raise --sample)";
    if (reader->of_values) return NULL;
    SPR_AUTO_FREE spr_selection reads = {0};
    const spr_exprs *exprs = &reader->clauses.exprs;
    for (size_t place = 0; place < exprs->columns.count; place++)
        if (spr_exprs_column(exprs, place)->formula)
            spr_expr_list_reads(exprs, spr_exprs_column(exprs, place)->formula, &reads);
    spr_exprs_list_tested(exprs, &reads);
    for (size_t i = 0; i < reads.count; i++)
        if (is_arbitrary(reader->own_places[reads.items[i]])) return arbitrary;
    for (size_t i = 0; i < reader->schema.count; i++)
        if (is_arbitrary(i) && is_grouped_by(self, i)) return arbitrary;
    return NULL;
}

static bool compute_rows(counting *self, const char *check) {
    spr_verifier *verifier = self->reader->verifier;
    const char *reason = obstacle(self);
    if (reason) spr_report(verifier, SPR_SKIPPED, check, "%s", reason);
    if (reason || !spr_has_no_fault(verifier)) return false;
    if (self->by_periods) {
        if (spr_family_list_recompute(verifier, &self->families, check, count_terms, self) <
            self->families.count)
            self->recount->unsolved = INT64_MAX;
        if (self->singles > spr_sample_size(verifier))
            spr_report(verifier, SPR_SKIPPED, check,
                       "the table has too many rows to compute again (raise --sample)");
    } else if (self->reader->of_values) {
        spr_points_recompute(verifier, &self->families, &(spr_points){check, self, n_of, count_value});
    } else {
        spr_family_list_recompute(verifier, &self->families, check, count_period, self);
    }
    return true;
}

/* Tallies the rows that meet the tests. For a table of counts, also compares its total with the number of
 * rows in the question. If it cannot tally them, it reports why and returns false. */
static bool count_again(spr_sequence_reader *reader, uint64_t total, spr_recount *recount) {
    spr_verifier *verifier = reader->verifier;
    bool counts = recount->tally.schema.count != 0;
    const char *check = counts ? "counts" : "total";
    if (verifier->question.shard.count) {
        spr_report(verifier, SPR_SKIPPED, check, "a shard has only some of the rows");
        return false;
    }
    counting self = {.reader = reader, .recount = recount};
    bool ok = spr_visit_families(verifier, reader->of_values, list_family, &self);
    if (ok && counts) spr_check_total(verifier, true, verifier->question.where.count, total, self.expected);
    if (ok && reader->of_values && self.expected > spr_sample_size(verifier)) ok = list_periods(&self);
    ok = ok && compute_rows(&self, check);
    spr_family_list_free(&self.families);
    spr_free_all(self.points.items, self.ranges.items);
    return ok;
}

void spr_recount_kept(spr_sequence_reader *reader, uint64_t rows) {
    spr_verifier *verifier = reader->verifier;
    spr_recount recount = {0};
    spr_ranking_rule rule = {0};
    spr_clauses_rank_by(&reader->clauses, reader->stored, &rule);
    if (rule.top) recount.ranking = (spr_ranking){reader->stored, .rule = &rule};
    if (spr_question_selects(&verifier->question)) spr_check_selection_order(verifier, reader->table, &rule);
    bool is_counted = spr_question_filters(&verifier->question) && spr_has_no_fault(verifier) &&
                      count_again(reader, rows, &recount);
    if (is_counted && !rule.top) spr_check_kept(verifier, rows, &recount);
    if (is_counted && rule.top && !recount.unsolved)
        spr_compare_ranking(verifier, reader->table, &recount.ranking);
    spr_ranking_clear(&recount.ranking);
    free(rule.per.items);
}

static bool add_rows(void *context, const char *family SPR_UNUSED, const spr_ranges *points) {
    uint64_t *rows = context;
    *rows = spr_min(*rows + rows_of(points), INT64_MAX);
    return true;
}

/* An open row of periods counts as unanswered even if a test on its status or conjecture has dropped it. */
void spr_recount_unanswered(spr_sequence_reader *reader, uint64_t shown, uint64_t total) {
    spr_verifier *verifier = reader->verifier;
    bool shows = reader->places[reader->of_values ? SPR_GRUNDY : SPR_PERIOD] != SPR_NOWHERE;
    bool drops = verifier->question.top || (!reader->of_values && verifier->question.where.count) ||
                 spr_exprs_calculate(&reader->clauses.exprs);
    uint64_t expected = 0,
             answered = shows && !spr_exprs_calculate(&reader->clauses.exprs) ? total - shown : 0;
    if (drops && verifier->unanswered > shown &&
        !spr_visit_families(verifier, reader->of_values, add_rows, &expected))
        return;
    if (shows && !drops)
        spr_check_unanswered(verifier, shown);
    else
        spr_bound_unanswered(verifier, shown, spr_max(expected, total) - answered);
}

static spr_lack check_counted_row(void *reader, uint64_t row, const char *name, spr_cell *cells) {
    spr_sequence_set_row(reader, cells);
    spr_sequence_check_tests(reader, row, name);
    return SPR_LACKS_NOTHING;
}

void spr_verify_sequence_counts(spr_verifier *verifier, spr_stored_table *table) {
    spr_counts counts;
    spr_sequence_reader reader;
    if (!spr_counts_init(&counts, verifier, table)) return;
    if (spr_sequence_reader_init(&reader, verifier, verifier->question.terms || verifier->question.at.count,
                                 table, &counts.schema)) {
        spr_counts_check_rows(&counts, check_counted_row, &reader);
        spr_recount_unanswered(&reader, counts.unanswered, counts.total);
        spr_recount recount = {.tally.schema = counts.schema};
        if (count_again(&reader, counts.total, &recount)) spr_counts_compare(&counts, &recount);
        spr_tally_clear(&recount.tally);
    }
    spr_sequence_reader_free(&reader);
    spr_counts_free(&counts);
}
