#include "io/expr/parse.h"

#include <ctype.h>

#include "base/numbers.h"
#include "io/expr/build.h"
#include "io/expr/print.h"
#include "io/expr/words.h"

enum { MOST_SHOWN = 100 };

typedef struct parser {
    spr_exprs *exprs;
    const char *text, *at;
    unsigned depth;
    spr_error *error;
} parser;

/* Puts the place before the message, and yields NULL. A character of UTF-8 counts once. */
static const spr_expr *fail_at(const parser *self, const char *at) {
    size_t characters = 1, shown = strnlen(self->text, MOST_SHOWN);
    for (const char *before = self->text; before < at; before++) characters += (*before & 0xc0) != 0x80;
    while ((self->text[shown] & 0xc0) == 0x80) shown--;
    const char *more = self->text[shown] ? "..." : "";
    if (*at)
        spr_error_locate(self->error, "at character %zu of '%.*s%s'", characters, (int)shown, self->text,
                         more);
    else
        spr_error_locate(self->error, "at the end of '%.*s%s'", (int)shown, self->text, more);
    return NULL;
}

#define REFUSE(self, at, ...) (spr_error_set((self)->error, SPR_BAD_INPUT, __VA_ARGS__), fail_at(self, at))

static char peek(parser *self) { return *(self->at = spr_past_spaces(self->at)); }

/* Takes a symbol, or a whole word. */
static bool accept(parser *self, const char *token) {
    peek(self);
    bool found = isalpha((unsigned char)*token) ? spr_begins_with_word(self->at, token)
                                                : strncmp(self->at, token, strlen(token)) == 0;
    if (found) self->at += strlen(token);
    return found;
}

static const spr_expr *apply(parser *self, const char *at, spr_expr shape) {
    const spr_expr *result = spr_expr_apply(self->exprs, shape, self->error);
    return result ? result : fail_at(self, at);
}

/* A whole number may have any size, since a count may be compared with it. */
static const spr_expr *parse_number(parser *self) {
    const char *start = self->at;
    size_t whole = strspn(start, "0123456789"),
           decimals = start[whole] == '.' ? strspn(start + whole + 1, "0123456789") : 0;
    self->at += whole + decimals + (decimals != 0);
    if (isalpha((unsigned char)*self->at) || *self->at == '_')
        return REFUSE(self, self->at, "expected an operator after the number, as in 2*edges");
    SPR_AUTO(spr_bytes) digits = {0}, power = spr_bytes_format("1%0*d", (int)decimals, 0);
    spr_bytes_put(&digits, start, whole);
    spr_bytes_put(&digits, self->at - decimals, decimals);
    const char *first = spr_bytes_text(&digits);
    const spr_expr *number =
        spr_expr_constant(self->exprs, spr_cell_digits(first + strspn(first, "0")), SPR_INTEGER);
    if (!decimals) return number;
    const spr_expr *scale =
        spr_expr_constant(self->exprs, spr_cell_digits(spr_bytes_text(&power)), SPR_INTEGER);
    return apply(self, start, (spr_expr){SPR_OP_DIVIDE, .left = number, .right = scale});
}

static bool take_column(parser *self, size_t length, size_t *place) {
    SPR_AUTO_FREE char *name = spr_copy_text(self->at, length);
    SPR_AUTO(spr_bytes) spelling = {0};
    spr_expr_column found;
    if (!spr_exprs_look_up(self->exprs, name, &found, &spelling, self->error)) return fail_at(self, self->at);
    self->at += length;
    *place = spr_exprs_add(self->exprs, found);
    return true;
}

static const spr_expr *parse_column(parser *self, size_t length) {
    size_t place = 0;
    return take_column(self, length, &place) ? spr_expr_of_column(self->exprs, place) : NULL;
}

static const spr_expr *parse_from(parser *self, spr_operator loosest);

static const spr_expr *parse_nested(parser *self, spr_operator loosest) {
    if (++self->depth > SPR_DEEPEST_BRACKETS)
        return REFUSE(self, self->at, "nested too deeply: the limit is %d", SPR_DEEPEST_BRACKETS);
    const spr_expr *inner = parse_from(self, loosest);
    self->depth--;
    return inner;
}

