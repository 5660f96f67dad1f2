#include "base/halt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "base/clock.h"

static atomic_int first_signal;
static _Atomic int64_t interrupted; /* in milliseconds, or 0 */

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
