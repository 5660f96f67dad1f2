#include "jobs/verify/sequences/expected_rows.h"

#include "io/graphs/expression.h"
#include "io/graphs/generators.h"
#include "io/graphs/graph6.h"
#include "jobs/verify/sequences/labels.h"

/* Families may have no row, so the table's length does not bound their number. */
enum { MOST_FAMILIES = UINT32_MAX / 1024 };

/* A part of an expression that takes several values: a range, or a generator's graphs in graph6. */
typedef struct variable {
    spr_expression *node;
    spr_bytes graphs;
} variable;

typedef struct expected_rows {
    spr_verifier *verifier;
    spr_family_visitor *visit;
    void *context;
    spr_ranges *points;
    spr_expression call;
    SPR_VECTOR(variable) variables;
    uint64_t families;
    spr_bytes family;
} expected_rows;

static bool allow_for(expected_rows *self, uint64_t choices, spr_error *error) {
    self->families *= spr_min(choices, MOST_FAMILIES + 1);
    return self->families <= MOST_FAMILIES || spr_fail(error, SPR_FAILED, "it has too many families");
}

/* Appends the graphs of a class and adds them to `count`, but stops once that is more than MOST_FAMILIES. */
static bool generate(spr_class class, spr_bytes *graphs, uint64_t *count, spr_error *error) {
    spr_generation run = {0};
    SPR_AUTO(spr_graph) graph = {0};
    SPR_AUTO_FREE spr_edges edges = {0};
    const char *line = NULL;
    size_t length = 0;
    bool ok = spr_generation_start(&run, (spr_piece){class, .count = 1}, error);
    while (ok && *count <= MOST_FAMILIES && (ok = spr_generation_next(&run, &line, &length, error)) && line) {
        ok = spr_generation_read(&run, line, length, &graph, &edges, error);
        if (ok) spr_multigraph_write(&graph, graphs);
        spr_bytes_put_char(graphs, '\0');
        ++*count;
    }
    spr_generation_stop(&run);
    return ok;
}

static bool add_generator(expected_rows *self, spr_expression *node, spr_error *error) {
    if (!spr_generator_check(node, error)) return false;
    uint64_t known = spr_generator_count(node), count = 0;
    if (known != SPR_UNCOUNTED && !allow_for(self, known, error)) return false;
    variable *added = SPR_PUSH(&self->variables);
    *added = (variable){.node = node};
    spr_class class;
    for (bool more = spr_class_first(node, &class); more && count <= MOST_FAMILIES;
         more = spr_class_next(node, &class))
        if (!generate(class, &added->graphs, &count, error)) return false;
    return known != SPR_UNCOUNTED || allow_for(self, count, error);
}

static bool add_variables(expected_rows *self, spr_expression *node, spr_error *error) {
    if (spr_generator_of(node)) return add_generator(self, node, error);
    if (node->kind == SPR_EXPRESSION_NUMBER && spr_expression_count(node) > 1) {
        *SPR_PUSH(&self->variables) = (variable){.node = node};
        return allow_for(self, spr_expression_count(node), error);
    }
    for (size_t i = 0; i < node->parts.count; i++)
        if (!add_variables(self, &node->parts.items[i], error)) return false;
    return true;
}

static bool visit_family(expected_rows *self) {
    const spr_question *question = &self->verifier->question;
    self->family.size = 0;
    spr_expression_print(&self->call, false, &self->family);
    const char *family = spr_bytes_text(&self->family);
    if (self->points && question->terms)
        self->points->items[0].first = spr_label_info(self->verifier->game, family).first;
    return self->visit(self->context, family, self->points);
}

/* Visits a family for every setting of the variables from this place on. The last one varies fastest. */
static bool visit_settings(expected_rows *self, size_t place) {
    if (place == self->variables.count) return visit_family(self);
    const variable *each = &self->variables.items[place];
    bool ok = true;
    for (bool more = each->node->kind == SPR_EXPRESSION_NUMBER; more;
         more = ok && spr_expression_advance(each->node))
        ok = visit_settings(self, place + 1);
    for (spr_reader graphs = spr_reader_of(&each->graphs); ok && graphs.left;) {
        const char *graph6 = spr_reader_string(&graphs, NULL);
        free(each->node->literal);
        each->node->literal = spr_copy_text(graph6, strlen(graph6));
        ok = visit_settings(self, place + 1);
    }
    return ok;
}

