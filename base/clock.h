/* Elapsed time, and waits that a change of the date cannot disturb. */
#pragma once

#include <pthread.h>

/* Seconds since an arbitrary moment. */
double spr_now(void);
/* The processor time that the calling thread has used. */
double spr_thread_seconds(void);

void spr_sleep(double seconds);

/* A condition variable for spr_condition_wait_for. */
void spr_condition_init(pthread_cond_t *condition);
void spr_condition_wait_for(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);
