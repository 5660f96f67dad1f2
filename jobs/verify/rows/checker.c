#include "jobs/verify/rows/checker.h"

#include "jobs/verify/common/counts.h"
#include "jobs/verify/rows/evidence.h"
#include "jobs/verify/rows/move_checks.h"
#include "jobs/verify/rows/row_values.h"

/* A row whose test was not answered is kept with nothing but its labels. */
static bool may_be_undecided(const spr_row_checker *checker, uint64_t number, const spr_cell *cells) {
    if (checker->hides_unanswered) return spr_undecided_has(&checker->undecided, number);
    for (size_t place = 0; place < checker->schema.count; place++)
        if (checker->schema.columns[place].type != SPR_LABEL && cells[place].known) return false;
    return checker->verifier->unanswered != 0;
}

bool spr_checker_has_answer(const spr_row_checker *checker, uint64_t number, const spr_cell *cells) {
    if (checker->of_expressions) return checker->value != SPR_NOWHERE && cells[checker->value].known;
    for (size_t place = 0; place < checker->schema.count; place++) {
        const spr_check *check = checker->fields[place].check;
        if (check && !check->cheap && cells[place].known) return true;
    }
    for (size_t place = 0; place < checker->clauses.exprs.columns.count; place++) {
        const spr_checked_column *column = &checker->columns[place];
        if (spr_needs_solver(column->field.check) &&
            (column->stored == SPR_NOWHERE ? !may_be_undecided(checker, number, cells)
                                           : cells[column->stored].known))
            return true;
    }
    return false;
}

/* A row while it is checked. */
typedef struct row_check {
    const spr_row_checker *checker;
    spr_case *row;
    uint64_t number;
    const spr_cell *cells;
    bool solving;
    spr_stored_play play;
    const spr_cell *codes[SPR_GRAPH_ROLES];
} row_check;

static bool reject(const row_check *self, const spr_column *column, const spr_cell *cell,
                   const char *objection, const char *detail) {
    return spr_cell_fault(self->checker->verifier, self->number, spr_bytes_text(&self->row->name), column,
                          cell, "%s%s", objection, detail);
}

static bool apply_critic(const row_check *self, const spr_field *field, size_t place,
                         spr_plain_critic *critic) {
    spr_case *row = self->row;
    spr_cell cell = self->cells[place];
    if (cell.text && !spr_case_take_text(row, field, &cell))
        return reject(self, &field->column, &cell, "the graph has no such vertex", "");
    if (cell.text) cell = spr_cell_bytes(&row->stored);
    row->contradicted = NULL;
    const char *objection = critic(row, field, &cell);
    if (objection) return reject(self, &field->column, &self->cells[place], objection, "");
    return !row->contradicted ||
           reject(self, &field->column, &self->cells[place], "that contradicts ", row->contradicted);
}

static bool can_find(const row_check *self, const spr_check *check) {
    return check && check->find && self->row->loaded && (check->cheap || self->solving);
}

static bool recompute(const row_check *self, const spr_field *field, size_t place) {
    if (self->solving && field->check->confirm)
        return apply_critic(self, field, place, field->check->confirm);
    if (!can_find(self, field->check)) return true;
    spr_cell right = spr_case_find(self->row, field);
    return !right.known ||
           spr_expect_cell(self->checker->verifier, self->number, spr_bytes_text(&self->row->name),
                           &field->column, &self->cells[place], right);
}

static bool can_derive(const row_check *self, const spr_check *check) {
    return check && check->derive && self->row->stated;
}

static bool follows_from_value(const row_check *self, size_t place) {
    const spr_field *field = &self->checker->fields[place];
    const spr_cell *cell = &self->cells[place];
    if (!can_derive(self, field->check) || spr_is_own_value(field->check) || !cell->known) return true;
    spr_cell right = spr_derive(self->row, field, self->row->stated);
    if (!right.known || (!cell->text == !right.text && !spr_cell_compare(cell, &right, field->column.type)))
        return true;
    unsigned relation = field->check->is_value ? spr_compare_values(self->row, cell, &right) : SPR_IS_APART;
    if (!relation || relation == SPR_IS_EQUAL) return true; /* a value has many spellings */
    self->row->flaw.size = 0;
    spr_cell_print(&right, field->column.type, &self->row->flaw);
    return reject(self, &field->column, cell, "the stored value gives ", spr_bytes_text(&self->row->flaw));
}

/* The columns of another game are checked only in the sample, on that game's own case. */
static bool check_guest(const row_check *self, spr_row_values *values, const spr_checked_column *column) {
    const spr_field *field = &column->field;
    if (!self->solving || !field->check || !self->cells[column->stored].known) return true;
    row_check other = {self->checker, spr_row_values_case(values, column), self->number, self->cells,
                       .solving = true};
    return !other.row->loaded ||
           (recompute(&other, field, column->stored) &&
            (!field->check->examine || apply_critic(&other, field, column->stored, field->check->examine)));
}

/* A row that may be undecided need not meet a test that takes a solver. */
static void check_extras(const row_check *self) {
    const spr_row_checker *checker = self->checker;
    const spr_exprs *exprs = &checker->clauses.exprs;
    bool undecided = exprs->tests.count && may_be_undecided(checker, self->number, self->cells), ok = true;
    spr_row_values values;
    spr_row_values_begin(&values, checker, self->row, self->cells, checker->from_file ? self->codes : NULL,
                         self->solving && !undecided);
    const char *name = spr_bytes_text(&self->row->name);
    for (size_t place = 0; ok && place < exprs->columns.count; place++) {
        const spr_checked_column *column = &checker->columns[place];
        if (column->stored == SPR_NOWHERE) continue;
        if (spr_exprs_column(exprs, place)->formula)
            ok = spr_row_values_check_formula(&values, place, self->number);
        else if (column->guest != SPR_NOWHERE)
            ok = check_guest(self, &values, column);
    }
    for (size_t i = 0; ok && i < exprs->tests.count; i++)
        ok = spr_check_test(checker->verifier, &values.cells, i, self->number, name);
    spr_row_values_end(&values);
}

