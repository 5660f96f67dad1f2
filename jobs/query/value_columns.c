#include "jobs/query/value_columns.h"

#include <strings.h>

#include "solver/value/integers.h"
#include "solver/value/operators.h"
#include "solver/value/subvalues.h"
#include "solver/value/thermograph.h"

/* Few readers need all their parameters. */
#define READER(name)                                                                                         \
    static spr_cell name(__attribute__((unused)) const spr_column_def *column, spr_query_row *row,           \
                         __attribute__((unused)) spr_algebra *algebra,                                       \
                         __attribute__((unused)) spr_bytes *text)

/* A larger list of followers is not kept for the next column, since it is no longer charged to the budget. */
enum { KEPT_FOLLOWER_BYTES = 8 << 20, BOUND_BYTES = 1 << 30 };

typedef struct reading {
    const spr_column_def *column;
    spr_query_row *row;
    spr_bytes *text;
    spr_cell cell;
} reading;

static void read_cell(void *context, spr_algebra *algebra) {
    reading *self = context;
    spr_query_row *row = self->row;
    self->text->size = 0;
    self->cell = self->column->read(self->column, row, algebra, self->text);
    if (spr_algebra_stop_check(algebra)->stop == SPR_RUNNING && row->followers.bytes <= KEPT_FOLLOWER_BYTES)
        return;
    spr_followers_free(&row->followers);
    row->followers_epoch = 0;
}

/* Finds a cell with the column's `read`. */
static spr_cell find_in_store(const spr_column_def *column, spr_query_row *row, spr_bytes *text) {
    reading self = {column, row, text, {0}};
    spr_solver_run(row->solver, read_cell, &self);
    return self.cell;
}

static spr_value value_of(spr_query_row *row, spr_algebra *algebra, spr_grain grain) {
    if (!row->expression) return spr_solver_game_value(row->solver, grain);
    if (row->evaluation_epoch != spr_algebra_epoch(algebra))
        spr_value_parse(algebra, row->expression, &row->evaluation, &(spr_error){0});
    bool sound = spr_algebra_stop_check(algebra)->stop == SPR_RUNNING;
    row->evaluation_epoch = sound ? spr_algebra_epoch(algebra) : 0;
    return sound ? row->evaluation.value : (spr_value){0};
}

static spr_cell fraction_cell(spr_dyadic x, spr_stop_check *stop_check) {
    spr_cell cell = {.known = true};
    if (!spr_dyadic_split(x, &cell.number, &cell.denominator))
        spr_request_stop(stop_check, SPR_STOP_OVERFLOW);
    return cell;
}

READER(read_value) {
    spr_value value = value_of(row, algebra, SPR_EXACT);
    if (row->evaluation.compares) return spr_cell_text(row->evaluation.holds ? "yes" : "no");
    if (row->evaluation.describe)
        row->evaluation.describe(algebra, value, text);
    else
        spr_value_print(algebra, value, row->notation, text);
    return spr_cell_bytes(text);
}

/* The columns whose cells are values. Each has its kind for its `form`. */
enum { OWN_VALUE, REDUCED_FORM, ATOMIC_WEIGHT };

/* False if the cell is undefined. */
static bool value_in(const spr_column_def *column, spr_query_row *row, spr_algebra *algebra,
                     spr_value *value) {
    *value = value_of(row, algebra, column->coarse ? SPR_COARSE : SPR_EXACT);
    if (column->form == REDUCED_FORM) *value = spr_value_reduced(algebra, *value);
    return column->form != ATOMIC_WEIGHT || spr_value_atomic_weight(algebra, *value, value);
}

READER(read_derived_value) {
    spr_value value;
    if (!value_in(column, row, algebra, &value)) return spr_cell_text(SPR_NO_WEIGHT);
    spr_value_print(algebra, value, row->notation, text);
    return spr_cell_bytes(text);
}

static bool spell_weight(const char *given, spr_bytes *spelt, spr_error *error) {
    if (strcasecmp(given, SPR_NO_WEIGHT) != 0) return spr_spell_value(given, spelt, error);
    spr_bytes_put_text(spelt, SPR_NO_WEIGHT);
    return true;
}

