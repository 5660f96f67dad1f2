#include "jobs/verify/rows/plan.h"

#include "jobs/query/games.h"
#include "jobs/verify/common/counts.h"
#include "jobs/verify/rows/move_checks.h"

/* The labels that identify a row of this question, as bits. */
static unsigned identifying_labels(const spr_row_checker *checker) {
    if (checker->of_products) return 1U << SPR_G | 1U << SPR_H | 1U << SPR_PRODUCT_LABEL;
    return 1U << SPR_OWN_GRAPH | (checker->game && checker->game->positions ? 1U << SPR_POSITION_LABEL : 0) |
           (checker->verifier->question.command & SPR_FOR_MOVES ? 1U << SPR_MOVE_LABEL : 0);
}

static void note_needs(spr_row_checker *checker, const spr_check *check) {
    checker->replays |= check->needs_play;
    checker->has_moves |= check->needs_play && !check->cheap;
}

/* The column of the clauses that is stored in this place, if it is calculated or of another game. */
static const spr_expr_column *extra_column(const spr_row_checker *checker, size_t stored) {
    const spr_exprs *exprs = &checker->clauses.exprs;
    size_t place = spr_exprs_place(exprs, checker->schema.columns[stored].name);
    const spr_expr_column *column = place < exprs->columns.count ? spr_exprs_column(exprs, place) : NULL;
    return column && (column->formula || column->game) ? column : NULL;
}

static bool check_type(spr_row_checker *checker, const spr_column *column, spr_type wanted) {
    return spr_type_suits(column->type, wanted, checker->counts) ||
           spr_file_fault(checker->verifier, "the column %s has the wrong encoding", column->name);
}

static bool add_field(spr_row_checker *checker, size_t place) {
    const spr_column *column = &checker->schema.columns[place];
    const spr_question *question = &checker->verifier->question;
    spr_field *field = &checker->fields[place];
    checker->hides_unanswered &= column->type == SPR_LABEL;
    const spr_expr_column *extra = extra_column(checker, place);
    checker->has_extras |= extra != NULL;
    if (extra) return check_type(checker, column, extra->column.type);
    *field = spr_field_named(column->name, question->command, question->game);
    if (!field->check) {
        if (!spr_is_part_of_fraction(checker->schema, place))
            spr_report(checker->verifier, SPR_SHORTFALL, "column", "%.100s is unknown to verify",
                       column->name);
        return true;
    }
    if (field->check->identifies) checker->labels[field->check->which] = place;
    if (field->check->is_code) checker->codes[field->part] = place;
    if (spr_is_own_value(field->check)) checker->value = place;
    if (field->check->find == spr_plain_find_input_names) checker->names = place;
    note_needs(checker, field->check);
    checker->solves |= !field->check->cheap;
    return check_type(checker, column, field->column.type);
}

static bool read_variant(spr_row_checker *checker, const spr_game *game, spr_plain_variant *variant) {
    const spr_question *question = &checker->verifier->question;
    if (!game) return true;
    const spr_plain_game *plain = game->plain;
    *variant = (spr_plain_variant){game->takes_digraphs, spr_question_plays_multigraphs(question, game),
                                   .misere = game->rules->misere};
    if (!plain->read_options) return true;
    variant->settings = memcpy(spr_alloc(plain->settings_size, 1), plain->settings, plain->settings_size);
    const spr_named_texts options = spr_options_for_game(question, game);
    const char *damaged = plain->read_options(&options, variant->settings);
    return !damaged || spr_file_fault(checker->verifier, "the question is damaged at --%s", damaged);
}

static bool find_guest(spr_row_checker *checker, const spr_game *game, size_t *guest) {
    for (*guest = 0; *guest < checker->guests.count; ++*guest)
        if (checker->guests.items[*guest].game == game) return true;
    *SPR_PUSH(&checker->guests) = (spr_checked_game){.game = game};
    return read_variant(checker, game, &checker->guests.items[*guest].variant);
}

