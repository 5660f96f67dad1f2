/* The options of a board of Domineering, for its value and for its outcome. Each engine_*.c compiles this for
 * one size of board. A square is protected for a player if the opponent has no domino that covers it. */
#pragma once

#include "solver/games/domineering/bounds.h"
#include "solver/search/search.h"

enum { STEPS_PER_MOVE = 10 * SPR_SQUARE_WORDS * SPR_SQUARE_WORDS };

/* The domino next to the last one of a run is dominated by that one, if its other square is protected: it
 * takes no more from the opponent, and no less from the player. */
SPR_MASK_INLINE spr_squares undominated(spr_squares empty, direction own, direction other) {
    spr_squares all = dominoes_in(own, empty), protected = ~beside(other, empty),
                moves = all & ~(after(own, all & ~after(own, all)) & before(own, protected));
    return moves & ~(before(own, moves & ~before(own, all)) & protected);
}

/* ---- Values ---- */

/* Removes dominoes that are each worth exactly one move, and counts them. Such a domino is at the end of a
 * run, and neither its squares nor the next can be covered by the opponent. */
SPR_MASK_INLINE int take_spare_moves(spr_squares *empty, direction own, direction other) {
    const spr_squares contested = *empty & beside(other, *empty);
    for (int count = 0;;) {
        spr_squares safe = dominoes_in(own, *empty & ~contested),
                    spare = safe & ~after(own, *empty) & ~before(own, before(own, contested));
        if (!spr_squares_any(spare))
            spare = safe & ~before(own, before(own, *empty)) & ~after(own, contested);
        if (!spr_squares_any(spare)) return count;
        *empty &= ~covered_by(own, spare);
        count += (int)spr_squares_count(spare);
    }
}

/* Transposing a piece negates its value, so its key is for the way round that is no wider than high. */
static void give_piece(region piece, bool negated, spr_sums *out) {
    piece = cropped(piece);
    region least = piece.width <= piece.height ? least_reflection(piece) : piece;
    if (piece.width >= piece.height) {
        region image = least_reflection(transposed(piece));
        if (piece.width > piece.height || spr_squares_less(image.squares, least.squares))
            least = image, negated = !negated;
    }
    uint64_t words[SPR_DOMINO_KEY_WORDS];
    spr_sums_add(out, key_of(least, false, words), negated);
}

/* `ways` has the vertical direction first. */
static void give_pieces(region board, const direction ways[2], bool negated, spr_sums *out) {
    spr_squares rest = board.squares;
    int lead = take_spare_moves(&rest, ways[0], ways[1]);
    lead -= take_spare_moves(&rest, ways[1], ways[0]);
    spr_sums_last(out)->lead += negated ? -lead : lead;
    for (rest &= beside(ways[0], rest) | beside(ways[1], rest); spr_squares_any(rest);) {
        board.squares = first_squares(0);
        for (spr_squares found = spr_square(spr_squares_lowest(rest)); spr_squares_any(found);
             found = rest & (beside(ways[0], found) | beside(ways[1], found))) {
            board.squares |= found;
            rest &= ~found;
        }
        give_piece(board, negated, out);
    }
}

static void pieces(const spr_domino_board *board, spr_sums *out) {
    const region shape = region_of(board);
    const direction ways[] = {direction_of(&shape, false), direction_of(&shape, true)};
    give_pieces(shape, ways, board->horizontal, out);
}

static void value_options(const spr_domino_board *board, spr_sums *out) {
    const region shape = region_of(board);
    const direction ways[] = {direction_of(&shape, false), direction_of(&shape, true)};
    for (unsigned side = 0; side < 2; side++) {
        const spr_squares moves = undominated(shape.squares, ways[side], ways[!side]);
        SPR_EACH_OF_SQUARES(square, moves) {
            region option = shape;
            option.squares &= ~covered_by(ways[side], spr_square((unsigned)square));
            spr_sums_open(out, side);
            give_pieces(option, ways, false, out);
        }
    }
}

/* ---- Outcomes. The pieces stay together in one key, with the side to move. ---- */

/* Gives the position's key, or else its result if counting settles that. Returns its rank: those in which the
 * mover is furthest behind are tried first. */
static uint32_t give_whole(region board, direction mover, direction other, bool horizontal, spr_sink *sink) {
    const tally first = tally_of(board.squares, mover, other), second = tally_of(board.squares, other, mover);
    int ahead = first.lead - second.lead; /* counting seldom proves a win for one who is behind */
    if (ahead >= 0 && is_sure_to_win(first, board.squares, true)) return spr_sink_nimber(sink, 1), 0;
    if (ahead <= 0 && is_sure_to_win(second, board.squares, false)) return 0;
    board.squares &= beside(mover, board.squares) | beside(other, board.squares);
    uint64_t words[SPR_DOMINO_KEY_WORDS];
    spr_sink_part(sink, key_of(least_reflection(cropped(board)), horizontal, words), 1);
    return (uint32_t)(SPR_MASK_BITS + ahead);
}

static void whole(const spr_domino_board *board, spr_sink *sink) {
    const region shape = region_of(board);
    give_whole(shape, direction_of(&shape, board->horizontal), direction_of(&shape, !board->horizontal),
               board->horizontal, sink);
}

static void outcome_options(const spr_domino_board *board, spr_sink *sink) {
    const region shape = region_of(board);
    const direction own = direction_of(&shape, board->horizontal),
                    other = direction_of(&shape, !board->horizontal);
    const spr_squares moves = undominated(shape.squares, own, other);
    spr_keep_going(&spr_sink_search(sink)->stop_check, (uint64_t)STEPS_PER_MOVE * spr_squares_count(moves));
    SPR_EACH_OF_SQUARES(square, moves) {
        region option = shape;
        option.squares &= ~covered_by(own, spr_square((unsigned)square));
        if (!spr_sink_end(sink, give_whole(option, other, own, !board->horizontal, sink))) return;
    }
}
