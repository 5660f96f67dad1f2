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

static bool add_members(spr_growing *list, spr_expression *call, spr_error *error) {
    if (call->kind == SPR_EXPRESSION_LITERAL)
        return spr_fail(error, SPR_BAD_INPUT,
                        "a literal is one graph, which does not grow; give it to 'solve', or write a family "
                        "such as broom(n,2)");
    const spr_family_kind *kind = spr_names_find(spr_family_kinds(), call->name, error);
    if (!kind) return false;
    if (spr_expression_count(call) > SPR_MOST_FAMILIES - list->families.count)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d families in one run",
                        SPR_MOST_FAMILIES);
    spr_argument *items = spr_alloc(call->parts.count, sizeof *items);
    bool ok = true;
    do {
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

bool spr_growing_add(spr_growing *list, const char *argument, spr_bytes *question, spr_error *error) {
    spr_expression call;
    bool ok = spr_expression_parse(argument, &call, error) && add_members(list, &call, error);
    if (ok) spr_expression_print(&call, true, question);
    spr_expression_free(&call);
    return ok || spr_error_locate(error, "'%s'", argument);
}

void spr_growing_free(spr_growing *list) {
    spr_core_plan_free(&list->plan);
    free(list->families.items);
    free(list->label_starts.items);
    spr_bytes_free(&list->labels);
}
