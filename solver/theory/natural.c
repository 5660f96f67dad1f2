#include "solver/theory/natural.h"

#include "base/numbers.h"

enum { BASE = 1000000000 };

void spr_natural_add_times(spr_natural *sum, const spr_natural *term, uint32_t times) {
    uint64_t carry = 0;
    for (size_t i = 0; times && (i < term->count || carry); i++, carry /= BASE) {
        if (i == sum->count) *SPR_PUSH(sum) = 0;
        carry += sum->items[i] + (i < term->count ? (uint64_t)term->items[i] * times : 0);
        sum->items[i] = (uint32_t)(carry % BASE);
    }
}

void spr_natural_print(const spr_natural *number, spr_bytes *text) {
    if (!number->count) spr_bytes_put_char(text, '0');
    for (size_t i = number->count; i--;)
        spr_bytes_printf(text, "%0*u", i + 1 < number->count ? 9 : 1, number->items[i]);
}

/* A word holds the sum of this many products of two digits. */
enum { TERMS_PER_WORD = 18 };

/* Long multiplication by columns, which seldom has to divide. Halving keeps the digits full. */
spr_natural spr_natural_product(const uint32_t *factors, size_t count, spr_stop_check *stop_check) {
    spr_natural product = {0};
    if (count == 1) {
        *SPR_PUSH(&product) = *factors;
        return product;
    }
    SPR_AUTO_FREE spr_natural a = spr_natural_product(factors, count / 2, stop_check);
    SPR_AUTO_FREE spr_natural b = spr_natural_product(factors + count / 2, count - count / 2, stop_check);
    uint64_t carry = 0;
    for (size_t k = 0; (k + 1 < a.count + b.count || carry) && spr_keep_going(stop_check, 1 + a.count / 16);
         k++) {
        uint64_t low = carry, high = 0;
        for (size_t i = k < b.count ? 0 : k + 1 - b.count, end = spr_min(k + 1, a.count); i < end;) {
            uint64_t sum = 0;
            for (size_t last = spr_min(end, i + TERMS_PER_WORD); i < last; i++)
                sum += (uint64_t)a.items[i] * b.items[k - i];
            low += sum % BASE, high += sum / BASE;
        }
        *SPR_PUSH(&product) = (uint32_t)(low % BASE);
        carry = high + low / BASE;
    }
    return product;
}
