#include "jobs/verify/rows/recount.h"

#include <math.h>
#include <strings.h>

#include "base/clock.h"
#include "io/feed/chunk.h"
#include "io/feed/expansion.h"
#include "io/feed/feed.h"
#include "jobs/verify/common/row_queue.h"
#include "jobs/verify/rows/checker.h"
#include "jobs/verify/rows/evidence.h"
#include "jobs/verify/rows/row_values.h"

#define NOT_GENERATED "the graphs could not be generated, or not in time"
#define TOO_LARGE "the family is too large to list (raise --sample, --time-limit or --memory)"

typedef struct walk walk;
struct walk {
    const spr_row_checker *checker;
    void (*visit)(walk *self, const spr_input *input);
    double deadline;
    uint64_t count;
    spr_row_queue *queue;
    SPR_VECTOR(char *) second_factors; /* their labels, for `products` */
    bool has_failed;                   /* the moves of some position could not be listed */

    /* For --limit: the walk ends once it has passed each row of this table in turn. */
    spr_stored_table *until;
    uint64_t passed;
};

static bool has_arrived(const walk *self) {
    return self->until && self->passed == spr_stored_table_rows(self->until);
}

static bool may_go_on(const walk *self) {
    return spr_now() < self->deadline && !has_arrived(self) &&
           (!self->queue || self->count <= spr_sample_size(self->checker->verifier)) &&
           (!self->queue ||
            spr_row_queue_bytes(self->queue) < self->checker->verifier->team->budget.limit / 2);
}

static bool visit_chunk(walk *self, spr_chunk_reader *reader, const spr_bytes *chunk, spr_error *error) {
    if (!spr_chunk_open(reader, spr_reader_of(chunk), error)) return false;
    for (spr_input input; spr_chunk_next(reader, &input, error); self->visit(self, &input)) {
        if (!may_go_on(self)) return spr_fail(error, SPR_UNANSWERED, TOO_LARGE);
        if (self->has_failed) return spr_fail(error, SPR_UNANSWERED, "the moves cannot be listed");
        if (!input.graph) return true;
        if (!self->checker->variant.multigraphs) spr_chunk_drop_surplus(reader);
    }
    return false;
}

static bool visit_graphs(walk *self, const char *const *operands, size_t count, spr_error *error) {
    bool directed = self->checker->variant.digraphs;
    SPR_AUTO_PTR(spr_feed) *feed =
        spr_feed_open(operands, count, (spr_read_options){.directed = directed}, error);
    SPR_AUTO_PTR(spr_chunk_reader) *reader = spr_chunk_reader_create();
    SPR_AUTO(spr_bytes) chunk = {0};
    bool ok = feed != NULL;
    spr_halt_after(fmax(self->deadline - spr_now(), 1e-9)); /* in case a generator stalls */
    for (spr_feed_state state = SPR_FEED_STALLED; ok && state != SPR_FEED_ENDED; chunk.size = 0) {
        state = spr_feed_next(feed, &chunk, error);
        ok = state == SPR_FEED_CHUNK ? visit_chunk(self, reader, &chunk, error) : state != SPR_FEED_FAILED;
    }
    spr_halt_never();
    if (spr_was_halted(ok, error)) spr_error_set(error, SPR_UNANSWERED, TOO_LARGE);
    return ok;
}

static bool has_all_positions(const spr_row_checker *checker) {
    const char *position = checker->verifier->question.position;
    return checker->game && checker->game->positions && position && strcasecmp(position, "all") == 0;
}

static uint64_t positions_on(const spr_row_checker *checker, const spr_graph *graph) {
    const spr_plain_game *game = checker->game;
    return has_all_positions(checker) ? game->positions->count(game, graph) : 1;
}

static bool is_by_move(const spr_row_checker *checker) {
    return checker->verifier->question.command & SPR_FOR_MOVES;
}

static spr_cell label_of(const spr_input *input) {
    return (spr_cell){.known = true, .text = input->label, .length = input->label_length};
}

static bool is_next_stored(const walk *self, const spr_cell *labels) {
    const spr_cell *stored = spr_verifier_read(self->checker->verifier, self->until, self->passed);
    for (size_t label = 0; stored && label < SPR_LABELS; label++) {
        size_t place = self->checker->labels[label];
        if (place != SPR_NOWHERE && spr_cell_compare(&stored[place], &labels[label], SPR_LABEL)) return false;
    }
    return stored;
}

