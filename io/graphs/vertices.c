/* The vertices of an edge list or an adjacency list: numbers from 0 or 1, or else names. */
#include <stdio.h>

#include "io/graphs/sheet.h"

/* A double holds every whole number below this. */
#define EXACT 1e15

static bool is_whole(double value) {
    return value >= 0 && (value >= EXACT || value == (double)(uint64_t)value);
}

bool spr_sheet_vertex(spr_sheet *sheet, size_t row, spr_slice cell, uint32_t *vertex, spr_error *error) {
    if (!cell.length) return spr_sheet_fail(sheet, row, error, "a vertex is missing");
    if (spr_slice_is_failure(cell))
        return spr_sheet_fail(sheet, row, error, "%.*s is a failed formula, not a vertex", SPR_SHOWN(cell));
    size_t digits = spr_slice_within(cell, "0123456789");
    if (digits < cell.length && spr_slice_within(cell, "0123456789 \t,;") == cell.length)
        return spr_sheet_fail(sheet, row, error, "'%.*s' is not one vertex; use one kind of separator",
                              SPR_SHOWN(cell));
    char plain[24];
    double value = 0;
    bool ornate = !sheet->exact && (digits < cell.length || (*cell.at == '0' && digits > 1));
    if (ornate && spr_slice_number(cell, &value) && is_whole(value) && value < EXACT) {
        cell = (spr_slice){plain, (size_t)snprintf(plain, sizeof plain, "%.0f", value + 0.0)};
        sheet->respelt = true;
    }
    size_t number = spr_key_set_add(&sheet->names, cell.at, cell.length);
    *vertex = (uint32_t)number;
    if (number < sheet->order) return true;
    *SPR_PUSH(&sheet->name_rows) = (uint32_t)row;
    return spr_sheet_check_brackets(sheet, row, cell, error) &&
           spr_sheet_set_order(sheet, row, number + 1, error);
}

spr_slice spr_sheet_name(const spr_sheet *sheet, size_t vertex) {
    spr_slice name;
    name.at = spr_key_set_at(&sheet->names, vertex, &name.length);
    return name;
}

/* Names on a single row, where the others have only numbers, are a slip or a stray remark. */
static bool check_names(spr_sheet *sheet, const double *values, size_t named, spr_error *error) {
    size_t row = sheet->name_rows.items[named];
    bool others = false;
    for (size_t i = 0; i < sheet->edges.count; i++) {
        if (sheet->edge_rows.items[i] == row) continue;
        if (values[sheet->edges.items[i].a] < 0 || values[sheet->edges.items[i].b] < 0) return true;
        others = true;
    }
    return !others || spr_sheet_fail(sheet, row, error, "'%.*s' is not a number, as the other vertices are",
                                     SPR_SHOWN(spr_sheet_name(sheet, named)));
}

static bool number_by_value(spr_sheet *sheet, const double *values, spr_error *error) {
    size_t least = 0, most = 0;
    for (size_t v = 0; v < sheet->order; v++) {
        if (values[v] < values[least]) least = v;
        if (values[v] > values[most]) most = v;
    }
    if (values[least] > 1) return true;
    sheet->base = (unsigned)values[least];
    uint64_t order = values[most] < EXACT ? (uint64_t)values[most] + 1 - sheet->base : UINT64_MAX;
    if (!spr_sheet_set_order(sheet, sheet->name_rows.items[most], order, error))
        return spr_error_locate(error, "vertex %.*s", SPR_SHOWN(spr_sheet_name(sheet, most)));
    for (size_t i = 0; i < sheet->edges.count; i++) {
        spr_edge *edge = &sheet->edges.items[i];
        *edge = (spr_edge){(uint32_t)values[edge->a] - sheet->base, (uint32_t)values[edge->b] - sheet->base};
    }
    spr_key_set_free(&sheet->names);
    sheet->names = (spr_key_set){0};
    return true;
}

bool spr_sheet_renumber(spr_sheet *sheet, spr_error *error) {
    size_t count = sheet->order, named = count, broken = count;
    double *values = spr_alloc(count, sizeof *values); /* negative for a name */
    for (size_t v = count; v--;) {
        bool number = spr_slice_number(spr_sheet_name(sheet, v), &values[v]);
        if (number && is_whole(values[v])) continue;
        *(number ? &broken : &named) = v;
        values[v] = -1;
    }
    bool ok = true;
    sheet->has_words = named < count;
    if (named < count)
        ok = check_names(sheet, values, named, error);
    else if (broken < count)
        ok = spr_sheet_fail(sheet, sheet->name_rows.items[broken], error,
                            "the vertex %.*s is negative or not a whole number",
                            SPR_SHOWN(spr_sheet_name(sheet, broken)));
    else if (count)
        ok = number_by_value(sheet, values, error);
    free(values);
    return ok;
}
