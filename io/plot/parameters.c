#include "io/plot/parameters.h"

#include <string.h>

#include "base/numbers.h"

enum { MOST_DIGITS = 18 };

void spr_name_split(const char *name, spr_bytes *pattern, spr_words *numbers) {
    for (const char *at = name; *at;) {
        size_t digits = strspn(at, "0123456789");
        if (!digits || digits > MOST_DIGITS || at == name || !strchr("(,^", at[-1])) {
            spr_bytes_put_char(pattern, (char)(*at == '#' ? '?' : *at));
            at++;
            continue;
        }
        *SPR_PUSH(numbers) = strtoull(at, NULL, 10);
        spr_bytes_put_char(pattern, '#');
        at += digits;
    }
}

void spr_kinship_add(spr_kinship *kinship, const spr_words *numbers) {
    for (size_t i = 0; i < numbers->count; i++) {
        if (i == kinship->least.count) *SPR_PUSH(&kinship->least) = UINT64_MAX, *SPR_PUSH(&kinship->most) = 0;
        kinship->least.items[i] = spr_min(kinship->least.items[i], numbers->items[i]);
        kinship->most.items[i] = spr_max(kinship->most.items[i], numbers->items[i]);
    }
    kinship->count++;
}

void spr_kinship_free(spr_kinship *kinship) {
    free(kinship->least.items);
    free(kinship->most.items);
}

size_t spr_kinship_parameter(const spr_kinship *kinship) {
    size_t best = SIZE_MAX;
    for (uint64_t i = 0, widest = 1; i < kinship->least.count; i++)
        if (kinship->most.items[i] - kinship->least.items[i] >= widest)
            best = i, widest = kinship->most.items[i] - kinship->least.items[i];
    return best;
}

size_t spr_kinship_name(const spr_kinship *kinship, const char *pattern, spr_bytes *name) {
    size_t place = 0, others = 0, parameter = spr_kinship_parameter(kinship);
    for (; *pattern; place += *pattern++ == '#') {
        if (*pattern != '#')
            spr_bytes_put_char(name, *pattern);
        else if (kinship->least.items[place] == kinship->most.items[place])
            spr_bytes_put_decimal(name, (int64_t)kinship->least.items[place]);
        else
            spr_bytes_put_char(name, (char)(place == parameter ? 'k' : "abcdefghij"[others++ % 10]));
    }
    return others;
}

const char *spr_parameter_title(const char *pattern, size_t place) {
    static const struct {
        const char *pattern, *titles[2];
    } known[] = {
        {"broom(n,#)", {"leaves, k"}},
        {"broom(#,n)", {"vertices of the handle, k"}},
        {"tadpole(n,#)", {"length of the cycle, k"}},
        {"double_broom(#,n,#)", {"leaves, k", "leaves, k"}},
    };
    for (size_t i = 0; i < SPR_COUNT(known); i++)
        if (place < 2 && strcmp(pattern, known[i].pattern) == 0) return known[i].titles[place];
    return "k";
}
