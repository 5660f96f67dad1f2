/* A whole key is a head of small numbers, padded to a word, and then the words of the parts. The head has the
 * flags, the numbers of parts and of heaps, each part's length and weight, and half of each heap. */
#include "solver/search/misere.h"

#include "base/sort.h"

enum { LABELLED = 1, ODD = 2, PRESENT = 4 };

typedef struct part {
    const uint64_t *words;
    size_t at; /* in the sum's `words`, while those may still move */
    uint32_t count, weight;
} part;

/* Every heap is even, and there is one more heap of 1 if `odd`. */
typedef struct summands {
    SPR_VECTOR(part) parts;
    spr_numbers heaps;
    bool odd;
} summands;

struct spr_misere_sum {
    summands before; /* the position whose options are being given, in order; or empty */
    size_t moved_part, moved_heap;
    summands given;
    spr_words words;
    spr_bytes key;
    bool is_cut_off;
};

spr_misere_sum *spr_misere_sum_create(void) { return spr_alloc(1, sizeof(spr_misere_sum)); }

void spr_misere_sum_destroy(spr_misere_sum *sum) {
    spr_bytes_free(&sum->key);
    spr_free_all(sum->before.parts.items, sum->before.heaps.items, sum->given.parts.items,
                 sum->given.heaps.items, sum->words.items, sum);
}

static void empty(summands *all) { all->parts.count = all->heaps.count = 0, all->odd = false; }

void spr_misere_add_part(spr_misere_sum *sum, spr_key key, uint32_t weight) {
    size_t at = sum->words.count;
    uint64_t *words = SPR_RESIZE(&sum->words, at + key.count) + at;
    for (size_t i = 0; i < key.count; i++) words[i] = key.words[i];
    *SPR_PUSH(&sum->given.parts) = (part){.at = at, (uint32_t)key.count, weight};
}

void spr_misere_add_heap(spr_misere_sum *sum, uint32_t size) {
    sum->given.odd ^= size % 2;
    if (size > 1) *SPR_PUSH(&sum->given.heaps) = size - size % 2;
}

/* Heavy parts come first. */
static inline int compare_parts(const part *a, const part *b) {
    if (a->weight != b->weight) return a->weight > b->weight ? -1 : 1;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->words[i] != b->words[i]) return a->words[i] < b->words[i] ? -1 : 1;
    return 0;
}

static int compare_any_parts(const void *a, const void *b) { return compare_parts(a, b); }

/* Nearly always there are a few, and most of them are in order. */
static void sort_parts(part *parts, size_t count) {
    enum { FEW = 16 };
    if (count > FEW) qsort(parts, count, sizeof *parts, compare_any_parts);
    for (size_t i = 1; i < count; i++)
        for (size_t j = i; j && compare_parts(&parts[j], &parts[j - 1]) < 0; j--) {
            const part later = parts[j];
            parts[j] = parts[j - 1], parts[j - 1] = later;
        }
}

static void add_the_rest(spr_misere_sum *sum) {
    const summands *before = &sum->before;
    summands *all = &sum->given;
    for (size_t i = 0; i < all->parts.count; i++)
        all->parts.items[i].words = sum->words.items + all->parts.items[i].at;
    for (size_t i = 0; i < before->parts.count; i++)
        if (i != sum->moved_part) *SPR_PUSH(&all->parts) = before->parts.items[i];
    for (size_t i = 0; i < before->heaps.count; i++)
        if (i != sum->moved_heap) *SPR_PUSH(&all->heaps) = before->heaps.items[i];
    all->odd ^= before->odd;
    sort_parts(all->parts.items, all->parts.count);
    if (all->heaps.count > 1) spr_sort_numbers(all->heaps.items, all->heaps.count);
}

static uint32_t value_of_heaps(const summands *all) {
    uint32_t value = all->odd ^ !all->heaps.count;
    for (size_t i = 0; i < all->heaps.count; i++) value ^= all->heaps.items[i];
    return value;
}

/* Seven bits to a byte, lowest first. */
static inline uint8_t *put_number(uint8_t *at, size_t number) {
    for (; number > INT8_MAX; number >>= 7) *at++ = (uint8_t)(number | 128);
    *at = (uint8_t)number;
    return at + 1;
}

