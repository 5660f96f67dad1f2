/* The one error convention: a function that can fail returns false or NULL and fills in an spr_error. */
#pragma once

/* Nearly every file includes this one, and takes C's basic headers from here. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPR_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define SPR_UNUSED __attribute__((unused))

/* Within a function like printf: writes its `format` and the arguments after that into a buffer. */
#define SPR_FORMAT(buffer, size, format)                                                                     \
    do {                                                                                                     \
        va_list values_;                                                                                     \
        va_start(values_, format);                                                                           \
        vsnprintf(buffer, size, format, values_);                                                            \
        va_end(values_);                                                                                     \
    } while (0)

/* These are also the program's exit statuses. */
typedef enum spr_status {
    SPR_OK = 0,
    SPR_FAILED = 1,
    SPR_BAD_INPUT = 2,
    SPR_UNANSWERED = 3,
    SPR_STOPPED = 75, /* early, with the work saved */
    SPR_ENOUGH = 100, /* no failure, and never an exit status: the work ends since --limit has been reached */
} spr_status;

typedef struct spr_error {
    spr_status status;
    char message[1020];
} spr_error;

void spr_error_set(spr_error *error, spr_status status, const char *format, ...) SPR_PRINTF(3, 4);

/* Sets the error and yields false, for `return spr_fail(...)`. A macro, so that analysers see the value. */
#define spr_fail(...) (spr_error_set(__VA_ARGS__), false)

/* Puts "PLACE: " before the message. Returns false. */
bool spr_error_locate(spr_error *error, const char *format, ...) SPR_PRINTF(2, 3);

/* Ends the process with SPR_FAILED. For the faults that leave nothing to return to. */
_Noreturn void spr_fatal(const char *format, ...) SPR_PRINTF(1, 2);

/* Tells the user of something that does not end the run. */
void spr_note(const char *format, ...) SPR_PRINTF(1, 2);

/* Sends later notes to `take`, which any thread may call. NULL sends them to standard error. */
void spr_notes_to(void (*take)(const char *note));
