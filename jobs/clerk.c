/* Collected answers are the tallies of trouble, and then a tally or the rows. */
#include "jobs/clerk.h"

#include <string.h>

typedef struct clerk {
    const spr_inquiry *inquiry;
    const spr_property *properties;
    void *reader;
    spr_subject subject;
    spr_cell *found, *shown;
    spr_bytes *texts, rows;
    spr_gathering gathered;
} clerk;

static void *create(void *context) {
    clerk *self = spr_alloc(1, sizeof *self);
    size_t count = spr_properties().count;
    const spr_inquiry *inquiry = *(const spr_inquiry **)context;
    *self = (clerk){.inquiry = inquiry,
                    .properties = spr_property_at(0),
                    .reader = inquiry->source.create(inquiry->source.context)};
    self->found = spr_alloc(2 * count, sizeof *self->found);
    self->shown = self->found + count;
    self->texts = spr_alloc(count, sizeof *self->texts);
    self->gathered.tally.schema = self->inquiry->row;
    return self;
}

static void destroy(void *context) {
    clerk *self = context;
    for (size_t i = 0; i < spr_properties().count; i++) spr_bytes_free(&self->texts[i]);
    self->inquiry->source.destroy(self->reader);
    spr_tally_clear(&self->gathered.tally);
    spr_bytes_free(&self->rows);
    free(self->texts);
    free(self->found);
    free(self);
}

static bool open_chunk(void *context, spr_reader chunk, spr_error *error) {
    const clerk *self = context;
    return self->inquiry->source.open(self->reader, chunk, error);
}

static bool skip_rows(void *context, uint64_t count, uint64_t *skipped, spr_error *error) {
    const clerk *self = context;
    return self->inquiry->source.skip(self->reader, count, skipped, error);
}

static bool read_row(void *context, spr_start *start, spr_error *error) {
    clerk *self = context;
    if (!self->inquiry->source.next(self->reader, &self->subject, error)) return false;
    *start = (spr_start){self->subject.inputs->graph, self->subject.inputs->position};
    return true;
}

static void note_row(spr_row_tally *tally, const spr_input *input) {
    if (!tally->count++)
        snprintf(tally->first, sizeof tally->first, "%.*s",
                 (int)spr_min(input->label_length, sizeof tally->first), input->label);
}

typedef enum verdict { KEPT, UNDECIDED, DROPPED } verdict;

static verdict apply_tests(const clerk *self, size_t place) {
    const spr_inquiry *inquiry = self->inquiry;
    for (const spr_test *test = inquiry->tests.items; test < inquiry->tests.items + inquiry->tests.count;
         test++) {
        if (test->property != place) continue;
        if (!self->found[place].known) return UNDECIDED;
        if (!spr_filter_holds(&test->filter, &self->found[place])) return DROPPED;
    }
    return KEPT;
}

/* A row that may or may not meet the tests is kept, with nothing but its labels. */
static void keep_row(clerk *self, bool undecided, spr_stop shortfall) {
    const spr_inquiry *inquiry = self->inquiry;
    for (size_t i = 0; i < inquiry->shown.count; i++)
        self->shown[i] = undecided && inquiry->row.columns[i].type != SPR_LABEL
                             ? (spr_cell){0}
                             : self->found[inquiry->shown.items[i]];
    if (inquiry->counts)
        spr_tally_add(&self->gathered.tally, self->shown);
    else
        spr_row_write(inquiry->row, self->shown, &self->rows);
    if (shortfall != SPR_RUNNING)
        note_row(shortfall == SPR_STOP_TIME ? &self->gathered.out_of_time : &self->gathered.out_of_memory,
                 self->subject.inputs);
}

static void answer(void *context, spr_solver *solver) {
    clerk *self = context;
    spr_watch *watch = &solver->search.watch;
    spr_stop shortfall = SPR_RUNNING;
    bool undecided = false;
    self->subject.solver = solver;
    self->subject.opposability[SPR_WHOLE] = &solver->opposability;
    for (size_t i = 0; i < self->inquiry->agenda.count; i++) {
        size_t place = self->inquiry->agenda.items[i];
        const spr_property *property = &self->properties[place];
        bool costly = property->cost != SPR_COST_FREE;
        self->texts[place].size = 0;
        if (!costly || watch->stop == SPR_RUNNING)
            self->found[place] = property->find(property, &self->subject, &self->texts[place]);
        if (self->subject.contradicts) note_row(&self->gathered.contradictions, self->subject.inputs);
        self->subject.contradicts = false;
        if (watch->stop == SPR_STOP_CANCELLED) return;
        if (costly && watch->stop != SPR_RUNNING) {
            self->found[place] = (spr_cell){0};
            shortfall = watch->stop;
        }
        if (watch->stop == SPR_STOP_MEMORY) watch->stop = SPR_RUNNING; /* another column may need less */
        verdict result = apply_tests(self, place);
        if (result == DROPPED) return;
        undecided |= result == UNDECIDED;
    }
    keep_row(self, undecided, shortfall);
}

static void put_trouble(spr_row_tally *tally, spr_bytes *answers) {
    spr_bytes_put_number(answers, tally->count);
    if (tally->count) spr_bytes_put(answers, tally->first, sizeof tally->first);
    tally->count = 0;
}

static void collect(void *context, spr_bytes *answers) {
    clerk *self = context;
    put_trouble(&self->gathered.out_of_memory, answers);
    put_trouble(&self->gathered.out_of_time, answers);
    put_trouble(&self->gathered.contradictions, answers);
    spr_tally_write(&self->gathered.tally, answers);
    spr_tally_clear(&self->gathered.tally);
    spr_bytes_put(answers, self->rows.data, self->rows.size);
    self->rows.size = 0;
}

const spr_clerk_kind spr_clerks = {create, destroy, open_chunk, skip_rows, read_row, answer, collect};

static void add_trouble(spr_row_tally *tally, spr_reader *answers) {
    uint64_t count = spr_reader_number(answers);
    const char *first = count ? spr_reader_take(answers, sizeof tally->first) : NULL;
    if (first && !tally->count) memcpy(tally->first, first, sizeof tally->first);
    tally->count += count;
}

bool spr_gathering_add(spr_gathering *self, const spr_inquiry *inquiry, spr_reader answers,
                       spr_report *report, spr_error *error) {
    add_trouble(&self->out_of_memory, &answers);
    add_trouble(&self->out_of_time, &answers);
    add_trouble(&self->contradictions, &answers);
    spr_tally_merge(&self->tally, &answers);
    spr_cell *cells = spr_alloc(inquiry->row.count, sizeof *cells);
    bool ok = true;
    while (ok && answers.left) {
        spr_row_read(inquiry->row, &answers, cells);
        ok = spr_report_add(report, cells, error);
    }
    free(cells);
    return ok;
}
