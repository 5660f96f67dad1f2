#include "jobs/batch/sources/generated.h"

#include <inttypes.h>

#include "io/graphs/fingerprint.h"

#define SAME_NAUTY "use the same nauty throughout"

static spr_generated_family *family_at(spr_generated *self, uint64_t first_chunk, spr_piece first) {
    size_t place = self->families.count;
    while (place && self->families.items[place - 1].first_chunk > first_chunk) place--;
    if (place && self->families.items[place - 1].first_chunk == first_chunk)
        return &self->families.items[place - 1];
    SPR_PUSH(&self->families);
    spr_generated_family *family = &self->families.items[place];
    memmove(family + 1, family, (self->families.count - 1 - place) * sizeof *family);
    *family = (spr_generated_family){.first_chunk = first_chunk, .first = first};
    return family;
}

/* The first fingerprint that a family is given becomes its own. */
static bool adopt(spr_generated_family *family, uint64_t fingerprint) {
    if (!family->fingerprint) family->fingerprint = fingerprint;
    return !fingerprint || family->fingerprint == fingerprint;
}

bool spr_generated_admit(spr_generated *self, uint64_t chunk, spr_piece piece, uint64_t *fingerprint,
                         spr_error *error) {
    *fingerprint = 0;
    if (self->takes_fingerprints && !spr_generator_fingerprint(piece, fingerprint, error)) return false;
    return adopt(family_at(self, chunk - piece.index, (spr_piece){piece.of, .count = piece.count}),
                 *fingerprint) ||
           spr_fail(error, SPR_BAD_INPUT,
                    "the earlier work on %s used another build of %s, which cuts or orders the graphs "
                    "differently; " SAME_NAUTY ", or remove that work and begin again",
                    spr_class_name_of(piece.of).text, piece.of.generator->program);
}

bool spr_generated_agrees(spr_piece piece, uint64_t fingerprint, spr_error *error) {
    uint64_t own = 0;
    return spr_generator_fingerprint(piece, &own, error) &&
           (own == fingerprint ||
            spr_fail(error, SPR_BAD_INPUT,
                     "the ranks have different builds of %s, which cut or order the graphs of %s "
                     "differently; " SAME_NAUTY,
                     piece.of.generator->program, spr_class_name_of(piece.of).text));
}

static bool check_total(const spr_generated_family *family, spr_error *error) {
    spr_piece first = family->first;
    uint64_t known = family->pieces < first.count ? SPR_UNCOUNTED : spr_class_count(first.of);
    return known == SPR_UNCOUNTED || family->graphs == known ||
           spr_fail(error, SPR_FAILED,
                    "the pieces of %s from %s hold %" PRIu64 " graphs, but there are %" PRIu64 "; " SAME_NAUTY
                    ", and begin again",
                    spr_class_name_of(first.of).text, first.of.generator->program, family->graphs, known);
}

bool spr_generated_count(spr_generated *self, uint64_t chunk, uint64_t graphs, spr_error *error) {
    size_t place = self->families.count;
    while (place && self->families.items[place - 1].first_chunk > chunk) place--;
    if (!place || chunk < self->next_chunk) return true;
    spr_generated_family *family = &self->families.items[place - 1];
    self->next_chunk = chunk + 1;
    family->pieces++;
    family->graphs += graphs;
    return check_total(family, error);
}

void spr_generated_print(const spr_generated *self, spr_bytes *text) {
    for (size_t i = 0; i < self->families.count; i++) {
        const spr_generated_family *family = &self->families.items[i];
        spr_bytes_printf(text,
                         "%s%s chunk=%" PRIu64 " build=%016" PRIx64 " pieces=%" PRIu64 " graphs=%" PRIu64,
                         i ? "; " : "", spr_class_name_of(family->first.of).text, family->first_chunk,
                         family->fingerprint, family->pieces, family->graphs);
    }
}

/* Reads the number after a prefix. The place becomes NULL if that is not what stands there. */
static uint64_t take_number(const char **at, const char *prefix, int base) {
    if (!*at || strncmp(*at, prefix, strlen(prefix)) != 0) return *at = NULL, 0;
    char *end = NULL;
    uint64_t number = strtoull(*at + strlen(prefix), &end, base);
    *at = end;
    return number;
}

static bool read_family(const char **at, spr_generated_family *family) {
    size_t length = strcspn(*at, " ");
    SPR_AUTO_FREE char *name = spr_copy_text(*at, length);
    *at += length;
    family->first_chunk = take_number(at, " chunk=", 10);
    family->fingerprint = take_number(at, " build=", 16);
    family->pieces = take_number(at, " pieces=", 10);
    family->graphs = take_number(at, " graphs=", 10);
    spr_class class;
    if (!*at || !spr_class_named(name, &class)) return false;
    family->first = spr_first_piece(class);
    return true;
}

bool spr_generated_add(spr_generated *self, const char *text, spr_error *error) {
    for (const char *at = text; *at; at += strspn(at, "; ")) {
        spr_generated_family more;
        if (!read_family(&at, &more))
            return spr_fail(error, SPR_FAILED, "the record of its generators is damaged");
        spr_generated_family *family = family_at(self, more.first_chunk, more.first);
        if (!adopt(family, more.fingerprint))
            return spr_fail(error, SPR_BAD_INPUT,
                            "its graphs of %s are from another build of %s than those of the shards before "
                            "it, which cuts or orders them differently; " SAME_NAUTY,
                            spr_class_name_of(more.first.of).text, more.first.of.generator->program);
        family->pieces += more.pieces;
        family->graphs += more.graphs;
        if (!check_total(family, error)) return false;
    }
    return true;
}
