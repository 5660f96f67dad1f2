#include "jobs/periods/repeats.h"

#include "io/expr/steady.h"

/* Where rows do not repeat, so many are taken one by one before that is asked again. */
enum { LISTED_ROWS = 1 << 16, HELD_ROWS = 64, LARGEST_MODULUS = 1000000 };

void spr_term_cells(const spr_family *family, const spr_sequence *sequence, uint64_t n, spr_cell *cells) {
    uint64_t index = spr_family_index(family, n);
    cells[SPR_TERMS_N] = spr_cell_integer((int64_t)n);
    cells[SPR_TERMS_GRUNDY] = spr_sequence_knows(sequence, index)
                                  ? spr_cell_integer((int64_t)spr_sequence_value(sequence, index))
                                  : (spr_cell){0};
}

/* For how many rows of the run their fate is the same. 0 if they are printed. */
static uint64_t fate_lasts(spr_row_filter *row_filter, const spr_progression *run) {
    const spr_clauses *clauses = &row_filter->clauses;
    bool is_dropped = spr_row_filter_judge(row_filter, run->first) == SPR_NO_MATCH;
    if (!is_dropped && !row_filter->counts && !clauses->ranking.top) return 0;
    uint64_t rows = spr_verdict_lasts(run);
    if (is_dropped) return rows;
    const spr_selection *groups = row_filter->counts ? &clauses->named : &clauses->ranking.per;
    for (size_t i = 0; i < groups->count; i++) rows = spr_min(rows, spr_cell_lasts(run, groups->items[i]));
    return row_filter->counts ? rows : spr_min(rows, spr_cell_stays_linear(run, clauses->ranking.by));
}

/* From one period to the next, n and the value each rise by a fixed amount. The terms that an open sequence
 * lacks are all alike. */
spr_repeats spr_repeats_find(spr_row_filter *row_filter, spr_cell label, const spr_family *family,
                             const spr_sequence *sequence, spr_range range) {
    uint64_t index = spr_family_index(family, range.first), all = (range.last - range.first) / range.step + 1,
             start = sequence->shortfall ? sequence->length : sequence->period.start;
    if (index < start) all = spr_min(all, spr_min(spr_divide_up(start - index, range.step), LISTED_ROWS));
    uint64_t period = sequence->shortfall ? 1 : sequence->period.length,
             modulus = spr_exprs_modulus(&row_filter->clauses.exprs, LARGEST_MODULUS);
    period *= modulus / spr_gcd(period, modulus);
    uint64_t cycle = spr_max(period / spr_gcd(period, range.step), 1), cycles = spr_divide_up(all, cycle);
    if (index < start || cycles == 1)
        return (spr_repeats){spr_min(all, LISTED_ROWS), spr_min(all, LISTED_ROWS)};
    spr_cell first[SPR_TERM_COLUMNS] = {label}, second[SPR_TERM_COLUMNS] = {label};
    for (uint64_t i = 0; i < cycle && cycles > 1; i++) {
        spr_term_cells(family, sequence, range.first + i * range.step, first);
        spr_term_cells(family, sequence, range.first + (i + cycle) * range.step, second);
        cycles = spr_min(
            cycles, fate_lasts(row_filter, &(spr_progression){&row_filter->clauses.exprs, first, second}));
    }
    if (cycles > 1) return (spr_repeats){spr_min(all, cycles * cycle), cycle};
    all = spr_min(all, spr_max(cycle, cycles ? HELD_ROWS : LISTED_ROWS));
    return (spr_repeats){all, all};
}
