/* A wall is straight between its corners, and level after the last. A form's notes are its temperature and
 * mean, the lengths of two walls, and their corners: Left's wall, and the negative of Right's. */
#include "solver/value/thermograph.h"

#include "solver/value/algebra.h"

enum { TEMPERATURE, MEAN, LENGTHS, CORNERS = LENGTHS + 2 };

static spr_dyadic height_at(const spr_wall *wall, spr_dyadic tax) {
    const spr_corner *at = wall->items, *last = at + wall->count - 1;
    while (at < last && at[1].tax <= tax) at++;
    return at == last || at[1].stop == at->stop ? at->stop : at->stop + (tax - at->tax);
}

/* The next corner of either wall, or `tax` itself if there is none. */
static spr_dyadic next_corner(const spr_wall walls[2], spr_dyadic tax) {
    spr_dyadic next = tax;
    for (unsigned i = 0; i < 2; i++)
        for (const spr_corner *at = walls[i].items; at < walls[i].items + walls[i].count; at++)
            if (at->tax > tax && (next == tax || at->tax < next)) next = at->tax;
    return next;
}

/* A corner on the line through its neighbours is none. */
static void extend(spr_wall *wall, spr_dyadic tax, spr_dyadic stop) {
    const spr_corner *last = wall->count ? &wall->items[wall->count - 1] : NULL;
    if (wall->count > 1 && (last[-1].stop == last->stop) == (last->stop == stop)) wall->count--;
    *SPR_PUSH(wall) = (spr_corner){tax, stop};
}

/* Both walls rise with the slopes 0 and 1. */
static void take_higher(const spr_wall walls[2], spr_wall *higher) {
    higher->count = 0;
    for (spr_dyadic tax = 0, next = -1; next != tax;) {
        tax = next < 0 ? 0 : next;
        next = next_corner(walls, tax);
        spr_dyadic a = height_at(&walls[0], tax), b = height_at(&walls[1], tax), top = a > b ? a : b;
        extend(higher, tax, top);
        if (a != b && height_at(&walls[a > b], next) > height_at(&walls[a < b], next))
            extend(higher, tax + spr_dyadic_abs(a - b), top);
    }
}

static const spr_dyadic *notes_of(spr_algebra *algebra, uint32_t form);

void spr_value_wall(spr_algebra *algebra, spr_value value, unsigned side, spr_wall *wall) {
    const spr_dyadic *notes = value.spread ? notes_of(algebra, value.form) : NULL;
    unsigned which = side ^ (value.form & 1);
    wall->count = 0;
    *SPR_PUSH(wall) = (spr_corner){0};
    if (notes) SPR_RESIZE(wall, (size_t)notes[LENGTHS + which]);
    if (notes)
        memcpy(wall->items, notes + CORNERS + (which ? 2 * notes[LENGTHS] : 0),
               wall->count * sizeof *wall->items);
    spr_dyadic middle = spr_number_get(algebra, value.middle);
    for (spr_corner *at = wall->items; at < wall->items + wall->count; at++) {
        at->stop = side ? middle - at->stop : middle + at->stop;
        if (spr_dyadic_abs(at->stop) < SPR_DYADIC_BOUND) continue;
        spr_request_stop(&algebra->stop_check, SPR_STOP_OVERFLOW);
        at->stop = 0;
    }
}

/* The highest of the Right walls of Left's options. */
static spr_wall best_option(spr_algebra *algebra, uint32_t form) {
    spr_wall walls[2] = {{0}}, best = {0};
    spr_option_list list = spr_left_options(algebra, form);
    spr_value_wall(algebra, *list.items, 1, &best);
    for (uint32_t i = 1; i < list.count && spr_algebra_runs(algebra); i++) {
        spr_wall spare = walls[0];
        walls[0] = best;
        best = spare;
        spr_value_wall(algebra, list.items[i], 1, &walls[1]);
        take_higher(walls, &best);
    }
    spr_free_all(walls[0].items, walls[1].items);
    return best;
}