static bool add_column(spr_row_checker *checker, size_t place) {
    const spr_question *question = &checker->verifier->question;
    const spr_expr_column *column = spr_exprs_column(&checker->clauses.exprs, place);
    spr_checked_column *own = &checker->columns[place];
    size_t stored = spr_schema_place(checker->schema, column->column.name);
    *own = (spr_checked_column){.stored = stored < checker->schema.count ? stored : SPR_NOWHERE,
                                .guest = SPR_NOWHERE};
    if (column->formula || !column->source) return true;
    own->field = spr_field_named(column->column.name, column->game ? SPR_FOR_SOLVE : question->command,
                                 column->game ? column->game : question->game);
    own->field.is_moves &= !column->game;
    const spr_check *check = own->field.check;
    bool computed = check && check->find &&
                    (!checker->of_expressions || checker->value != SPR_NOWHERE || check->identifies);
    if (!computed && own->stored == SPR_NOWHERE)
        spr_report(checker->verifier, SPR_SHORTFALL, "test", "%.100s is neither stored nor computed here",
                   column->column.name);
    if (check) note_needs(checker, check);
    checker->solves |= spr_needs_solver(check);
    return !column->game || find_guest(checker, column->game, &own->guest);
}

static bool bounds_are_values(const spr_row_checker *checker, const spr_expr *expr) {
    if (!expr || !expr->left) return true;
    const spr_expr *bound = expr->right;
    if (expr->op != SPR_OP_COMPARE || expr->left->op != SPR_OP_COLUMN || bound->op != SPR_OP_CONSTANT ||
        !spr_exprs_column(&checker->clauses.exprs, expr->left->place)->is_value)
        return bounds_are_values(checker, expr->left) && bounds_are_values(checker, bound);
    spr_error error;
    spr_error_set(&error, SPR_FAILED, "'%.200s' is no value", bound->constant.text);
    return spr_bound_is_value(bound->constant.text, &checker->verifier->team->budget) ||
           spr_question_fault(checker->verifier, &error);
}

static bool add_clauses(spr_row_checker *checker) {
    const spr_exprs *exprs = &checker->clauses.exprs;
    checker->columns = spr_alloc(exprs->columns.count, sizeof *checker->columns);
    checker->has_extras |= exprs->tests.count != 0;
    bool ok = true;
    for (size_t place = 0; ok && place < exprs->columns.count; place++) ok = add_column(checker, place);
    for (size_t i = 0; ok && i < exprs->tests.count; i++)
        ok = bounds_are_values(checker, exprs->tests.items[i]);
    return ok;
}

bool spr_checker_init(spr_row_checker *checker, spr_verifier *verifier, spr_schema schema, bool counts) {
    *checker = (spr_row_checker){.verifier = verifier,
                                 .game = verifier->game,
                                 .from_file = spr_question_has_file(&verifier->question),
                                 .of_products = verifier->question.command == SPR_FOR_PRODUCTS,
                                 .of_expressions = verifier->question.command == SPR_FOR_VALUE,
                                 .counts = counts,
                                 .hides_unanswered = verifier->question.where.count != 0,
                                 .value = SPR_NOWHERE,
                                 .names = SPR_NOWHERE,
                                 .replays = spr_question_plays(&verifier->question),
                                 .has_moves = spr_question_plays(&verifier->question),
                                 .schema = schema,
                                 .fields = spr_alloc(schema.count, sizeof *checker->fields)};
    for (size_t label = 0; label < SPR_LABELS; label++) checker->labels[label] = SPR_NOWHERE;
    for (size_t part = 0; part < SPR_GRAPH_ROLES; part++) checker->codes[part] = SPR_NOWHERE;
    bool ok = read_variant(checker, verifier->question.game, &checker->variant) &&
              spr_verifier_read_clauses(verifier, schema, &checker->clauses);
    for (size_t place = 0; ok && place < schema.count; place++) ok = add_field(checker, place);
    ok = ok && add_clauses(checker);
    for (unsigned label = 0; ok && !counts && label < SPR_LABELS; label++)
        if (identifying_labels(checker) >> label & 1 && checker->labels[label] == SPR_NOWHERE)
            ok = spr_file_fault(verifier, "a column that identifies the rows is missing");
    if (checker->of_expressions)
        spr_report(verifier, SPR_SKIPPED, "answers", "the expressions are not evaluated again");
    return ok;
}

void spr_checker_free(spr_row_checker *checker) {
    spr_clauses_free(&checker->clauses);
    for (size_t i = 0; i < checker->guests.count; i++) free(checker->guests.items[i].variant.settings);
    spr_free_all(checker->columns, checker->guests.items, checker->variant.settings, checker->fields,
                 checker->undecided.rows.items);
}
