#include "jobs/verify/rows/checks.h"

#include <ctype.h>

#include "io/graphs/graph6.h"
#include "jobs/query/scope.h"
#include "jobs/verify/rows/mirror_checks.h"
#include "jobs/verify/rows/move_checks.h"
#include "solver/plain/invariants.h"
#include "solver/plain/values/canonical.h"
#include "solver/plain/values/diamonds.h"
#include "solver/plain/values/heat.h"
#include "solver/plain/values/infinitesimals.h"
#include "solver/plain/values/notation.h"
#include "solver/value/functions.h"
#include "solver/value/integers.h"

/* The bits of spr_check.settings: the commands and kinds of game whose tables may have a column. */
enum {
    ANY = 1 << 0,
    FACTOR = 1 << 1, /* the column also exists with the prefix g_ or h_ */
    SINGLE = 1 << 2,
    PRODUCTS = 1 << 3,
    GAME = 1 << 4,
    WITH_OUTCOME = 1 << 5,
    IMPARTIAL = 1 << 6,
    PARTIZAN = 1 << 7,
    POSITIONED = 1 << 8,
    EXPRESSION = 1 << 9,
    MOVES = 1 << 10,
    SCORED = 1 << 11,
    GRAPH = ANY | FACTOR,
    VALUED = PARTIZAN | EXPRESSION,
};

static spr_cell find_label(spr_case *row, const spr_field *field) {
    return spr_cell_text(spr_bytes_text(&row->labels[field->check->which]));
}

static spr_cell find_vertices(spr_case *row, const spr_field *field) {
    return spr_cell_integer(row->graphs[field->part].order);
}

static spr_cell find_edges(spr_case *row, const spr_field *field) {
    const spr_graph *graph = &row->graphs[field->part];
    return spr_cell_integer((int64_t)(graph->size + graph->surplus.count));
}

static const char *examine_edges(spr_case *row, const spr_field *field, const spr_cell *cell) {
    if (field->part == SPR_OWN_GRAPH) spr_case_state(row, field->column.name, SPR_EDGES_FACT, cell->number);
    return NULL;
}

static spr_cell find_graph6(spr_case *row, const spr_field *field) {
    row->right.size = 0;
    const spr_graph *graph = &row->graphs[field->part];
    (graph->surplus.count ? spr_multigraph_write : spr_graph6_write)(graph, &row->right);
    return spr_cell_text(spr_bytes_text(&row->right));
}

static bool is_settled(spr_case *row) { return spr_case_settled(row, &row->forms.stop_check); }

static spr_cell if_settled(spr_case *row, spr_cell cell) { return is_settled(row) ? cell : (spr_cell){0}; }

spr_cell spr_derive(spr_case *row, const spr_field *field, spr_plain_form value) {
    if (!is_settled(row)) return (spr_cell){0};
    row->right.size = 0;
    return if_settled(row, field->check->derive(row, field, value));
}

static spr_cell find_derived(spr_case *row, const spr_field *field) {
    spr_plain_arena arena;
    return spr_case_arena(row, &arena) ? spr_derive(row, field, spr_plain_value(&arena, row->search.start))
                                       : (spr_cell){0};
}

static spr_cell cell_of(spr_plain_number number) {
    int64_t denominator = spr_plain_denominator(number);
    return (spr_cell){
        .known = true, .number = number / (SPR_PLAIN_ONE / denominator), .denominator = denominator};
}

static const char *examine_fraction(spr_case *row SPR_UNUSED, const spr_field *field SPR_UNUSED,
                                    const spr_cell *cell) {
    bool dyadic = cell->denominator > 0 && !(cell->denominator & (cell->denominator - 1));
    return dyadic && (cell->denominator == 1 || cell->number % 2) ? NULL
                                                                  : "that is no dyadic in lowest terms";
}

/* The columns whose cells are values, as the `which` of their checks. */
enum { OWN_VALUE, REDUCED_FORM, ATOMIC_WEIGHT };