static const spr_expr *close_bracket(parser *self, const spr_expr *inner) {
    return !inner || accept(self, ")") ? inner : REFUSE(self, self->at, "expected an operator or ')'");
}

static const spr_expr *parse_function(parser *self, spr_operator op, const char *start) {
    if (!accept(self, "(")) return REFUSE(self, self->at, "expected '(' after %s", spr_operator_names[op]);
    const spr_expr *result = parse_nested(self, SPR_OP_OR);
    if (result && op == SPR_OP_ABS)
        return close_bracket(self, apply(self, start, (spr_expr){op, .left = result}));
    if (result && peek(self) != ',')
        return REFUSE(self, self->at, "%s takes two numbers or more", spr_operator_names[op]);
    while (result && accept(self, ",")) {
        const spr_expr *next = parse_nested(self, SPR_OP_OR);
        result = next ? apply(self, start, (spr_expr){op, .left = result, .right = next}) : NULL;
    }
    return close_bracket(self, result);
}

static const spr_expr *parse_operand(parser *self) {
    static const char *const truths[] = {"no", "yes", "false", "true"};
    if (isdigit((unsigned char)peek(self))) return parse_number(self);
    const char *start = self->at;
    if (accept(self, "(")) return close_bracket(self, parse_nested(self, SPR_OP_OR));
    if (accept(self, "inf")) return spr_expr_constant(self->exprs, spr_cell_infinite(1), SPR_EXTENDED);
    for (unsigned i = 0; i < SPR_COUNT(truths); i++)
        if (accept(self, truths[i]))
            return spr_expr_constant(self->exprs, spr_cell_integer(i % 2), SPR_BOOLEAN);
    for (spr_operator op = SPR_OP_ABS; op <= SPR_OP_MAX; op++)
        if (accept(self, spr_operator_names[op])) return parse_function(self, op, start);
    if (spr_name_length(start) && !spr_begins_with_keyword(start))
        return parse_column(self, spr_name_length(start));
    return REFUSE(self, start, "expected a column, a number or '('");
}

static const spr_expr *parse_prefixed(parser *self, spr_operator op) {
    peek(self);
    const char *start = self->at;
    if (op == SPR_OP_NEGATE && *start == '+' && isdigit((unsigned char)start[1])) self->at++;
    if (!accept(self, spr_operator_names[op]))
        return op == SPR_OP_NOT ? parse_from(self, SPR_OP_COMPARE) : parse_operand(self);
    const spr_expr *operand = parse_nested(self, op);
    return operand ? apply(self, start, (spr_expr){op, .left = operand}) : NULL;
}

/* A double quote inside the text is written twice. */
static bool take_quoted(parser *self, spr_bytes *text) {
    const char *start = self->at;
    for (self->at++; *self->at; self->at++) {
        if (*self->at == '"' && *++self->at != '"') return true;
        spr_bytes_put_char(text, *self->at);
    }
    return REFUSE(self, start, "the quote is not closed");
}

static bool is_text_column(const parser *self, const char *text, size_t length) {
    spr_type type = SPR_INTEGER;
    return spr_name_length(text) == length && spr_is_column(self->exprs, text, length, &type) &&
           spr_type_is_text(type);
}

static bool needs_quotes(const parser *self, spr_bytes *text, bool is_value) {
    SPR_AUTO(spr_bytes) followed = spr_bytes_format("%s) '", spr_bytes_text(text));
    const char *start = spr_bytes_text(&followed);
    return !text->size || strchr("\"=> ", *start) || is_text_column(self, start, text->size) ||
           spr_text_length(self->exprs, start, is_value) != text->size;
}

