#include "base/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_PLACE = 240 };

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

/* In one write, so that ranks do not mix their lines. */
static void say(const char *prefix, const char *format, va_list arguments) SPR_PRINTF(2, 0);
static void say(const char *prefix, const char *format, va_list arguments) {
    char message[sizeof(spr_error) + LONGEST_PLACE];
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "sprague: %s%s\n", prefix, message);
}

void spr_fatal(const char *format, ...) {
    static pthread_mutex_t first_caller = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first_caller);
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
    _exit(SPR_FAILED);
}

void spr_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("note: ", format, arguments);
    va_end(arguments);
}
