/* A checkpoint's tables are trusted while the game's key_version stays the same. If a digest here changes,
 * keys have changed: raise that version in the game's descriptor, and record the new version and digest. */
#include <inttypes.h>

#include "solver/games/misere.h"
#include "solver/games/smoothing/smoothing.h"
#include "solver/graph/keys/automorphisms.h"
#include "solver/search/frame.h"
#include "solver/search/scores.h"
#include "tests/support/games.h"

typedef struct pinned_keys {
    const char *game, *graphs;
    uint32_t version;
    uint64_t digest;
} pinned_keys;

#define SMALL "tail(wheel(7),1,3) spider(3,5,9)"
#define BOARDS SMALL " tail(petersen(10,2),0,1) grid(5,7) grid(3,25) king(5,7) queen(7,9)"
#define HARD "tail(queen(9,9),1,1)"

static const pinned_keys pinned[] = {
    {"graph-nim", SMALL " grid(4,5)", 0, 0x74880afe04b20ac9},
    {"node-kayles", BOARDS, 0, 0x458a1e82b247bb4e},
    {"arc-kayles", BOARDS, 0, 0xea150534374fbb6b},
    {"snort", SMALL " " HARD, 0, 0x7b45f531647edd06},
    {"col", SMALL " " HARD, 0, 0xd54a6dfe14e4771b},
    {"isnort", "tail(grid(3,6),1,1)", 0, 0xe5f4a8ea874dbe59},
    {"digraph-placement", SMALL " " HARD, 0, 0xea2ddea89eae1a86},
    {"yashima", SMALL " king(3,4)", 0, 0x35170c652f5effad},
    {"tron", SMALL " king(5,6)", 0, 0xbeacc5cdaaf76617},
    {"clobber", SMALL " king(4,5)", 0, 0xda2a96c3f88167a2},
    {"link-smoothing", "wheel(14)", 0, 0xd99d2d588b805d90},
    {"edge-sum", "path(9) cycle(14)", 0, 0xa15b073a9c765baf},
    {"mb-domination", "cartesian(star(9),path(7))", 0, 0xafd784d1e6630fe5},
    {"domination", "grid(9,9)", 0, 0xc8f96cca6ee0354c},
    {"total-domination", "grid(9,9)", 0, 0x4d7ed4520e35fb4e},
    {"domineering", "grid(9,9)", 0, 0xefcd3ed8f5063215},
    {"partizan-arc-kayles", "grid(7,7)", 0, 0x20c782da410d2142},
};

static const pinned_keys pinned_misere[] = {
    {"graph-nim", "grid(4,5)", 0, 0xcbd0c2619fa68d8c},
    {"node-kayles", "grid(9,9) queen(12,12)", 0, 0x4b77676892b977e7},
    {"snort", "grid(7,7)", 0, 0xcb538795f8acc16a},
    {"clobber", "king(5,6)", 0, 0xf1d7d14502f6008b},
};

static uint64_t digest_parts(const spr_words *parts) {
    uint64_t sum = 0;
    for (size_t at = 0; at < parts->count; at += spr_part_span(spr_part_at(parts, at)))
        sum += spr_key_hash(spr_part_key(spr_part_at(parts, at)));
    return sum;
}

/* Of the position's key and those of its options, in any order. A first search is cut short to find the key.
 */
static uint64_t digest_search(test_solver *cut_short, test_solver *fresh, const spr_graph *graph) {
    spr_solver *solver = test_solver_on(cut_short, graph);
    solver->search.stop_check.last_poll = solver->search.stop_check.polls + 200;
    if (cut_short->rules.scoring)
        cut_short->rules.scoring->reaches(solver, 0, -33);
    else
        spr_solver_wins(solver, 0);
    spr_key key = spr_solver_stuck_on(solver);
    if (!key.count) return 0;
    spr_search *search = spr_solver_search(test_solver_on(fresh, graph));
    spr_frame *frame = spr_frame_push(search, NULL, SPR_ALL_VALUES);
    spr_sink_open(search->sink, frame);
    spr_sink_list_options(search->sink, key);
    spr_sink_close(search->sink);
    search->depth--;
    return spr_key_hash(key) + digest_parts(&frame->parts);
}

static uint64_t digest_values(test_solver *fresh, const spr_graph *graph) {
    const spr_partizan *game = fresh->rules.partizan;
    spr_painter *painter = spr_painter_create();
    spr_sums sums = {0};
    spr_sums_open(&sums, 0);
    game->position(painter, graph, spr_solver_state(test_solver_on(fresh, graph)), &sums);
    uint64_t digest = sums.parts.count ? spr_key_hash((spr_key){sums.parts.items, sums.parts.count}) : 0;
    spr_painter_destroy(painter);
    spr_free_all(sums.parts.items, sums.sums.items);
    return digest;
}

static uint64_t digest_of(const spr_game *game, const char *graphs) {
    uint64_t digest = 0, of_values = 0;
    bool has_key = false;
    EACH_GRAPH(graph, graphs_of("%s", graphs)) {
        SPR_AUTO_PTR(test_solver) *cut_short = test_solver_create(game->rules, ROOMY),
                                  *fresh = test_solver_create(game->rules, ROOMY);
        static const spr_smoothing_settings two_circles = {.circles = 2}; /* one would take no search */
        if (is_game(game, &spr_link_smoothing_game))
            cut_short->rules.settings = fresh->rules.settings = &two_circles;
        position_text position = {"0,1", 0};
        const char *letters = game->plain->letters && !strchr(game->plain->letters, 'L') ? ".." : "LR";
        for (uint32_t v = 0;
             !has_tokens(game) && v < (game->plain->letters_on_edges ? graph->size : graph->order); v++)
            position.text[v] = letters[v % 3 == 0];
        if (game->positions && !game->rules->tinting) cut_short->position = fresh->position = position.text;
        uint64_t of_search = digest_search(cut_short, fresh, graph);
        digest = spr_mix(digest + of_search);
        has_key |= of_search != 0;
        if (game->rules->partizan) of_values += digest_values(fresh, graph);
    }
    CHECK_THAT(has_key && (of_values || !game->rules->partizan), "%s gives no key", game->name);
    return digest + of_values;
}

/* Another nauty may break ties otherwise, and a checkpoint's tables do not outlast that either. */
static void check_pin(const pinned_keys *pin, bool misere) {
    const spr_game *game = spr_names_find(spr_games(), pin->game, &(spr_error){0});
    REQUIRE(game);
    uint64_t digest = digest_of(misere ? spr_game_misere(game) : game, pin->graphs);
    bool has_same_nauty = strncmp(spr_nauty_version(), "2.8.6", 5) == 0;
    CHECK_THAT(game->key_version == pin->version && (digest == pin->digest || !has_same_nauty),
               "%s%s has the digest 0x%016" PRIx64, misere ? "misère " : "", pin->game, digest);
}

TEST(keys_change_only_with_their_version) {
    for (size_t i = 0; i < SPR_COUNT(pinned); i++) check_pin(&pinned[i], false);
    for (size_t i = 0; i < SPR_COUNT(pinned_misere); i++) check_pin(&pinned_misere[i], true);
}
