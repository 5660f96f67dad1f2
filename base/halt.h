/* The signals that ask a run to save its work and stop. */
#pragma once

/* From now on SIGUSR1 only asks. A batch system may send it at any time, so call this first. */
void spr_halt_on_warning(void);

/* The same for Ctrl-C and SIGTERM, except that another one, a second or more later, ends the process. */
void spr_halt_on_interrupt(void);

/* The first such signal that came, or 0. */
int spr_halt_signal(void);
