#include "base/halt.h"

#include <signal.h>

#include "base/clock.h"

static atomic_int first_signal;
static _Atomic int64_t interrupted; /* when the first interrupt came, in milliseconds, or 0 */
static atomic_bool signalled_elsewhere;
static double time_limit, deadline; /* changed only while there are no workers */
static _Thread_local const atomic_bool *followed;

/* Launchers often send a signal twice at once: to the process, and to its group. */
static void note(int number) {
    atomic_compare_exchange_strong(&first_signal, &(int){0}, number);
    int64_t now = 1 + (int64_t)(1000 * spr_now()), before = 0;
    if (number == SIGUSR1 || atomic_compare_exchange_strong(&interrupted, &before, now) ||
        now < before + 1000)
        return;
    signal(number, SIG_DFL);
    raise(number);
}

static void listen_for(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
}

void spr_halt_on_warning(void) { listen_for(SIGUSR1); }

void spr_halt_on_interrupt(void) {
    listen_for(SIGINT);
    listen_for(SIGTERM);
}

int spr_halt_signal(void) { return atomic_load_explicit(&first_signal, memory_order_relaxed); }

void spr_halt_now(void) { atomic_store(&signalled_elsewhere, true); }

void spr_halt_forget(void) { atomic_store(&signalled_elsewhere, false); }

void spr_halt_after(double seconds) {
    time_limit = seconds;
    deadline = spr_now() + seconds;
}

void spr_halt_never(void) { time_limit = deadline = 0; }

double spr_halt_time_limit(void) { return time_limit; }

bool spr_halt_is_signalled(void) { return spr_halt_signal() || atomic_load(&signalled_elsewhere); }

bool spr_halt_is_due(void) { return spr_halt_is_signalled() || (time_limit != 0 && spr_now() >= deadline); }

void spr_halt_follow(const atomic_bool *flag) { followed = flag; }

bool spr_must_stop(void) { return followed ? atomic_load(followed) : deadline != 0 && spr_halt_is_due(); }

bool spr_halted(spr_error *error) { return spr_fail(error, SPR_STOPPED, "stopped"); }
