/* Small translations: a graph into nauty's code, and a value into LaTeX or a picture. */
#include "python/native/native.h"

#include "io/graphs/graph6.h"
#include "io/plot/thermograph.h"
#include "io/print/latex.h"
#include "solver/games/registry.h"
#include "solver/graph/draft.h"

enum { MOST_DIRECTED_VERTICES = 10000 }; /* as in a file; digraph6 has a bit for each ordered pair */

static PyObject *text_of(spr_bytes *text) { return spr_py_text(spr_bytes_text(text), text->size); }

static bool check_edges(uint64_t order, const spr_edge *edges, size_t count, bool directed,
                        spr_error *error) {
    for (size_t i = 0; i < count; i++)
        if (edges[i].a >= order || edges[i].b >= order)
            return spr_fail(error, SPR_BAD_INPUT, "an edge ends at no vertex");
    if (directed && order > MOST_DIRECTED_VERTICES)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d vertices for a directed graph",
                        MOST_DIRECTED_VERTICES);
    return spr_graph_fits(order, count, error);
}

PyObject *spr_py_encode(PyObject *module SPR_UNUSED, PyObject *arguments) {
    unsigned long long order = 0;
    Py_buffer ends;
    int directed = 0;
    if (!PyArg_ParseTuple(arguments, "Ky*p", &order, &ends, &directed)) return NULL;
    size_t count = (size_t)ends.len / sizeof(spr_edge);
    SPR_AUTO(spr_graph) graph = {0};
    SPR_AUTO(spr_bytes) code = {0};
    spr_error error;
    bool ok = check_edges(order, ends.buf, count, directed, &error);
    if (ok) (directed ? spr_graph_set_arcs : spr_graph_set_edges)(&graph, (uint32_t)order, ends.buf, count);
    PyBuffer_Release(&ends);
    if (ok) (directed ? spr_graph6_write : spr_multigraph_write)(&graph, &code);
    return ok ? text_of(&code) : spr_py_raise(&error);
}

PyObject *spr_py_weighs_edges(PyObject *module SPR_UNUSED, PyObject *arguments) {
    const char *name = NULL;
    if (!PyArg_ParseTuple(arguments, "s", &name)) return NULL;
    const spr_game *game = spr_names_match(spr_games(), name);
    return PyBool_FromLong(game && game->multigraphs != SPR_MULTIGRAPHS_IGNORED);
}

PyObject *spr_py_latex(PyObject *module SPR_UNUSED, PyObject *arguments) {
    const char *value = NULL;
    if (!PyArg_ParseTuple(arguments, "s", &value)) return NULL;
    SPR_AUTO(spr_bytes) cell = spr_bytes_format("%s", value), latex = {0};
    spr_latex_put_cell(&latex, &(spr_column){"value", .type = SPR_TEXT}, &cell);
    return text_of(&latex);
}

PyObject *spr_py_thermograph_svg(PyObject *module SPR_UNUSED, PyObject *arguments) {
    const char *name = NULL, *walls = NULL;
    if (!PyArg_ParseTuple(arguments, "ss", &name, &walls)) return NULL;
    SPR_AUTO(spr_thermograph) thermograph = {.name = spr_bytes_format("%s", name)};
    SPR_AUTO(spr_page) page = {0};
    SPR_AUTO(spr_bytes) svg = {0};
    if (!spr_thermograph_read(&thermograph, walls))
        return PyErr_Format(PyExc_ValueError, "%.100s is no thermograph", walls);
    spr_draw_thermographs(&page, &thermograph, 1, "");
    spr_page_finish(&page, "sprague " SPR_VERSION, &svg);
    return text_of(&svg);
}
