#include "io/value_graph.h"

#include <stdlib.h>
#include <string.h>

static const spr_column columns[] = {{.name = "row", .type = SPR_INTEGER},
                                     {.name = "parent", .type = SPR_INTEGER},
                                     {.name = "side", .type = SPR_LABEL},
                                     {.name = "child", .type = SPR_INTEGER},
                                     {.name = "leaf", .type = SPR_LABEL}};

spr_schema spr_subvalues_schema(void) { return SPR_SCHEMA(columns); }

/* The subvalues are g1, g2 and so on in turn, and each has its options in one pair of braces. */
void spr_value_graph_visit(const spr_cell *value, uint64_t row,
                           void (*visit)(void *context, const spr_cell *cells), void *context) {
    if (!value->known || !value->length || *value->text != 'g') return;
    int64_t parent = 0;
    const char *side = NULL, *begin = NULL;
    for (const char *at = value->text; at < value->text + value->length; at++) {
        if (*at == '{') parent++, side = "L", begin = at + 1;
        if (!begin || !strchr(",|}", *at)) continue;
        bool named = *begin == 'g';
        const spr_cell cells[] = {spr_cell_integer((int64_t)row),
                                  spr_cell_integer(parent),
                                  spr_cell_text(side),
                                  spr_cell_integer(named ? strtoll(begin + 1, NULL, 10) : 0),
                                  {.known = true, .text = begin, .length = named ? 0 : (size_t)(at - begin)}};
        visit(context, cells);
        side = *at == '|' ? "R" : side;
        begin = *at == '}' ? NULL : at + 1;
    }
}