/* NULL if the cell is undefined. */
static spr_plain_form value_in(spr_case *row, const spr_field *field, spr_plain_form value) {
    switch (field->check->which) {
    case REDUCED_FORM: return spr_plain_reduced(&row->forms, value);
    case ATOMIC_WEIGHT: return spr_plain_atomic_weight(&row->forms, value);
    default: return value;
    }
}

static void write_value(spr_case *row, spr_plain_form value, spr_bytes *text) {
    if (value)
        spr_plain_write(&row->forms, value, text);
    else
        spr_bytes_put_text(text, SPR_NO_WEIGHT);
}

static spr_cell derive_value(spr_case *row, const spr_field *field, spr_plain_form value) {
    write_value(row, value_in(row, field, value), &row->right);
    return spr_cell_bytes(&row->right);
}

static spr_cell derive_all_small(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    return spr_cell_integer(spr_plain_is_all_small(&row->forms, value));
}

static spr_cell derive_birthday(spr_case *row SPR_UNUSED, const spr_field *field SPR_UNUSED,
                                spr_plain_form value) {
    return spr_cell_integer(value->depth);
}

static spr_cell derive_outcome(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    bool left_loses = spr_plain_at_most(&row->forms, value, &spr_plain_zero);
    bool right_loses = spr_plain_at_most(&row->forms, &spr_plain_zero, value);
    return spr_cell_text(left_loses ? (right_loses ? "P" : "R") : (right_loses ? "L" : "N"));
}

static spr_cell derive_kind(spr_case *row SPR_UNUSED, const spr_field *field SPR_UNUSED,
                            spr_plain_form value) {
    return spr_cell_text(spr_plain_kind(value));
}

/* The canonical form of an integer plus a half is an integer pair too, and its temperature is -1/2. */
static spr_cell derive_integer_pair(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    return spr_cell_integer(strcmp(spr_plain_kind(value), "integer-pair") == 0 ||
                            spr_plain_temperature(&row->forms, value) <= -SPR_PLAIN_ONE / 2);
}

static spr_cell derive_temperature(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    return cell_of(spr_plain_temperature(&row->forms, value));
}

static spr_cell derive_mean(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    return cell_of(spr_plain_mean(&row->forms, value));
}

static spr_cell derive_stop(spr_case *row, const spr_field *field, spr_plain_form value) {
    return cell_of(spr_plain_stop(&row->forms, value, field->check->which, field->check->integers));
}

static spr_cell derive_thermograph(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    spr_plain_write_thermograph(&row->forms, value, &row->right);
    return spr_cell_bytes(&row->right);
}

static spr_cell derive_subvalues(spr_case *row, const spr_field *field SPR_UNUSED, spr_plain_form value) {
    return spr_cell_integer((int64_t)spr_plain_subvalues(&row->forms, value));
}

/* Skips what only looks like a relation: = in the definitions, bars within braces, and the brackets of a
 * power such as ^<2>. */
bool spr_gives_no_game(const spr_cell *expression) {
    size_t length = expression->length;
    while (length && strchr("; \t\r\n", expression->text[length - 1])) length--;
    SPR_AUTO_FREE char *text = spr_copy_text(expression->text, length);
    const char *last = strrchr(text, ';');
    if (!last) last = text;
    if (strstr(last, ":=")) return false;
    int64_t depth = 0;
    for (const char *at = last; *at; at++) {
        size_t digits = *at == '<' ? strspn(at + 1, "0123456789") : 0, letters = 0;
        while (isalpha((unsigned char)at[letters]) || at[letters] == '_') letters++;
        const spr_function *function = spr_function_named(at, letters);
        depth += (*at == '{') - (*at == '}');
        if (function && function->describe) return true;
        if (letters)
            at += letters - 1;
        else if (digits && at[1 + digits] == '>')
            at += 1 + digits;
        else if (!depth && spr_relation_take(&(const char *){at}))
            return true;
    }
    return false;
}

/* Whether the text is yes, no, an outcome, a kind or a thermograph. */
static bool is_description(const char *text) {
    for (const char *const *kind = spr_kind_names; *kind; kind++)
        if (strcmp(text, *kind) == 0) return true;
    return strcmp(text, "yes") == 0 || strcmp(text, "no") == 0 || strncmp(text, "0:", 2) == 0 ||
           (strlen(text) == 1 && strchr("LRNP", *text));
}

