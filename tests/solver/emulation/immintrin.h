/* Stands in for the compiler's header, so that the AVX-512 kernel compiles to plain code through SIMDe. */
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

#define __mmask64 simde__mmask64

/* What SIMDe 0.7 lacks. */
#undef _kor_mask64
#undef _kortestz_mask64_u8
#undef _mm256_cmpeq_epi16_mask
#define _kor_mask64(a, b) ((a) | (b))
#define _kortestz_mask64_u8(a, b) (((a) | (b)) == 0)
#define _mm256_cmpeq_epi16_mask(a, b) simde_mm256_movepi16_mask(simde_mm256_cmpeq_epi16(a, b))
