/* The grammar, which is evaluated as it is read:
 *
 *     whole  := (name = sum ; | name := sum ;)... (sum [relation sum] | name := sum) [;]
 *     sum    := term ([+] switch | + term | - term)...
 *     term   := switch | - term | + term | atom method...
 *     atom   := short | name | function ( sum [, sum] ) | ( sum ) | { list (bars list)... }
 *     method := . function [( [sum] )]
 */
#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

#include "base/key_set.h"
#include "base/numbers.h"
#include "solver/value/functions.h"

/* The place in the text that is being read. */
typedef struct scanner {
    spr_algebra *algebra;
    const char *text, *at;
    spr_error *error;
} scanner;

typedef enum symbol_kind { MINUS, SWITCH, STAR, UP, DOWN, SYMBOLS } symbol_kind;

#define FUNCTIONS "'sprague help value' lists the functions"

enum { SHOWN_BYTES = 20, SPELLINGS = 3 };

static const char *const spellings[SYMBOLS][SPELLINGS] = {
    [MINUS] = {"-", "−", "–"}, [SWITCH] = {"+-", "±", "+−"}, [STAR] = {"*", "∗", "⁎"},
    [UP] = {"^", "↑"},         [DOWN] = {"v", "↓"},
};

static bool continues_character(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

/* Says what is wrong at a place in the text. Returns false. */
static SPR_PRINTF(3, 4) bool scan_fail(const scanner *self, const char *place, const char *format, ...) {
    char cause[400];
    SPR_FORMAT(cause, sizeof cause, format);
    size_t character = 1;
    for (const char *at = self->text; at < place; at++) character += !continues_character(*at);
    if (!*place)
        return spr_fail(self->error, SPR_BAD_INPUT, "character %zu, at the end: %s", character, cause);
    int shown = (int)strnlen(place, SHOWN_BYTES);
    while (shown && continues_character(place[shown])) shown--;
    return spr_fail(self->error, SPR_BAD_INPUT, "character %zu, at '%.*s%s': %s", character, shown, place,
                    place[shown] ? "..." : "", cause);
}

static bool take_text(const char **at, const char *text) {
    bool found = text && strncmp(*at, text, strlen(text)) == 0;
    if (found) *at += strlen(text);
    return found;
}

static bool take_symbol(const char **at, symbol_kind symbol) {
    for (unsigned i = 0; i < SPELLINGS; i++)
        if (take_text(at, spellings[symbol][i])) return true;
    return false;
}

/* Passes over spaces, and returns the character after them. */
static char scan_peek(scanner *self) {
    do self->at += strspn(self->at, " \t\r\n");
    while (take_text(&self->at, "\u00a0"));
    return *self->at;
}

/* Passes over spaces, and takes the wanted character if it comes next. */
static bool scan_char(scanner *self, char wanted) { return scan_peek(self) == wanted && self->at++; }

static bool scan_symbol(scanner *self, symbol_kind symbol) {
    return scan_peek(self) && take_symbol(&self->at, symbol);
}

unsigned spr_relation_take(const char **text) {
    enum {
        AT_MOST = SPR_IS_LESS | SPR_IS_EQUAL,
        AT_LEAST = SPR_IS_GREATER | SPR_IS_EQUAL,
        ANY = AT_MOST | AT_LEAST | SPR_IS_CONFUSED
    };
    static const struct {
        const char *spellings[SPELLINGS];
        unsigned relation;
    } relations[] = {{{"<=", "≤"}, AT_MOST},
                     {{">=", "≥"}, AT_LEAST},
                     {{"<|", "⧏"}, ANY ^ AT_LEAST},
                     {{"|>", "⧐"}, ANY ^ AT_MOST},
                     {{"<>", "||", "‖"}, SPR_IS_CONFUSED},
                     {{"!=", "≠"}, ANY ^ SPR_IS_EQUAL},
                     {{"==", "="}, SPR_IS_EQUAL},
                     {{"<"}, SPR_IS_LESS},
                     {{">"}, SPR_IS_GREATER}};
    for (size_t i = 0; i < SPR_COUNT(relations) * SPELLINGS; i++)
        if (take_text(text, relations[i / SPELLINGS].spellings[i % SPELLINGS]))
            return relations[i / SPELLINGS].relation;
    return 0;
}

static bool is_digit(char c) { return isdigit((unsigned char)c); }

/* The length of the name that comes next, or 0. A run of v is an arrow, and no name. */
static size_t scan_name(scanner *self) {
    size_t length = 0;
    if (!isalpha((unsigned char)scan_peek(self))) return 0;
    while (isalnum((unsigned char)self->at[length]) || self->at[length] == '_') length++;
    size_t arrows = strspn(self->at, "v");
    return arrows && arrows + strspn(self->at + arrows, "0123456789") == length ? 0 : length;
}

/* Reads a count from digits that have no spaces before them. */
static bool scan_count(scanner *self, uint64_t most, const char *noun, uint64_t *count) {
    const char *start = self->at;
    if (!is_digit(*start)) return scan_fail(self, start, "expected the digits of %s", noun);
    for (*count = 0; is_digit(*self->at); self->at++)
        if (__builtin_mul_overflow(*count, 10, count) ||
            __builtin_add_overflow(*count, (unsigned)(*self->at - '0'), count) || *count > most)
            return scan_fail(self, start, "too large: overflow past the limit of %" PRIu64 " for %s", most,
                             noun);
    return true;
}

static bool take_number(scanner *self, spr_dyadic *number) {
    const char *start = self->at;
    bool negative = take_symbol(&self->at, MINUS);
    uint64_t numerator = 0, denominator = 1;
    if (!scan_count(self, (uint64_t)INT64_MAX + negative, "a 64-bit integer", &numerator)) return false;
    if (*self->at == '.' && !isalpha((unsigned char)self->at[1]))
        return scan_fail(self, start, "write a fraction such as 1/2, not a decimal");
    scanner ahead = *self;
    if (scan_char(&ahead, '/')) {
        *self = ahead;
        scan_peek(self);
        if (!scan_count(self, INT64_MAX, "a denominator", &denominator)) return false;
    }
    uint64_t common = denominator ? spr_gcd(numerator, denominator) : 1;
    denominator /= common;
    if (!denominator || denominator & (denominator - 1))
        return scan_fail(self, start, "the denominator must be a power of two, since a short game is dyadic");
    *number = (spr_dyadic)(numerator / common) * (SPR_ONE / denominator) * (negative ? -1 : 1);
    return true;
}

static bool take_arrows(scanner *self, int64_t *ups) {
    for (int64_t sign = 1; sign >= -1 && !*ups; sign -= 2)
        for (;; *ups += sign)
            if (take_text(&self->at, sign > 0 ? "⇑" : "⇓"))
                *ups += sign;
            else if (!take_symbol(&self->at, sign > 0 ? UP : DOWN))
                break;
    uint64_t count = 1;
    if (llabs(*ups) == 1 && is_digit(*self->at) && !scan_count(self, INT32_MAX, "the ups", &count))
        return false;
    *ups *= (int64_t)count;
    return true;
}

/* Whether a short value comes next. A minus sign is part of it only before a digit. */
static bool scan_sees_short(scanner *self) {
    if (scan_name(self)) return false;
    const char *at = self->at;
    if (take_symbol(&at, MINUS) || is_digit(*at)) return is_digit(*at);
    return take_symbol(&at, STAR) || take_symbol(&at, UP) || take_symbol(&at, DOWN) || take_text(&at, "⇑") ||
           take_text(&at, "⇓");
}

static bool scan_short(scanner *self, spr_short *parts) {
    *parts = (spr_short){0};
    const char *at = self->at;
    if ((is_digit(*at) || take_symbol(&at, MINUS)) && !take_number(self, &parts->number)) return false;
    if (!take_arrows(self, &parts->ups)) return false;
    uint64_t nimber = take_symbol(&self->at, STAR);
    if (nimber && is_digit(*self->at) && !scan_count(self, UINT32_MAX, "a nimber", &nimber)) return false;
    parts->nimber = (uint32_t)nimber;
    return true;
}

/* A list of options within braces, and the bars after it. */
typedef struct stretch {
    size_t first, count, bars;
    const char *end;
} stretch;

typedef struct parser {
    scanner in;
    spr_algebra *algebra;
    unsigned depth;
    spr_key_set names;
    spr_values named, stack; /* a name that has no value yet is being defined */
    SPR_VECTOR(stretch) stretches;
    const char *answer;      /* where the text after the definitions begins */
    spr_describer *describe; /* of the last function, if its result is no value */
} parser;

static bool runs(const parser *self) { return spr_algebra_stop_check(self->algebra)->stop == SPR_RUNNING; }

/* After the arithmetic for the text at `place`. False also if the stop check has stopped. */
static bool check(parser *self, const char *place, spr_value value) {
    int64_t numerator = 0, denominator = 0;
    for (unsigned side = 0; side < 2 && runs(self); side++)
        if (!spr_dyadic_split(spr_value_stop(self->algebra, value, side), &numerator, &denominator))
            spr_request_stop(spr_algebra_stop_check(self->algebra), SPR_STOP_OVERFLOW);
    if (spr_algebra_stop_check(self->algebra)->stop != SPR_STOP_OVERFLOW) return runs(self);
    return scan_fail(&self->in, place, "overflow: " SPR_VALUE_LIMITS);
}

static spr_value game_of(parser *self, size_t first, size_t lefts) {
    spr_value value;
    spr_value_of_options(self->algebra, self->stack.items + first, lefts, self->stack.count - first - lefts,
                         SPR_EXACT, &value);
    self->stack.count = first;
    return value;
}

static bool read_sum(parser *self, spr_value *value);
static bool read_term(parser *self, spr_value *value);
static bool read_bare_term(parser *self, spr_value *value);

static bool read_list(parser *self) {
    do {
        spr_value option;
        if (!read_sum(self, &option)) return false;
        *SPR_PUSH(&self->stack) = option;
    } while (scan_char(&self->in, ','));
    return true;
}

static bool expect(parser *self, char wanted, const char *others) {
    return scan_char(&self->in, wanted) ||
           scan_fail(&self->in, self->in.at, "expected %s'%c'", others, wanted);
}

/* Pushes the options that the stretches stand for. The longest run of bars divides a game. */
static bool push_options(parser *self, size_t begin, size_t end) {
    const stretch *all = self->stretches.items;
    for (size_t i = 0; begin + 1 == end && i < all[begin].count; i++) {
        spr_value option = self->stack.items[all[begin].first + i];
        *SPR_PUSH(&self->stack) = option;
    }
    if (begin + 1 == end) return true;
    size_t split = begin, first = self->stack.count;
    for (size_t i = begin; i + 1 < end; i++) split = all[i].bars > all[split].bars ? i : split;
    for (size_t i = split + 1; i + 1 < end; i++)
        if (all[i].bars == all[split].bars)
            return scan_fail(&self->in, all[i].end,
                             "two runs of bars are equally long; write {3||2|1} or {3|{2|1}}");
    if (!push_options(self, begin, split + 1)) return false;
    size_t lefts = self->stack.count - first;
    if (!push_options(self, split + 1, end)) return false;
    spr_value value = game_of(self, first, lefts);
    *SPR_PUSH(&self->stack) = value;
    return check(self, all[split].end, value);
}

/* After the opening brace. Pushes the game; or if there is no bar and that is allowed, the list. */
static bool read_braces(parser *self, bool may_list) {
    size_t begin = self->stretches.count, first = self->stack.count;
    for (stretch next = {.bars = 1}; next.bars; *SPR_PUSH(&self->stretches) = next) {
        next.first = self->stack.count;
        if (!strchr("|}", scan_peek(&self->in)) && !read_list(self)) return false;
        next.count = self->stack.count - next.first;
        next.end = self->in.at;
        self->in.at += next.bars = strspn(self->in.at, "|");
        if (next.bars > SPR_DEEPEST_NESTING)
            return scan_fail(&self->in, next.end, "nested too deeply: the limit is %d", SPR_DEEPEST_NESTING);
    }
    bool is_list = self->stretches.count == begin + 1;
    if (!expect(self, '}', "',', '|' or ")) return false;
    if (is_list && !(may_list && self->stack.count > first))
        return scan_fail(&self->in, self->in.at - 1, "expected '|' between Left's options and Right's");
    if (!is_list && !push_options(self, begin, self->stretches.count)) return false;
    if (!is_list)
        self->stack.items[first] = self->stack.items[self->stack.count - 1], self->stack.count = first + 1;
    self->stretches.count = begin;
    return true;
}

static bool read_switch(parser *self, spr_value *value) {
    size_t first = self->stack.count;
    if (scan_char(&self->in, '(')) {
        if (!read_list(self) || !expect(self, ')', "',' or ")) return false;
    } else if (scan_char(&self->in, '{')) {
        if (!read_braces(self, true)) return false;
    } else {
        if (!read_bare_term(self, value)) return false;
        *SPR_PUSH(&self->stack) = *value;
    }
    size_t lefts = self->stack.count - first;
    for (size_t i = 0; i < lefts; i++) {
        spr_value option = spr_value_negative(self->stack.items[first + i]);
        *SPR_PUSH(&self->stack) = option;
    }
    *value = game_of(self, first, lefts);
    return true;
}

/* Replaces the value by the function's result. The function is named at `place`, in the term at `start`. */
static bool apply(parser *self, const spr_function *function, const char *start, const char *place,
                  spr_value argument, spr_value *value) {
    if (function->describe) {
        self->describe = function->describe;
        return (self->answer && start <= self->answer + strspn(self->answer, "( \t\r\n") &&
                !self->in.at[strspn(self->in.at, "); \t\r\n")]) ||
               scan_fail(&self->in, place,
                         "that gives no game, so it must be the last step of an expression");
    }
    spr_call call = {self->algebra, function->variant, *value, argument, NULL};
    *value = function->apply(&call);
    return check(self, place, *value) &&
           (!call.objection || scan_fail(&self->in, place, "%s", call.objection));
}

static bool read_call(parser *self, const spr_function *function, const char *name, spr_value *value) {
    spr_value argument = {0};
    return expect(self, '(', "") && read_sum(self, value) &&
           (!function->has_argument || (expect(self, ',', "") && read_sum(self, &argument))) &&
           expect(self, ')', "") && apply(self, function, name, name, argument, value);
}

/* After the dot. */
static bool read_method(parser *self, const char *start, spr_value *value) {
    size_t length = scan_name(&self->in);
    const char *name = self->in.at;
    const spr_function *function = spr_function_named(name, length);
    if (!function) return scan_fail(&self->in, name, "unknown method; " FUNCTIONS);
    self->in.at += length;
    spr_value argument = {0};
    bool ok = function->has_argument
                  ? expect(self, '(', "") && read_sum(self, &argument) && expect(self, ')', "")
                  : !scan_char(&self->in, '(') || expect(self, ')', "");
    return ok && apply(self, function, start, name, argument, value);
}

static bool is_among(const char *name, size_t length, const char *words) {
    for (; *words; words += strcspn(words, " "), words += *words == ' ')
        if (strcspn(words, " ") == length && strncasecmp(words, name, length) == 0) return true;
    return false;
}

static bool read_name(parser *self, size_t length, spr_value *value) {
    const char *name = self->in.at;
    size_t index = spr_key_set_find(&self->names, name, length);
    self->in.at += length;
    if (index < self->named.count) return *value = self->named.items[index], true;
    const spr_function *function = index == SPR_NO_KEY ? spr_function_named(name, length) : NULL;
    if (function) return read_call(self, function, name, value);
    if (index != SPR_NO_KEY || (*self->in.at == ':' && self->in.at[1] != '=') ||
        is_among(name, length, "on off dud over under pass upon downon ace oof ono"))
        return scan_fail(&self->in, name, "that makes a loopy game, and only short ones have a value here");
    return scan_fail(&self->in, name,
                     "unknown name; " FUNCTIONS ", and a name of your own is "
                     "defined before it is used, as in a={1|0};a+a");
}

/* CGSuite writes ^<2> and ^[2] for powers, and a number before them or before a call. */
static bool read_short(parser *self, spr_value *value) {
    const char *start = self->in.at;
    spr_short parts;
    if (!scan_short(&self->in, &parts)) return false;
    const char *at = self->in.at;
    char closer = (char)(*at == '<' ? '>' : *at == '[' ? ']' : '\0');
    spr_value rest = {0};
    if (closer && llabs(parts.ups) == 1 && !parts.nimber && at[1 + strspn(at + 1, "0123456789")] == closer &&
        at[1] != closer) {
        self->in.at++;
        uint64_t count = 0;
        if (!scan_count(&self->in, SPR_MOST_UNFOLDED, "a power", &count)) return false;
        self->in.at++;
        const char *name = closer == ']' ? "PowTo" : "Pow";
        rest = spr_value_short(self->algebra, (spr_short){.ups = 1});
        if (!apply(self, spr_function_named(name, strlen(name)), start, start,
                   spr_value_number(self->algebra, count * SPR_ONE), &rest))
            return false;
        rest = spr_value_for(rest, parts.ups < 0);
        parts = (spr_short){parts.number, 0, *self->in.at == '*'};
        self->in.at += parts.nimber;
    } else if (isupper((unsigned char)*at) && !read_name(self, scan_name(&self->in), &rest)) {
        return false;
    }
    *value = spr_value_add(self->algebra, spr_value_short(self->algebra, parts), rest, SPR_EXACT);
    return true;
}

static bool read_by_first_symbol(parser *self, spr_value *value) {
    scanner *in = &self->in;
    if (scan_sees_short(in)) return read_short(self, value);
    if (scan_name(in)) return read_name(self, scan_name(in), value);
    if (scan_symbol(in, SWITCH)) return read_switch(self, value);
    if (scan_char(in, '+')) return read_term(self, value);
    if (scan_char(in, '(')) return read_sum(self, value) && expect(self, ')', "");
    if (scan_symbol(in, MINUS)) return read_term(self, value) && (*value = spr_value_negative(*value), true);
    if (!scan_char(in, '{')) return scan_fail(in, in->at, "expected a value such as 1/2, ^*, or {1|0}");
    return read_braces(self, false) && (*value = self->stack.items[--self->stack.count], true);
}

/* A term without the methods after it. */
static bool read_bare_term(parser *self, spr_value *value) {
    scan_peek(&self->in);
    const char *start = self->in.at;
    *value = (spr_value){0};
    if (++self->depth > SPR_DEEPEST_NESTING)
        return scan_fail(&self->in, start, "nested too deeply: the limit is %d", SPR_DEEPEST_NESTING);
    bool ok = read_by_first_symbol(self, value) && check(self, start, *value);
    self->depth--;
    return ok;
}

/* CGSuite would give a method only the last part of a switch, a negative number or a fraction, whereas each
 * of those is one value here. */
static bool has_two_readings(const char *start, const char *end) {
    if (take_symbol(&start, SWITCH)) return true;
    bool negative = take_symbol(&start, MINUS);
    return start + strspn(start, "0123456789/ ") == end &&
           (negative || memchr(start, '/', (size_t)(end - start)));
}

static bool read_term(parser *self, spr_value *value) {
    scanner *in = &self->in;
    scan_peek(in);
    const char *start = in->at;
    if (!read_bare_term(self, value)) return false;
    if (scan_peek(in) == '.' && has_two_readings(start, in->at))
        return scan_fail(
            in, start, "put brackets round the game that the method is for, as in (1/2).Mean or (+-1).Mean");
    bool ok = true;
    self->depth++;
    while (ok && scan_char(in, '.')) ok = read_method(self, start, value);
    self->depth--;
    return ok;
}

static bool read_sum(parser *self, spr_value *value) {
    if (!read_term(self, value)) return false;
    for (scanner *in = &self->in; scan_peek(in);) {
        scanner ahead = *in;
        const char *sign = in->at;
        bool subtracts = scan_symbol(in, MINUS);
        if (!subtracts && !scan_symbol(&ahead, SWITCH) && !scan_char(in, '+')) break;
        spr_value term = {0};
        if (!read_term(self, &term)) return false;
        *value = spr_value_add(self->algebra, *value, spr_value_for(term, subtracts), SPR_EXACT);
        if (!check(self, sign, *value)) return false;
    }
    return true;
}

/* Takes a name and the sign that defines it, and returns the name's length; or 0 if no definition comes next.
 * Without a semicolon to come, a known name and = begin a comparison. */
static size_t scan_definition(parser *self, bool *assigns) {
    scanner ahead = self->in;
    size_t length = scan_name(&ahead);
    bool is_known = spr_key_set_find(&self->names, ahead.at, length) != SPR_NO_KEY;
    ahead.at += length;
    *assigns = scan_peek(&ahead) && take_text(&ahead.at, ":=");
    if (!length ||
        (!*assigns && (!scan_char(&ahead, '=') || *ahead.at == '=' || (is_known && !strchr(ahead.at, ';')))))
        return 0;
    self->in = ahead;
    return length;
}

/* Only := may give a name a new value. If that ends the text, its value is the result and `answer` stays
 * NULL. */
static bool read_definitions(parser *self, spr_value *value) {
    for (bool assigns = false; scan_peek(&self->in) || !assigns;) {
        const char *name = self->in.at;
        size_t length = scan_definition(self, &assigns);
        if (!length) return self->answer = name, true;
        size_t index = spr_key_set_add(&self->names, name, length);
        if (index < self->named.count && !assigns)
            return scan_fail(&self->in, name, "that name is defined twice; write := to give it a new value");
        if (!read_sum(self, value) || ((!assigns || scan_peek(&self->in)) && !expect(self, ';', "")))
            return false;
        if (index == self->named.count) SPR_PUSH(&self->named);
        self->named.items[index] = *value;
    }
    return true;
}

static bool read_whole(parser *self, spr_evaluation *result) {
    if (!read_definitions(self, &result->value) || (self->answer && !read_sum(self, &result->value)))
        return false;
    result->describe = self->describe;
    const char *place = self->in.at;
    unsigned relation = spr_relation_take(&self->in.at);
    spr_value other = {0};
    if (relation && !read_sum(self, &other)) return false;
    result->compares = relation;
    result->holds = relation && relation & spr_value_compare(self->algebra, result->value, other);
    bool has_ended = scan_char(&self->in, ';');
    if (!scan_peek(&self->in)) return check(self, place, result->value);
    if (has_ended)
        return scan_fail(&self->in, self->in.at, "only definitions may come before the last semicolon");
    return scan_fail(&self->in, self->in.at,
                     strchr("})", *self->in.at) ? "that closes nothing"
                     : *self->in.at == '|'      ? "a bar belongs within braces"
                                                : "expected +, -, one comparison, or the end");
}

bool spr_value_parse(spr_algebra *algebra, const char *text, spr_evaluation *result, spr_error *error) {
    parser self = {.in = {algebra, text, text, error}, .algebra = algebra};
    *result = (spr_evaluation){0};
    bool ok = read_whole(&self, result) ||
              (!runs(&self) && spr_algebra_stop_check(algebra)->stop != SPR_STOP_OVERFLOW);
    spr_key_set_free(&self.names);
    spr_free_all(self.named.items, self.stack.items, self.stretches.items);
    return ok;
}