static bool walk_operand(expected_rows *self, const char *operand) {
    spr_error error;
    if (!spr_expression_parse(operand, &self->call, &error))
        return spr_question_fault(self->verifier, &error);
    self->families = 1;
    bool ok = add_variables(self, &self->call, &error) ? visit_settings(self, 0)
                                                       : spr_question_fault(self->verifier, &error);
    while (self->variables.count) spr_bytes_free(&self->variables.items[--self->variables.count].graphs);
    spr_expression_free(&self->call);
    return ok;
}

bool spr_visit_families(spr_verifier *verifier, bool of_values, spr_family_visitor *visit, void *context) {
    const spr_question *question = &verifier->question;
    SPR_AUTO_FREE spr_ranges points = {0};
    if (question->terms) *SPR_PUSH(&points) = (spr_range){1, question->terms, 1};
    for (size_t i = 0; !question->terms && i < question->at.count; i++)
        *SPR_PUSH(&points) = question->at.items[i];
    expected_rows self = {verifier, visit, context, .points = of_values ? &points : NULL};
    bool ok = !of_values || points.count ||
              spr_file_fault(verifier, "the question is damaged: it has neither --terms nor --at");
    for (size_t i = 0; ok && i < question->operands.count; i++)
        ok = walk_operand(&self, question->operands.items[i]);
    spr_bytes_free(&self.family);
    free(self.variables.items);
    return ok;
}

/* Walks through a stored table in step with the expected rows. */
typedef struct listing {
    spr_sequence_reader *reader;
    uint64_t row;
} listing;

static bool expect_row(listing *self, const char *family, uint64_t n) {
    spr_sequence_reader *reader = self->reader;
    spr_verifier *verifier = reader->verifier;
    if (self->row == self->reader->rows)
        return spr_row_fault(verifier, self->row, family, "the table ends before this row");
    const spr_column *columns = reader->schema.columns;
    uint64_t row = self->row++;
    return spr_sequence_read_row(reader, row) &&
           spr_expect_cell(verifier, row, "", &columns[SPR_FAMILY], &reader->cells[SPR_FAMILY],
                           spr_cell_text(family)) &&
           (!n || spr_expect_cell(verifier, row, family, &columns[SPR_N], &reader->cells[SPR_N],
                                  spr_cell_integer((int64_t)n)));
}

static bool expect_family(void *context, const char *family, const spr_ranges *points) {
    if (!points) return expect_row(context, family, 0);
    for (const spr_range *range = points->items; range < points->items + points->count; range++)
        for (uint64_t n = range->first; n <= range->last; n += spr_min(range->step, range->last))
            if (!expect_row(context, family, n)) return false;
    return true;
}

static bool comes_next(listing *self, const char *family) {
    spr_cell label = spr_cell_text(family);
    return self->row < self->reader->rows && spr_sequence_read_row(self->reader, self->row) &&
           spr_cell_compare(&self->reader->cells[SPR_FAMILY], &label, SPR_LABEL) == 0;
}

/* Under --where any row may be missing, so this only moves past the family's rows that the table has. */
static bool allow_family(void *context, const char *family, const spr_ranges *points) {
    listing *self = context;
    if (!points) self->row += comes_next(self, family);
    for (size_t i = 0; points && i < points->count; i++) {
        const spr_range *range = &points->items[i];
        for (uint64_t least = range->first; comes_next(self, family); self->row++) {
            uint64_t n = (uint64_t)self->reader->cells[SPR_N].number;
            if (n < least || n > range->last || (n - range->first) % range->step) break;
            least = n + 1;
        }
    }
    return true;
}

void spr_check_listing(spr_sequence_reader *reader) {
    spr_verifier *verifier = reader->verifier;
    if (verifier->question.shard.count) {
        spr_report(verifier, SPR_SKIPPED, "listing", "a shard has only some of the rows");
        return;
    }
    if (verifier->question.top) return; /* its rows are in another order */
    listing self = {.reader = reader};
    bool filtered = spr_question_filters(&verifier->question);
    if (spr_visit_families(verifier, reader->of_values, filtered ? allow_family : expect_family, &self) &&
        self.row < reader->rows)
        spr_row_fault(verifier, self.row, "", "the question does not ask for this row");
    if (filtered)
        spr_report(verifier, SPR_PASSED, "listing",
                   "%" PRIu64 " of the rows that the question is about, in order", self.row);
    else
        spr_report(verifier, SPR_PASSED, "listing", "the %" PRIu64 " row%s that the question asks for",
                   self.row, spr_plural(self.row));
}
