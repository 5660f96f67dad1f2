#include "io/expression.h"

#include <ctype.h>
#include <string.h>

#include "base/numbers.h"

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

static bool parse_call(parser *input, spr_expression *call) {
    peek(input);
    size_t length = name_length(input->at);
    if (!length) return expected(input, "a name");
    *call = (spr_expression){.kind = SPR_EXPRESSION_CALL, .name = spr_copy_text(input->at, length)};
    for (char *letter = call->name; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    input->at += length;
    if (!accept(input, "(")) {
        if (input->depth) input->at -= length;
        return expected(input, input->depth ? "a number, a range or the letter n" : "'('");
    }
    if (++input->depth > DEEPEST)
        return spr_fail(input->error, SPR_BAD_INPUT, "nested too deeply: the limit is %d", DEEPEST);
    if (peek(input) != ')') do {
            if (!parse_argument(input, add_part(call))) return false;
        } while (accept(input, ","));
    input->depth--;
    return accept(input, ")") || expected(input, "',' or ')'");
}

static bool parse_argument(parser *input, spr_expression *argument) {
    bool growing = tolower((unsigned char)peek(input)) == 'n' && name_length(input->at) == 1;
    if (growing) {
        argument->kind = SPR_EXPRESSION_GROWING;
        input->at++;
    } else if (!(name_length(input->at) ? parse_call(input, argument)
                                        : parse_bracketed_range(input, argument))) {
        return false;
    }
    if (!accept(input, "^")) return true;
    spr_expression repeated = *argument;
    *argument = (spr_expression){.kind = SPR_EXPRESSION_REPEAT};
    *add_part(argument) = repeated;
    return parse_bracketed_range(input, add_part(argument));
}

bool spr_expression_parse(const char *text, spr_expression *expression, spr_error *error) {
    parser input = {.text = text, .at = text, .error = error};
    *expression = (spr_expression){0};
    if (parse_call(&input, expression) && (!peek(&input) || expected(&input, "nothing more"))) return true;
    spr_expression_free(expression);
    return false;
}

void spr_expression_free(spr_expression *expression) {
    for (size_t i = 0; i < expression->parts.count; i++) spr_expression_free(&expression->parts.items[i]);
    free(expression->parts.items);
    free(expression->name);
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

uint64_t spr_expression_count(const spr_expression *expression) {
    if (expression->kind == SPR_EXPRESSION_NUMBER)
        return (expression->last - expression->first) / expression->step + 1;
    uint64_t count = 1;
    for (size_t i = 0; i < expression->parts.count; i++)
        if (__builtin_mul_overflow(count, spr_expression_count(&expression->parts.items[i]), &count))
            return UINT64_MAX;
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

void spr_expression_print(const spr_expression *expression, bool ranges, spr_bytes *text) {
    bool call = expression->kind == SPR_EXPRESSION_CALL;
    if (expression->kind == SPR_EXPRESSION_NUMBER) print_number(expression, ranges, text);
    if (expression->kind == SPR_EXPRESSION_GROWING) spr_bytes_put_char(text, 'n');
    if (call) {
        spr_bytes_put_text(text, expression->name);
        spr_bytes_put_char(text, '(');
    }
    for (size_t i = 0; i < expression->parts.count; i++) {
        if (i) spr_bytes_put_char(text, call ? ',' : '^');
        spr_expression_print(&expression->parts.items[i], ranges, text);
    }
    if (call) spr_bytes_put_char(text, ')');
}
