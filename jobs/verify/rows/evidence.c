#include "jobs/verify/rows/evidence.h"

#include <errno.h>

#include "checker/sprague_check.h"
#include "io/graphs/graph6.h"
#include "jobs/verify/rows/move_checks.h"
#include "solver/search/solver.h"

enum { FIRST_PLAYER_WINS = 3 };

/* ---- Certificates ---- */

static void keep_claim(void *context, const char *claim) {
    static const char outcomes[] = "PLRN";
    spr_verifier *verifier = context;
    const char *answer = strrchr(claim, ' '), *value = strchr(answer, '=') + 1;
    size_t number = spr_key_set_add(&verifier->certified, claim, (size_t)(answer - claim));
    if (number == verifier->proved.count) *SPR_PUSH(&verifier->proved) = (spr_proved){.has_outcome = true};
    spr_proved *proved = &verifier->proved.items[number];
    const char *outcome = strchr(outcomes, *value);
    if (!outcome) proved->has_grundy = true, proved->grundy = (uint32_t)strtoul(value, NULL, 10);
    proved->outcome = outcome ? (unsigned)(outcome - outcomes) : proved->grundy ? FIRST_PLAYER_WINS : 0;
}

bool spr_read_certificate(spr_verifier *verifier, spr_error *error) {
    const char *path = verifier->options->question.certificate;
    if (!path) return true;
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) return spr_fail(error, SPR_BAD_INPUT, "cannot read '%.400s': %s", path, strerror(errno));
    char message[300];
    int status =
        sprague_check(file, verifier->team->budget.limit, keep_claim, verifier, message, sizeof message);
    if (file != stdin) fclose(file);
    if (status) return spr_fail(error, (spr_status)status, "'%.400s': %s", path, message);
    verifier->is_used = spr_alloc(verifier->proved.count, sizeof *verifier->is_used);
    return true;
}

void spr_report_certificate(spr_verifier *verifier) {
    if (!verifier->is_used) return;
    size_t count = verifier->proved.count, used = 0;
    for (size_t i = 0; i < count; i++) used += verifier->is_used[i];
    spr_report(verifier, used || !count ? SPR_PASSED : SPR_SKIPPED, "certificate",
               "%zu position%s proved, of which %zu served a row", count, spr_plural(count), used);
}

void spr_take_certified(const spr_verifier *verifier, spr_case *row) {
    if (!verifier->proved.count || row->graphs->order > SPR_MASK_BITS) return;
    SPR_AUTO(spr_bytes) claim = spr_bytes_format("%s ", verifier->question.game->name);
    const char *position = spr_case_position(row);
    spr_graph6_write(row->graphs, &claim);
    if (position && *position) spr_bytes_printf(&claim, " %s", position);
    size_t number = spr_key_set_find(&verifier->certified, claim.data, claim.size);
    if (number == SPR_NO_KEY) return;
    row->proved = verifier->proved.items[number];
    verifier->is_used[number] = true;
}

/* ---- Mirrors ---- */

/* The fast solver clears an internal stop, so its allowance must end in another way. */
static void poll_allowance(void *context, spr_stop_check *stop_check) {
    const spr_stop_check *allowance = context;
    if (stop_check->polls >= allowance->last_poll) spr_request_stop(stop_check, SPR_STOP_CANCELLED);
}

static spr_stop_check stop_check_for(spr_case *row) {
    return (spr_stop_check){
        .deadline = row->allowance.deadline, .poll = poll_allowance, .context = &row->allowance};
}

/* Whether the vertices that have an image are whole pieces of the graph, and the images an opposition of
 * them. If so, `rest` becomes the other pieces. */
static bool confirm_opposition(const spr_position *at, const uint32_t *image, spr_position *rest) {
    const spr_graph *graph = at->graph;
    SPR_AUTO_FREE spr_numbers paired = {0}, unpaired = {0};
    SPR_AUTO_FREE uint32_t *partner = spr_alloc(2 * (size_t)graph->order, sizeof *partner);
    uint32_t *place = partner + graph->order;
    for (uint32_t v = 0; v < graph->order; v++) {
        bool has_image = image[v] != SPR_NO_VERTEX;
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (has_image != (image[*w] != SPR_NO_VERTEX)) return false;
        if (has_image && (image[v] >= graph->order || image[image[v]] != v)) return false;
        place[v] = (uint32_t)paired.count;
        spr_numbers *list = has_image ? &paired : &unpaired;
        *SPR_PUSH(list) = v;
    }
    for (size_t i = 0; i < paired.count; i++) partner[i] = place[image[paired.items[i]]];
    spr_position_edit(rest, at,
                      &(spr_edit){.deleted = unpaired.items, .deleted_count = (uint32_t)unpaired.count});
    if (!paired.count || spr_plain_mirror_flaw(rest->graph, SPR_PLAIN_OPPOSITION, 0, partner)) return false;
    spr_position_edit(rest, at,
                      &(spr_edit){.deleted = paired.items, .deleted_count = (uint32_t)paired.count});
    return true;
}