/* Without a queue, the rows are only counted. */
static void add_row(walk *self, const spr_cell *cells) {
    if (has_arrived(self)) return;
    if (self->until) self->passed += is_next_stored(self, cells);
    if (self->queue) spr_row_queue_add(self->queue, self->count, cells);
    self->count++;
}

static void add_moves(walk *self, const spr_input *input, spr_cell *cells) {
    SPR_AUTO(spr_stored_play) play = {&self->checker->verifier->question, .has_moves = true};
    SPR_AUTO(spr_move_list) list = {0};
    SPR_AUTO(spr_bytes) numbered = {0}, named = {0};
    const spr_replay *replay = &play.replay;
    spr_error error;
    if (!spr_stored_play_row(&play, input->graph, &cells[SPR_POSITION_LABEL], NULL, NULL, &error) ||
        !spr_replay_list(replay, replay->now, &list, &error)) {
        self->has_failed = true;
        return;
    }
    spr_position plain;
    const spr_naming naming = spr_replay_move_naming(replay, replay->now, &plain);
    for (size_t i = 0; i < list.moves.count; i++, numbered.size = named.size = 0) {
        spr_replay_put_move(replay, replay->now, spr_move_list_at(&list, i), &numbered);
        spr_put_named(naming, spr_bytes_text(&numbered), &named);
        cells[SPR_MOVE_LABEL] = spr_cell_bytes(&named);
        add_row(self, cells);
    }
}

static void add_positions(walk *self, const spr_input *input) {
    spr_cell cells[SPR_LABELS] = {[SPR_OWN_GRAPH] = label_of(input)};
    SPR_AUTO(spr_bytes) position = {0};
    for (uint64_t number = 0; number < positions_on(self->checker, input->graph) && may_go_on(self);
         number++) {
        const spr_plain_game *game = self->checker->game;
        position.size = 0;
        if (has_all_positions(self->checker))
            game->positions->write(game, input->graph, number, &position);
        else if (game && game->positions)
            game->positions->respell(game, input->graph, self->checker->verifier->question.position,
                                     &position);
        if (game && game->positions) cells[SPR_POSITION_LABEL] = spr_cell_bytes(&position);
        if (is_by_move(self->checker))
            add_moves(self, input, cells);
        else
            add_row(self, cells);
    }
}

static void count_positions(walk *self, const spr_input *input) {
    self->count += positions_on(self->checker, input->graph);
}

static void count_graph(walk *self, const spr_input *input SPR_UNUSED) { self->count++; }

/* Returns why it cannot, or NULL. It takes nothing but an expression, so that no question makes verify open a
 * file. A class whose size no formula gives is generated, unless the deadline is 0. */
static const char *count_graphs(const spr_row_checker *checker, const char *operand, double deadline,
                                uint64_t *count) {
    spr_expression expression;
    spr_error error;
    spr_expansion *expansion =
        spr_expression_parse(operand, &expression, &error) ? spr_expansion_create(&expression, &error) : NULL;
    if (!expansion) return "the graphs came from a file";
    walk self = {checker, count_graph, deadline, .count = spr_expansion_total(expansion)};
    bool ok =
        spr_expansion_is_counted(expansion) || deadline == 0 || visit_graphs(&self, &operand, 1, &error);
    spr_expansion_destroy(expansion);
    *count = self.count;
    return ok ? NULL : NOT_GENERATED;
}

/* Sets the number of rows and returns NULL, or else returns why the number cannot be found. With a deadline
 * of 0, it only finds whether the rows can be listed. */
