/* `sequence`: the periods, or the values, of growing families. */
#include <inttypes.h>

#include "jobs/batch/batch.h"
#include "jobs/batch/sources/positions.h"
#include "jobs/output/session.h"
#include "jobs/periods/periods.h"
#include "solver/sequence/kernels/kernel.h"

static bool check_points(const spr_growing *list, const spr_ranges *at, spr_error *error) {
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < at->count; i++) least = spr_min(least, at->items[i].first);
    for (size_t i = 0; i < list->firsts.count; i++)
        if (least < list->firsts.items[i])
            return spr_fail(error, SPR_BAD_INPUT, "--at %" PRIu64 ": %.200s begins at n = %" PRIu32, least,
                            spr_growing_label(list, i), list->firsts.items[i]);
    return true;
}

/* Appends the families to `operands`, in their normal form. */
static bool prepare(spr_growing *list, const spr_question *question, spr_bytes *operands, spr_error *error) {
    if (question->terms && question->at.count)
        return spr_fail(error, SPR_BAD_INPUT, "give --terms or --at, not both");
    if (question->no_terms && (question->terms || question->at.count))
        return spr_fail(error, SPR_BAD_INPUT,
                        "--no-terms is for periods, and cannot go with --terms or --at");
    *list = (spr_growing){question->game, .simple = question->simple};
    if (!spr_question_check_game(question, error)) return false;
    if (list->game->kind != SPR_WITH_GRUNDY_VALUES)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "%s has no Grundy values, and so no periods; give 'solve' a range such as 'path(1..20)'",
            list->game->name);
    if (question->terms) *SPR_PUSH(&list->points) = (spr_range){1, question->terms, 1};
    for (size_t i = 0; i < question->at.count; i++) *SPR_PUSH(&list->points) = question->at.items[i];
    for (size_t i = 0; i < list->points.count; i++)
        list->last_n = spr_max(list->last_n, list->points.items[i].last);
    return spr_growing_read(list, question->operands.items, question->operands.count, question->shard,
                            operands, error) &&
           check_points(list, &question->at, error);
}

/* Solves the graphs themselves, as `solve` would. */
static bool search(const spr_growing *list, const spr_invocation *call, spr_bytes *operands,
                   spr_error *error) {
    spr_batch batch = {0};
    bool ready = spr_query_init(&batch.query, call->options, error) &&
                 (spr_kernel_choose(call->options->kernel, error) || spr_error_locate(error, "--kernel"));
    batch.source = spr_positions_source(&batch.query);
    spr_question_add_operands(&batch.query.question, operands);
    if (ready && !spr_world_rank(call->world)) {
        *batch.feeds =
            spr_feed_open_terms((spr_term_list){spr_growing_label(list, 0), list->firsts.items,
                                                list->firsts.count, list->points.items, list->points.count});
        spr_note("no period is proved for %.200s; the values are found by solving each graph",
                 list->unproved);
    }
    return spr_batch_answer(&batch, call, ready, error);
}

static bool run_command(const spr_invocation *call, spr_error *error) {
    SPR_AUTO(spr_growing) list = {0};
    SPR_AUTO(spr_bytes) operands = {0};
    bool ok = spr_world_agree(call->world, prepare(&list, &call->options->question, &operands, error), error);
    if (spr_was_halted(ok, error) && call->options->estimate && !spr_halt_is_signalled())
        return spr_world_rank(call->world) || spr_estimate_run(call, 0, NULL, NULL, error);
    if (spr_was_halted(ok, error)) spr_explain_fruitless_halt(call->options, error);
    return ok && (list.unproved ? search : spr_periods_run)(&list, call, &operands, error);
}

const spr_command spr_sequence_command = {
    .name = "sequence",
    .usage = "GAME FAMILY...",
    .summary = "prove the periods of growing families of graphs",
    .details =
        "Proves where the Grundy values of each family become periodic as n grows, and with what period.\n"
        "Any other number may be a range, 2..9 or 2..12:2, any graph a generator, and X^K repeats an "
        "argument.\n"
        "'sprague list families' names the families that have proofs. Any other expression in n is "
        "solved\n"
        "graph by graph for --time-each (10s), and gets a conjecture. Quote them, for the shell's sake.\n\n"
        "Examples:\n"
        "  sprague sequence graph-nim 'broom(n,2..500)' 'tadpole(n,3..60)' -o periods.h5\n"
        "  sprague sequence graph-nim 'broom(n,0..9)' 'tadpole(2..7,n)' --columns p_positions\n"
        "  sprague sequence node-kayles 'tail(connected(6),0..5,n)' --count-by period\n"
        "  sprague sequence graph-nim 'double_broom(2,n,3)' 'leaves(complete(4),0,n)'\n"
        "  sprague sequence graph-nim 'spider(10,4,n)' --terms 100 --format bfile\n"
        "  sprague sequence graph-nim 'broom(n,76)' --at 498,10^18\n"
        "  sprague sequence arc-kayles 'grid(3,n)' --terms 8",
    .fewest = 2,
    .most = SIZE_MAX,
    .bit = SPR_FOR_SEQUENCE,
    .collective = true,
    .run = run_command,
};
