/* Makes the moves of a result file's row again: those of --after, and the row's own. */
#pragma once

#include "base/table.h"
#include "jobs/moves/replay.h"
#include "jobs/query/question.h"

/* Set the first two fields, and zero the rest. It must not move once it has been used. */
typedef struct spr_stored_play {
    const spr_question *question;
    bool has_moves; /* moves will be made or listed, and not only named */
    spr_replay replay;
    unsigned mover; /* the side that made the row's own move */

    spr_rules rules;
    void *settings;
    spr_vertex_names names;
    spr_bytes start, text;
    spr_graph graph; /* a copy, where the position before the move is needed after the caller's has changed */
} spr_stored_play;

void spr_stored_play_free(spr_stored_play *play);

/* Sets `replay` to the row's position. A cell that the table lacks is NULL. The graph must stay as it is
 * while `replay.now` is in use. */
bool spr_stored_play_row(spr_stored_play *play, const spr_graph *graph, const spr_cell *position,
                         const spr_cell *input_names, const spr_cell *move, spr_error *error);