static const char *expected_rows_count(const spr_row_checker *checker, double deadline, uint64_t *count) {
    const spr_question *question = &checker->verifier->question;
    const spr_texts *operands = &question->operands;
    if (checker->of_expressions) return "the question does not list the expressions";
    if (question->shard.count) return "a shard has only some of the rows";
    if (checker->of_products && (operands->count != 2 || !question->product))
        return "the question names no products";
    *count = checker->of_products;
    for (const char *at = question->product; checker->of_products && *at; at++) *count += *at == ',';
    for (size_t i = 0; i < operands->count; i++) {
        uint64_t graphs = 0;
        const char *obstacle = count_graphs(checker, operands->items[i], deadline, &graphs);
        if (obstacle) return obstacle;
        if (checker->of_products ? __builtin_mul_overflow(*count, graphs, count)
                                 : __builtin_add_overflow(*count, graphs, count))
            return "the family is too large to count";
    }
    if (deadline == 0 || (!has_all_positions(checker) && !is_by_move(checker))) return NULL;
    if (*count > spr_max(spr_sample_size(checker->verifier), SPR_USUAL_SAMPLE))
        return is_by_move(checker) ? "there are too many graphs to count their moves (raise --sample)"
                                   : "there are too many graphs to count their positions (raise --sample)";
    walk self = {.checker = checker,
                 .visit = is_by_move(checker) ? add_positions : count_positions,
                 .deadline = deadline};
    bool ok = visit_graphs(&self, operands->items, operands->count, &(spr_error){0});
    *count = self.count;
    return ok ? NULL : NOT_GENERATED;
}

static void keep_second_factor(walk *self, const spr_input *input) {
    *SPR_PUSH(&self->second_factors) = spr_copy_text(input->label, input->label_length);
}

static void add_products(walk *self, const spr_input *input) {
    spr_cell cells[SPR_LABELS] = {[SPR_G] = label_of(input)};
    for (size_t i = 0; i < self->second_factors.count; i++) {
        cells[SPR_H] = spr_cell_text(self->second_factors.items[i]);
        for (const char *name = self->checker->verifier->question.product; name;) {
            size_t length = strcspn(name, ",");
            cells[SPR_PRODUCT_LABEL] = (spr_cell){.known = true, .text = name, .length = length};
            add_row(self, cells);
            name = name[length] ? name + length + 1 : NULL;
        }
    }
}

/* Fills the queue with the rows, each as SPR_LABELS cells; labels that do not apply are unanswered. Call this
 * only if expected_rows_count has succeeded. */
static bool expected_rows_list(const spr_row_checker *checker, spr_stored_table *until, double deadline,
                               spr_row_queue *queue, spr_error *error) {
    static const spr_column labels[SPR_LABELS] = {{.type = SPR_LABEL}};
    const spr_texts *operands = &checker->verifier->question.operands;
    *queue = (spr_row_queue){.schema = SPR_SCHEMA(labels)};
    walk self = {.checker = checker,
                 .visit = keep_second_factor,
                 .deadline = deadline,
                 .queue = queue,
                 .until = until};
    bool ok = !checker->of_products || visit_graphs(&self, operands->items + 1, 1, error);
    self.visit = checker->of_products ? add_products : add_positions;
    ok = ok && visit_graphs(&self, operands->items, checker->of_products ? 1 : operands->count, error);
    for (size_t i = 0; i < self.second_factors.count; i++) free(self.second_factors.items[i]);
    free((void *)self.second_factors.items);
    return ok || has_arrived(&self);
}

bool spr_check_family_size(const spr_row_checker *checker, uint64_t total, bool is_cut_short,
                           double deadline) {
    spr_verifier *verifier = checker->verifier;
    uint64_t expected = 0;
    const char *obstacle = expected_rows_count(checker, is_cut_short ? 0 : deadline, &expected);
    if (obstacle) {
        spr_report(verifier, checker->counts ? SPR_SHORTFALL : SPR_SKIPPED, "total", "%s", obstacle);
        return false;
    }
    if (is_cut_short) return true;
    bool filters = spr_question_filters(&verifier->question), small = expected <= spr_sample_size(verifier);
    spr_check_total(verifier, checker->counts, filters, total, expected);
    if (!small && (checker->counts || filters))
        spr_report(verifier, SPR_SKIPPED, checker->counts ? "counts" : "total",
                   "the family has %" PRIu64 " rows, too many to solve again (raise --sample)", expected);
    return small;
}

typedef struct counting {
    const spr_row_checker *checker;
    spr_recount *recount;
    pthread_mutex_t lock;
} counting;

/* Whether the recount needs this column of the table. */
static bool is_wanted(const counting *self, size_t stored) {
    const spr_ranking_rule *rule = self->recount->ranking.rule;
    const spr_check *check = self->checker->fields[stored].check;
    for (size_t i = 0; rule && i < rule->per.count; i++)
        if (rule->per.items[i] == stored) return true;
    return rule ? rule->by == stored || (check && check->identifies)
                : stored < self->recount->tally.schema.count;
}

