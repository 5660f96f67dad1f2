#include "io/graphs/fingerprint.h"

#include <pthread.h>

#include "base/hash.h"

/* A graph of a restricted class may take a thousand times as long to find. */
enum { SAMPLED_GRAPHS = 1000, SAMPLED_RESTRICTED = 100 };

typedef struct known_class {
    spr_class_name name;
    uint64_t fingerprint;
} known_class;

static SPR_VECTOR(known_class) fingerprints;
static pthread_mutex_t fingerprint_lock = PTHREAD_MUTEX_INITIALIZER;

static bool digest_piece(spr_piece piece, uint64_t *digest, spr_error *error) {
    spr_generation run = {0};
    const char *line = "";
    size_t length = 0;
    unsigned wanted = spr_is_restricted(piece.of.generator) ? SAMPLED_RESTRICTED : SAMPLED_GRAPHS;
    bool ok = spr_generation_start(&run, piece, error);
    for (unsigned graphs = 0; ok && line && graphs < wanted; graphs++) {
        ok = spr_generation_next(&run, &line, &length, error);
        if (ok && line) *digest = XXH3_64bits_withSeed(line, length, *digest) | 1;
    }
    spr_generation_stop(&run);
    return ok;
}

static bool digest_class(spr_piece piece, uint64_t *digest, spr_error *error) {
    spr_piece first = {piece.of, .count = piece.count}, middle = first;
    middle.index = piece.count / 2;
    return digest_piece(first, digest, error) && (!middle.index || digest_piece(middle, digest, error));
}

/* The two pieces of a restricted class may be empty, so a class whose pieces never are is sampled as well. */
static bool take_fingerprint(spr_piece piece, uint64_t *fingerprint, spr_error *error) {
    const spr_class witness = {spr_generator_named("connected"), .order = 9};
    *fingerprint = 1;
    if (spr_is_restricted(piece.of.generator) && piece.count > 1 &&
        !digest_class(spr_first_piece(witness), fingerprint, error))
        return false;
    return digest_class(piece, fingerprint, error);
}

bool spr_generator_fingerprint(spr_piece piece, uint64_t *fingerprint, spr_error *error) {
    const spr_class_name name = spr_class_name_of(piece.of);
    SPR_LOCK(&fingerprint_lock);
    for (size_t i = fingerprints.count; i--;)
        if (strcmp(fingerprints.items[i].name.text, name.text) == 0)
            return *fingerprint = fingerprints.items[i].fingerprint, true;
    if (!take_fingerprint(piece, fingerprint, error)) return false;
    *SPR_PUSH(&fingerprints) = (known_class){name, *fingerprint};
    return true;
}