/* Mirrored pieces are worth 0, so the plain solver needs only the others. In a partizan game there may be no
 * others. */
static spr_cell value_beside_mirror(spr_case *row, const spr_position *at) {
    SPR_AUTO(spr_pairing) pairing = {0};
    SPR_AUTO(spr_position) rest = {0};
    spr_stop_check stop_check = stop_check_for(row);
    spr_pairing_find(&pairing, at->graph, NULL, NULL, &stop_check);
    if (!spr_case_settled(row, &stop_check) || !confirm_opposition(at, pairing.image.items, &rest))
        return (spr_cell){0};
    if (row->game->positions) return rest.graph->order ? (spr_cell){0} : spr_cell_integer(0);
    SPR_AUTO(spr_case) other = spr_case_blank(row->game, row->variant, row->search.budget);
    spr_case_reset(&other, row->allowance);
    spr_case_take_position(&other, &rest);
    spr_cell value = spr_plain_find_grundy(&other, NULL);
    if (other.lack == SPR_LACKS_WORK) row->lack = other.lack;
    return value;
}

/* The first player wins Snort by taking the centre of an almost opposition. */
static bool prove_almost_opposable(spr_case *row, const char *move) {
    const spr_graph *graph = row->graphs;
    SPR_AUTO(spr_opposability) facts = {.graph = graph};
    spr_stop_check stop_check = stop_check_for(row);
    const spr_witness *witness = spr_opposability_find(&facts, SPR_ALMOST_OPPOSABLE, &stop_check);
    if (!spr_case_settled(row, &stop_check) || !witness) return false;
    uint32_t *partner = SPR_RESIZE(&row->partner, graph->order), centre = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        partner[v] = witness->image.items[v] == SPR_NO_VERTEX ? v : witness->image.items[v];
    if (spr_plain_mirror_flaw(graph, SPR_PLAIN_ALMOST, witness->centre, partner)) return false;
    row->proved.has_move = move && spr_move_is(move, "#", graph->order, &centre) && centre == witness->centre;
    return true;
}

static void suggest_move(const spr_game *game, spr_case *row, spr_bytes *move) {
    spr_budget *budget = row->search.budget;
    spr_table *tables[] = {spr_table_create(budget, 1, SPR_SEARCH_FACTS),
                           spr_table_create(budget, 1, SPR_SEARCH_FACTS)};
    spr_solver solver = {0};
    spr_search_init(&solver.search, game->rules, budget, tables[0], tables[1]);
    solver.search.stop_check = stop_check_for(row);
    spr_solver_set(&solver, row->graphs, NULL);
    spr_solver_winning_move(&solver, 0, move);
    spr_case_settled(row, &solver.search.stop_check);
    spr_solver_free(&solver);
    SPR_APPLY(spr_table_destroy, tables[0], tables[1]);
}

static bool prove_move_to_mirror(const spr_game *game, spr_case *row, const spr_position *at,
                                 const char *move) {
    SPR_AUTO(spr_bytes) suggested = {0};
    SPR_AUTO(spr_position) option = {0};
    if (!move) suggest_move(game, row, &suggested);
    const spr_named_move named = {move ? move : spr_bytes_text(&suggested), 0, SPR_UNLISTED};
    if (!spr_move_make(game->moves, game->rules, at, named, &option)) return false;
    spr_cell value = value_beside_mirror(row, &option);
    return row->proved.has_move = value.known && !value.number;
}

/* A mirror of the simple graph need not keep its loops and repeated edges. */
bool spr_prove_by_mirror(const spr_game *game, spr_case *row, const char *move) {
    const spr_rules *rules = game->rules;
    const char *tints = spr_case_position(row);
    if ((!rules->mirrors && !(rules->tinting && rules->tinting->mirror)) ||
        (tints && tints[strspn(tints, ".")]) || row->graphs->surplus.count)
        return false;
    SPR_AUTO(spr_position) at = {0};
    spr_position_start(&at, row->graphs, tints);
    spr_proved *proved = &row->proved;
    spr_cell value = value_beside_mirror(row, &at);
    if (value.known) proved->has_grundy = true, proved->grundy = (uint32_t)value.number;
    bool wins = value.known && value.number;
    if (!value.known || (wins && move))
        wins |= rules->mirrors
                    ? prove_move_to_mirror(game, row, &at, move)
                    : rules->tinting->wins_if_almost_opposable && prove_almost_opposable(row, move);
    if (!value.known && !wins) return false;
    proved->outcome = wins ? FIRST_PLAYER_WINS : 0;
    return proved->has_outcome = true;
}
