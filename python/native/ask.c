/* Asks a question through jobs/api/ask.h. The work runs on a thread of its own, without the interpreter's
 * lock, while the caller's thread looks out for Ctrl-C. The package lets in one caller at a time. */
#include "python/native/native.h"

#include "base/clock.h"
#include "base/halt.h"
#include "jobs/api/ask.h"

/* About what a cell takes once it is in a Python dict. */
enum { BYTES_PER_CELL = 64 };
static const double seconds_between_looks = 0.02;

typedef struct question {
    SPR_VECTOR(const char *) words;
    spr_error error;
    bool ok, is_done;
    pthread_mutex_t lock; /* guards `is_done` and `notes` */
    pthread_cond_t ended;
    spr_bytes notes; /* strings */

    SPR_VECTOR(spr_column) columns; /* with their own copies of the names */
    spr_selection shown;
    spr_bytes rows;
    uint64_t count;
} question;

static spr_host *host;
static question *current; /* or NULL; the notes come without a context */

static void take_note(const char *note) {
    SPR_LOCK(&current->lock);
    spr_bytes_put_string(&current->notes, note);
}

static bool begin(void *context, spr_schema schema, const size_t *shown, size_t count,
                  spr_error *error SPR_UNUSED) {
    question *self = context;
    for (const spr_column *column = schema.columns; column < schema.columns + schema.count; column++)
        *SPR_PUSH(&self->columns) =
            (spr_column){spr_copy_text(column->name, strlen(column->name)), column->type, column->summary};
    for (size_t i = 0; i < count; i++) *SPR_PUSH(&self->shown) = shown[i];
    return true;
}

static bool add(void *context, spr_row_batch batch, spr_error *error) {
    question *self = context;
    self->count += batch.count;
    if (!spr_list_fits(2 * (self->rows.size + batch.rows.left) +
                           self->count * (self->shown.count + 4) * BYTES_PER_CELL,
                       2, "the rows (which where, count_by, top or limit would thin out)", error))
        return false;
    spr_bytes_put(&self->rows, batch.rows.at, batch.rows.left);
    return true;
}

static void *answer(void *context) {
    question *self = context;
    spr_notes_to(take_note);
    self->ok = spr_ask(host, self->words.items, self->words.count, &(spr_row_sink){self, begin, .add = add},
                       &self->error);
    spr_notes_to(NULL);
    SPR_LOCK(&self->lock);
    self->is_done = true;
    pthread_cond_signal(&self->ended);
    return NULL;
}

static bool wait_a_while(question *self) {
    SPR_LOCK(&self->lock);
    if (!self->is_done) spr_condition_wait_for(&self->ended, &self->lock, seconds_between_looks);
    return self->is_done;
}

/* False if Python has raised an exception meanwhile, or the thread cannot start. */
static bool run(question *self) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SPR_SEARCH_STACK);
    spr_halt_forget();
    errno = pthread_create(&thread, &attributes, answer, current = self);
    pthread_attr_destroy(&attributes);
    if (errno) return PyErr_SetFromErrno(PyExc_OSError), false;
    bool is_interrupted = false;
    for (bool is_done = false; !is_done;) {
        PyThreadState *state = PyEval_SaveThread();
        is_done = wait_a_while(self);
        if (is_done) pthread_join(thread, NULL);
        PyEval_RestoreThread(state);
        if (!is_done && !is_interrupted && (is_interrupted = PyErr_CheckSignals() < 0)) spr_halt_now();
    }
    spr_halt_forget();
    return !is_interrupted;
}

static PyObject *list_rows(const question *self) {
    enum { ROWS_BETWEEN_LOOKS = 1 << 14 };
    const spr_schema schema = {self->columns.items, self->columns.count};
    SPR_AUTO_FREE spr_cell *cells = spr_alloc(schema.count, sizeof *cells);
    spr_reader rows = spr_reader_of(&self->rows);
    PyObject *list = PyList_New(0);
    for (uint64_t row = 1; list && row <= self->count; row++) {
        spr_row_read(schema, &rows, cells);
        bool is_interrupted = row % ROWS_BETWEEN_LOOKS == 0 && PyErr_CheckSignals() < 0;
        spr_py_append(
            &list, is_interrupted ? NULL : spr_py_row(schema, cells, self->shown.items, self->shown.count));
    }
    return list;
}

/* Rows that are unanswered are no error, but come with a message. */
static PyObject *reply(question *self) {
    if (!self->ok && self->error.status != SPR_UNANSWERED) return spr_py_raise(&self->error);
    PyObject *notes = PyList_New(0);
    size_t length = 0;
    for (spr_reader rest = spr_reader_of(&self->notes); notes && rest.left;) {
        const char *note = spr_reader_string(&rest, &length);
        spr_py_append(&notes, spr_py_text(note, length));
    }
    PyObject *rows = notes ? list_rows(self) : NULL;
    if (!rows) return Py_XDECREF(notes), NULL;
    const char *unanswered = self->ok ? "" : self->error.message;
    return Py_BuildValue("NNNN",
                         spr_py_columns((spr_schema){self->columns.items, self->columns.count},
                                        self->shown.items, self->shown.count),
                         rows, notes, spr_py_text(unanswered, strlen(unanswered)));
}

PyObject *spr_py_ask(PyObject *module SPR_UNUSED, PyObject *arguments) {
    question self = {.lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < PyTuple_Size(arguments); i++)
        ok =
            PyBytes_AsStringAndSize(PyTuple_GetItem(arguments, i), (char **)SPR_PUSH(&self.words), NULL) == 0;
    if (!host) host = spr_host_create();
    spr_condition_init(&self.ended);
    PyObject *result = ok && run(&self) ? reply(&self) : NULL;
    current = NULL;
    pthread_cond_destroy(&self.ended);
    for (size_t i = 0; i < self.columns.count; i++) free((char *)self.columns.items[i].name);
    spr_bytes_free_all(&self.notes, &self.rows);
    spr_free_all((void *)self.words.items, self.columns.items, self.shown.items);
    return result;
}

PyObject *spr_py_after_fork(PyObject *module SPR_UNUSED, PyObject *arguments SPR_UNUSED) {
    if (current) host = NULL;
    current = NULL;
    Py_RETURN_NONE;
}

PyObject *spr_py_forget(PyObject *module SPR_UNUSED, PyObject *arguments SPR_UNUSED) {
    if (host) spr_host_destroy(host);
    host = NULL;
    Py_RETURN_NONE;
}
