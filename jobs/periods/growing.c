#include "jobs/periods/growing.h"

#include <inttypes.h>

#include "base/halt.h"
#include "io/feed/expansion.h"
#include "io/graphs/evaluate.h"
#include "solver/graph/keys/automorphisms.h"

enum { LATEST_FIRST = 1000 };

typedef struct reading {
    spr_growing *list;
    SPR_VECTOR(spr_argument) items; /* of one member, */
    spr_numbers parts;              /* and the parts of its call that they come from */
    spr_family_arguments arguments;
    spr_numbers ends; /* of each argument's members */
    size_t unproved;
} reading;

static bool is_letter(const spr_expression *part) { return part->kind == SPR_EXPRESSION_GROWING; }

static const spr_expression *operand_of(const spr_expression *part) {
    return part->kind == SPR_EXPRESSION_REPEAT ? part->parts.items : part;
}

/* Makes n 1 and reads the arguments, without their graphs. NULL unless the engine has a proof for them. */
static const spr_family_kind *classify(reading *self, spr_expression *call) {
    bool once = spr_expression_grow(call, 1) == 1;
    self->items.count = self->parts.count = 0;
    self->arguments = (spr_family_arguments){.growing = SIZE_MAX};
    for (uint32_t i = 0; i < call->parts.count; i++) {
        const spr_expression *part = &call->parts.items[i], *operand = operand_of(part);
        const spr_expression *copies =
            operand == part ? &(spr_expression){.value = 1} : &part->parts.items[1];
        if (!copies->value) continue;
        if (is_letter(operand) || is_letter(copies)) self->arguments.growing = self->items.count;
        self->arguments.repeats |= is_letter(copies);
        *SPR_PUSH(&self->items) =
            (spr_argument){operand->value, copies->value, .is_graph = operand->name != NULL};
        *SPR_PUSH(&self->parts) = i;
    }
    self->arguments.items = self->items.items;
    self->arguments.count = self->items.count;
    return once && self->arguments.growing != SIZE_MAX
               ? spr_family_kind_of(call->name, self->arguments, self->list->game->cores)
               : NULL;
}

static bool has_letter(spr_expression *call, spr_error *error) {
    return spr_expression_grow(call, 0) ||
           spr_fail(error, SPR_BAD_INPUT, "one argument must be the letter n, which grows, as in broom(n,2)");
}

static bool has_room(const reading *self, uint64_t more, spr_error *error) {
    return more <= SPR_MOST_FAMILIES - self->list->label_starts.count ||
           spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d families in one run",
                    SPR_MOST_FAMILIES);
}

static bool list_member(reading *self, spr_expression *call, spr_error *error) {
    spr_growing *list = self->list;
    if (call->literal)
        return spr_fail(error, SPR_BAD_INPUT,
                        "%s does not grow; give it to 'solve', or write a family such as tail(%s,0,n)",
                        call->kind == SPR_EXPRESSION_LITERAL ? "a literal is one graph, which"
                                                             : "a generator",
                        call->kind == SPR_EXPRESSION_LITERAL ? "g6:C~" : "connected(5)");
    if (!has_letter(call, error)) return false;
    if (!classify(self, call)) self->unproved = spr_min(self->unproved, list->label_starts.count);
    *SPR_PUSH(&list->label_starts) = list->labels.size;
    spr_expression_print(call, false, &list->labels);
    spr_bytes_put_char(&list->labels, '\0');
    return true;
}

size_t spr_growing_bytes(const spr_growing *list) {
    return list->labels.size + list->label_starts.count * (sizeof(size_t) + sizeof(spr_family)) +
           spr_core_plan_bytes(&list->plan);
}

