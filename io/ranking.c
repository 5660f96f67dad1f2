#include "io/ranking.h"

typedef struct entry {
    spr_cell key; /* unanswered in a doubtful row */
    spr_row_note note;
    bool is_written;
    spr_bytes row;
} entry;

/* A binary heap with the worst row first. */
typedef SPR_VECTOR(entry) heap;

typedef struct spr_ranked_group {
    heap rows[2]; /* by whether they are doubtful */
    size_t number;
} group;

void spr_ranking_clear(spr_ranking *ranking) {
    for (size_t i = 0; i < 2 * ranking->groups.count; i++) {
        heap *rows = &ranking->groups.items[i / 2].rows[i % 2];
        for (size_t j = 0; j < rows->count; j++) spr_bytes_free(&rows->items[j].row);
        free(rows->items);
    }
    spr_key_set_free(&ranking->names);
    spr_bytes_free(&ranking->name);
    free(ranking->groups.items);
    *ranking = (spr_ranking){ranking->schema, ranking->rule, .bytes = 0};
}

bool spr_ranking_doubts(const spr_ranking_rule *rule, const spr_cell *cells) {
    for (size_t i = 0; i < rule->per.count; i++)
        if (!cells[rule->per.items[i]].known) return true;
    return rule->by != SPR_BY_NOTHING && !cells[rule->by].known;
}

/* Negative if the first is the better. */
static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    int order = spr_cell_compare(&b->key, &a->key, SPR_FRACTION);
    return order ? order
                 : spr_origin_precedes(b->note.origin, a->note.origin) -
                       spr_origin_precedes(a->note.origin, b->note.origin);
}

static entry entry_of(const spr_ranking *ranking, const spr_cell *cells, spr_row_note note) {
    size_t by = ranking->rule->by;
    return (entry){note.is_doubtful || by == SPR_BY_NOTHING ? (spr_cell){0} : cells[by], note,
                   .is_written = false};
}

static heap *heap_for(spr_ranking *ranking, const spr_cell *cells, bool is_doubtful) {
    const spr_selection *per = &ranking->rule->per;
    ranking->name.size = 0;
    for (size_t i = 0; i < per->count; i++)
        spr_row_write((spr_schema){.count = 1}, &cells[per->items[i]], &ranking->name);
    size_t number = spr_key_set_add(&ranking->names, spr_bytes_text(&ranking->name), ranking->name.size);
    if (number == ranking->groups.count) *SPR_PUSH(&ranking->groups) = (group){.number = number};
    return &ranking->groups.items[number].rows[is_doubtful];
}

static bool has_room(const spr_ranking *ranking, const heap *rows, const entry *newcomer) {
    return rows->count < ranking->rule->top || compare_entries(newcomer, rows->items) < 0;
}

bool spr_ranking_admits(spr_ranking *ranking, const spr_cell *cells, spr_row_note note) {
    const entry newcomer = entry_of(ranking, cells, note);
    return has_room(ranking, heap_for(ranking, cells, note.is_doubtful), &newcomer);
}

