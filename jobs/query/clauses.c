#include "jobs/query/clauses.h"

#include <strings.h>

#include "io/expr/parse.h"
#include "io/expr/print.h"
#include "jobs/query/scope.h"
#include "jobs/query/tables.h"

void spr_clauses_free(spr_clauses *clauses) {
    spr_exprs_free(&clauses->exprs);
    spr_free_all(clauses->named.items, clauses->ranking.per.items);
}

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

/* Readers of a result file go by the names of its columns. Single letters are too handy to keep back. */
static bool names_are_free(const spr_exprs *exprs, spr_error *error) {
    for (size_t place = 0; place < exprs->columns.count; place++) {
        const char *name = spr_exprs_column(exprs, place)->column.name;
        if (spr_exprs_column(exprs, place)->is_named &&
            (ends_with(name, "_numerator") || ends_with(name, "_denominator") ||
             strcasecmp(name, spr_count_column.name) == 0 ||
             (name[1] && spr_names_match(spr_column_defs(), name))))
            return spr_fail(error, SPR_BAD_INPUT,
                            "the name %.60s has a meaning in other tables; choose another", name);
    }
    return true;
}

static bool parse_list(spr_exprs *exprs, const char *option, const char *text, spr_selection *places,
                       spr_error *error) {
    return !text || (spr_exprs_parse_columns(exprs, text, places, error) && names_are_free(exprs, error)) ||
           spr_error_locate(error, "--%s", option);
}

static bool parse_key(spr_clauses *self, const char *text, spr_error *error) {
    SPR_AUTO_FREE spr_selection keys = {0};
    if (!parse_list(&self->exprs, "by", text, &keys, error)) return false;
    if (keys.count != 1)
        return spr_fail(error, SPR_BAD_INPUT, "--by takes one expression; --per makes groups");
    const spr_column *key = &spr_exprs_column(&self->exprs, self->ranking.by = *keys.items)->column;
    return !spr_type_is_text(key->type) ||
           spr_fail(error, SPR_BAD_INPUT, "--by: expected a number, but '%.200s' is text", key->name);
}

bool spr_clauses_parse(spr_clauses *clauses, const spr_question *typed, const char *count_by,
                       spr_error *error) {
    spr_exprs *exprs = &clauses->exprs;
    clauses->ranking.top = typed->top;
    if (!parse_list(exprs, count_by ? "count-by" : "columns", count_by ? count_by : typed->columns,
                    &clauses->named, error) ||
        !parse_list(exprs, "per", typed->per, &clauses->ranking.per, error) ||
        (typed->by && !parse_key(clauses, typed->by, error)))
        return false;
    for (size_t i = 0; i < typed->where.count; i++)
        if (!spr_exprs_parse_tests(exprs, typed->where.items[i], error))
            return spr_error_locate(error, "--where");
    return true;
}

/* A later sprague may have stored columns that this one has never heard of. */
static void add_strangers(spr_exprs *exprs, const char *listed, spr_schema schema) {
    SPR_AUTO(spr_bytes) spelling = {0}, item = {0}, list = spr_bytes_format(",%s,", listed ? listed : "");
    for (const spr_column *column = schema.columns; column < schema.columns + schema.count; column++) {
        spr_bytes_set(&item, ",%s,", column->name);
        bool is_plain = !column->name[strspn(column->name, "abcdefghijklmnopqrstuvwxyz0123456789_.")];
        if (is_plain && strstr(spr_bytes_text(&list), spr_bytes_text(&item)) &&
            !spr_exprs_look_up(exprs, column->name, &(spr_expr_column){0}, &spelling, &(spr_error){0}))
            spr_exprs_add(exprs, (spr_expr_column){.column = *column});
    }
}

bool spr_clauses_read(spr_clauses *clauses, const spr_question *stored, spr_schema schema, spr_error *error) {
    if (stored->command == SPR_FOR_SEQUENCE)
        spr_exprs_add_schema(
            &clauses->exprs,
            (stored->terms || stored->at.count ? spr_terms_table : spr_periods_table).schema);
    else if (stored->game || !(stored->command & SPR_FOR_SOLVE))
        clauses->exprs.scope = (spr_expr_scope){stored, spr_question_scope(stored).find, NULL};
    add_strangers(&clauses->exprs, stored->columns, schema);
    spr_question asked = *stored;
    SPR_AUTO_FREE char *columns = NULL;
    if (stored->columns && ends_with(stored->columns, ",count"))
        columns = spr_copy_text(stored->columns, strlen(stored->columns) - strlen(",count"));
    if (columns) asked.columns = columns;
    if (!stored->top != !stored->by) return spr_fail(error, SPR_BAD_INPUT, "--top and --by go together");
    return spr_clauses_parse(clauses, &asked, NULL, error);
}

void spr_clauses_show_ranking(const spr_clauses *clauses, spr_selection *shown) {
    for (size_t i = 0; i < clauses->ranking.per.count; i++)
        spr_selection_add(shown, clauses->ranking.per.items[i]);
    if (clauses->ranking.top) spr_selection_add(shown, clauses->ranking.by);
}

bool spr_clauses_rank_by(const spr_clauses *clauses, spr_schema schema, spr_ranking_rule *rule) {
    const spr_ranking_rule *own = &clauses->ranking;
    *rule = (spr_ranking_rule){.top = own->top, .by = SPR_BY_NOTHING};
    for (size_t i = 0; own->top && i <= own->per.count; i++) {
        bool is_key = i == own->per.count;
        size_t place = spr_schema_place(
            schema, spr_exprs_column(&clauses->exprs, is_key ? own->by : own->per.items[i])->column.name);
        if (place == schema.count) return false;
        *(is_key ? &rule->by : SPR_PUSH(&rule->per)) = place;
    }
    return true;
}

static const char *describe_names(const spr_exprs *exprs, const size_t *places, size_t count,
                                  spr_question *normal) {
    spr_bytes text = {0};
    spr_exprs_print_columns(exprs, places, count, false, &text);
    return count ? spr_question_keep(normal, &text) : NULL;
}

void spr_clauses_describe(const spr_clauses *clauses, const spr_selection *shown, bool counts,
                          spr_question *normal) {
    const spr_exprs *exprs = &clauses->exprs;
    spr_bytes text = {0};
    spr_exprs_print_columns(exprs, shown->items, shown->count, true, &text);
    if (counts) spr_bytes_printf(&text, ",%s", spr_count_column.name);
    normal->columns = spr_question_keep(normal, &text);
    for (size_t i = 0; i < exprs->tests.count; i++) {
        spr_expr_print(exprs, exprs->tests.items[i], &text);
        *SPR_PUSH(&normal->where) = spr_question_keep(normal, &text);
    }
    normal->per = describe_names(exprs, clauses->ranking.per.items, clauses->ranking.per.count, normal);
    normal->by = describe_names(exprs, &clauses->ranking.by, clauses->ranking.top != 0, normal);
}