/* What a column of text is compared with: another such column, or else text that the scope accepts. */
static const spr_expr *parse_text(parser *self, spr_expr_column column) {
    const spr_expr_scope *scope = &self->exprs->scope;
    bool is_quoted = peek(self) == '"';
    const char *start = self->at;
    size_t length = is_quoted ? 0 : spr_text_length(self->exprs, start, column.is_value);
    if (!is_quoted && !length) return REFUSE(self, start, "expected what %s is to be", column.column.name);
    bool is_column = is_text_column(self, start, length);
    SPR_AUTO(spr_bytes) text = {0};
    spr_bytes_put(&text, start, length);
    if (is_quoted && !take_quoted(self, &text)) return NULL;
    if (scope->admit &&
        !scope->admit(scope->context, &column, is_column ? NULL : &text, is_quoted, self->error))
        return fail_at(self, start);
    if (is_column) return parse_column(self, length);
    self->at += length;
    spr_expr *constant = spr_expr_constant(self->exprs, spr_cell_bytes(&text), SPR_TEXT);
    constant->needs_quotes = needs_quotes(self, &text, column.is_value);
    return constant;
}

static unsigned take_relation(parser *self) {
    for (size_t i = 0; i < SPR_RELATION_NAMES; i++)
        if (accept(self, spr_relation_names[i].name)) return spr_relation_names[i].relation;
    return 0;
}

/* Comparisons of numbers may be chained, as in 3 <= girth < 6. */
static const spr_expr *parse_comparison(parser *self) {
    const spr_expr *left = parse_from(self, SPR_OP_XOR), *all = left;
    for (bool is_first = true; all && (is_first || spr_type_is_numeric(left->type)); is_first = false) {
        peek(self);
        const char *start = self->at;
        unsigned relation = take_relation(self);
        if (!relation) break;
        const spr_expr *right = spr_type_is_text(left->type)
                                    ? parse_text(self, *spr_exprs_column(self->exprs, left->place))
                                    : parse_from(self, SPR_OP_XOR);
        const spr_expr *link =
            right ? apply(self, start,
                          (spr_expr){SPR_OP_COMPARE, .left = left, .right = right, .relation = relation})
                  : NULL;
        all =
            is_first || !link ? link : apply(self, start, (spr_expr){SPR_OP_AND, .left = all, .right = link});
        left = right;
    }
    return all;
}

/* Reads operands that bind tighter than `loosest`, with operators like that one between them. */
static const spr_expr *parse_from(parser *self, spr_operator loosest) {
    if (loosest == SPR_OP_NOT || loosest == SPR_OP_NEGATE) return parse_prefixed(self, loosest);
    if (loosest == SPR_OP_COMPARE) return parse_comparison(self);
    spr_operator tighter = loosest == SPR_OP_ADD        ? SPR_OP_MULTIPLY
                           : loosest == SPR_OP_MULTIPLY ? SPR_OP_NEGATE
                                                        : loosest + 1;
    const spr_expr *left = parse_from(self, tighter);
    while (left && peek(self)) {
        const char *start = self->at;
        spr_operator op = loosest;
        while (op < tighter && !accept(self, spr_operator_names[op])) op++;
        if (op == tighter) break;
        const spr_expr *right = parse_from(self, tighter);
        left = right ? apply(self, start, (spr_expr){op, .left = left, .right = right}) : NULL;
    }
    return left;
}

static bool refuse_rest(parser *self) {
    const char *hint = *self->at == '^'           ? "; there is no power, and the nim-sum is xor"
                       : strchr("&|!", *self->at) ? "; write and, or and not as words"
                                                  : "";
    return REFUSE(self, self->at, "expected an operator or a comma%s", hint);
}

/* `a and b` becomes two tests, as `a,b` does. */
static void add_test(spr_exprs *exprs, const spr_expr *test) {
    if (test->op != SPR_OP_AND) {
        *SPR_PUSH(&exprs->tests) = test; /* NOLINT(bugprone-sizeof-expression) */
        return;
    }
    add_test(exprs, test->left);
    add_test(exprs, test->right);
}

bool spr_exprs_parse_tests(spr_exprs *exprs, const char *text, spr_error *error) {
    parser self = {exprs, text, text, .error = error};
    do {
        if (!peek(&self)) return REFUSE(&self, self.at, "expected a test such as outcome=P or 'edges>=9'");
        const char *start = self.at;
        const spr_expr *test = parse_from(&self, SPR_OP_OR);
        if (!test) return false;
        if (peek(&self) && *self.at != ',') return refuse_rest(&self);
        if (!spr_expr_is_test(exprs, test, error)) return fail_at(&self, start);
        add_test(exprs, test);
    } while (accept(&self, ","));
    return true;
}

