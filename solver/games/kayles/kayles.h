/* Private to Node Kayles and Arc Kayles, whose positions are both induced subgraphs. */
#pragma once

#include "solver/games/splitter.h"
#include "solver/graph/keys/board.h"
#include "solver/graph/keys/lattice.h"
#include "solver/play/moves.h"
#include "solver/sequence/term_cache.h"

typedef struct spr_kayles_board spr_kayles_board;

/* Options of a lattice of one word, which vector instructions simplify and split together. */
enum { SPR_LANES = 4 };
typedef struct spr_kayles_lanes {
    uint64_t options[SPR_LANES];
    uint32_t ranks[SPR_LANES], count;
} spr_kayles_lanes;

typedef struct spr_kayles spr_kayles;

/* Gives those options. False if no more are wanted. */
typedef bool spr_kayles_lane_giver(const spr_kayles *self, const spr_kayles_lanes *lanes, spr_sink *sink);
spr_kayles_lane_giver spr_kayles_lanes_avx2;

struct spr_kayles {
    bool arcs;
    bool misere; /* then a mirror proves nothing, and no value comes from a period */
    spr_splitter splitter;
    spr_numbers deleted;
    spr_budget *budget;
    spr_term_cache *term_cache;                               /* once a large piece has needed it */
    spr_kayles_board *board;                                  /* once a graph has needed one */
    spr_lattice *lattice;                                     /* likewise */
    enum { SPR_BY_SHAPE, SPR_ON_BOARD, SPR_ON_LATTICE } keys; /* for the begun graph */
    uint64_t word_board; /* the squares of the lattice, if it is connected and fits a word; or else 0 */
    spr_words given;     /* options of a symmetric piece of the lattice */
    spr_kayles_lane_giver *give_lanes; /* if the processor has the instructions */
};

/* The key of a small connected piece. If the key has no words, the piece is worth `nimber`. */
spr_key spr_kayles_small(spr_kayles *self, const uint64_t *rows, uint64_t vertices, uint32_t *nimber);

/* Sets up the board of board.c. Returns false if the graph does better with canonical keys. */
bool spr_kayles_board_begin(spr_kayles *self, const spr_graph *graph);
void spr_kayles_board_position(spr_kayles *self, const spr_edit *edit, spr_sink *sink);
void spr_kayles_board_options(spr_kayles *self, spr_key key, spr_sink *sink);
uint64_t spr_kayles_board_endgame(spr_kayles *self, spr_key key, uint32_t order, spr_aspiration wanted,
                                  uint64_t *work);

/* The same for lattice_loop.h, once `lattice` has been found. */
void spr_kayles_lattice_position(spr_kayles *self, const spr_graph *graph, const spr_edit *edit,
                                 spr_sink *sink);
typedef void spr_kayles_lattice_options(spr_kayles *self, const spr_mask *piece, spr_sink *sink);
spr_kayles_lattice_options spr_kayles_lattice_options_64, spr_kayles_lattice_options_128,
    spr_kayles_lattice_options_256;
void spr_kayles_word_position(const spr_kayles *self, const spr_edit *edit, spr_sink *sink);
void spr_kayles_lattice_piece(const spr_kayles *self, uint64_t piece, spr_sink *sink);

extern const spr_move_rules spr_node_kayles_moves, spr_arc_kayles_moves;
