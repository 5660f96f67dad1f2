#include "io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

/* Static, for the signal handler. */
static char temporary[PATH_MAX];
static volatile sig_atomic_t temporary_exists;

bool spr_output_failed(const char *path, int cause, spr_error *error) {
    return spr_fail(error, SPR_FAILED, "cannot write '%.400s': %s", path, strerror(cause ? cause : EIO));
}

static int create_beside(const char *path, char name[PATH_MAX], spr_error *error) {
    int file = -1;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST && attempt < 100; attempt++) {
        if (snprintf(name, PATH_MAX, "%s.%ld-%d.tmp", path, (long)getpid(), attempt) >= PATH_MAX)
            errno = ENAMETOOLONG;
        else
            file = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (file < 0) spr_output_failed(path, errno, error);
    return file;
}

int spr_output_scratch(const char *path, spr_error *error) {
    char name[PATH_MAX];
    int file = create_beside(path, name, error);
    if (file >= 0) unlink(name);
    return file;
}

/* A trial write, since permissions do not show a full disk or a quota. */
static bool can_write_beside(const char *path, spr_error *error) {
    int file = spr_output_scratch(path, error), cause = errno;
    if (file < 0) {
        if (cause != ENOSPC && cause != EDQUOT && cause != EIO) error->status = SPR_BAD_INPUT;
        return false;
    }
    bool ok = write(file, "", 1) == 1 || spr_output_failed(path, errno, error);
    close(file);
    return ok;
}

char *spr_output_check(const char *path, bool *occupied, spr_error *error) {
    char resolved[PATH_MAX];
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *occupied = exists && status.st_size > 0;
    const char *problem = NULL;
    if (!*path)
        problem = "the name is empty";
    else if (exists && !S_ISREG(status.st_mode))
        problem = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    if (problem) {
        spr_error_set(error, SPR_BAD_INPUT, "cannot write '%.400s': %s", path, problem);
        return NULL;
    }
    if (exists && lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, resolved))
        path = resolved;
    return can_write_beside(path, error) ? spr_copy_text(path, strlen(path)) : NULL;
}

void spr_output_abandon(void) {
    if (temporary_exists) unlink(temporary);
    temporary_exists = 0;
}

static void abandon_and_die(int signal_number) {
    spr_output_abandon();
    raise(signal_number);
}

const char *spr_output_begin(const char *path, spr_error *error) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < SPR_COUNT(endings); i++) {
        struct sigaction present, action = {.sa_handler = abandon_and_die, .sa_flags = (int)SA_RESETHAND};
        if (sigaction(endings[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(endings[i], &action, NULL);
    }
    spr_on_fatal(spr_output_abandon);
    int file = create_beside(path, temporary, error);
    if (file < 0) return NULL;
    temporary_exists = 1;
    close(file);
    return temporary;
}

static bool sync_path(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    int cause = fsync(file) == 0 ? 0 : errno;
    close(file);
    errno = cause;
    return !cause;
}

bool spr_output_commit(const char *path, spr_error *error) {
    if (!sync_path(temporary) || rename(temporary, path) != 0) {
        spr_output_failed(path, errno, error);
        spr_output_abandon();
        return false;
    }
    temporary_exists = 0;
    sync_path(dirname(temporary)); /* some file systems cannot, and the file is whole either way */
    return true;
}