static bool is_undefined(const spr_cell *cell) {
    return cell->length == strlen(SPR_NO_WEIGHT) && memcmp(cell->text, SPR_NO_WEIGHT, cell->length) == 0;
}

static const char *examine_value(spr_case *row, const spr_field *field, const spr_cell *cell) {
    bool is_own = spr_is_own_value(field->check);
    if (is_own && !row->game && is_description(cell->text)) {
        row->lack = SPR_LACKS_VALUE;
        return row->may_compare ? NULL : "that is for a comparison, which has no other column and no test";
    }
    if (field->check->which == ATOMIC_WEIGHT && is_undefined(cell)) return NULL;
    spr_plain_form form = spr_plain_read(&row->forms, cell->text);
    bool canonical = form && spr_plain_canonical(&row->forms, form) == form;
    if (!is_settled(row)) return NULL;
    if (!canonical) return form ? "that is no canonical form" : "that is no value";
    if (is_own) row->stated = form;
    return NULL;
}

static const char *confirm_value(spr_case *row, const spr_field *field, const spr_cell *cell) {
    spr_plain_arena arena;
    if (!row->loaded || !spr_case_arena(row, &arena)) return NULL;
    spr_plain_form right = value_in(row, field, spr_plain_value(&arena, row->search.start));
    bool same = right ? spr_plain_read(&row->forms, cell->text) == right : is_undefined(cell);
    row->flaw.size = 0;
    spr_bytes_put_text(&row->flaw, "should be ");
    if (!same) write_value(row, right, &row->flaw);
    return is_settled(row) && !same ? spr_bytes_text(&row->flaw) : NULL;
}

static spr_plain_form read_cell(spr_case *row, const spr_cell *cell) {
    row->stored.size = 0;
    spr_bytes_put(&row->stored, cell->text, cell->length);
    return spr_plain_read(&row->forms, spr_bytes_text(&row->stored));
}

spr_cell spr_respell_value(spr_case *row, const spr_cell *cell) {
    spr_plain_form form = read_cell(row, cell);
    row->right.size = 0;
    if (form) spr_plain_write(&row->forms, form, &row->right);
    return is_settled(row) && form ? spr_cell_bytes(&row->right) : (spr_cell){0};
}

bool spr_bound_is_value(const char *bound, spr_budget *budget) {
    SPR_AUTO(spr_case) row = {.search.budget = budget, .forms.budget = budget};
    spr_case_reset(&row, (spr_stop_check){0});
    return strcmp(bound, SPR_NO_WEIGHT) == 0 || spr_plain_read(&row.forms, bound) || !is_settled(&row);
}

unsigned spr_compare_values(spr_case *row, const spr_cell *a, const spr_cell *b) {
    if (is_undefined(a) || is_undefined(b))
        return is_undefined(a) == is_undefined(b) ? SPR_IS_EQUAL : SPR_IS_APART;
    spr_plain_form first = read_cell(row, a), second = read_cell(row, b);
    if (!first || !second) return is_settled(row), 0;
    bool at_most = spr_plain_at_most(&row->forms, first, second),
         at_least = spr_plain_at_most(&row->forms, second, first);
    return !is_settled(row)      ? 0
           : at_most && at_least ? SPR_IS_EQUAL
           : at_most             ? SPR_IS_LESS
           : at_least            ? SPR_IS_GREATER
                                 : SPR_IS_CONFUSED;
}

static spr_cell find_invariant(spr_case *row, const spr_field *field) {
    spr_stop_check stop_check = row->allowance;
    spr_cell cell =
        spr_plain_invariant(field->check->which, &row->graphs[field->part], &stop_check, &row->right);
    return spr_case_settled(row, &stop_check) ? cell : (spr_cell){0};
}

/* The next columns depend on the options as the rules give them, and not only on the canonical form. */

static spr_cell find_tree_size(spr_case *row, const spr_field *field SPR_UNUSED) {
    spr_plain_arena arena;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    return if_settled(row, spr_cell_integer(spr_plain_tree_size(&arena, row->search.start)));
}

