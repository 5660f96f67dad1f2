#include "jobs/sieve.h"

#include <string.h>

#include "jobs/inquiry.h"

static bool add_test(spr_sieve *self, const char **text, spr_error *error) {
    static const char *const statuses[] = {"proved", "open", NULL};
    spr_filter *test = SPR_PUSH(&self->tests);
    const spr_column *column = spr_filter_parse(text, test, error)
                                   ? spr_names_find(spr_schema_names(self->schema), test->name, error)
                                   : NULL;
    if (!column) return false;
    *SPR_PUSH(&self->tested) = (size_t)(column - self->schema.columns);
    const spr_property *property = spr_names_find(spr_properties(), column->name, &(spr_error){0});
    if (property && property->is_value)
        return spr_fail(error, SPR_BAD_INPUT,
                        "a stored value is only text; test it in the run that finds it");
    if (property) return spr_property_admits(property, test, error);
    return (strcmp(column->name, "status") != 0 || spr_filter_check_word(test, statuses, error)) &&
           spr_filter_set_type(test, column->type, error);
}

static bool plan_counts(spr_sieve *self, const spr_options *options, spr_error *error) {
    if (!spr_options_suit_counting(options, error)) return false;
    if (!spr_selection_add_names(&self->counted, self->schema, options->count_by, error))
        return spr_error_locate(error, "--count-by");
    for (size_t i = 0; i < self->counted.count; i++) {
        spr_column column = self->schema.columns[self->counted.items[i]];
        if (strcmp(column.name, spr_count_column.name) == 0)
            return spr_fail(error, SPR_BAD_INPUT,
                            "--count-by: count is what it prints; name the columns to count by");
        *SPR_PUSH(&self->columns) = spr_counted_column(column, self->tests.count);
    }
    *SPR_PUSH(&self->columns) = spr_count_column;
    size_t width = self->columns.count;
    self->table = (spr_table_spec){"counts", {self->columns.items, width}, width, width};
    self->tally.schema = (spr_schema){self->columns.items, self->counted.count};
    self->cells = spr_alloc(width, sizeof *self->cells);
    return true;
}

bool spr_sieve_init(spr_sieve *sieve, spr_schema schema, const spr_options *options, spr_error *error) {
    *sieve = (spr_sieve){.schema = schema, .counts = options->count_by != NULL};
    for (size_t i = 0; i < options->where.count; i++) {
        const char *text = options->where.items[i];
        do {
            if (!add_test(sieve, &text, error)) return spr_error_locate(error, "--where");
        } while (*text);
    }
    return !sieve->counts || plan_counts(sieve, options, error);
}

void spr_sieve_free(spr_sieve *sieve) {
    for (size_t i = 0; i < sieve->tests.count; i++) spr_filter_free(&sieve->tests.items[i]);
    void *blocks[] = {sieve->tests.items, sieve->tested.items, sieve->counted.items, sieve->columns.items,
                      sieve->cells};
    for (size_t i = 0; i < SPR_COUNT(blocks); i++) free(blocks[i]);
    spr_tally_clear(&sieve->tally);
}

void spr_sieve_describe(const spr_sieve *sieve, spr_bytes *text) {
    for (size_t i = 0; i < sieve->tests.count; i++)
        spr_filter_describe(&sieve->tests.items[i], &sieve->schema.columns[sieve->tested.items[i]], !i, text);
}

spr_sifted spr_sieve_judge(const spr_sieve *sieve, const spr_cell *cells) {
    spr_sifted fate = SPR_KEPT;
    for (size_t i = 0; i < sieve->tests.count; i++) {
        const spr_cell *cell = &cells[sieve->tested.items[i]];
        if (!cell->known)
            fate = SPR_DOUBTFUL;
        else if (!spr_filter_holds(&sieve->tests.items[i], cell))
            return SPR_DROPPED;
    }
    return fate;
}

spr_sifted spr_sieve_add(spr_sieve *sieve, const spr_cell *cells, uint64_t weight, bool doubtful) {
    spr_sifted fate = spr_sieve_judge(sieve, cells);
    if (fate == SPR_KEPT && doubtful) fate = SPR_DOUBTFUL;
    if (fate == SPR_DROPPED || !sieve->counts) return fate;
    for (size_t i = 0; i < sieve->counted.count; i++)
        sieve->cells[i] = fate == SPR_KEPT ? cells[sieve->counted.items[i]] : (spr_cell){0};
    spr_tally_add(&sieve->tally, sieve->cells, weight);
    return SPR_COUNTED;
}

bool spr_sieve_visit(const spr_sieve *sieve,
                     bool (*visit)(void *context, const spr_cell *cells, spr_error *error), void *context,
                     spr_error *error) {
    spr_cell *rows = spr_tally_sort(&sieve->tally);
    bool ok = true;
    for (size_t i = 0; ok && i < sieve->tally.counts.count; i++)
        ok = visit(context, rows + i * sieve->columns.count, error);
    free(rows);
    return ok;
}
