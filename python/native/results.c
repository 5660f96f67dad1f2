/* Reads result files. The interpreter's lock is held, since h5py may be using the same HDF5 library. */
#include "python/native/native.h"

#include "io/hdf5/checksums.h"
#include "io/hdf5/stored_rows.h"
#include "jobs/query/clauses.h"
#include "jobs/query/options.h"

static PyObject *describe_file(const spr_result_file *file, const spr_checksums *sums) {
    PyObject *facts = PyList_New(0), *tables = PyList_New(0);
    size_t count = 0;
    const spr_fact *all = spr_result_file_facts(file, &count);
    for (const spr_fact *fact = all; facts && fact < all + count; fact++)
        spr_py_append(&facts, Py_BuildValue("NN", spr_py_text(fact->name, strlen(fact->name)),
                                            spr_py_text(fact->value, strlen(fact->value))));
    for (size_t i = 0; tables && i < sums->members.count; i++)
        spr_py_append(&tables, spr_py_text(sums->members.items[i], strlen(sums->members.items[i])));
    return Py_BuildValue("NN", facts, tables);
}

/* A child process reads all the data first, so damage that would crash HDF5 never meets this one. */
PyObject *spr_py_check_file(PyObject *module SPR_UNUSED, PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path)) return NULL;
    spr_error error;
    SPR_AUTO(spr_checksums) sums = {0};
    if (!spr_result_file_probe(path, &error) || !spr_checksums_recompute(path, &sums, &error))
        return spr_py_raise(&error);
    if (*sums.unreadable) {
        spr_error_set(&error, SPR_FAILED, "'%.400s' is damaged: cannot read %.200s", path, sums.unreadable);
        return spr_py_raise(&error);
    }
    spr_result_file *file = spr_result_file_open(path, &error);
    if (!file) return spr_py_raise(&error);
    spr_error_set(&error, SPR_FAILED, "'%.400s' is damaged or edited: %s", path, sums.mismatch);
    PyObject *result = *sums.mismatch ? spr_py_raise(&error) : describe_file(file, &sums);
    spr_result_file_close(file);
    return result;
}

/* The question says what each column is, whatever it has been called. */
static PyObject *describe_columns(const spr_result_file *file, spr_schema schema,
                                  const spr_selection *places) {
    SPR_AUTO(spr_question) question = {0};
    SPR_AUTO(spr_clauses) run = {0};
    SPR_AUTO_FREE spr_column *columns = spr_alloc(schema.count, sizeof *columns);
    spr_question_read(&question, spr_result_file_fact(file, "question"));
    spr_clauses_read(&run, &question, schema, &(spr_error){0});
    for (size_t i = 0; i < schema.count; i++) {
        size_t place = spr_exprs_place(&run.exprs, schema.columns[i].name);
        columns[i] = schema.columns[i];
        if (place < run.exprs.columns.count)
            columns[i].summary = spr_exprs_column(&run.exprs, place)->column.summary;
    }
    return spr_py_columns((spr_schema){columns, schema.count}, places->items, places->count);
}

static PyObject *list_rows(spr_stored_table *table, const spr_selection *places, uint64_t first,
                           uint64_t end) {
    PyObject *list = PyList_New(0);
    spr_error error;
    for (uint64_t row = first; list && row < spr_min(end, spr_stored_table_rows(table)); row++) {
        const spr_cell *cells = spr_stored_table_row(table, row, &error);
        spr_py_append(&list, !cells                     ? spr_py_raise(&error)
                             : PyErr_CheckSignals() < 0 ? NULL
                                                        : spr_py_row(spr_stored_table_schema(table), cells,
                                                                     places->items, places->count));
    }
    return list;
}

PyObject *spr_py_read_table(PyObject *module SPR_UNUSED, PyObject *arguments) {
    const char *path = NULL, *name = NULL;
    unsigned long long first = 0, end = 0;
    if (!PyArg_ParseTuple(arguments, "ysKK", &path, &name, &first, &end)) return NULL;
    spr_error error;
    spr_result_file *file = spr_result_file_open(path, &error);
    spr_stored_table *table = file ? spr_stored_table_open(file, name, &error) : NULL;
    PyObject *result = NULL;
    if (table) {
        spr_schema schema = spr_stored_table_schema(table);
        SPR_AUTO_FREE spr_selection places = spr_stored_columns(schema);
        PyObject *rows = list_rows(table, &places, first, end);
        if (rows) result = Py_BuildValue("NN", describe_columns(file, schema, &places), rows);
        spr_stored_table_close(table);
    }
    if (file) spr_result_file_close(file);
    return table ? result : spr_py_raise(&error);
}