/* Returns the place where the newcomer belongs, after moving the others out of its way. */
static entry *make_place(heap *rows, const entry *newcomer, bool replaces_worst) {
    size_t at = replaces_worst ? 0 : (size_t)(SPR_PUSH(rows), rows->count - 1);
    entry *items = rows->items;
    for (; at && compare_entries(newcomer, &items[(at - 1) / 2]) > 0; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    for (size_t child = 1; replaces_worst && child < rows->count; at = child, child = 2 * at + 1) {
        child += child + 1 < rows->count && compare_entries(&items[child + 1], &items[child]) > 0;
        if (compare_entries(&items[child], newcomer) <= 0) break;
        items[at] = items[child];
    }
    return &items[at];
}

static void add(spr_ranking *ranking, const spr_cell *cells, spr_row_note note, bool is_written) {
    entry newcomer = entry_of(ranking, cells, note);
    heap *rows = heap_for(ranking, cells, note.is_doubtful);
    if (!has_room(ranking, rows, &newcomer)) return;
    bool is_full = rows->count == ranking->rule->top;
    if (is_full) newcomer.row = rows->items->row;
    size_t before = is_full ? newcomer.row.capacity + 2 * sizeof(entry) : 0;
    newcomer.row.size = 0;
    spr_row_write(ranking->schema, cells, &newcomer.row);
    if (newcomer.key.text) { /* the digits of a huge key are kept behind the row */
        spr_bytes_put(&newcomer.row, newcomer.key.text, newcomer.key.length);
        newcomer.row.size -= newcomer.key.length;
        newcomer.key.text = (const char *)newcomer.row.data + newcomer.row.size;
    }
    newcomer.is_written = is_written;
    ranking->bytes += newcomer.row.capacity + 2 * sizeof(entry) - before;
    *make_place(rows, &newcomer, is_full) = newcomer;
}

void spr_ranking_add(spr_ranking *ranking, const spr_cell *cells, spr_row_note note) {
    add(ranking, cells, note, false);
}

bool spr_ranking_fits(const spr_ranking *ranking, bool beside_tables, spr_error *error) {
    enum { BYTES_PER_GROUP = sizeof(group) + 4 * sizeof(entry) };
    return spr_list_fits(ranking->bytes + spr_key_set_bytes(&ranking->names) +
                             ranking->groups.count * BYTES_PER_GROUP,
                         beside_tables ? 4 : 1, "the rows that --top keeps", error);
}

void spr_ranking_write(spr_ranking *ranking, spr_bytes *bytes) {
    for (size_t i = 0; i < 2 * ranking->groups.count; i++) {
        const heap *rows = &ranking->groups.items[i / 2].rows[i % 2];
        for (size_t j = 0; j < rows->count; j++) {
            entry *each = &rows->items[j];
            if (each->is_written) continue;
            const spr_row_note note = each->note;
            spr_bytes_put_numbers(bytes, 1, note.origin.chunk, note.origin.index, note.origin.answered,
                                  note.is_doubtful, note.failure);
            spr_bytes_put(bytes, each->row.data, each->row.size);
            each->is_written = true;
        }
    }
    spr_bytes_put_number(bytes, 0);
}

void spr_ranking_merge(spr_ranking *ranking, spr_reader *reader, bool is_written) {
    SPR_AUTO_FREE spr_cell *cells = spr_alloc(ranking->schema.count, sizeof *cells);
    while (spr_reader_number(reader)) {
        spr_row_note note = {.origin.chunk = spr_reader_number(reader)};
        note.origin.index = spr_reader_number(reader);
        note.origin.answered = spr_reader_number(reader);
        note.is_doubtful = spr_reader_number(reader);
        note.failure = (unsigned)spr_reader_number(reader);
        spr_row_read(ranking->schema, reader, cells);
        add(ranking, cells, note, is_written);
    }
}

static int compare_groups(const void *first, const void *second, void *context) {
    const spr_ranking *ranking = context;
    const group *groups[] = {first, second};
    spr_reader names[2] = {0};
    for (size_t i = 0; i < 2; i++)
        names[i].at = spr_key_set_at(&ranking->names, groups[i]->number, &names[i].left);
    int order = 0;
    for (size_t i = 0; !order && i < ranking->rule->per.count; i++) {
        spr_cell cells[2];
        for (size_t j = 0; j < 2; j++) spr_row_read((spr_schema){.count = 1}, &names[j], &cells[j]);
        order =
            spr_cell_compare(&cells[0], &cells[1], ranking->schema.columns[ranking->rule->per.items[i]].type);
    }
    return order;
}

bool spr_ranking_visit(spr_ranking *ranking, spr_ranked_visit *visit, void *context, spr_error *error) {
    if (!ranking->groups.count) return true;
    qsort_r(ranking->groups.items, ranking->groups.count, sizeof(group), compare_groups, ranking);
    SPR_AUTO_FREE spr_cell *cells = spr_alloc(ranking->schema.count, sizeof *cells);
    for (size_t i = 0; i < 2 * ranking->groups.count; i++) {
        const heap *rows = &ranking->groups.items[i / 2].rows[i % 2];
        if (rows->count) qsort(rows->items, rows->count, sizeof(entry), compare_entries);
        for (size_t j = 0; j < rows->count; j++) {
            spr_reader row = spr_reader_of(&rows->items[j].row);
            spr_row_read(ranking->schema, &row, cells);
            if (!visit(context, cells, rows->items[j].note, error)) return false;
        }
    }
    return true;
}