static spr_cell find_positions(spr_case *row, const spr_field *field SPR_UNUSED) {
    spr_plain_arena arena;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    return if_settled(row, spr_cell_integer(spr_plain_count_followers(&arena, row->search.start)));
}

static spr_cell find_guides(spr_case *row, const spr_field *field) {
    spr_plain_arena arena;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    spr_plain_options guides;
    row->right.size = 0;
    for (unsigned side = 0; side < 2; side++) {
        spr_plain_guides(&arena, row->search.start, side, field->check->integers, &guides);
        if (guides.count) spr_bytes_printf(&row->right, "%s%c", row->right.size ? " " : "", "LR"[side]);
        for (unsigned i = 0; i < guides.count; i++) {
            spr_bytes_put_char(&row->right, i ? ',' : ':');
            spr_plain_name_move(guides.moves[i], &row->right);
        }
    }
    return if_settled(row, spr_cell_text(row->right.size ? spr_bytes_text(&row->right) : "none"));
}

static spr_cell find_diamond(spr_case *row, const spr_field *field) {
    const spr_check *check = field->check;
    spr_plain_arena arena;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    bool holds = spr_plain_has_diamond(&arena, row->search.start, check->which, check->integers, check->all);
    return if_settled(row, spr_cell_integer(holds));
}

static spr_cell find_partition(spr_case *row, const spr_field *field) {
    return spr_plain_find_theorem_for(row, field->check->integers, NULL);
}

/* clang-format off */
#define LABEL(name, settings, label) \
    {name, SPR_LABEL, settings, find_label, .which = (label), .cheap = true, .identifies = true}
#define INVARIANT(name, type, invariant) {name, type, GRAPH, find_invariant, .which = SPR_PLAIN_##invariant}
#define VERDICT(name, kind) \
    {name, SPR_BOOLEAN, GRAPH, spr_plain_find_verdict, spr_examine_verdict, .which = (kind)}
#define COUNT(name, kind) \
    {name, SPR_INTEGER, GRAPH, spr_plain_find_count, spr_examine_verdict, .which = (kind)}
#define WITNESS(name, kind) \
    {name, SPR_TEXT, GRAPH, NULL, spr_examine_witness, spr_confirm_witness, \
     .evidence = SPR_WITNESS_EVIDENCE, .which = (kind)}
#define DERIVED(name, type, deriver) name, type, VALUED, find_derived, .derive = (deriver)
#define FRACTION(name, deriver) DERIVED(name, SPR_FRACTION, deriver), .examine = examine_fraction
#define VALUE(name, kind) \
    {DERIVED(name, SPR_TEXT, derive_value), .examine = examine_value, .confirm = confirm_value, \
     .which = (kind), .is_value = true, .is_derived = (kind) != OWN_VALUE}
#define PAIRS(name, condition, whole, every) \
    {name, SPR_BOOLEAN, PARTIZAN, find_diamond, .which = (condition), .integers = (whole), .all = (every)}
#define GUIDED(name, condition) \
    PAIRS(name "_z", condition, true, false), PAIRS(name "_d", condition, false, false)
#define DIAMOND(name, condition) GUIDED(name, condition), PAIRS(name "_all", condition, false, true)
/* clang-format on */

