#include "io/formats/printed.h"

#include "io/formats/vertices.h"
#include "io/formats/weights.h"
#include "io/graphs/link_codes.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SPACES " \t\n"

typedef enum direction { UNMARKED, FORTH, BOTH, UNORDERED } direction;

/* The last two are the characters that Mathematica shows as its edges. */
static const struct arrow {
    const char *text;
    direction direction;
} arrows[] = {
    {"<->", BOTH},
    {"->", FORTH},
    {"\\[UndirectedEdge]", BOTH},
    {"\\[DirectedEdge]", FORTH},
    {"\xef\x8f\x94", BOTH},
    {"\xef\x8f\x95", FORTH},
};

static const struct arrow *arrow_at(spr_slice text) {
    if (!text.length || !spr_is_one_of(*text.at, "<-\\\xef")) return NULL;
    for (size_t i = 0; i < SPR_COUNT(arrows); i++)
        if (spr_slice_begins(text, arrows[i].text)) return &arrows[i];
    return NULL;
}

/* Up to a separator, an arrow or a closing bracket that is outside its own brackets and quotes. The depth is
 * not 0 at the end if those are not closed. */
static size_t term_length(spr_slice text, size_t *depth) {
    char quote = 0;
    size_t length = 0;
    for (*depth = 0; length < text.length; length++) {
        char c = text.at[length];
        if (c >= '0' && c <= '9') continue;
        if (quote) {
            length += c == '\\' && length + 1 < text.length;
            if (c == quote) quote = 0;
        } else if (c == '"' ||
                   (c == '\'' && (!length || spr_is_one_of(text.at[length - 1], SPR_OPENERS SPACES ",")))) {
            quote = c;
        } else if (!*depth &&
                   (spr_is_one_of(c, SPR_CLOSERS SPACES ",;") || arrow_at(spr_slice_after(text, length)))) {
            break;
        } else {
            *depth += (size_t)spr_depth_change(c);
        }
    }
    *depth += quote != 0;
    return length;
}

static spr_slice take_term(spr_slice *text) {
    *text = spr_slice_skip(*text, SPACES);
    spr_slice term = {text->at, term_length(*text, &(size_t){0})};
    *text = spr_slice_skip(spr_slice_after(*text, term.length), SPACES);
    return term;
}

static void take_comma(spr_slice *text) {
    if (text->length && spr_is_one_of(*text->at, ",;"))
        *text = spr_slice_skip(spr_slice_after(*text, 1), SPACES);
}

/* Passes over the opening bracket, and any name of a type before it. Returns the bracket, or 0. */
static char open_list(spr_slice *text) {
    spr_slice name = {text->at, spr_slice_within(*text, LETTERS)};
    if (spr_slice_among(name, "EdgeView EdgeDataView OutEdgeView OutEdgeDataView MultiEdgeView "
                              "MultiEdgeDataView array Graph") &&
        name.length < text->length && spr_is_one_of(text->at[name.length], "(["))
        *text = spr_slice_after(*text, name.length + 1);
    if (!text->length || !spr_is_one_of(*text->at, "[{")) return '\0';
    char bracket = *text->at;
    *text = spr_slice_skip(spr_slice_after(*text, 1), SPACES);
    return bracket;
}

typedef struct printed_edge {
    spr_slice ends[2], label;
    direction direction;
    char bracket; /* round the ends, or 0 */
} printed_edge;

/* (0, 1), {1, 2}, UndirectedEdge[1, 2], or a tuple of three with a label. */
static bool read_group(spr_slice term, printed_edge *edge) {
    spr_slice head = {term.at, spr_slice_within(term, LETTERS)}, inner = spr_slice_after(term, head.length);
    if (inner.length < 2 || !spr_is_one_of(*inner.at, SPR_OPENERS) ||
        !spr_is_one_of(inner.at[inner.length - 1], SPR_CLOSERS) ||
        (head.length && !spr_slice_among(head, "UndirectedEdge DirectedEdge")))
        return false;
    edge->bracket = (char)(head.length ? '\0' : *inner.at);
    edge->direction = spr_slice_among(head, "UndirectedEdge") ? BOTH
                      : head.length                           ? FORTH
                      : *inner.at == '{'                      ? UNORDERED
                                                              : UNMARKED;
    inner = (spr_slice){inner.at + 1, inner.length - 2};
    spr_slice *parts[] = {&edge->ends[0], &edge->ends[1], &edge->label};
    for (size_t i = 0; i < SPR_COUNT(parts); i++) {
        *parts[i] = take_term(&inner);
        take_comma(&inner);
    }
    return edge->ends[0].length && edge->ends[1].length && !inner.length &&
           (!edge->label.length || edge->bracket == '(');
}

static bool take_edge(spr_slice *text, char list_bracket, printed_edge *edge) {
    spr_slice term = take_term(text);
    const struct arrow *arrow = arrow_at(*text);
    *edge = (printed_edge){.ends = {term}, .label = {"", 0}};
    if (arrow) {
        *text = spr_slice_after(*text, strlen(arrow->text));
        edge->ends[1] = take_term(text);
        edge->direction = arrow->direction;
        return term.length && edge->ends[1].length;
    }
    if (!read_group(term, edge)) return false;
    /* Maple gives a weight as [{1, 2}, 5]. */
    printed_edge inner;
    spr_slice weight = edge->ends[1];
    if (list_bracket == '{' && edge->bracket == '[' && spr_slice_is_number(weight) &&
        read_group(edge->ends[0], &inner)) {
        *edge = inner;
        edge->label = weight;
    }
    return true;
}

