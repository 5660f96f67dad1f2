#include "base/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_HOOKS = 4, LONGEST_PLACE = 240 };
static void (*hooks[MOST_HOOKS])(void);
static int hook_count;

void spr_error_set(spr_error *error, spr_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

bool spr_error_locate(spr_error *error, const char *format, ...) {
    char place[LONGEST_PLACE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    spr_error cause = *error;
    return spr_fail(error, cause.status, "%s%s: %s", place, length >= LONGEST_PLACE ? "..." : "",
                    cause.message);
}

void spr_fatal(const char *format, ...) {
    static pthread_mutex_t first_caller = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first_caller);
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "sprague: %s\n", message);
    while (hook_count) hooks[--hook_count]();
    _exit(SPR_FAILED);
}

void spr_on_fatal(void (*hook)(void)) {
    for (int i = 0; i < hook_count; i++)
        if (hooks[i] == hook) return;
    if (hook_count == MOST_HOOKS) spr_fatal("too many exit hooks");
    hooks[hook_count++] = hook;
}
