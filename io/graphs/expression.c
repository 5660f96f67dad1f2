#include "io/graphs/expression.h"

#include <ctype.h>

#include "base/numbers.h"
#include "io/graphs/link_codes.h"

enum { DEEPEST = 64 };

typedef struct parser {
    const char *text, *at;
    int depth;
    spr_error *error;
} parser;

static char peek(parser *input) {
    input->at += strspn(input->at, " \t");
    return *input->at;
}

static bool accept(parser *input, const char *token) {
    peek(input);
    bool found = strncmp(input->at, token, strlen(token)) == 0;
    if (found) input->at += strlen(token);
    return found;
}

static bool expected(parser *input, const char *what) {
    if (!peek(input)) return spr_fail(input->error, SPR_BAD_INPUT, "expected %s at the end", what);
    size_t shown = strnlen(input->at, 12);
    while ((input->at[shown] & 0xc0) == 0x80) shown++;
    return spr_fail(input->error, SPR_BAD_INPUT, "expected %s at character %td, '%.*s'", what,
                    input->at - input->text + 1, (int)spr_min(shown, 16), input->at);
}

static bool parse_number(parser *input, uint64_t *value) {
    if (peek(input) == '-' && isdigit((unsigned char)input->at[1]))
        return expected(input, "a number that is not negative");
    if (!isdigit((unsigned char)peek(input))) return expected(input, "a number");
    const char *digits = input->at;
    char *end = NULL;
    *value = strtoull(digits, &end, 10);
    input->at = end;
    return *value <= INT64_MAX || spr_fail(input->error, SPR_BAD_INPUT, "%.*s is too large",
                                           (int)spr_min((size_t)(end - digits), 60), digits);
}

static bool parse_range(parser *input, spr_expression *range) {
    *range = (spr_expression){.kind = SPR_EXPRESSION_NUMBER, .step = 1};
    peek(input);
    const char *began = input->at;
    if (!parse_number(input, &range->first)) return false;
    range->value = range->last = range->first;
    if (!accept(input, "..")) return true;
    if (!parse_number(input, &range->last) || (accept(input, ":") && !parse_number(input, &range->step)))
        return false;
    if (range->last < range->first || !range->step)
        return spr_fail(input->error, SPR_BAD_INPUT, "the range %.*s %s",
                        (int)spr_min((size_t)(input->at - began), 80), began,
                        range->step ? "is empty" : "has a step of 0");
    return true;
}

static bool parse_bracketed_range(parser *input, spr_expression *range) {
    if (!accept(input, "(")) return parse_range(input, range);
    return parse_range(input, range) && (accept(input, ")") || expected(input, "')'"));
}

static spr_expression *add_part(spr_expression *whole) {
    spr_expression *part = SPR_PUSH(&whole->parts);
    *part = (spr_expression){0};
    return part;
}

static bool parse_argument(parser *input, spr_expression *argument);

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) ||
           (length && (isdigit((unsigned char)text[length]) || text[length] == '_')))
        length++;
    return length;
}

/* Whether a comma and another edge follow, rather than the next argument of a call. */
static bool edge_follows(parser *input) {
    if (peek(input) != ',') return false;
    const char *next = input->at + 1;
    return !input->depth || next[strspn(next, " \t0123456789")] == '-';
}

static bool parse_edges(parser *input, spr_bytes *text) {
    for (;;) {
        uint64_t a = 0, b = 0, weight = 1;
        if (!parse_number(input, &a) || !(accept(input, "-") || expected(input, "'-'")) ||
            !parse_number(input, &b) || (accept(input, "=") && !parse_number(input, &weight)))
            return false;
        spr_bytes_put_decimal(text, (int64_t)a);
        spr_bytes_put_char(text, '-');
        spr_bytes_put_decimal(text, (int64_t)b);
        if (weight != 1) spr_bytes_printf(text, "=%llu", (unsigned long long)weight);
        if (!edge_follows(input)) return true;
        spr_bytes_put_char(text, *input->at++);
    }
}