static const spr_check checks[] = {
    LABEL("graph", SINGLE, SPR_OWN_GRAPH),
    LABEL("position", POSITIONED, SPR_POSITION_LABEL),
    LABEL("expression", EXPRESSION, SPR_OWN_GRAPH),
    LABEL("g", PRODUCTS, SPR_G),
    LABEL("h", PRODUCTS, SPR_H),
    LABEL("product", PRODUCTS, SPR_PRODUCT_LABEL),
    LABEL("move", MOVES, SPR_MOVE_LABEL),
    {"wins", SPR_BOOLEAN, MOVES, spr_plain_find_wins, spr_examine_wins, .needs_play = true},
    {"winning_moves", SPR_TEXT, GAME, spr_plain_find_winning_moves, .needs_play = true},
    {"best", SPR_BOOLEAN, SCORED, spr_plain_find_best, .needs_play = true},
    {"best_move", SPR_TEXT, SCORED, spr_plain_find_best_move, .needs_play = true},
    {"best_moves", SPR_TEXT, SCORED, spr_plain_find_winning_moves, .needs_play = true},
    {"position_after", SPR_LABEL, GAME, spr_plain_find_position_after, .cheap = true, .needs_play = true},
    {"names", SPR_LABEL, SINGLE, spr_plain_find_names, .cheap = true, .needs_play = true},
    {"input_names", SPR_LABEL, SINGLE, spr_plain_find_input_names, .cheap = true, .needs_play = true},
    {"vertices", SPR_INTEGER, GRAPH, find_vertices, .cheap = true},
    {"edges", SPR_INTEGER, GRAPH, find_edges, examine_edges, .cheap = true},
    {"graph6", SPR_LABEL, GRAPH, find_graph6, .cheap = true, .is_code = true},
    INVARIANT("min_degree", SPR_INTEGER, MIN_DEGREE),
    INVARIANT("max_degree", SPR_INTEGER, MAX_DEGREE),
    INVARIANT("regular", SPR_BOOLEAN, REGULAR),
    INVARIANT("components", SPR_INTEGER, COMPONENTS),
    INVARIANT("connected", SPR_BOOLEAN, CONNECTED),
    INVARIANT("bipartite", SPR_BOOLEAN, BIPARTITE),
    INVARIANT("diameter", SPR_EXTENDED, DIAMETER),
    INVARIANT("girth", SPR_EXTENDED, GIRTH),
    INVARIANT("triangles", SPR_INTEGER, TRIANGLES),
    INVARIANT("matching_number", SPR_INTEGER, MATCHING_NUMBER),
    INVARIANT("clique_number", SPR_INTEGER, CLIQUE_NUMBER),
    INVARIANT("independence_number", SPR_INTEGER, INDEPENDENCE_NUMBER),
    INVARIANT("chromatic_number", SPR_INTEGER, CHROMATIC_NUMBER),
    INVARIANT("domination_number", SPR_INTEGER, DOMINATION_NUMBER),
    INVARIANT("automorphisms", SPR_INTEGER, AUTOMORPHISMS),
    INVARIANT("orbits", SPR_INTEGER, ORBITS),
    VERDICT("opposable", SPR_PLAIN_OPPOSITION),
    VERDICT("almost_opposable", SPR_PLAIN_ALMOST),
    VERDICT("compatibly_almost_opposable", SPR_PLAIN_COMPATIBLE),
    COUNT("oppositions", SPR_PLAIN_OPPOSITION),
    COUNT("almost_oppositions", SPR_PLAIN_ALMOST),
    WITNESS("opposition", SPR_PLAIN_OPPOSITION),
    WITNESS("almost_opposition", SPR_PLAIN_ALMOST),
    WITNESS("compatible_opposition", SPR_PLAIN_COMPATIBLE),
    {"theorem", SPR_TEXT, PRODUCTS, spr_plain_find_theorem, .examine = spr_examine_theorem},
    {"grundy", SPR_INTEGER, IMPARTIAL, spr_plain_find_grundy, .examine = spr_examine_grundy},
    {"outcome", SPR_TEXT, WITH_OUTCOME | EXPRESSION, spr_plain_find_outcome, spr_examine_outcome,
     .derive = derive_outcome},
    {SPR_MOVE_CHECK(spr_examine_move), .settings = GAME, .confirm = spr_confirm_move},
    VALUE("value", OWN_VALUE),
    VALUE("reduced", REDUCED_FORM),
    VALUE("atomic_weight", ATOMIC_WEIGHT),
    {DERIVED("all_small", SPR_BOOLEAN, derive_all_small)},
    {DERIVED("birthday", SPR_INTEGER, derive_birthday)},
    {DERIVED("kind", SPR_TEXT, derive_kind)},
    {DERIVED("integer_pair", SPR_BOOLEAN, derive_integer_pair)},
    {FRACTION("temperature", derive_temperature)},
    {FRACTION("mean", derive_mean)},
    {FRACTION("left_stop", derive_stop), .which = 0},
    {FRACTION("right_stop", derive_stop), .which = 1},
    {DERIVED("left_integer_stop", SPR_INTEGER, derive_stop), .which = 0, .integers = true},
    {DERIVED("right_integer_stop", SPR_INTEGER, derive_stop), .which = 1, .integers = true},
    {DERIVED("thermograph", SPR_TEXT, derive_thermograph)},
    {DERIVED("subvalues", SPR_INTEGER, derive_subvalues)},
    {"tree_size", SPR_INTEGER, PARTIZAN, .find = find_tree_size},
    {"positions", SPR_INTEGER, PARTIZAN, .find = find_positions},
    {"guide_options_z", SPR_TEXT, PARTIZAN, find_guides, .integers = true},
    {"guide_options_d", SPR_TEXT, PARTIZAN, find_guides, .integers = false},
    GUIDED("diamond", SPR_PLAIN_BETWEEN),
    PAIRS("diamond_all_z", SPR_PLAIN_BETWEEN, true, true),
    PAIRS("diamond_all_d", SPR_PLAIN_BETWEEN, false, true),
    DIAMOND("diamond_meet", SPR_PLAIN_MEET),
    DIAMOND("diamond_le", SPR_PLAIN_LE),
    DIAMOND("diamond_left_lf", SPR_PLAIN_LEFT_LF),
    DIAMOND("diamond_right_lf", SPR_PLAIN_RIGHT_LF),
    DIAMOND("diamond_left_le", SPR_PLAIN_LEFT_LE),
    DIAMOND("diamond_right_le", SPR_PLAIN_RIGHT_LE),
    DIAMOND("triangle", SPR_PLAIN_TRIANGLE),
    {"diamond_theorem_z", SPR_TEXT, PARTIZAN, find_partition, .integers = true},
    {"diamond_theorem_d", SPR_TEXT, PARTIZAN, find_partition, .integers = false},
};

