#include "jobs/verify/rows/row_values.h"

/* The other game reads the graph for itself, since loops may count there. It starts from the row's position,
 * if both games have positions, with their letters in the same places. */
static void load_guest(const spr_row_values *self, spr_case *guest) {
    const spr_case *row = self->row;
    const spr_plain_game *game = guest->game;
    spr_cell cells[SPR_LABELS];
    const spr_cell *labels[SPR_LABELS];
    for (size_t label = 0; label < SPR_LABELS; label++) {
        cells[label] = spr_cell_bytes(&self->row->labels[label]);
        labels[label] = cells[label].length ? &cells[label] : NULL;
    }
    SPR_AUTO(spr_bytes) start = {0};
    if (game->positions &&
        !(row->game && row->game->positions && row->game->letters_on_edges == game->letters_on_edges)) {
        game->positions->respell(game, row->graphs, NULL, &start);
        cells[SPR_POSITION_LABEL] = spr_cell_bytes(&start);
    }
    labels[SPR_POSITION_LABEL] = game->positions ? &cells[SPR_POSITION_LABEL] : NULL;
    if (!spr_case_load(guest, labels, self->codes, &(spr_error){0})) guest->lack = SPR_LACKS_ROOM;
    guest->play = row->play;
}

spr_case *spr_row_values_case(spr_row_values *values, const spr_checked_column *column) {
    if (column->guest == SPR_NOWHERE) return values->row;
    spr_case *guest = &values->guests[column->guest];
    if (guest->game) return guest;
    const spr_checked_game *other = &values->checker->guests.items[column->guest];
    *guest = spr_case_blank(other->game->plain, &other->variant, &values->checker->verifier->team->budget);
    spr_case_reset(guest, values->row->allowance);
    if (values->row->loaded) load_guest(values, guest);
    return guest;
}

static spr_cell find(void *context, size_t place) {
    spr_row_values *self = context;
    const spr_checked_column *column = &self->checker->columns[place];
    const spr_check *check = column->field.check;
    if (self->stored && column->stored != SPR_NOWHERE) return self->stored[column->stored];
    if (!check || (column->guest != SPR_NOWHERE && !self->solving)) return (spr_cell){0};
    spr_case *row = spr_row_values_case(self, column);
    spr_cell cell = check->find && row->loaded && (check->cheap || self->solving)
                        ? spr_case_find(row, &column->field)
                    : check->derive && row->stated ? spr_derive(row, &column->field, row->stated)
                                                   : (spr_cell){0};
    if (!cell.text) return cell;
    spr_bytes_put(&self->texts[place], cell.text,
                  cell.length); /* the case reuses its own for the next cell */
    return spr_cell_bytes(&self->texts[place]);
}

static unsigned compare(void *context, size_t place, const spr_cell *other) {
    spr_row_values *self = context;
    const spr_cell *value = spr_expr_cell(&self->cells, place);
    return value->known ? spr_compare_values(self->row, value, other) : 0;
}

void spr_row_values_begin(spr_row_values *values, const spr_row_checker *checker, spr_case *row,
                          const spr_cell *stored, const spr_cell *const *codes, bool solving) {
    const spr_exprs *exprs = &checker->clauses.exprs;
    *values = (spr_row_values){{exprs, values, find, .compare = compare},
                               checker,
                               row,
                               stored,
                               codes,
                               solving,
                               spr_alloc(checker->guests.count, sizeof(spr_case)),
                               spr_alloc(exprs->columns.count, sizeof(spr_bytes))};
    spr_expr_row_init(&values->cells);
}

spr_lack spr_row_values_lack(const spr_row_values *values) {
    for (size_t i = 0; i < values->checker->guests.count; i++)
        if (values->guests[i].lack > values->row->lack) values->row->lack = values->guests[i].lack;
    return values->row->lack;
}

void spr_row_values_end(spr_row_values *values) {
    spr_row_values_lack(values);
    for (size_t i = 0; i < values->checker->guests.count; i++)
        if (values->guests[i].game) spr_case_free(&values->guests[i]);
    for (size_t place = 0; place < values->cells.exprs->columns.count; place++)
        spr_bytes_free(&values->texts[place]);
    spr_expr_row_free(&values->cells);
    spr_free_all(values->guests, values->texts);
}

/* A second name for a value may spell it otherwise than the plain solver does. */
bool spr_row_values_check_formula(spr_row_values *values, size_t place, uint64_t number) {
    const spr_row_checker *checker = values->checker;
    const spr_cell *stored = &values->stored[checker->columns[place].stored];
    const spr_expr_column *column = spr_exprs_column(values->cells.exprs, place);
    if (stored->known && spr_exprs_origin(values->cells.exprs, place)->is_value) {
        unsigned relation = compare(values, column->formula->place, stored);
        if (!relation || relation == SPR_IS_EQUAL) return true;
    }
    return spr_check_formula(checker->verifier, &values->cells, place, stored, number,
                             spr_bytes_text(&values->row->name));
}