static bool parse_literal(parser *input, spr_expression *literal) {
    literal->kind = SPR_EXPRESSION_LITERAL;
    SPR_AUTO(spr_bytes) text = {0};
    bool ok = true;
    if (strcmp(literal->name, "edges") == 0) {
        ok = parse_edges(input, &text);
    } else if (strcmp(literal->name, "g6") == 0) {
        peek(input);
        size_t length = strcspn(input->at, " \t,)");
        spr_bytes_put(&text, input->at, length);
        input->at += length;
        ok = length || expected(input, "a graph in graph6, sparse6 or digraph6");
    } else if (strcmp(literal->name, "pd") == 0) {
        ok = spr_code_take(&input->at, &text, input->error);
    } else if (strcmp(literal->name, "dt") == 0 || strcmp(literal->name, "gauss") == 0) {
        ok = spr_fail(input->error, SPR_BAD_INPUT, "DT and Gauss codes are not read; " SPR_PD_NEEDED);
    } else {
        ok = spr_fail(input->error, SPR_BAD_INPUT,
                      "unknown literal '%.60s:'; write g6:DhC, edges:0-1,1-2 or pd:[[1,1,2,2]]",
                      literal->name);
    }
    literal->literal = spr_copy_text((const char *)text.data, text.size);
    return ok;
}

/* A link's code needs no pd: before it. */
static bool is_bare_code(const char *text) {
    size_t length = name_length(text);
    return text[length] != ':' && *text && spr_code_find((spr_slice){text, strlen(text)}) == 0;
}

bool spr_expression_begins(const char *text) {
    text += strspn(text, " \t");
    size_t length = name_length(text);
    return is_bare_code(text) ||
           (length && (text[length] == ':' || text[length + strspn(text + length, " \t")] == '('));
}

static bool accept_flags(parser *input, spr_expression *flags) {
    if (peek(input) != '-' || isdigit((unsigned char)input->at[1])) return false;
    size_t length = strcspn(input->at, " \t,()");
    *flags = (spr_expression){.kind = SPR_EXPRESSION_FLAGS, .name = spr_copy_text(input->at, length)};
    input->at += length;
    return true;
}

