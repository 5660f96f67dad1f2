/* How long work learns that it should stop: it spends fuel, and looks up only when that runs out. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum spr_stop {
    SPR_RUNNING,
    SPR_STOP_MEMORY,
    SPR_STOP_TIME,
    SPR_STOP_OVERFLOW,  /* a value has outgrown the limits of solver/value */
    SPR_STOP_CANCELLED, /* nobody wants the answer any more */
    SPR_STOP_INTERNAL,  /* raised and cleared within the solver */
} spr_stop;

/* A unit of fuel is roughly 10 ns of work. All zeros never stops by itself. */
typedef struct spr_watch {
    spr_stop stop;
    int64_t fuel;
    uint64_t looks;
    uint64_t last_look; /* if not 0, the look that raises SPR_STOP_INTERNAL */
    double deadline;    /* by spr_now, or 0 */

    /* Optional. Called at each look, and may set `stop`. */
    void (*poll)(void *context, struct spr_watch *watch);
    void *context;
} spr_watch;

enum { SPR_FUEL_PER_LOOK = 10000 };

void spr_watch_look(spr_watch *watch);

/* True if the work may go on. */
static inline bool spr_watch_spend(spr_watch *watch, uint64_t units) {
    if ((watch->fuel -= (int64_t)units) < 0) spr_watch_look(watch);
    return watch->stop == SPR_RUNNING;
}

/* The first reason stands, unless it is the solver's own. Returns false. */
static inline bool spr_watch_stop(spr_watch *watch, spr_stop reason) {
    if (watch->stop == SPR_RUNNING || watch->stop == SPR_STOP_INTERNAL) watch->stop = reason;
    return false;
}