READER(read_all_small) {
    return spr_cell_integer(spr_value_is_all_small(algebra, value_of(row, algebra, SPR_EXACT)));
}

READER(read_birthday) {
    return spr_cell_integer(spr_value_birthday(algebra, value_of(row, algebra, SPR_EXACT)));
}

READER(read_outcome) {
    spr_value value = value_of(row, algebra, SPR_EXACT);
    return spr_outcome_cell(spr_value_wins(algebra, value, 0), spr_value_wins(algebra, value, 1));
}

READER(read_kind) {
    return spr_cell_text(spr_kind_names[spr_value_kind(algebra, value_of(row, algebra, SPR_EXACT))]);
}

READER(read_integer_pair) {
    return spr_cell_integer(spr_value_is_integer_pair(algebra, value_of(row, algebra, SPR_EXACT)));
}

READER(read_mean) {
    return fraction_cell(spr_value_mean(algebra, value_of(row, algebra, SPR_COARSE)),
                         spr_algebra_stop_check(algebra));
}

READER(read_stop) {
    return fraction_cell(spr_value_stop(algebra, value_of(row, algebra, SPR_COARSE), column->side),
                         spr_algebra_stop_check(algebra));
}

READER(read_integer_stop) {
    return fraction_cell(spr_value_integer_stop(algebra, value_of(row, algebra, SPR_EXACT), column->side),
                         spr_algebra_stop_check(algebra));
}

READER(read_temperature) {
    return fraction_cell(spr_value_temperature(algebra, value_of(row, algebra, SPR_EXACT)),
                         spr_algebra_stop_check(algebra));
}

static spr_cell find_temperature(const spr_column_def *column, spr_query_row *row, spr_bytes *text) {
    if (row->expression) return find_in_store(column, row, text);
    return fraction_cell(spr_solver_temperature(row->solver), &row->solver->search.stop_check);
}

READER(read_thermograph) {
    spr_value_print_thermograph(algebra, value_of(row, algebra, SPR_COARSE), text);
    return spr_cell_bytes(text);
}

READER(read_subvalues) {
    return spr_cell_integer(spr_value_count_subvalues(algebra, value_of(row, algebra, SPR_EXACT)));
}

static spr_followers *followers_of(spr_query_row *row, const spr_algebra *algebra) {
    if (row->followers_epoch != spr_algebra_epoch(algebra))
        spr_followers_begin(&row->followers, &row->solver->valuer, row->inputs->graph,
                            spr_solver_state(row->solver));
    row->followers_epoch = spr_algebra_epoch(algebra);
    return &row->followers;
}

READER(read_guide_options) {
    spr_followers *list = followers_of(row, algebra);
    SPR_AUTO_FREE spr_words places = {0};
    for (unsigned side = 0; side < 2; side++, places.count = 0) {
        spr_guide_options(list, 0, side, column->diamond.integers, &places);
        for (size_t i = 0; i < places.count; i++) {
            spr_bytes_put_text(text, i ? "," : side ? " R:" : "L:");
            spr_follower_name_move(list, 0, side, list->moves.items[places.items[i]].move, text);
        }
    }
    return text->size ? spr_cell_bytes(text) : spr_cell_text("none");
}

READER(read_diamond) {
    return spr_cell_integer(spr_has_diamond(followers_of(row, algebra), 0, column->diamond));
}

READER(read_theorem) {
    return spr_theorem_cell(followers_of(row, algebra), spr_fits_some_partition, column->diamond, text);
}

READER(read_tree_size) {
    spr_followers_tree_size(followers_of(row, algebra), text);
    return spr_cell_digits(spr_bytes_text(text));
}

READER(read_positions) { return spr_cell_integer((int64_t)spr_followers_count(followers_of(row, algebra))); }

spr_cell spr_find_value_outcome(spr_query_row *row, spr_bytes *text) {
    return find_in_store(&(spr_column_def){.read = read_outcome}, row, text);
}

/* clang-format off */
#define OF_VALUE(name, type, summary, reader, ...) \
    {{name, type, summary}, SPR_IN_VALUED, SPR_COST_VALUE, find_in_store, .read = (reader), __VA_ARGS__}