static const spr_cell *cell_at(const row_check *self, size_t place) {
    return place == SPR_NOWHERE ? NULL : &self->cells[place];
}

bool spr_case_replay(const spr_row_checker *checker, spr_case *row, spr_stored_play *play,
                     const spr_cell *names, spr_error *error) {
    const spr_question *question = play->question = &checker->verifier->question;
    play->has_moves = checker->has_moves;
    const spr_cell position = spr_cell_bytes(&row->labels[SPR_POSITION_LABEL]),
                   move = spr_cell_bytes(&row->labels[SPR_MOVE_LABEL]);
    if (!spr_stored_play_row(play, row->graphs, &position, names,
                             question->command & SPR_FOR_MOVES ? &move : NULL, error))
        return false;
    row->play = play;
    if (spr_question_plays(question)) spr_case_take_position(row, play->replay.now);
    return true;
}

/* After moves, the stored graph6 no longer says what the graph was at the start. */
static bool load(row_check *self) {
    const spr_row_checker *checker = self->checker;
    bool plays = spr_question_plays(&checker->verifier->question);
    const spr_cell *labels[SPR_LABELS], **codes = self->codes;
    for (size_t label = 0; label < SPR_LABELS; label++)
        labels[label] = cell_at(self, self->checker->labels[label]);
    for (size_t part = 0; part < SPR_GRAPH_ROLES; part++)
        codes[part] = plays ? NULL : cell_at(self, self->checker->codes[part]);
    if (self->checker->of_expressions) {
        spr_case_label(self->row, labels);
        return true;
    }
    spr_error error;
    return (spr_case_load(self->row, labels, checker->from_file ? codes : NULL, &error) &&
            (!checker->replays || !self->row->loaded ||
             spr_case_replay(checker, self->row, &self->play, cell_at(self, checker->names), &error))) ||
           spr_row_fault(self->checker->verifier, self->number, spr_bytes_text(&self->row->name), "%s",
                         error.message);
}

/* Whether the row may be a comparison, or another expression that gives no game. A row of counts may lack its
 * expression. */
static bool may_compare(const row_check *self) {
    const spr_row_checker *checker = self->checker;
    if (!checker->of_expressions || checker->has_extras) return false;
    for (size_t place = 0; place < checker->schema.count; place++) {
        const spr_check *check = checker->fields[place].check;
        if (check && !check->identifies && !spr_is_own_value(check)) return false;
    }
    const spr_cell *expression = cell_at(self, checker->labels[SPR_OWN_GRAPH]);
    return !expression || !expression->known || spr_gives_no_game(expression);
}

static bool recompute_all(const row_check *self) {
    bool ok = true;
    for (size_t place = 0; ok && place < self->checker->schema.count; place++)
        if (self->checker->fields[place].check && self->cells[place].known)
            ok = recompute(self, &self->checker->fields[place], place);
    return ok;
}

/* The stored winning move by numbers, or NULL. */
static const char *stored_move(const row_check *self) {
    size_t place = spr_schema_place(self->checker->schema, "winning_move");
    return place < self->checker->schema.count && self->cells[place].text &&
                   spr_case_take_text(self->row, &self->checker->fields[place], &self->cells[place])
               ? spr_bytes_text(&self->row->stored)
               : NULL;
}

/* A certificate spares the plain solver its work. A mirror is sought only once that has given up. */
static bool solve_again(const row_check *self) {
    const spr_verifier *verifier = self->checker->verifier;
    spr_case *row = self->row;
    bool may_be_proved = self->solving && row->loaded && row->game;
    if (may_be_proved) spr_take_certified(verifier, row);
    if (!recompute_all(self)) return false;
    if (!may_be_proved || !row->lack || !spr_prove_by_mirror(verifier->question.game, row, stored_move(self)))
        return true;
    row->lack = SPR_LACKS_NOTHING;
    return recompute_all(self);
}

/* Cells are recomputed before they are compared with each other, so that the fault names the wrong one. */
void spr_checker_check(const spr_row_checker *checker, spr_case *row, uint64_t number, spr_cell *cells,
                       bool solving) {
    row_check self = {checker, row, number, cells, .solving = solving};
    for (size_t place = 0; place < checker->schema.count; place++)
        spr_cell_shorten(&cells[place], checker->schema.columns[place].type);
    bool ok = checker->counts || load(&self);
    row->may_compare = may_compare(&self);
    if (row->lack == SPR_LACKS_GRAPH) self.solving = false;
    ok = ok && solve_again(&self);
    for (size_t place = 0; ok && place < checker->schema.count; place++) {
        const spr_check *check = checker->fields[place].check;
        bool can_read = row->loaded || !checker->fields[place].names_vertices || !checker->from_file;
        if (check && check->examine && cells[place].known && can_read)
            ok = apply_critic(&self, &checker->fields[place], place, check->examine);
    }
    for (size_t place = 0; ok && place < checker->schema.count; place++)
        ok = follows_from_value(&self, place);
    if (ok && checker->has_extras) check_extras(&self);
    row->play = NULL;
    spr_stored_play_free(&self.play);
}
