/* The parts of the module sprague._native, whose functions python/sprague/_native.pyi describes. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h> /* before any other header, as Python asks */

#include "base/table.h"

typedef PyObject *spr_py_function(PyObject *module, PyObject *arguments);

spr_py_function spr_py_ask, spr_py_forget, spr_py_after_fork;        /* ask.c */
spr_py_function spr_py_check_file, spr_py_read_table;                /* results.c */
spr_py_function spr_py_encode, spr_py_latex, spr_py_thermograph_svg; /* text.c */
spr_py_function spr_py_weighs_edges;

/* Raises sprague.Error, and returns NULL. */
PyObject *spr_py_raise(const spr_error *error);

/* Text that is not UTF-8 keeps its bytes, as the name of a file does in Python. */
PyObject *spr_py_text(const char *text, size_t length);

/* A list of (name, kind) for the columns at these places; with no places, for all. */
PyObject *spr_py_columns(spr_schema schema, const size_t *places, size_t count);

/* A tuple of the cells at those places. */
PyObject *spr_py_row(spr_schema schema, const spr_cell *cells, const size_t *places, size_t count);

/* Appends an item, whose reference it takes over. On failure the list is released and becomes NULL. */
void spr_py_append(PyObject **list, PyObject *item);
