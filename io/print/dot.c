#include "io/print/dot.h"

#include <ctype.h>

#include "io/graphs/graph6.h"
#include "io/graphs/naming.h"
#include "io/plot/palette.h"
#include "io/text/slice.h"
#include "io/text/unicode.h"
#include "solver/games/letters.h"

/* More of Okabe and Ito's colours than the palette has, and some pale ones. */
#define GREEN "#009e73"
#define YELLOW "#f0e442"
#define PALE_BLUE "#a6d3f2"
#define PALE_RED "#f5b896"
#define GREY "#aaaaaa"

#define FONT "fontname=Helvetica fontsize=11"

/* Routing edges round the vertices is slow on a large graph. */
enum { LINE_CHARACTERS = 60, MOST_LINES = 5, MOST_CURVED_EDGES = 200, DRAINED_BYTES = 1 << 18 };

/* ---- Reading what the cells of a row say about the vertices and edges of its graph ---- */

/* Whose winning move names something. Dominator counts as Left, and Knot and Staller as Right. */
enum { BY_LEFT = 1, BY_RIGHT = 2, BY_BOTH = BY_LEFT | BY_RIGHT, BY_STARTER = 4 };

static bool is_lefts(char letter) { return letter == 'L' || letter == 'D'; }

typedef struct item_marks {
    unsigned movers;
    bool token;    /* a token stands on it */
    bool centre;   /* of an almost opposition */
    bool unpaired; /* it is in the admissible set, or fixed by the compatible symmetry */
    char tint;     /* L, R, D, S, x or 0 */
    char note[24]; /* what the move does there */
} item_marks;

typedef struct graph_marks {
    spr_graph graph;
    spr_edges edges; /* in order, with loops and repeats */
    spr_edges pairs;
    bool mirrored; /* an opposition has been read, if only one without pairs */
    item_marks *of_vertex, *of_edge;
    uint32_t tokens[2];
    spr_vertex_names names;
    const char *sides;
} graph_marks;

/* The marks are to be freed whether or not this succeeds. */
static bool marks_init(graph_marks *marks, const char *graph6, size_t length, spr_error *error) {
    *marks = (graph_marks){.tokens = {SPR_NO_VERTEX, SPR_NO_VERTEX}};
    if (!spr_graph6_read(graph6, length, &marks->graph, NULL, NULL, error))
        return spr_error_locate(error, "the column graph6");
    spr_graph_list_all_edges(&marks->graph, &marks->edges);
    marks->of_vertex = spr_alloc(marks->graph.order + 1, sizeof(item_marks));
    marks->of_edge = spr_alloc(marks->edges.count + 1, sizeof(item_marks));
    return true;
}

static void marks_free(graph_marks *marks) {
    spr_graph_free(&marks->graph);
    spr_vertex_names_clear(&marks->names);
    spr_free_all(marks->edges.items, marks->pairs.items, marks->of_vertex, marks->of_edge);
}

static bool skip(const char **text, char mark) {
    if (**text != mark) return false;
    ++*text;
    return true;
}

static bool take_vertex(const graph_marks *marks, const char **text, uint32_t *vertex) {
    if (!isdigit((unsigned char)**text)) return false;
    char *end = NULL;
    unsigned long long number = strtoull(*text, &end, 10);
    *text = end;
    *vertex = (uint32_t)number;
    return number < marks->graph.order;
}

static bool take_pair(const graph_marks *marks, const char **text, char between, spr_edge *pair) {
    return take_vertex(marks, text, &pair->a) && skip(text, between) && take_vertex(marks, text, &pair->b);
}

static void read_position(graph_marks *marks, const char *text) {
    spr_edge tokens;
    const char *rest = text;
    if (take_pair(marks, &rest, ',', &tokens)) {
        marks->tokens[0] = tokens.a;
        marks->tokens[1] = tokens.b;
        marks->of_vertex[tokens.a] = (item_marks){.tint = 'L', .token = true};
        marks->of_vertex[tokens.b] = (item_marks){.tint = 'R', .token = true};
        return;
    }
    for (uint32_t v = 0; v < marks->graph.order && text[v]; v++)
        if (strchr("LRDSx", text[v])) marks->of_vertex[v].tint = text[v];
}