/* The least tax at which the best options, less the tax, are worth the same to both players. */
static spr_dyadic find_temperature(spr_algebra *algebra, const spr_wall best[2]) {
    for (spr_dyadic tax = 0;; tax = next_corner(best, tax)) {
        spr_dyadic next = next_corner(best, tax);
        if (next != tax && height_at(&best[0], next) - next > next - height_at(&best[1], next)) continue;
        spr_dyadic gap = (height_at(&best[0], tax) - tax) + (height_at(&best[1], tax) - tax);
        for (unsigned side = 0; side < 2; side++)
            if (height_at(&best[side], next) != height_at(&best[side], tax)) return tax + gap;
        if (gap & 1) spr_request_stop(&algebra->stop_check, SPR_STOP_OVERFLOW);
        return tax + gap / 2;
    }
}

static const spr_dyadic *note_walls(spr_algebra *algebra, spr_value value, const spr_wall best[2]) {
    spr_dyadic temperature = find_temperature(algebra, best);
    SPR_AUTO_FREE spr_wall notes = {0}, wall = {0};
    spr_dyadic head[CORNERS] = {temperature, height_at(&best[0], temperature) - temperature};
    SPR_RESIZE(&notes, CORNERS / 2);
    for (unsigned side = 0; side < 2; side++, wall.count = 0) {
        for (const spr_corner *at = best[side].items;
             at < best[side].items + best[side].count && at->tax < temperature; at++)
            extend(&wall, at->tax, at->stop - at->tax);
        extend(&wall, temperature, side ? -head[MEAN] : head[MEAN]);
        for (size_t i = 0; i < wall.count; i++) *SPR_PUSH(&notes) = wall.items[i];
        head[LENGTHS + side] = wall.count;
    }
    memcpy(notes.items, head, sizeof head);
    return spr_notes_add(algebra, &algebra->notes[SPR_WALL_NOTES], value, (const spr_dyadic *)notes.items,
                         2 * notes.count);
}

/* The notes of a hot form, or of its negative if that is the one stored. NULL after a stop. */
static const spr_dyadic *notes_of(spr_algebra *algebra, uint32_t form) {
    const spr_value value = {.form = form & ~1U};
    const spr_dyadic *notes = spr_notes_find(&algebra->notes[SPR_WALL_NOTES], value);
    if (notes || !spr_algebra_runs(algebra)) return notes;
    spr_wall best[] = {best_option(algebra, value.form), best_option(algebra, spr_form_negative(value.form))};
    if (spr_algebra_runs(algebra)) notes = note_walls(algebra, value, best);
    spr_free_all(best[0].items, best[1].items);
    return notes;
}

spr_dyadic spr_value_temperature(spr_algebra *algebra, spr_value value) {
    if (!value.form) {
        uint64_t bits = (uint64_t)spr_number_get(algebra, value.middle) | (uint64_t)SPR_ONE;
        return -(spr_dyadic)(bits & -bits);
    }
    const spr_dyadic *notes = value.spread ? notes_of(algebra, value.form) : NULL;
    return notes ? notes[TEMPERATURE] : 0;
}

spr_dyadic spr_value_mean(spr_algebra *algebra, spr_value value) {
    const spr_dyadic *notes = value.spread ? notes_of(algebra, value.form) : NULL;
    spr_dyadic offset = notes ? notes[MEAN] : 0;
    return spr_number_get(algebra, value.middle) + (value.form & 1 ? -offset : offset);
}

void spr_value_print_thermograph(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    SPR_AUTO_FREE spr_wall wall = {0};
    bool fits = true;
    for (unsigned side = 0; side < 2; side++) {
        spr_value_wall(algebra, value, side, &wall);
        for (size_t i = 0; i < wall.count; i++) {
            spr_bytes_put_text(text, i ? "," : side ? "|" : "");
            fits &= spr_dyadic_print(wall.items[i].tax, text);
            spr_bytes_put_char(text, ':');
            fits &= spr_dyadic_print(wall.items[i].stop, text);
        }
    }
    if (!fits) spr_request_stop(&algebra->stop_check, SPR_STOP_OVERFLOW);
}