static inline uint32_t take_number(const uint8_t **at) {
    uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        number |= (uint32_t)(**at & INT8_MAX) << shift;
        if (*(*at)++ <= INT8_MAX) return number;
    }
}

static spr_misere_whole spell(const summands *all, spr_bytes *key) {
    enum { BYTES_PER_NUMBER = 5, WORD = sizeof(uint64_t) };
    const part *parts = all->parts.items, *end = parts + all->parts.count;
    size_t room = 2 * WORD + BYTES_PER_NUMBER * (2 + 2 * all->parts.count + all->heaps.count);
    uint64_t flags = PRESENT | (all->odd ? ODD : 0U), weight = all->odd;
    for (const part *each = parts; each < end; each++)
        room += (size_t)WORD * each->count, flags |= *each->words & LABELLED, weight += each->weight;
    key->size = 0;
    uint8_t *head = spr_bytes_extend(key, room),
            *at = put_number(put_number(put_number(head, flags), all->parts.count), all->heaps.count);
    for (const part *each = parts; each < end; each++)
        at = put_number(put_number(at, each->count), each->weight);
    for (size_t i = 0; i < all->heaps.count; i++)
        at = put_number(at, all->heaps.items[i] / 2), weight += all->heaps.items[i];
    memset(at, 0, WORD);
    uint64_t *first = (void *)head, *word = first + spr_divide_up((size_t)(at - head), WORD);
    for (const part *each = parts; each < end; each++)
        for (uint32_t i = 0; i < each->count; i++) *word++ = each->words[i];
    return (spr_misere_whole){{first, (size_t)(word - first)}, .weight = (uint32_t)weight};
}

static void read_whole(spr_key whole, summands *all) {
    const uint8_t *head = (const uint8_t *)whole.words, *at = head;
    all->odd = take_number(&at) & ODD;
    uint32_t part_count = take_number(&at), heap_count = take_number(&at);
    part *parts = SPR_RESIZE(&all->parts, part_count);
    uint32_t *heaps = SPR_RESIZE(&all->heaps, heap_count);
    for (uint32_t i = 0; i < part_count; i++)
        parts[i].count = take_number(&at), parts[i].weight = take_number(&at);
    for (uint32_t i = 0; i < heap_count; i++) heaps[i] = 2 * take_number(&at);
    const uint64_t *word = whole.words + spr_divide_up((size_t)(at - head), sizeof *word);
    for (uint32_t i = 0; i < part_count; word += parts[i++].count) parts[i].words = word;
}

spr_misere_whole spr_misere_join(spr_misere_sum *sum) {
    add_the_rest(sum);
    const spr_misere_whole whole = sum->given.parts.count
                                       ? spell(&sum->given, &sum->key)
                                       : (spr_misere_whole){.value = value_of_heaps(&sum->given)};
    empty(&sum->given);
    sum->words.count = 0;
    return whole;
}

void spr_misere_cut_off(spr_misere_sum *sum) { sum->is_cut_off = true; }

/* A part always has a move, so a whole key never stands for the end of play. */
void spr_misere_options(spr_misere_sum *sum, const spr_rules *rules, void *player, spr_key whole,
                        spr_sink *sink, spr_option_ender *give_end) {
    read_whole(whole, &sum->before);
    const part *parts = sum->before.parts.items;
    const uint32_t *heaps = sum->before.heaps.items;
    sum->is_cut_off = false;
    sum->moved_part = sum->moved_heap = SIZE_MAX;
    if (sum->before.odd) spr_misere_add_heap(sum, 1), give_end(sink, 0);
    for (size_t i = 0; i < sum->before.heaps.count; i++) {
        sum->moved_heap = i;
        for (uint32_t left = i && heaps[i] == heaps[i - 1] ? heaps[i] : 0;
             left < heaps[i] && !sum->is_cut_off; left++)
            spr_misere_add_heap(sum, left), give_end(sink, 0);
    }
    sum->moved_heap = SIZE_MAX;
    for (size_t i = 0; i < sum->before.parts.count && !sum->is_cut_off; i++) {
        sum->moved_part = i;
        if (!i || compare_parts(&parts[i], &parts[i - 1]))
            rules->options(player, (spr_key){parts[i].words, parts[i].count}, sink);
    }
    empty(&sum->before);
    empty(&sum->given);
    sum->words.count = 0;
}
