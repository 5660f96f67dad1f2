/* When a run is to save its work and stop: at a signal, or at its time limit. */
#pragma once

#include <stdatomic.h>

#include "base/error.h"

/* Makes SIGUSR1 request a halt. A batch system may send it at any time, so call this first. */
void spr_halt_on_warning(void);

/* Makes Ctrl-C and SIGTERM request a halt. A repeat, a second or more later, ends the process. */
void spr_halt_on_interrupt(void);

/* The first signal that requested a halt, or 0. */
int spr_halt_signal(void);

/* Requests a halt because a signal has reached another rank, or the program that asks the questions. That
 * program takes the request back before its next question. */
void spr_halt_now(void);
void spr_halt_forget(void);

/* Begins a command that can be halted, with a time limit in seconds, or 0 for none. */
void spr_halt_after(double seconds);
double spr_halt_time_limit(void);

/* Undoes spr_halt_after. */
void spr_halt_never(void);

/* Whether the run should stop; and whether a signal, here or on another rank, is the reason. */
bool spr_halt_is_due(void);
bool spr_halt_is_signalled(void);

/* Every loop that may run for long, and has no spr_stop_check, calls spr_must_stop. It normally equals
 * spr_halt_is_due, but is false in a command that cannot be halted. After spr_halt_follow, the calling thread
 * reads `flag` instead: a worker stops when its coordinator says so, whatever the reason. */
void spr_halt_follow(const atomic_bool *flag);
bool spr_must_stop(void);

/* Sets the error SPR_STOPPED, with which halted work fails. Returns false. */
bool spr_halted(spr_error *error);

/* Fails with SPR_STOPPED if the thread must stop. */
static inline bool spr_may_go_on(spr_error *error) { return !spr_must_stop() || spr_halted(error); }

static inline bool spr_was_halted(bool ok, const spr_error *error) {
    return !ok && error->status == SPR_STOPPED;
}