bool spr_printed_begins(spr_slice text) {
    char bracket = open_list(&text);
    return bracket &&
           ((bracket == '{' && spr_slice_among(text, "}")) || take_edge(&text, bracket, &(printed_edge){0}));
}

size_t spr_printed_length(spr_slice text) {
    size_t depth = 0, length = term_length(text, &depth);
    return depth ? 0 : length;
}

/* The DT code of a link has each of 2, 4, 6 and so on once. */
static bool could_be_dt_code(spr_slice text) {
    SPR_AUTO_FREE spr_words numbers = {0};
    bool fits = true;
    for (spr_slice rest = text;
         fits && (rest = spr_slice_skip(rest, SPR_OPENERS SPR_CLOSERS SPACES ",;-")).length;) {
        spr_slice digits = {rest.at, spr_slice_within(rest, SPR_DIGITS)};
        uint64_t *number = SPR_PUSH(&numbers);
        fits = spr_slice_count(digits, number) && *number && *number % 2 == 0;
        rest = spr_slice_after(rest, digits.length);
    }
    fits = fits && numbers.count >= 3;
    SPR_AUTO_FREE bool *seen = fits ? spr_alloc(numbers.count, sizeof *seen) : NULL;
    for (size_t i = 0; fits && i < numbers.count; i++) {
        uint64_t place = numbers.items[i] / 2 - 1;
        fits = place < numbers.count && !seen[place];
        if (fits) seen[place] = true;
    }
    return fits;
}

/* A label in quotes is a name, unless it is a number and weights are counted. */
static bool take_label(spr_slice label, spr_parsed *parsed, spr_error *error) {
    if (spr_slice_begins(label, "{")) return spr_weight_take_attributes(parsed, label, error);
    if (parsed->options->weights && spr_slice_is_number(spr_slice_bare(label))) label = spr_slice_bare(label);
    return !label.length || spr_is_one_of(*label.at, "\"'") || !spr_slice_has_any(label, SPR_DIGITS) ||
           spr_weight_take(parsed, label, error);
}

static bool add_edge(const printed_edge *edge, spr_parsed *parsed, spr_error *error) {
    bool directed = parsed->options->directed;
    if (directed && edge->direction == UNORDERED)
        return spr_refuse(error,
                          "{%.*s, %.*s} could be one arc or both; write an arrow, -> or <->, between them",
                          SPR_SHOWN(edge->ends[0]), SPR_SHOWN(edge->ends[1]));
    if (!take_label(edge->label, parsed, error)) return false;
    uint32_t a = 0, b = 0;
    return spr_vertices_add(parsed, spr_slice_bare(edge->ends[0]), &a, error) &&
           spr_vertices_add(parsed, spr_slice_bare(edge->ends[1]), &b, error) &&
           spr_parsed_add_edge(parsed, a, b, error) &&
           (!directed || edge->direction != BOTH || a == b || spr_parsed_add_edge(parsed, b, a, error));
}

/* Two lists of two, with zeros on the diagonal. */
static bool could_be_matrix(const spr_parsed *parsed, const printed_edge *last) {
    return parsed->edges.count == 2 && spr_is_one_of(last->bracket, "[{") &&
           spr_slice_among(last->ends[1], "0") && spr_slice_among(spr_vertices_name(parsed, 0), "0") &&
           (parsed->edges.items[0].b == parsed->edges.items[1].a ||
            (parsed->options->directed && parsed->order == 2));
}

bool spr_printed_read(spr_slice text, spr_parsed *parsed, spr_error *error) {
    spr_parsed_clear(parsed);
    if (!spr_printed_length(text))
        return spr_refuse(error, "the list of edges ends before its brackets are closed");
    if (!parsed->options->format && could_be_dt_code(text))
        return spr_ask_for_option(parsed, error,
                                  "this could be a list of edges, with --input-format lines, or a DT code, "
                                  "for which " SPR_PD_NEEDED);
    bool has_keys =
        spr_slice_begins(text, "MultiEdgeView"); /* which tell parallel edges apart, and are no weights */
    char bracket = open_list(&text);
    printed_edge edge = {0};
    for (; text.length && !spr_is_one_of(*text.at, SPR_CLOSERS); take_comma(&text)) {
        spr_slice item = text;
        if (!take_edge(&text, bracket, &edge))
            return spr_refuse(error, "expected an edge, such as (0, 1) or 1 <-> 2, at '%.*s'",
                              SPR_SHOWN(item));
        if (has_keys) edge.label.length = 0;
        if (!add_edge(&edge, parsed, error)) return false;
    }
    if (!spr_slice_is_made_of(text, SPR_CLOSERS))
        return spr_refuse(error, "the list of edges is followed by '%.*s'",
                          SPR_SHOWN(spr_slice_skip(text, SPR_CLOSERS)));
    if (!parsed->options->format && could_be_matrix(parsed, &edge))
        return spr_ask_for_option(
            parsed, error,
            "this could be two edges or a matrix; give --input-format lines for edges, or put "
            "each row of a matrix on a line of its own");
    return spr_vertices_settle(parsed, SPR_NO_ORDER, error) &&
           (spr_slice_begins(edge.label, "{") || spr_weights_are_no_keys(parsed, false, error)) &&
           spr_weights_settle_directions(parsed, error) && spr_weights_fit(parsed, error);
}