static unsigned setting_of(unsigned command, const spr_game *game) {
    static const unsigned of_kind[] = {[SPR_WITH_GRUNDY_VALUES] = WITH_OUTCOME | IMPARTIAL,
                                       [SPR_WITH_CANONICAL_FORMS] = WITH_OUTCOME | PARTIZAN,
                                       [SPR_WITH_OUTCOMES] = WITH_OUTCOME,
                                       [SPR_WITH_FIXED_STARTER] = 0,
                                       [SPR_WITH_SCORES] = SCORED};
    if (command == SPR_FOR_VALUE) return EXPRESSION;
    if (!game) return ANY | (command == SPR_FOR_PRODUCTS ? PRODUCTS : SINGLE);
    return ANY | SINGLE | GAME | of_kind[game->kind] | (game->positions ? POSITIONED : 0U) |
           (command & SPR_FOR_MOVES ? MOVES : 0U);
}

spr_field spr_field_named(const char *name, unsigned command, const spr_game *game) {
    spr_field field = {.column.name = name};
    const spr_game *named = game ? spr_game_of_column(name) : NULL;
    if (named && named->name == game->name) name = spr_column_stem(name);
    unsigned setting = setting_of(command, game);
    if (setting & PRODUCTS && (strncmp(name, "g_", 2) == 0 || strncmp(name, "h_", 2) == 0)) {
        field.part = *name == 'g' ? SPR_G : SPR_H;
        setting = FACTOR;
        name += 2;
    }
    for (const spr_check *check = checks; check < checks + SPR_COUNT(checks); check++)
        if (check->settings & setting && strcmp(check->name, name) == 0) field.check = check;
    if (setting & SCORED && field.check && !spr_column_def_find(name, command, game, &(spr_error){0}))
        field.check = NULL; /* only a damaged file has a winner here */
    const spr_check *own = game ? spr_check_of_game(game->plain, name) : NULL;
    if (own) field.check = own;
    if (field.check) field.column.type = field.check->type;
    const spr_column_def *def =
        setting & SINGLE ? spr_column_def_find(name, command, game, &(spr_error){0}) : NULL;
    field.names_vertices = def && def->names_vertices;
    field.is_moves = def && def->is_moves;
    return field;
}