static bool list_members(reading *self, const char *argument, spr_bytes *operands, spr_error *error) {
    spr_expression parsed;
    spr_expansion *members =
        spr_expression_parse(argument, &parsed, error) ? spr_expansion_create_growing(&parsed, error) : NULL;
    if (!members) return false;
    spr_bytes_printf(operands, " %s", spr_expansion_text(members));
    self->list->generated |= spr_expansion_generates(members);
    bool ok = has_room(self, spr_expansion_total(members), error);
    size_t before = self->list->label_starts.count;
    for (spr_expression *call = NULL; ok && !spr_expansion_ended(members);) {
        ok = spr_expansion_step(members, &call, error);
        if (ok && call)
            ok = has_room(self, 1, error) && list_member(self, call, error) && spr_may_go_on(error) &&
                 spr_list_fits(spr_growing_bytes(self->list), 1, "the families", error);
    }
    /* An empty generator leaves no member to show that a name is misspelt or that the letter is missing. */
    if (ok && self->list->label_starts.count == before) {
        ok = spr_expression_parse(argument, &parsed, error) && spr_expression_check_names(&parsed, error) &&
             has_letter(&parsed, error);
        spr_expression_free(&parsed);
    }
    *SPR_PUSH(&self->ends) = (uint32_t)self->list->label_starts.count;
    spr_expansion_destroy(members);
    return ok;
}

static bool build(const spr_growing *list, const spr_expression *operand, spr_graph *graph,
                  spr_error *error) {
    SPR_AUTO(spr_bytes) flaw = {0};
    bool ok = spr_expression_build(operand, graph, &flaw, error) &&
              (!flaw.size || list->simple || spr_game_admits_flaw(list->game, spr_bytes_text(&flaw), error));
    spr_graph_drop_surplus(graph);
    return ok;
}

static bool translate(reading *self, spr_expression *call, spr_error *error) {
    spr_growing *list = self->list;
    const spr_family_kind *kind = classify(self, call);
    SPR_VECTOR(spr_graph *) graphs = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < self->items.count; i++) {
        if (!self->items.items[i].is_graph) continue;
        spr_graph *graph = *SPR_PUSH(&graphs) = spr_alloc(1, sizeof *graph);
        self->items.items[i].graph = graph;
        ok = build(list, operand_of(&call->parts.items[self->parts.items[i]]), graph, error);
    }
    spr_family family;
    ok = ok && spr_family_init(&family, kind, self->arguments, &list->plan, error);
    if (ok) *SPR_PUSH(&list->firsts) = (*SPR_PUSH(&list->families) = family).first;
    for (size_t i = 0; i < graphs.count; i++) spr_graph_free(graphs.items[i]), free(graphs.items[i]);
    free((void *)graphs.items);
    return ok;
}

static bool is_graph_at(spr_expression *call, uint64_t n, spr_error *error) {
    spr_expression_grow(call, n);
    return spr_expression_measure(call, &(spr_operand){0}, error);
}

/* For a family that is searched. It also tries the early terms that are wanted, and the last. */
static bool find_first(reading *self, spr_expression *call, spr_error *error) {
    uint32_t first = 1;
    while (first <= LATEST_FIRST && !is_graph_at(call, first, error)) first++;
    if (first > LATEST_FIRST) return is_graph_at(call, 1, error);
    *SPR_PUSH(&self->list->firsts) = first;
    const spr_ranges *points = &self->list->points;
    for (const spr_range *range = points->items; range < points->items + points->count; range++)
        for (uint64_t n = range->first;; n = n < LATEST_FIRST ? n + range->step : range->last) {
            if (n > first && !is_graph_at(call, n, error))
                return spr_error_locate(error, "at n = %" PRIu64 ", which --at could leave out", n);
            if (n == range->last) break;
        }
    return true;
}

static bool build_member(const spr_growing *list, spr_expression *call, uint64_t n, spr_graph *graph,
                         spr_error *error) {
    const spr_rules *rules = list->game->rules;
    spr_expression_grow(call, n);
    return build(list, call, graph, error) &&
           (!graph->directed || list->game->takes_digraphs ||
            spr_fail(error, SPR_BAD_INPUT, "the graph is directed, and %s is played on undirected ones",
                     list->game->name)) &&
           (!rules->admits || rules->admits(rules->settings, graph, error));
}

bool spr_growing_build(const spr_growing *list, size_t family, uint64_t n, spr_graph *graph) {
    SPR_AUTO(spr_expression) call = {0};
    spr_error error;
    return spr_expression_parse(spr_growing_label(list, family), &call, &error) &&
           build_member(list, &call, n, graph, &error);
}

/* A family without a method is to be followed from its first graph, which must be one that the game admits.
 */
