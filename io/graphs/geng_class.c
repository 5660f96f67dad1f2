#include "io/graphs/geng_class.h"

#include <ctype.h>

#include "base/numbers.h"

/* -m chooses no class, but does no harm: it makes geng slower and smaller. */
static const char class_letters[] = "cCtfkbTSPFm", output_letters[] = "lvugsnyhq", splitting_letters[] = "xX";

static unsigned bit_of(char letter) { return 1U << (strchr(class_letters, letter) - class_letters); }

bool spr_geng_class_has(spr_geng_class class, const char *letters) {
    while (*letters && !(class.letters & bit_of(*letters))) letters++;
    return *letters;
}

/* Any degree from SPR_GENG_VERTICES on means the same, and geng could not read a very large one. */
static bool read_degree(char letter, const char **at, unsigned *degree, spr_error *error) {
    if (!isdigit((unsigned char)**at))
        return spr_fail(error, SPR_BAD_INPUT, "geng's -%c needs a number, as in -%c3", letter, letter);
    if (*degree != SPR_ANY_NUMBER) return spr_fail(error, SPR_BAD_INPUT, "geng's -%c is given twice", letter);
    char *end = NULL;
    *degree = (unsigned)spr_min(strtoull(*at, &end, 10), SPR_GENG_VERTICES);
    *at = end;
    return true;
}

static bool refuse_flag(const char *text, char letter, spr_error *error) {
    if (letter && strchr(output_letters, letter))
        return spr_fail(error, SPR_BAD_INPUT,
                        "geng's -%c changes its output, which sprague must read; leave it out", letter);
    if (letter && strchr(splitting_letters, letter))
        return spr_fail(error, SPR_BAD_INPUT,
                        "geng's -%c changes its pieces, which sprague chooses; leave it out, and see --shard",
                        letter);
    return spr_fail(
        error, SPR_BAD_INPUT,
        "unknown flag in '%.60s'; geng's classes are -c -C -t -f -k -b -T -S -P -F, and -d and -D "
        "with one number each",
        text);
}

bool spr_geng_flags_read(const char *text, spr_geng_class *class, spr_error *error) {
    const char *at = text + 1;
    do {
        char letter = *at++;
        if (letter == 'd' || letter == 'D') {
            if (!read_degree(letter, &at, letter == 'd' ? &class->least_degree : &class->most_degree, error))
                return false;
        } else if (letter && strchr(class_letters, letter)) {
            class->letters |= bit_of(letter);
        } else {
            return refuse_flag(text, letter, error);
        }
    } while (*at);
    return true;
}

spr_geng_flags spr_geng_flags_of(spr_geng_class class) {
    spr_geng_flags flags = {"-"};
    size_t length = 1, room = sizeof flags.text;
    for (const char *letter = class_letters; *letter; letter++)
        if (class.letters & bit_of(*letter)) flags.text[length++] = *letter;
    if (class.least_degree != SPR_ANY_NUMBER)
        length += (size_t)snprintf(flags.text + length, room - length, "d%u", class.least_degree);
    if (class.most_degree != SPR_ANY_NUMBER)
        length += (size_t)snprintf(flags.text + length, room - length, "D%u", class.most_degree);
    return length > 1 ? flags : (spr_geng_flags){""};
}

static unsigned lesser(unsigned a, unsigned b) { return a < b ? a : b; }
static unsigned greater(unsigned a, unsigned b) { return a > b ? a : b; }

/* As in geng, a biconnected graph has at least 3 vertices. The graph without vertices counts as connected,
 * and as having the least degree 0. */
spr_geng_bounds spr_geng_bounds_of(unsigned order, spr_geng_class class) {
    unsigned others = order ? order - 1 : 0,
             connectivity = spr_geng_class_has(class, "C") ? 2 : spr_geng_class_has(class, "c") && others;
    spr_geng_bounds bounds = {
        .least_degree = greater(class.least_degree == SPR_ANY_NUMBER ? 0 : class.least_degree, connectivity),
        .most_degree = lesser(class.most_degree, others)};
    bounds.fewest_edges = greater((order * bounds.least_degree + 1) / 2, connectivity ? others : 0);
    bounds.most_edges = order * bounds.most_degree / 2;
    if (spr_geng_class_has(class, "tb")) bounds.most_edges = lesser(bounds.most_edges, order * order / 4);
    if (class.edges != SPR_ANY_NUMBER) {
        bounds.fewest_edges = greater(bounds.fewest_edges, class.edges);
        bounds.most_edges = lesser(bounds.most_edges, class.edges);
    }
    bounds.empty = bounds.least_degree > bounds.most_degree || bounds.fewest_edges > bounds.most_edges;
    bounds.most_degree = lesser(bounds.most_degree, bounds.most_edges);
    return bounds;
}
