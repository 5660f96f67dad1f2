/* xxHash, inlined so that hashing a short key costs no call. */
#pragma once

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>