#define OF_FOLLOWERS(name, type, summary, reader, ...) \
    {{name, type, summary}, SPR_IN_PARTIZAN, SPR_COST_MOVE, find_in_store, .read = (reader), __VA_ARGS__}

/* A property of some pair of guide options over each domain; and one of every pair that needs no domain. */
#define GUIDED(name, claim, which) \
    OF_FOLLOWERS(name "_z", SPR_BOOLEAN, "whether some guide options over the integers have " claim, read_diamond, .diamond = {which, true, false}), \
    OF_FOLLOWERS(name "_d", SPR_BOOLEAN, "the same over the dyadics", read_diamond, .diamond = {which, false, false})
#define DIAMOND(name, claim, which) \
    GUIDED(name, claim, which), \
    OF_FOLLOWERS(name "_all", SPR_BOOLEAN, "whether all options GL and GR have " claim, read_diamond, .diamond = {which, .all = true})
/* clang-format on */

const spr_column_def spr_value_columns[] = {
    OF_VALUE("value", SPR_TEXT, "the canonical form", read_value, .usual = SPR_IN_EXPRESSION,
             .is_value = true),
    OF_VALUE("kind", SPR_TEXT, "the first that fits of integer, number, integer-pair, number-pair and other",
             read_kind, .words = spr_kind_names),
    OF_VALUE("integer_pair", SPR_BOOLEAN, "whether it equals some {m|n} with integers m and n",
             read_integer_pair, .coarse = false),
    {{"temperature", SPR_FRACTION,
      "the least tax on moves that leaves a number; negative for a number itself"},
     SPR_IN_VALUED,
     SPR_COST_VALUE,
     find_temperature,
     .read = read_temperature,
     .coarse = true},
    OF_VALUE("mean", SPR_FRACTION, "what one of many copies is worth", read_mean, .coarse = true),
    OF_VALUE("left_stop", SPR_FRACTION, "the number that best play reaches if Left begins", read_stop,
             .coarse = true),
    OF_VALUE("right_stop", SPR_FRACTION, "the same if Right begins", read_stop, .coarse = true, .side = 1),
    OF_VALUE("left_integer_stop", SPR_INTEGER, "the integer that best play reaches if Left begins",
             read_integer_stop, .side = 0),
    OF_VALUE("right_integer_stop", SPR_INTEGER, "the same if Right begins", read_integer_stop, .side = 1),
    OF_VALUE("thermograph", SPR_TEXT, "the corners tax:stop of Left's wall, a bar, and those of Right's",
             read_thermograph, .coarse = true),
    OF_VALUE("subvalues", SPR_INTEGER,
             "how many distinct values the full braces spell out, short ones and itself too", read_subvalues,
             .coarse = false),
    OF_VALUE("birthday", SPR_INTEGER, "the most moves that can be made in the canonical form", read_birthday,
             .coarse = false),
    OF_VALUE("all_small", SPR_BOOLEAN, "whether play in the canonical form can reach no number but 0",
             read_all_small, .coarse = false),
    OF_VALUE("atomic_weight", SPR_TEXT, "how many ups an all-small value is worth; undefined for any other",
             read_derived_value, .is_value = true, .form = ATOMIC_WEIGHT, .spell = spell_weight),
    OF_VALUE("reduced", SPR_TEXT, "the reduced canonical form: the simplest value that is infinitely close",
             read_derived_value, .is_value = true, .form = REDUCED_FORM, .coarse = true),
    OF_FOLLOWERS("tree_size", SPR_INTEGER, "the nodes of the full game tree", read_tree_size, .coarse = true),
    OF_FOLLOWERS("positions", SPR_INTEGER, "the distinct labelled positions in that tree", read_positions,
                 .coarse = true),
    OF_FOLLOWERS("guide_options_z", SPR_TEXT, "the moves that reach the integer stops, or none",
                 read_guide_options, .names_vertices = true, .diamond.integers = true),
    OF_FOLLOWERS("guide_options_d", SPR_TEXT, "the moves that reach the stops, or none", read_guide_options,
                 .names_vertices = true, .diamond.integers = false),
    GUIDED("diamond", "GL <| x <| GR for such an x", SPR_DIAMOND),
    OF_FOLLOWERS("diamond_all_z", SPR_BOOLEAN,
                 "whether all options GL and GR have GL <| x <| GR for an integer x", read_diamond,
                 .diamond = {SPR_DIAMOND, true, true}),
    OF_FOLLOWERS("diamond_all_d", SPR_BOOLEAN, "the same for a dyadic x", read_diamond,
                 .diamond = {SPR_DIAMOND, false, true}),
    DIAMOND("diamond_meet", "a GLR that is a GRL", SPR_DIAMOND_MEET),
    DIAMOND("diamond_le", "some GLR <= some GRL", SPR_DIAMOND_LE),
    DIAMOND("diamond_left_lf", "some GLR <| GR", SPR_DIAMOND_LEFT_LF),
    DIAMOND("diamond_right_lf", "GL <| some GRL", SPR_DIAMOND_RIGHT_LF),
    DIAMOND("diamond_left_le", "some GLR <= GR", SPR_DIAMOND_LEFT_LE),
    DIAMOND("diamond_right_le", "GL <= some GRL", SPR_DIAMOND_RIGHT_LE),
    DIAMOND("triangle", "GL <| GR", SPR_TRIANGLE),
    OF_FOLLOWERS("diamond_theorem_z", SPR_TEXT,
                 "holds if some partition of the followers meets the diamond theorem over the integers, or "
                 "the first that fails",
                 read_theorem, .names_vertices = true, .diamond.integers = true),
    OF_FOLLOWERS("diamond_theorem_d", SPR_TEXT, "the same over the dyadics", read_theorem,
                 .names_vertices = true, .diamond.integers = false),
    {.find = NULL}};

