#include "tests/support/boards.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/test.h"

const spr_rules *const rules_with_values[PLAIN_RULESETS] = {
    &spr_snort_rules, &spr_col_rules, &spr_digraph_placement_rules, &spr_yashima_rules, &spr_tron_rules};

plain_board *as_board(plain_rules rules, const spr_graph *graph) {
    plain_board *board = plain_board_create(rules, graph->order);
    for (uint32_t v = 0; v < graph->order; v++) {
        SPR_EACH_NEIGHBOUR(w, graph, v) plain_board_add_arc(board, v, *w);
    }
    return board;
}

static bool next_tokens(uint32_t order, position_text *position) {
    unsigned long pair = 0;
    if (*position->text)
        pair = strtoul(position->text, NULL, 10) * order + strtoul(strchr(position->text, ',') + 1, NULL, 10);
    do pair++;
    while (pair / order == pair % order);
    snprintf(position->text, sizeof position->text, "%lu,%lu", pair / order, pair % order);
    return pair / order < order;
}

bool next_position(plain_rules rules, uint32_t order, const char *letters, position_text *position) {
    if (plain_has_tokens(rules)) return next_tokens(order, position);
    if (!*position->text) return memset(position->text, *letters, order), order > 0;
    for (char *letter = position->text; *letter; *letter++ = *letters) {
        *letter = strchr(letters, *letter)[1];
        if (*letter) return true;
    }
    return false;
}

position_text random_position(plain_rules rules, uint32_t order, const char *letters) {
    position_text position = {0};
    if (plain_has_tokens(rules)) {
        uint32_t left = (uint32_t)test_random(order), right = left + 1 + (uint32_t)test_random(order - 1);
        snprintf(position.text, sizeof position.text, "%u,%u", left, right % order);
    } else {
        for (uint32_t v = 0; v < order; v++) position.text[v] = letters[test_random(strlen(letters))];
    }
    return position;
}

void orient_at_random(spr_graph *graph) {
    spr_edges arcs = {0};
    spr_graph_list_edges(graph, 0, &arcs);
    for (size_t i = arcs.count; i--;) {
        spr_edge opposite = {arcs.items[i].b, arcs.items[i].a};
        uint64_t choice = test_random(3);
        if (choice == 1) arcs.items[i] = opposite;
        if (choice == 2) *SPR_PUSH(&arcs) = opposite;
    }
    spr_graph_set_arcs(graph, graph->order, arcs.items, arcs.count);
    free(arcs.items);
}

const char *name_of_position(plain_rules rules, const spr_graph *graph, const char *position) {
    static const char *const games[PLAIN_RULESETS] = {"snort", "col", "digraph-placement", "yashima", "tron"};
    static char name[400];
    snprintf(name, sizeof name, "%s %.100s %s", games[rules], name_of(graph), position);
    return name;
}