static bool translate_or_follow(reading *self, spr_expression *call, spr_error *error) {
    spr_growing *list = self->list;
    if (classify(self, call)) return translate(self, call, error);
    if (!find_first(self, call, error)) return false;
    uint32_t first = list->firsts.items[list->firsts.count - 1], place = (uint32_t)list->families.count;
    *SPR_PUSH(&list->families) = (spr_family){SPR_BY_SEARCH, place, .first = first};
    SPR_AUTO(spr_graph) graph = {0};
    return build_member(list, call, first, &graph, error);
}

static bool prepare_members(reading *self, const char *const *arguments, size_t first, size_t end,
                            spr_error *error) {
    for (size_t member = first, i = 0; member < end && self->ends.items; member++) {
        while (self->ends.items[i] <= member) i++;
        const char *label = spr_growing_label(self->list, member);
        if (!spr_may_go_on(error)) return false;
        SPR_AUTO(spr_expression) call = {0};
        bool ok = spr_expression_parse(label, &call, error) &&
                  (self->list->unproved ? find_first : translate_or_follow)(self, &call, error);
        if (ok) continue;
        if (self->ends.items[i] - (i ? self->ends.items[i - 1] : 0) > 1)
            spr_error_locate(error, "at %s", label);
        return spr_error_locate(error, "'%s'", arguments[i]);
    }
    return true;
}

static bool prepare(reading *self, const char *const *arguments, spr_shard shard, spr_error *error) {
    spr_growing *list = self->list;
    size_t count = list->label_starts.count, first = 0, end = count;
    list->plan.rules = list->game->cores;
    list->plan.last_n = list->last_n;
    if (self->unproved < count && list->last_n) {
        list->unproved = spr_growing_label(list, self->unproved);
        return prepare_members(self, arguments, 0, count, error);
    }
    if (shard.count)
        first = count * (shard.number - 1) / shard.count, end = count * shard.number / shard.count;
    if (!prepare_members(self, arguments, first, end, error)) return false;
    for (size_t i = first; i < end; i++) list->label_starts.items[i - first] = list->label_starts.items[i];
    list->label_starts.count = end - first;
    return true;
}

bool spr_growing_read(spr_growing *list, const char *const *arguments, size_t count, spr_shard shard,
                      spr_bytes *operands, spr_error *error) {
    reading self = {.list = list, .unproved = SIZE_MAX};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = list_members(&self, arguments[i], operands, error) ||
             spr_error_locate(error, "'%s'", arguments[i]);
    spr_stop_check stop_check = {0}; /* so that a halt interrupts nauty */
    spr_automorphisms_heed(&stop_check);
    ok = ok && prepare(&self, arguments, shard, error);
    spr_automorphisms_heed(NULL);
    ok = spr_may_go_on(error) && ok;
    spr_free_all(self.items.items, self.parts.items, self.ends.items);
    return ok;
}

/* The largest of a call's own numbers, or NULL. */
static spr_expression *largest_number(const spr_expression *call) {
    spr_expression *largest = NULL;
    for (spr_expression *part = call->parts.items; part < call->parts.items + call->parts.count; part++)
        if (part->kind == SPR_EXPRESSION_NUMBER && (!largest || part->last > largest->last)) largest = part;
    return largest;
}

bool spr_growing_suggest(const spr_game *game, const char *graph, spr_bytes *command) {
    SPR_AUTO(spr_expression) call = {0};
    spr_expression *number =
        spr_expression_parse(graph, &call, &(spr_error){0}) ? largest_number(&call) : NULL;
    if (!number) return false;
    const spr_expression at = *number;
    *number = (spr_expression){.kind = SPR_EXPRESSION_GROWING};
    reading self = {.list = &(spr_growing){.game = game}};
    bool is_proved = classify(&self, &call);
    spr_free_all(self.items.items, self.parts.items);
    if (!is_proved) return false;
    spr_bytes_printf(command, "sprague sequence %s '", game->name);
    spr_expression_print(&call, true, command);
    spr_bytes_put_text(command, "' --at ");
    spr_expression_print(&at, true, command);
    return true;
}

void spr_growing_free(spr_growing *list) {
    spr_core_plan_free(&list->plan);
    spr_free_all(list->families.items, list->label_starts.items, list->firsts.items, list->points.items);
    spr_bytes_free(&list->labels);
}