static bool parse_call(parser *input, spr_expression *call) {
    peek(input);
    size_t length = name_length(input->at);
    if (!length) return expected(input, "a name");
    *call = (spr_expression){.kind = SPR_EXPRESSION_CALL, .name = spr_copy_text(input->at, length)};
    for (char *letter = call->name; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    input->at += length;
    if (accept(input, ":")) return parse_literal(input, call);
    if (!accept(input, "(")) {
        if (input->depth) input->at -= length;
        return expected(input, input->depth ? "a number, a range, the letter n or a graph with its arguments"
                                            : "'('");
    }
    if (++input->depth > DEEPEST)
        return spr_fail(input->error, SPR_BAD_INPUT, "nested too deeply: the limit is %d", DEEPEST);
    if (peek(input) != ')') do {
            spr_expression *part = add_part(call);
            if (!(strcmp(call->name, "geng") == 0 && accept_flags(input, part)) &&
                !parse_argument(input, part))
                return false;
        } while (accept(input, ","));
    input->depth--;
    return accept(input, ")") || expected(input, "',' or ')'");
}

static bool accept_growing(parser *input, spr_expression *letter) {
    if (tolower((unsigned char)peek(input)) != 'n' || name_length(input->at) != 1) return false;
    letter->kind = SPR_EXPRESSION_GROWING;
    input->at++;
    return true;
}

static bool parse_operand(parser *input, spr_expression *operand) {
    if (accept_growing(input, operand)) return true;
    if (name_length(input->at)) return parse_call(input, operand);
    if (*input->at != '(' || !spr_expression_begins(input->at + 1))
        return parse_bracketed_range(input, operand);
    input->at++; /* brackets let a ^ follow graph6, in which it would be data */
    return parse_call(input, operand) && (accept(input, ")") || expected(input, "')'"));
}

static bool parse_argument(parser *input, spr_expression *argument) {
    if (!parse_operand(input, argument)) return false;
    if (!accept(input, "^")) return true;
    spr_expression repeated = *argument;
    *argument = (spr_expression){.kind = SPR_EXPRESSION_REPEAT};
    *add_part(argument) = repeated;
    spr_expression *copies = add_part(argument);
    return accept_growing(input, copies) || parse_bracketed_range(input, copies);
}

bool spr_expression_parse(const char *text, spr_expression *expression, spr_error *error) {
    parser input = {.text = text, .at = text, .error = error};
    *expression = (spr_expression){0};
    bool bare = is_bare_code(text);
    if (bare) expression->name = spr_copy_text("pd", 2);
    if ((bare ? parse_literal : parse_call)(&input, expression) &&
        (!peek(&input) || expected(&input, "nothing more")))
        return true;
    spr_expression_free(expression);
    return false;
}

void spr_expression_free(spr_expression *expression) {
    for (size_t i = 0; i < expression->parts.count; i++) spr_expression_free(&expression->parts.items[i]);
    spr_free_all(expression->parts.items, expression->name, expression->literal);
    *expression = (spr_expression){0};
}

bool spr_expression_advance(spr_expression *expression) {
    if (expression->kind == SPR_EXPRESSION_NUMBER) {
        bool more = expression->last - expression->value >= expression->step;
        expression->value = more ? expression->value + expression->step : expression->first;
        return more;
    }
    for (size_t i = expression->parts.count; i--;)
        if (spr_expression_advance(&expression->parts.items[i])) return true;
    return false;
}

uint64_t spr_expression_seek(spr_expression *expression, uint64_t steps) {
    if (expression->kind == SPR_EXPRESSION_NUMBER) {
        uint64_t count = spr_expression_count(expression);
        expression->value = expression->first + steps % count * expression->step;
        return steps / count;
    }
    for (size_t i = expression->parts.count; i--;)
        steps = spr_expression_seek(&expression->parts.items[i], steps);
    return steps;
}

uint64_t spr_expression_count(const spr_expression *expression) {
    if (expression->kind == SPR_EXPRESSION_NUMBER)
        return (expression->last - expression->first) / expression->step + 1;
    uint64_t count = 1;
    for (size_t i = 0; i < expression->parts.count; i++)
        if (__builtin_mul_overflow(count, spr_expression_count(&expression->parts.items[i]), &count))
            return UINT64_MAX;
    return count;
}

size_t spr_expression_grow(spr_expression *expression, uint64_t n) {
    size_t count = expression->kind == SPR_EXPRESSION_GROWING;
    if (count) expression->value = n;
    for (size_t i = 0; i < expression->parts.count; i++)
        count += spr_expression_grow(&expression->parts.items[i], n);
    return count;
}

static void print_number(const spr_expression *number, bool ranges, spr_bytes *text) {
    spr_bytes_put_decimal(text, (int64_t)(ranges ? number->first : number->value));
    if (!ranges || number->first == number->last) return;
    spr_bytes_put_text(text, "..");
    spr_bytes_put_decimal(text, (int64_t)number->last);
    if (number->step == 1) return;
    spr_bytes_put_char(text, ':');
    spr_bytes_put_decimal(text, (int64_t)number->step);
}

static bool prints_literal(const spr_expression *expression, bool ranges) {
    return expression->literal && (!ranges || expression->kind == SPR_EXPRESSION_LITERAL);
}

void spr_expression_print(const spr_expression *expression, bool ranges, spr_bytes *text) {
    bool call = expression->kind == SPR_EXPRESSION_CALL;
    if (prints_literal(expression, ranges)) {
        spr_bytes_put_text(text, call ? "g6" : expression->name);
        spr_bytes_put_char(text, ':');
        spr_bytes_put_text(text, expression->literal);
        return;
    }
    if (expression->kind == SPR_EXPRESSION_NUMBER) print_number(expression, ranges, text);
    if (expression->kind == SPR_EXPRESSION_GROWING) spr_bytes_put_char(text, 'n');
    if (expression->kind == SPR_EXPRESSION_FLAGS) spr_bytes_put_text(text, expression->name);
    if (call) {
        spr_bytes_put_text(text, expression->name);
        spr_bytes_put_char(text, '(');
    }
    for (size_t i = 0; i < expression->parts.count; i++) {
        if (i) spr_bytes_put_char(text, call ? ',' : '^');
        const spr_expression *part = &expression->parts.items[i];
        bool bracketed = !call && prints_literal(part, ranges) && strcmp(part->name, "edges") != 0;
        if (bracketed) spr_bytes_put_char(text, '(');
        spr_expression_print(part, ranges, text);
        if (bracketed) spr_bytes_put_char(text, ')');
    }
    if (call) spr_bytes_put_char(text, ')');
}
