/* xxHash, inlined so that hashing a short key costs no call. */
#pragma once

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <inttypes.h>

#include "base/bytes.h"

static inline void spr_digest_print(XXH128_hash_t digest, spr_bytes *text) {
    spr_bytes_printf(text, "%016" PRIx64 "%016" PRIx64, (uint64_t)digest.high64, (uint64_t)digest.low64);
}