/* The letters pass over loops and repeats. */
static void read_edge_letters(graph_marks *marks, const char *text) {
    const spr_edge *edges = marks->edges.items;
    for (size_t i = 0; i < marks->edges.count && *text; i++) {
        if (edges[i].a == edges[i].b || (i && memcmp(&edges[i], &edges[i - 1], sizeof *edges) == 0)) continue;
        if (strchr("LRx", *text)) marks->of_edge[i].tint = *text;
        text++;
    }
}

static void read_opposition(graph_marks *marks, const char *text) {
    if (marks->mirrored) return;
    marks->mirrored = isdigit((unsigned char)*text);
    uint32_t centre = 0;
    const char *rest = text;
    if (take_vertex(marks, &rest, &centre) && skip(&rest, ':')) {
        for (uint32_t v = 0; v < marks->graph.order; v++) {
            marks->of_vertex[v].unpaired = true;
            marks->of_vertex[v].centre = v == centre;
        }
        text = rest;
    }
    for (spr_edge pair; take_pair(marks, &text, '-', &pair); skip(&text, ',')) {
        *SPR_PUSH(&marks->pairs) = pair;
        marks->of_vertex[pair.a].unpaired = marks->of_vertex[pair.b].unpaired = false;
    }
}

static int compare_edges(const void *first, const void *second) {
    const spr_edge *x = first, *y = second;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

/* The marks of an edge; among repeated edges, always the same one. An edge that the graph lacks gets the
 * spare marks at the end. */
static item_marks *edge_mark(graph_marks *marks, uint32_t v, uint32_t w) {
    const spr_edge key = {v < w ? v : w, v < w ? w : v}, *edges = marks->edges.items;
    const spr_edge *found =
        edges ? bsearch(&key, edges, marks->edges.count, sizeof key, compare_edges) : NULL;
    return &marks->of_edge[found ? (size_t)(found - edges) : marks->edges.count];
}

static void add_note(item_marks *mark, const char *text, size_t length) {
    size_t used = strlen(mark->note);
    if (used + length + sizeof " ..." < sizeof mark->note)
        snprintf(mark->note + used, sizeof mark->note - used, "%s%.*s", used ? " " : "", (int)length, text);
    else if (!strstr(mark->note, "..."))
        snprintf(mark->note + used, sizeof mark->note - used, " ...");
}

/* Whether a move ends here: with the cell, or before that of the other player. */
static bool ends_move(const char *text) {
    return !*text || (*text == ' ' && isupper((unsigned char)text[1]) && text[2] == ':');
}

/* Marks so many of the parallel edges between two vertices. */
static void mark_bundle(graph_marks *marks, uint32_t v, uint32_t w, uint64_t count, unsigned mover) {
    const spr_edge *edges = marks->edges.items;
    size_t found = (size_t)(edge_mark(marks, v, w) - marks->of_edge), at = found;
    if (found == marks->edges.count) return;
    while (at && !compare_edges(&edges[at - 1], &edges[found])) at--;
    for (; count-- && at < marks->edges.count && !compare_edges(&edges[at], &edges[found]); at++)
        marks->of_edge[at].movers |= mover;
}

/* Reads the part after the colon of a Graph Nim move such as 3:0,7 or 3:0=2,7. */
static void read_star(graph_marks *marks, uint32_t v, const char *text, unsigned mover) {
    if (!ends_move(text + strspn(text, "0123456789,="))) return;
    marks->of_vertex[v].movers |= mover;
    for (uint32_t w = 0; take_vertex(marks, &text, &w); skip(&text, ',')) {
        mark_bundle(marks, v, w, skip(&text, '=') ? strtoull(text, NULL, 10) : 1, mover);
        text += strspn(text, SPR_DIGITS);
    }
}

/* The forms are 3, 3-7 and 3:0,7, with c or d before them in link smoothing, and a colour or a label after
 * them. `whole` begins with the player, if the move names one. */
static void read_move(graph_marks *marks, const char *whole, const char *text, unsigned mover) {
    bool smooths = skip(&text, 'c') || skip(&text, 'd');
    size_t before = (size_t)(text - whole);
    uint32_t v = 0, w = 0;
    if (!take_vertex(marks, &text, &v)) return;
    if (skip(&text, ':')) {
        read_star(marks, v, text, mover);
        return;
    }
    bool on_edge = skip(&text, '-');
    if (on_edge && !take_vertex(marks, &text, &w)) return;
    size_t after = *text == '=' ? 1 + strspn(text + 1, "0123456789") : *text == 'L' || *text == 'R';
    if (!ends_move(text + after)) return;
    item_marks *mark = on_edge ? edge_mark(marks, v, w) : &marks->of_vertex[v];
    mark->movers |= mover;
    if (smooths) add_note(mark, whole, before);
    if (after) add_note(mark, text, after);
    uint32_t token = marks->tokens[mover == BY_RIGHT];
    if (token != SPR_NO_VERTEX) edge_mark(marks, token, v)->movers |= mover;
}

static void read_moves(graph_marks *marks, const char *text) {
    if (!isupper((unsigned char)*text) || text[1] != ':') {
        read_move(marks, text, text, BY_STARTER);
        return;
    }
    for (; *text; skip(&text, ' ')) {
        read_move(marks, text, text + 2, is_lefts(*text) ? BY_LEFT : BY_RIGHT);
        while (!ends_move(text)) text++;
    }
}

static void read_each_move(graph_marks *marks, const char *text) {
    for (; *text; skip(&text, ' ')) {
        SPR_AUTO_FREE char *move = spr_copy_text(text, strcspn(text, " "));
        read_moves(marks, move);
        text += strlen(move);
    }
}

/* The labels that have been placed are noted as moves are, but have no colour. A vertex that has been chosen
 * without one is grey. */
static void read_labels(graph_marks *marks, const char *text) {
    read_each_move(marks, text);
    for (item_marks *mark = marks->of_vertex; mark < marks->of_vertex + marks->graph.order; mark++) {
        if (mark->movers && !*mark->note) mark->tint = 'x';
        mark->movers = 0;
    }
    for (size_t i = 0; i < marks->edges.count; i++) marks->of_edge[i].movers = 0;
}

/* Passes over a text that does not fit the graph. */
static void read_named(graph_marks *marks, const spr_bytes *text,
                       void (*read)(graph_marks *marks, const char *text)) {
    spr_position whole;
    SPR_AUTO(spr_bytes) numbered = {0};
    spr_position_start(&whole, &marks->graph, NULL);
    if (spr_put_numbered((spr_naming){&marks->names, &whole, marks->sides}, (const char *)text->data,
                         text->size, &numbered))
        read(marks, spr_bytes_text(&numbered));
}

/* False if the row has no such column. */
static bool print_cell(const spr_dot_row *row, size_t place, spr_bytes *text) {
    text->size = 0;
    if (place < row->schema.count) spr_cell_print(&row->cells[place], row->schema.columns[place].type, text);
    spr_bytes_text(text);
    return place < row->schema.count;
}

/* Of several oppositions, the first is kept. */
static void marks_read(graph_marks *marks, const spr_dot_row *row) {
    static const struct {
        const char *column;
        void (*read)(graph_marks *marks, const char *text);
    } readers[] = {{"opposition", read_opposition},
                   {"almost_opposition", read_opposition},
                   {"compatible_opposition", read_opposition},
                   {"winning_move", read_moves},
                   {"winning_moves", read_each_move},
                   {"best_move", read_moves},
                   {"best_moves", read_each_move}};
    SPR_AUTO(spr_bytes) text = {0};
    marks->sides = row->game ? row->game->rules->sides : NULL;
    if (print_cell(row, spr_schema_place(row->schema, "names"), &text))
        spr_vertex_names_parse(spr_bytes_text(&text), &marks->names);
    if (!print_cell(row, spr_schema_place(row->schema, "position_after"), &text))
        print_cell(row, spr_schema_place(row->schema, "position"), &text);
    bool are_claims = strspn(spr_bytes_text(&text), ".DS") == text.size;
    if (are_claims || spr_schema_place(row->schema, "position") < row->schema.count)
        (spr_letters_are_on_edges(row->game) ? read_edge_letters : read_position)(marks,
                                                                                  spr_bytes_text(&text));
    else
        read_named(marks, &text, read_labels);
    for (size_t i = 0; i < row->shown_count; i++)
        for (size_t j = 0; j < SPR_COUNT(readers); j++)
            if (strcmp(readers[j].column, row->schema.columns[row->shown[i]].name) == 0 &&
                print_cell(row, row->shown[i], &text))
                read_named(marks, &text, readers[j].read);
}

/* ---- Writing the graph ---- */

/* Graphviz reads entities even in a plain string. */
static void put_character(spr_bytes *out, spr_reader *text) {
    uint32_t code = spr_unicode_take(text);
    if (code == '"' || code == '\\') spr_bytes_put_char(out, '\\');
    spr_unicode_put(out, code);
    if (code == '&') spr_bytes_put_text(out, "amp;");
}

static void put_caption_line(spr_bytes *out, const spr_bytes *text) {
    spr_reader rest = spr_reader_of(text);
    for (unsigned count = 0; rest.left && count < MOST_LINES * LINE_CHARACTERS; count++) {
        if (count && count % LINE_CHARACTERS == 0) spr_bytes_put_text(out, "\\l    ");
        put_character(out, &rest);
    }
    spr_bytes_put_text(out, rest.left ? "...\\l" : "\\l");
}

static void put_move(spr_bytes *attributes, const item_marks *mark, const char *note_attribute) {
    const char *colour = mark->movers == BY_LEFT    ? SPR_BLUE
                         : mark->movers == BY_RIGHT ? SPR_VERMILION
                         : mark->movers == BY_BOTH  ? SPR_PURPLE
                                                    : SPR_ORANGE;
    if (mark->movers) spr_bytes_printf(attributes, " color=\"%s\" penwidth=4", colour);
    if (*mark->note) spr_bytes_printf(attributes, " %s=\"%s\"", note_attribute, mark->note);
}

static void put_owner(spr_bytes *attributes, const item_marks *edge) {
    if (edge->tint == 'x') spr_bytes_put_text(attributes, " style=dotted color=\"" GREY "\"");
    if (edge->tint == 'L' || edge->tint == 'R')
        spr_bytes_printf(attributes, " label=%c fontcolor=\"%s\"", edge->tint,
                         edge->tint == 'L' ? SPR_BLUE : SPR_VERMILION);
}

static void put_label(spr_bytes *attributes, const graph_marks *marks, uint32_t v) {
    char tint = marks->of_vertex[v].tint;
    if (!tint && !marks->names.base && !spr_key_set_count(&marks->names.listed)) return;
    SPR_AUTO(spr_bytes) name = {0};
    spr_vertex_name(&marks->names, v, &name);
    if (tint) spr_bytes_printf(&name, " %c", tint);
    spr_bytes_put_text(attributes, " label=\"");
    for (spr_reader rest = spr_reader_of(&name); rest.left;) put_character(attributes, &rest);
    spr_bytes_put_char(attributes, '"');
}

static void put_state(spr_bytes *attributes, const graph_marks *marks, uint32_t v) {
    const item_marks *mark = &marks->of_vertex[v];
    const char *fill = is_lefts(mark->tint) ? PALE_BLUE
                       : mark->tint == 'x'  ? GREY
                       : mark->tint         ? PALE_RED
                       : mark->unpaired     ? YELLOW
                                            : NULL;
    if (fill) spr_bytes_printf(attributes, " fillcolor=\"%s\"", fill);
    put_label(attributes, marks, v);
    if (mark->token) spr_bytes_put_text(attributes, " shape=square");
    if (mark->centre) spr_bytes_put_text(attributes, " peripheries=2");
}

/* Takes the attributes, each of which stands after a space. */
static void end_statement(spr_bytes *out, spr_bytes *attributes) {
    if (attributes->size) spr_bytes_printf(out, " [%s]", spr_bytes_text(attributes) + 1);
    spr_bytes_put_text(out, ";\n");
    attributes->size = 0;
}

static void put_edge(spr_bytes *out, const spr_graph *graph, spr_edge edge) {
    spr_bytes_printf(out, "  %u %s %u", edge.a, graph->directed ? "->" : "--", edge.b);
}

static bool is_connected(const spr_graph *graph) {
    SPR_AUTO_FREE uint32_t *queue = spr_alloc(graph->order, sizeof *queue),
                           *depth = spr_alloc(graph->order, sizeof *depth);
    depth[0] = 1;
    spr_graph_spread(graph, queue, 1, depth);
    uint32_t reached = 0;
    while (reached < graph->order && depth[reached]) reached++;
    return reached == graph->order;
}

/* neato lays out by distances, which a line longer than any path leaves as they are. */
static void put_pairs(spr_bytes *out, const graph_marks *marks) {
    if (!marks->pairs.count) return;
    uint32_t length = is_connected(&marks->graph) ? marks->graph.order : 2;
    for (size_t i = 0; i < marks->pairs.count; i++) {
        put_edge(out, &marks->graph, marks->pairs.items[i]);
        spr_bytes_printf(out, " [style=dashed color=\"" GREEN "\" constraint=false len=%u];\n", length);
    }
}

static void put_graph(spr_bytes *out, const spr_dot_row *row, const graph_marks *marks, const char *caption) {
    const spr_graph *graph = &marks->graph;
    spr_bytes_printf(out, "%s {\n  graph [layout=neato overlap=scale splines=%s " FONT "];\n",
                     graph->directed ? "digraph" : "graph",
                     marks->edges.count + marks->pairs.count <= MOST_CURVED_EDGES ? "true" : "false");
    spr_bytes_put_text(out,
                       "  node [shape=circle style=filled fillcolor=white width=0.4 margin=0 " FONT "];\n");
    spr_bytes_printf(out, "  edge [" FONT "];\n  label=\"%s\";\n", caption);
    SPR_AUTO(spr_bytes) attributes = {0};
    for (uint32_t v = 0; v < graph->order; v++) {
        spr_bytes_printf(out, "  %u", v);
        put_state(&attributes, marks, v);
        put_move(&attributes, &marks->of_vertex[v], "xlabel");
        end_statement(out, &attributes);
    }
    for (size_t i = 0; i < marks->edges.count; i++) {
        put_edge(out, graph, marks->edges.items[i]);
        put_owner(&attributes, &marks->of_edge[i]);
        put_move(&attributes, &marks->of_edge[i], "label");
        end_statement(out, &attributes);
        if (out->size >= DRAINED_BYTES) row->drain(row->context);
    }
    put_pairs(out, marks);
    spr_bytes_put_text(out, "}\n");
}

bool spr_dot_put_row(spr_bytes *out, const spr_dot_row *row, spr_error *error) {
    const spr_cell *code = &row->cells[row->code];
    graph_marks marks;
    SPR_AUTO(spr_bytes) caption = {0}, line = {0};
    bool ok = marks_init(&marks, code->text ? code->text : "", code->length, error);
    if (ok) marks_read(&marks, row);
    for (size_t i = 0; ok && i < row->shown_count; i++) {
        const spr_column *column = &row->schema.columns[row->shown[i]];
        if (spr_slice_among(spr_slice_of(column->name), "graph6 names position_after")) continue;
        spr_bytes_set(&line, "%s: ", column->name);
        spr_cell_print(&row->cells[row->shown[i]], column->type, &line);
        put_caption_line(&caption, &line);
    }
    if (ok) put_graph(out, row, &marks, spr_bytes_text(&caption));
    marks_free(&marks);
    return ok;
}
