/* Turns columns and cells into Python's objects. python/sprague/_rows.py makes the rest of them. */
#include "python/native/native.h"

#include <math.h>

#include "jobs/query/scope.h"

PyObject *spr_py_text(const char *text, size_t length) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)length, "surrogateescape");
}

void spr_py_append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0) Py_CLEAR(*list);
    Py_XDECREF(item);
}

/* A column has the summary of its definition, even under another name. */
static const spr_column_def *definition_of(const spr_column *column) {
    const spr_column_def *defs = spr_column_defs().items;
    for (size_t i = 0; column->summary && i < spr_column_defs().count; i++)
        if (defs[i].column.summary == column->summary && defs[i].column.type == column->type &&
            (defs[i].is_value || defs[i].names_vertices) &&
            (strcmp(defs[i].column.name, column->name) == 0 ||
             !spr_names_match(spr_column_defs(), column->name)))
            return &defs[i];
    return NULL;
}

static const char *kind_of(const spr_column *column) {
    if (column->type == SPR_FRACTION) return "fraction";
    const spr_column_def *def = spr_type_is_text(column->type) ? definition_of(column) : NULL;
    if (!def) return "plain";
    if (def->is_value) return "value";
    return def->is_moves || def->cost == SPR_COST_SYMMETRY ? def->column.name : "vertices";
}

PyObject *spr_py_columns(spr_schema schema, const size_t *places, size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        const spr_column *column = &schema.columns[places ? places[i] : i];
        spr_py_append(&list,
                      Py_BuildValue("Ns", spr_py_text(column->name, strlen(column->name)), kind_of(column)));
    }
    return list;
}

/* Python refuses to read more than a few thousand decimal digits at once, so they are taken in blocks. */
static PyObject *huge_integer(const char *digits, size_t length) {
    enum { BLOCK = 600 };
    SPR_AUTO(spr_bytes) block = spr_bytes_format("1%0*d", BLOCK, 0);
    PyObject *number = PyLong_FromLong(0), *scale = PyLong_FromString(spr_bytes_text(&block), NULL, 10);
    for (size_t at = 0, taken = (length - 1) % BLOCK + 1; number && at < length; at += taken, taken = BLOCK) {
        spr_bytes_set(&block, "%.*s", (int)taken, digits + at);
        PyObject *part = scale ? PyLong_FromString(spr_bytes_text(&block), NULL, 10) : NULL,
                 *shifted = part ? PyNumber_Multiply(number, scale) : NULL;
        Py_SETREF(number, shifted ? PyNumber_Add(shifted, part) : NULL);
        Py_XDECREF(part);
        Py_XDECREF(shifted);
    }
    Py_XDECREF(scale);
    return number;
}

static PyObject *object_of(const spr_cell *cell, spr_type type) {
    if (!cell->known) Py_RETURN_NONE;
    if (spr_type_is_text(type)) return spr_py_text(cell->text ? cell->text : "", cell->length);
    if (type == SPR_BOOLEAN) return PyBool_FromLong(cell->number);
    if (cell->text) return huge_integer(cell->text, cell->length);
    if (spr_cell_is_infinite(cell)) return PyFloat_FromDouble(cell->number < 0 ? -INFINITY : INFINITY);
    if (type == SPR_FRACTION)
        return Py_BuildValue("LL", (long long)cell->number, (long long)cell->denominator);
    return PyLong_FromLongLong(cell->number);
}

PyObject *spr_py_row(spr_schema schema, const spr_cell *cells, const size_t *places, size_t count) {
    PyObject *row = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; row && i < count; i++) {
        size_t place = places ? places[i] : i;
        PyObject *cell = object_of(&cells[place], schema.columns[place].type);
        if (!cell || PyTuple_SetItem(row, (Py_ssize_t)i, cell) < 0) Py_CLEAR(row);
    }
    return row;
}