typedef struct trial {
    const char *other;
    spr_query_row *row;
    spr_bytes *text;
    spr_error *error;
    bool ok;
    const spr_column_def *column;
    unsigned relation;
} trial;

static void read_other(void *context, spr_algebra *algebra) {
    trial *self = context;
    spr_evaluation other;
    self->ok = spr_value_parse(algebra, self->other, &other, self->error) &&
               (!other.compares || spr_fail(self->error, SPR_BAD_INPUT, "a comparison is no value")) &&
               (!other.describe || spr_fail(self->error, SPR_BAD_INPUT, "that gives no game"));
    self->text->size = 0;
    if (self->ok) spr_value_print(algebra, other.value, SPR_BRACES, self->text);
}

bool spr_spell_value(const char *given, spr_bytes *spelt, spr_error *error) {
    spr_budget budget = {.limit = BOUND_BYTES};
    spr_store *store = spr_store_create(&budget, 1);
    spr_stop_check stop_check = {0};
    trial self = {given, .text = spelt, .error = error, .ok = true};
    spr_algebra_run(spr_algebra_create(store), &stop_check, true, read_other, &self);
    spr_store_destroy(store);
    return (self.ok &&
            (stop_check.stop == SPR_RUNNING || spr_fail(error, SPR_BAD_INPUT, "it is too large"))) ||
           spr_error_locate(error, "the value '%.100s'", given);
}

/* A value that another game has printed can fail to be read only by passing a limit. */
static void compare_with_other(void *context, spr_algebra *algebra) {
    trial *self = context;
    spr_evaluation other;
    spr_value value;
    bool is_defined = value_in(self->column, self->row, algebra, &value),
         other_is_defined = strcmp(self->other, SPR_NO_WEIGHT) != 0;
    if (!is_defined || !other_is_defined)
        self->relation = is_defined == other_is_defined ? SPR_IS_EQUAL : SPR_IS_APART;
    else if (spr_value_parse(algebra, self->other, &other, &(spr_error){0}))
        self->relation = spr_value_compare(algebra, value, other.value);
    else
        spr_request_stop(spr_algebra_stop_check(algebra), SPR_STOP_OVERFLOW);
}

unsigned spr_compare_row_value(const spr_column_def *column, spr_query_row *row, const char *other) {
    trial self = {other, row, .column = column};
    spr_solver_run(row->solver, compare_with_other, &self);
    return self.relation;
}
