#include "io/spool.h"

#include <errno.h>
#include <unistd.h>

#include "io/output_file.h"

bool spr_spool_open(spr_spool *spool, const char *path, spr_error *error) {
    *spool = (spr_spool){.path = path};
    int descriptor = spr_output_scratch(path, error);
    if (descriptor < 0) return false;
    spool->file = fdopen(descriptor, "w+");
    if (spool->file) return true;
    spr_output_failed(path, errno, error);
    close(descriptor);
    return false;
}

void spr_spool_close(spr_spool *spool) {
    if (spool->file) fclose(spool->file);
    spool->file = NULL;
}

bool spr_spool_add(spr_spool *spool, spr_bytes *block, spr_error *error) {
    uint64_t size = block->size;
    if (!size) return true;
    block->size = 0;
    spool->blocks++;
    return (fwrite(&size, sizeof size, 1, spool->file) == 1 &&
            fwrite(block->data, size, 1, spool->file) == 1) ||
           spr_output_failed(spool->path, errno, error);
}

bool spr_spool_rewind(spr_spool *spool, spr_error *error) {
    return (fflush(spool->file) == 0 && fseek(spool->file, 0, SEEK_SET) == 0) ||
           spr_output_failed(spool->path, errno, error);
}

bool spr_spool_next(spr_spool *spool, spr_bytes *block, spr_error *error) {
    uint64_t size = 0;
    block->size = 0;
    spool->blocks--;
    errno = 0;
    return (fread(&size, sizeof size, 1, spool->file) == 1 &&
            fread(spr_bytes_extend(block, size), size, 1, spool->file) == 1) ||
           spr_output_failed(spool->path, errno, error);
}
