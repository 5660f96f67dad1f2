/* The module's table of functions, and its exception. */
#include "python/native/native.h"

static PyObject *error_type;

PyObject *spr_py_raise(const spr_error *error) {
    PyObject *exception =
        PyObject_CallFunction(error_type, "N", spr_py_text(error->message, strlen(error->message)));
    PyObject *status = PyLong_FromLong(error->status);
    if (exception && status && PyObject_SetAttrString(exception, "status", status) == 0)
        PyErr_SetObject(error_type, exception);
    Py_XDECREF(exception);
    Py_XDECREF(status);
    return NULL;
}

static PyObject *set_error_type(PyObject *module SPR_UNUSED, PyObject *type) {
    Py_INCREF(type);
    Py_XSETREF(error_type, type);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {{"set_error_type", set_error_type, METH_O, NULL},
                                  {"ask", spr_py_ask, METH_VARARGS, NULL},
                                  {"forget", spr_py_forget, METH_NOARGS, NULL},
                                  {"after_fork", spr_py_after_fork, METH_NOARGS, NULL},
                                  {"check_file", spr_py_check_file, METH_VARARGS, NULL},
                                  {"read_table", spr_py_read_table, METH_VARARGS, NULL},
                                  {"encode", spr_py_encode, METH_VARARGS, NULL},
                                  {"weighs_edges", spr_py_weighs_edges, METH_VARARGS, NULL},
                                  {"latex", spr_py_latex, METH_VARARGS, NULL},
                                  {"thermograph_svg", spr_py_thermograph_svg, METH_VARARGS, NULL},
                                  {NULL, NULL, 0, NULL}};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "sprague._native", NULL, -1,
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "version", SPR_VERSION) < 0) Py_CLEAR(module);
    return module;
}