/* False if the tests leave the row out, which they may do even if one of them cannot be computed. */
static bool find_cells(const counting *self, spr_row_values *values, spr_cell *cells) {
    const spr_row_checker *checker = self->checker;
    const spr_exprs *exprs = &checker->clauses.exprs;
    if (spr_expr_judge(&values->cells) == SPR_NO_MATCH) return false;
    for (size_t place = 0; !values->row->lack && place < exprs->columns.count; place++) {
        size_t stored = checker->columns[place].stored;
        if (stored != SPR_NOWHERE && is_wanted(self, stored))
            cells[stored] = *spr_expr_cell(&values->cells, place);
    }
    return true;
}

static void add_cells(counting *self, uint64_t number, const spr_cell *cells) {
    spr_recount *recount = self->recount;
    SPR_LOCK(&self->lock);
    if (recount->tally.schema.count) spr_tally_add(&recount->tally, cells, 1);
    if (recount->ranking.rule)
        spr_ranking_add(&recount->ranking, cells, (spr_row_note){.origin.index = number});
    recount->kept++;
}

static void count_row(void *context, spr_case *row, uint64_t number, spr_cell *cells) {
    counting *self = context;
    const spr_row_checker *checker = self->checker;
    const spr_cell *labels[SPR_LABELS];
    for (size_t label = 0; label < SPR_LABELS; label++)
        labels[label] = cells[label].known ? &cells[label] : NULL;
    spr_error error;
    SPR_AUTO(spr_stored_play) play = {0};
    if (!spr_case_load(row, labels, NULL, &error) ||
        (checker->replays && !spr_case_replay(checker, row, &play, NULL, &error))) {
        spr_file_fault(checker->verifier, "the question is damaged: at %.200s: %s",
                       spr_bytes_text(&row->name), error.message);
        return;
    }
    if (row->game) spr_take_certified(checker->verifier, row);
    spr_row_values values;
    SPR_AUTO_FREE spr_cell *found = spr_alloc(checker->schema.count, sizeof *found);
    spr_row_values_begin(&values, checker, row, NULL, NULL, true);
    bool is_kept = find_cells(self, &values, found);
    if (is_kept && !spr_row_values_lack(&values)) add_cells(self, number, found);
    spr_row_values_end(&values);
    if (!is_kept) row->lack = SPR_LACKS_NOTHING;
}

/* The first column that the recount needs, and that is unknown or has no single right value; or else NULL. */
static const char *uncomputable(const counting *self) {
    const spr_row_checker *checker = self->checker;
    const spr_exprs *exprs = &checker->clauses.exprs;
    SPR_AUTO_FREE spr_selection needed = {0};
    spr_exprs_list_tested(exprs, &needed);
    for (size_t stored = 0; stored < checker->schema.count; stored++) {
        const char *name = checker->schema.columns[stored].name;
        size_t place = spr_exprs_place(exprs, name);
        if (is_wanted(self, stored) && place == exprs->columns.count) return name;
        if (is_wanted(self, stored))
            spr_expr_list_reads(exprs, &(spr_expr){SPR_OP_COLUMN, .place = place}, &needed);
    }
    for (size_t i = 0; i < needed.count; i++) {
        const spr_check *check = checker->columns[needed.items[i]].field.check;
        if (!check || !check->find) return spr_exprs_column(exprs, needed.items[i])->column.name;
    }
    return NULL;
}

bool spr_recount_rows(const spr_row_checker *checker, const char *check, spr_stored_table *until,
                      double deadline, spr_recount *recount) {
    spr_verifier *verifier = checker->verifier;
    counting self = {checker, recount, PTHREAD_MUTEX_INITIALIZER};
    const char *column = uncomputable(&self);
    if (column)
        spr_report(verifier, SPR_SKIPPED, check, "the plain solver cannot say what %.100s would be", column);
    else if (verifier->unanswered)
        spr_report(verifier, SPR_SKIPPED, check, "unanswered rows may belong anywhere");
    if (column || verifier->unanswered) return false;
    SPR_AUTO(spr_row_queue) queue = {0};
    spr_error error;
    bool listed = expected_rows_list(checker, until, deadline, &queue, &error);
    if (listed)
        recount->unsolved =
            spr_row_queue_solve(&queue, verifier, &checker->variant, check, deadline, count_row, &self);
    else
        spr_report(verifier, SPR_SKIPPED, check, "%s", error.message);
    return listed;
}
