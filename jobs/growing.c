#include "jobs/growing.h"

#include "io/expression.h"

/* `items` has room for one for each part of the call. */
static bool read_arguments(const spr_expression *call, const spr_family_kind *kind, spr_argument *items,
                           spr_family_arguments *arguments, spr_error *error) {
    *arguments = (spr_family_arguments){.items = items};
    uint64_t growing = 0;
    for (size_t i = 0; i < call->parts.count; i++) {
        const spr_expression *part = &call->parts.items[i];
        uint64_t copies = part->kind == SPR_EXPRESSION_REPEAT ? part->parts.items[1].value : 1;
        if (part->kind == SPR_EXPRESSION_REPEAT) part = &part->parts.items[0];
        if (part->kind == SPR_EXPRESSION_CALL || part->kind == SPR_EXPRESSION_LITERAL)
            return spr_fail(error, SPR_BAD_INPUT, "argument %zu must be a number; write %s", i + 1,
                            kind->usage);
        if (!copies) continue;
        if (part->kind == SPR_EXPRESSION_GROWING) {
            growing += spr_min(copies, 2);
            arguments->growing = arguments->count;
        }
        items[arguments->count++] = (spr_argument){part->value, copies};
    }
    return growing == 1 ||
           spr_fail(error, SPR_BAD_INPUT, "%s argument must be the letter n, which grows; write %s",
                    growing ? "only one" : "one", kind->usage);
}

/* Members are numbered through all the arguments. */
typedef struct window {
    uint64_t next, first, end;
} window;

static bool add_members(spr_growing *list, spr_expression *call, window *wanted, spr_error *error) {
    if (call->kind == SPR_EXPRESSION_LITERAL)
        return spr_fail(error, SPR_BAD_INPUT,
                        "a literal is one graph, which does not grow; give it to 'solve', or write a family "
                        "such as broom(n,2)");
    const spr_family_kind *kind = spr_names_find(spr_family_kinds(), call->name, error);
    if (!kind) return false;
    if (spr_expression_count(call) > SPR_MOST_FAMILIES - wanted->next)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d families in one run",
                        SPR_MOST_FAMILIES);
    spr_argument *items = spr_alloc(call->parts.count, sizeof *items);
    bool ok = true;
    do {
        uint64_t number = wanted->next++;
        if (number < wanted->first || number >= wanted->end) continue;
        spr_family_arguments arguments;
        ok = read_arguments(call, kind, items, &arguments, error) &&
             spr_family_init(SPR_PUSH(&list->families), kind, arguments, &list->plan, error);
        *SPR_PUSH(&list->label_starts) = list->labels.size;
        spr_expression_print(call, false, &list->labels);
        spr_bytes_put_char(&list->labels, '\0');
    } while (ok && spr_expression_advance(call));
    free(items);
    if (!ok && spr_expression_count(call) > 1)
        spr_error_locate(error, "at %s", spr_growing_label(list, list->label_starts.count - 1));
    return ok;
}

static bool add_all(spr_growing *list, const char *const *arguments, size_t count, window *wanted,
                    spr_bytes *question, spr_error *error) {
    for (size_t i = 0; i < count; i++) {
        spr_expression call;
        bool ok = spr_expression_parse(arguments[i], &call, error) && add_members(list, &call, wanted, error);
        if (ok && question) {
            spr_bytes_put_char(question, ' ');
            spr_expression_print(&call, true, question);
        }
        spr_expression_free(&call);
        if (!ok) return spr_error_locate(error, "'%s'", arguments[i]);
    }
    return true;
}

bool spr_growing_read(spr_growing *list, const char *const *arguments, size_t count, spr_shard shard,
                      spr_bytes *question, spr_error *error) {
    window all = {.end = shard.count ? 0 : UINT64_MAX};
    if (!add_all(list, arguments, count, &all, question, error)) return false;
    if (!shard.count) return true;
    window own = {.first = all.next * (shard.number - 1) / shard.count,
                  .end = all.next * shard.number / shard.count};
    return add_all(list, arguments, count, &own, NULL, error);
}

void spr_growing_free(spr_growing *list) {
    spr_core_plan_free(&list->plan);
    free(list->families.items);
    free(list->label_starts.items);
    spr_bytes_free(&list->labels);
}
