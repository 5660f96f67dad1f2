#include "base/names.h"

#include <ctype.h>
#include <strings.h>

#include "base/bytes.h"
#include "base/numbers.h"

enum { LONGEST = 48, MOST_LISTED = 12 };

static const void *item_at(spr_names names, size_t index) {
    return (const char *)names.items + index * names.size;
}

const char *spr_names_at(spr_names names, size_t index) {
    return *(const char *const *)item_at(names, index);
}

static bool same_letter(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

/* Insertions, deletions, changes and swaps of neighbours, over the first LONGEST letters. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST), cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = spr_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = spr_min(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = spr_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

const char *spr_names_nearest(spr_names names, const char *name) {
    const char *nearest = NULL;
    size_t least = spr_max(strlen(name) / 3, 1) + 1;
    for (size_t i = 0; i < names.count; i++) {
        const char *known = spr_names_at(names, i);
        bool shortened = strlen(name) >= 3 && strncasecmp(name, known, strlen(name)) == 0;
        size_t distance = shortened ? 1 : edit_distance(name, known);
        if (distance < least && distance < strlen(known)) {
            least = distance;
            nearest = known;
        }
    }
    return nearest;
}

const void *spr_names_match(spr_names names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (strcasecmp(name, spr_names_at(names, i)) == 0) return item_at(names, i);
    return NULL;
}

const void *spr_names_find(spr_names names, const char *name, spr_error *error) {
    const void *item = spr_names_match(names, name);
    if (item) return item;
    const char *nearest = spr_names_nearest(names, name);
    SPR_AUTO(spr_bytes) advice = {0};
    if (nearest) spr_bytes_printf(&advice, "; the nearest is '%s'", nearest);
    for (size_t i = 0; !nearest && names.count <= MOST_LISTED && i < names.count; i++)
        spr_bytes_printf(&advice, "%s%s",
                         !i                    ? "; expected "
                         : i + 1 < names.count ? ", "
                                               : " or ",
                         spr_names_at(names, i));
    spr_error_set(error, SPR_BAD_INPUT, "unknown %s '%.60s'%s", names.noun, name, spr_bytes_text(&advice));
    return NULL;
}

const char *spr_named_text_find(const spr_named_texts *texts, const char *name) {
    for (size_t i = texts->count; i--;)
        if (strcmp(texts->items[i].name, name) == 0) return texts->items[i].text;
    return NULL;
}