static bool ends_item(const char *text) { return !*spr_past_spaces(text) || *spr_past_spaces(text) == ','; }

/* Of a whole item that is the name of a column; or 0. A stored column may have a formula for its name. */
static size_t plain_item_length(const parser *self) {
    size_t longest = spr_name_length(self->at);
    const char *next = spr_past_spaces(self->at + longest);
    if (spr_begins_with_keyword(self->at) ||
        !(ends_item(next) || (spr_name_length(next) && !spr_begins_with_keyword(next))))
        longest = 0;
    for (size_t place = 0; place < self->exprs->columns.count; place++) {
        const char *name = spr_exprs_column(self->exprs, place)->column.name;
        size_t length = strlen(name);
        if (length > longest && strncmp(self->at, name, length) == 0 && ends_item(self->at + length))
            longest = length;
    }
    return longest;
}

/* Takes NAME= from the front, unless that is a column, and so begins a comparison. */
static void take_new_name(parser *self, spr_bytes *name) {
    size_t length = spr_name_length(self->at);
    const char *next = spr_past_spaces(self->at + length);
    if (!length || *next != '=' || next[1] == '=' || memchr(self->at, '.', length) ||
        spr_begins_with_keyword(self->at) || spr_is_column(self->exprs, self->at, length, &(spr_type){0}))
        return;
    spr_bytes_put(name, self->at, length);
    self->at = next + 1;
}

/* A formula that is its own name heads a column of a spreadsheet and names a dataset. The brackets keep a
 * spreadsheet from running it. */
static bool name_after_formula(const parser *self, const spr_expr *formula, spr_bytes *name) {
    spr_expr_print(self->exprs, formula, name);
    if (*spr_bytes_text(name) == '-') {
        SPR_AUTO(spr_bytes) bare = *name;
        *name = spr_bytes_format("(%s)", spr_bytes_text(&bare));
    }
    for (size_t i = 0; i < name->size; i++)
        if (!isascii(name->data[i]) || !isprint(name->data[i])) return false;
    return true;
}

static bool parse_item(parser *self, size_t *place) {
    const char *start = self->at;
    if (plain_item_length(self)) return take_column(self, plain_item_length(self), place);
    SPR_AUTO(spr_bytes) name = {0};
    take_new_name(self, &name);
    bool is_named = name.size;
    const spr_expr *formula = parse_from(self, SPR_OP_OR);
    if (!formula) return false;
    if (!ends_item(self->at) && !spr_name_length(spr_past_spaces(self->at)))
        return peek(self), refuse_rest(self);
    if (!formula->costs && is_named)
        return REFUSE(self, start, "%.60s is no column, and as a new one it would be the same in every row",
                      spr_bytes_text(&name));
    if (!formula->costs) return REFUSE(self, start, "this names no column, so it is the same in every row");
    if (!is_named && !name_after_formula(self, formula, &name))
        return REFUSE(self, start, "give this column a name, with NAME= before it");
    const spr_column column = {
        spr_bytes_text(&name), formula->type,
        formula->op == SPR_OP_COLUMN ? spr_exprs_column(self->exprs, formula->place)->column.summary : NULL};
    *place = spr_exprs_add(self->exprs, (spr_expr_column){column, spr_bit_length(formula->costs) - 1,
                                                          .formula = formula, .is_named = is_named});
    return true;
}

bool spr_exprs_parse_columns(spr_exprs *exprs, const char *text, spr_selection *places, spr_error *error) {
    parser self = {exprs, text, text, .error = error};
    if (!text[strspn(text, ", ")]) return spr_fail(error, SPR_BAD_INPUT, "no column is named");
    while (peek(&self)) {
        if (accept(&self, ",")) continue;
        size_t place = 0;
        if (!parse_item(&self, &place)) return false;
        if (!ends_item(self.at) && !spr_name_length(spr_past_spaces(self.at)))
            return peek(&self), refuse_rest(&self);
        spr_selection_add(places, place);
    }
    return true;
}
