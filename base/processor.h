/* Which vector instructions this processor has. Cluster nodes differ from the one that compiles. */
#pragma once

#include <stdbool.h>

#ifdef __x86_64__
static inline bool spr_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

static inline bool spr_has_avx512(void) {
    return spr_has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif
