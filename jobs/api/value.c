/* `value`: columns for each expression. It is all one thread's work, on rank 0. */

#include "base/clock.h"
#include "io/expression_list.h"
#include "jobs/batch/choice.h"
#include "jobs/batch/gathering.h"
#include "jobs/output/session.h"

typedef struct evaluating {
    spr_query query;
    const spr_options *options;
    spr_expression_list list;
    size_t next;
    spr_solver solver;
    spr_gathering gathered;
} evaluating;

typedef struct parsing {
    spr_query_row *row;
    spr_error *error;
    bool ok;
} parsing;

static void parse(void *context, spr_algebra *algebra) {
    parsing *self = context;
    spr_query_row *row = self->row;
    self->ok = spr_value_parse(algebra, row->expression, &row->evaluation, self->error);
    row->evaluation_epoch =
        spr_algebra_stop_check(algebra)->stop == SPR_RUNNING ? spr_algebra_epoch(algebra) : 0;
}

static bool has_formula(const spr_query *query) {
    for (size_t place = 0; place < spr_query_places(query); place++)
        if (!spr_query_def(query, place)) return true;
    return false;
}

/* A comparison, or a function such as IsAllSmall, gives no game. So it has only the column `value`. */
static bool suits_evaluation(const spr_query *query, const spr_evaluation *result, spr_error *error) {
    if (!result->compares && !result->describe) return true;
    for (size_t place = 0; place < spr_query_places(query); place++) {
        const spr_column_def *property = spr_query_def(query, place);
        if (!property || property->identifies) continue;
        bool is_result = strcmp(property->column.name, "value") == 0;
        if (!is_result || query->clauses.exprs.tests.count || has_formula(query))
            return spr_fail(error, SPR_BAD_INPUT, "%s, and %s %s; ask that of the %s instead",
                            result->compares ? "a comparison is yes or no" : "the result is no game",
                            is_result ? "cannot be tested as a" : "has no", property->column.name,
                            result->compares ? "difference" : "game itself");
    }
    return true;
}

static bool next(void *context, spr_query_row *row, spr_error *error) {
    evaluating *run = context;
    const spr_listed_expression *given = &run->list.items[run->next++];
    row->expression = given->text;
    *row->inputs = (spr_input){.label = given->text, .label_length = strlen(given->text)};
    parsing self = {row, error, true};
    spr_solver_run(&run->solver, parse, &self);
    return (self.ok && suits_evaluation(&run->query, &row->evaluation, error)) ||
           spr_listed_expression_locate(given, error);
}

static void *create(const void *context) { return (void *)context; }
static void destroy(void *context) { (void)context; }
static bool open_all(void *context, spr_reader chunk, spr_error *error) {
    return (void)context, (void)chunk, (void)error, true;
}

static void heed_halt(void *unused SPR_UNUSED, spr_stop_check *stop_check) {
    if (spr_halt_is_due()) stop_check->stop = SPR_STOP_CANCELLED;
}

static bool answer_rows(evaluating *run, spr_error *error) {
    const spr_evaluator_plan plan = {&run->query, .source = {run, create, destroy, open_all, .next = next}};
    void *evaluator = spr_evaluators.create(&plan);
    SPR_AUTO(spr_bytes) bytes = {0};
    spr_choice_write(&(spr_choice){.stride = 1}, &bytes);
    bool ok = spr_evaluators.open(evaluator, spr_reader_of(&bytes), error);
    while (ok && run->next < run->list.count) {
        double allowed = run->options->time_each;
        spr_stop_check *stop_check = &run->solver.search.stop_check;
        *stop_check = (spr_stop_check){.deadline = allowed != 0 ? spr_now() + allowed : 0, .poll = heed_halt};
        ok = spr_evaluators.read(evaluator, &(spr_start){0}, error);
        if (ok) spr_evaluators.answer(evaluator, &run->solver);
        bytes.size = 0;
        spr_evaluators.collect(evaluator, &bytes);
        ok = ok && spr_may_go_on(error) && spr_gathering_add(&run->gathered, spr_reader_of(&bytes), error);
    }
    spr_evaluators.destroy(evaluator);
    return ok;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    evaluating *run = context;
    bool ok = true;
    if (!session->team->rank) {
        spr_store *store = spr_store_create(&session->team->budget, 1);
        run->solver.valuer.algebra = spr_algebra_create(store);
        run->gathered = spr_gathering_begin(&run->query, &session->report, NULL);
        ok = (answer_rows(run, error) || error->status == SPR_ENOUGH) &&
             spr_gathering_finish(&run->gathered, error);
        spr_store_destroy(store);
    }
    return spr_world_agree(session->team->world, ok, error);
}

static void explain(void *context, spr_bytes *text) {
    spr_gathering_explain(&((evaluating *)context)->gathered, text);
}

static bool digest(void *context, const char *near SPR_UNUSED, spr_bytes *text, spr_error *error SPR_UNUSED) {
    spr_expression_list_digest(&((evaluating *)context)->list, text);
    return true;
}

static bool run_value(const spr_invocation *call, spr_error *error) {
    evaluating run = {.options = call->options};
    bool reads_pipe = false;
    for (size_t i = 0; i < call->operand_count; i++) reads_pipe |= strcmp(call->operands[i], "-") == 0;
    bool ok = spr_query_init(&run.query, call->options, error) &&
              (spr_world_rank(call->world) || call->checking ||
               spr_expression_list_read(&run.list, call->operands, call->operand_count, error));
    const spr_job job = {
        {&run.query.table, &run.query.question, .context = &run, .digest = digest, .afresh = true},
        work,
        explain,
        .reads_pipe = reads_pipe};
    ok = spr_world_agree(call->world, ok, error);
    if (spr_was_halted(ok, error)) spr_explain_fruitless_halt(call->options, error);
    ok = ok && spr_session_run(call, &job, error);
    spr_gathering_free(&run.gathered);
    spr_expression_list_free(&run.list);
    spr_query_free(&run.query);
    return ok;
}

const spr_command spr_value_command = {
    .name = "value",
    .usage = "EXPRESSION...",
    .summary = "simplify, add and compare game values",
    .details =
        "Prints the canonical form of each expression, or yes or no for a comparison. With - it reads one\n"
        "expression a line from standard input. An expression has numbers, ups and nimbers (1/2v3*2),\n"
        "braces ({3||2|1}), + and -, switches (+-1), names (g := {1|0}; g+g), and at most one of\n"
        "== != < <= > >= <| |> and <> (confused). Quote expressions, for the shell's sake.\n\n"
        "The functions may be written Cool(g,t) or g.Cool(t). Cool, Heat, Pow and PowTo take two values.\n"
        "Freeze, AtomicWeight, ReducedCanonicalForm, Tiny, Miny, IsAllSmall, IsNumber, IsInteger and\n"
        "OutcomeClass take one, as does each column: Temperature, Mean, LeftStop, Birthday and so on.\n\n"
        "Examples:\n"
        "  sprague value '{3|2}+^*' --columns value,temperature,thermograph\n"
        "  sprague value '^+^ > *' '{1|0}-1/2 <> 0'\n"
        "  sprague value 'g := {5|1||0}; g.Cool(1/2)' '(^+^+*).AtomicWeight'\n"
        "  sprague value 'a={2|1||0}; a+a+a' --notation cgsuite",
    .fewest = 1,
    .most = SIZE_MAX,
    .bit = SPR_FOR_VALUE,
    .collective = true,
    .run = run_value,
};
