#include "io/hdf5/writer.h"

#include <errno.h>

#include "base/numbers.h"
#include "io/hdf5/encoder.h"
#include "io/output_file.h"
#include "io/spool.h"

enum { BLOCK_BYTES = 1 << 18 };

struct spr_writer {
    const char *path, *table, *shown;
    spr_schema schema;
    spr_encoder *encoders;
    spr_spool rows, terms;
    spr_bytes row_block, term_block;
    uint64_t row_count, term_count;
    uint32_t largest_term;
};

spr_writer *spr_writer_create(const char *path, const char *table, spr_schema schema, const char *shown,
                              bool with_terms, spr_error *error) {
    spr_writer *writer = spr_alloc(1, sizeof *writer);
    *writer = (spr_writer){.path = path, .table = table, .shown = shown, .schema = schema};
    writer->encoders = spr_alloc(schema.count, sizeof *writer->encoders);
    if (spr_spool_open(&writer->rows, path, error) &&
        (!with_terms || spr_spool_open(&writer->terms, path, error)))
        return writer;
    spr_writer_destroy(writer);
    return NULL;
}

void spr_writer_destroy(spr_writer *writer) {
    spr_spool_close(&writer->rows);
    spr_spool_close(&writer->terms);
    spr_bytes_free(&writer->row_block);
    spr_bytes_free(&writer->term_block);
    free(writer->encoders);
    free(writer);
}

bool spr_writer_add_row(spr_writer *writer, const spr_cell *cells, spr_error *error) {
    for (size_t i = 0; i < writer->schema.count; i++)
        spr_encoder_survey(&writer->encoders[i], writer->schema.columns[i].type, &cells[i]);
    spr_row_write(writer->schema, cells, &writer->row_block);
    writer->row_count++;
    return writer->row_block.size < BLOCK_BYTES || spr_spool_add(&writer->rows, &writer->row_block, error);
}

/* A run of terms is spooled as its length, its base, its width and its excesses. */
bool spr_writer_add_terms(spr_writer *writer, const spr_sequence *sequence, uint64_t first, uint64_t count,
                          spr_error *error) {
    size_t width = spr_sequence_is_narrow(sequence) ? 1 : 2;
    writer->term_count += count;
    if (count)
        writer->largest_term = (uint32_t)spr_max(writer->largest_term, sequence->base + sequence->largest);
    for (uint64_t run = 0; count; first += run, count -= run) {
        first = spr_period_fold(sequence->period, first);
        run = spr_min(spr_min(count, sequence->length - first), BLOCK_BYTES);
        spr_bytes_put_number(&writer->term_block, run);
        spr_bytes_put_number(&writer->term_block, sequence->base);
        spr_bytes_put_number(&writer->term_block, width);
        spr_bytes_put(&writer->term_block, (const uint8_t *)sequence->terms + first * width, run * width);
        if (writer->term_block.size >= BLOCK_BYTES &&
            !spr_spool_add(&writer->terms, &writer->term_block, error))
            return false;
    }
    return true;
}

static void begin_table(spr_h5_file *file, const char *name, const char *shown) {
    hid_t group = spr_h5_group(file, name);
    if (group < 0) return;
    spr_h5_check(file, spr_h5_put_text(group, "columns", shown));
    spr_h5_check(file, spr_h5_close(group));
}

static bool write_rows(spr_writer *writer, spr_h5_file *file, spr_error *error) {
    spr_schema schema = writer->schema;
    bool ok =
        spr_spool_add(&writer->rows, &writer->row_block, error) && spr_spool_rewind(&writer->rows, error);
    begin_table(file, writer->table, writer->shown);
    for (size_t i = 0; i < schema.count; i++)
        spr_encoder_begin(&writer->encoders[i], file, writer->table, &schema.columns[i], writer->row_count);
    spr_cell *cells = spr_alloc(schema.count, sizeof *cells);
    while (ok && writer->rows.blocks && !file->failed) {
        ok = spr_spool_next(&writer->rows, &writer->row_block, error);
        for (spr_reader rows = spr_reader_of(&writer->row_block); ok && rows.left;) {
            spr_row_read(schema, &rows, cells);
            for (size_t i = 0; i < schema.count; i++) spr_encoder_put(&writer->encoders[i], &cells[i]);
        }
    }
    free(cells);
    for (size_t i = 0; i < schema.count; i++) spr_encoder_finish(&writer->encoders[i]);
    return ok;
}

/* Inlined with constant widths, this vectorises. */
static inline void raise_terms(const uint8_t *restrict excesses, size_t from_width, uint32_t base,
                               size_t count, void *restrict terms, size_t width) {
    for (size_t i = 0; i < count; i++) {
        uint32_t term =
            base + (from_width == 1 ? excesses[i] : (uint32_t)(excesses[2 * i] | excesses[2 * i + 1] << 8));
        if (width == 1)
            ((uint8_t *)terms)[i] = (uint8_t)term;
        else if (width == 2)
            ((uint16_t *)terms)[i] = (uint16_t)term;
        else
            ((uint32_t *)terms)[i] = term;
    }
}

static void write_run(spr_reader *runs, spr_dataset *dataset, size_t width) {
    uint64_t left = spr_reader_number(runs);
    uint32_t base = (uint32_t)spr_reader_number(runs);
    size_t from_width = spr_reader_number(runs);
    for (uint64_t count = left; left; count = left -= count) {
        void *terms = spr_dataset_reserve(dataset, &count);
        const uint8_t *excesses = spr_reader_take(runs, count * from_width);
        if (!excesses) spr_fatal("spooled terms are cut short");
        if (from_width == 1 && width == 2)
            raise_terms(excesses, 1, base, count, terms, 2);
        else
            raise_terms(excesses, from_width, base, count, terms, width);
    }
}

static bool write_terms(spr_writer *writer, spr_h5_file *file, spr_error *error) {
    bool ok =
        spr_spool_add(&writer->terms, &writer->term_block, error) && spr_spool_rewind(&writer->terms, error);
    size_t width = writer->largest_term <= UINT8_MAX ? 1 : writer->largest_term <= UINT16_MAX ? 2 : 4;
    hid_t type = H5Tcopy(width == 1 ? H5T_STD_U8LE : width == 2 ? H5T_STD_U16LE : H5T_STD_U32LE);
    begin_table(file, "terms", "grundy");
    spr_dataset *dataset = spr_dataset_create(file, "terms", "grundy", type, writer->term_count,
                                              spr_encoding_names[SPR_AS_INTEGER]);
    while (ok && writer->terms.blocks && !file->failed) {
        ok = spr_spool_next(&writer->terms, &writer->term_block, error);
        for (spr_reader runs = spr_reader_of(&writer->term_block); ok && runs.left;)
            write_run(&runs, dataset, width);
    }
    spr_dataset_finish(dataset);
    return ok;
}

static bool put_integer(hid_t root, const char *name, int64_t value) {
    return spr_h5_put_attribute(root, name, H5Tcopy(H5T_STD_I64LE), &value);
}

static bool write_provenance(const spr_writer *writer, spr_h5_file *file, const spr_provenance *run) {
    hid_t root = file->id;
    int8_t complete = (int8_t)(run->unanswered == 0);
    spr_bytes checksum = {0};
    spr_h5_checksum(file, &checksum);
    bool ok =
        put_integer(root, "format_version", SPR_FORMAT_VERSION) &&
        spr_h5_put_text(root, "version", run->version) && spr_h5_put_text(root, "command", run->command) &&
        spr_h5_put_text(root, "question", run->question) &&
        (!run->input || spr_h5_put_text(root, "input", run->input)) &&
        spr_h5_put_text(root, "table", writer->table) &&
        spr_h5_put_attribute(root, "complete", spr_h5_boolean_type(false), &complete) &&
        put_integer(root, "unanswered", run->unanswered) &&
        spr_h5_put_text(root, "checksum", spr_bytes_text(&checksum)) &&
        put_integer(root, "ranks", run->ranks) && put_integer(root, "threads", run->threads) &&
        spr_h5_put_text(root, "started", run->started) && spr_h5_put_text(root, "finished", run->finished) &&
        spr_h5_put_attribute(root, "seconds", H5Tcopy(H5T_IEEE_F64LE), &run->seconds) &&
        spr_h5_put_text(root, "slurm_job", run->slurm_job);
    spr_bytes_free(&checksum);
    return ok;
}

static hid_t create_file(const char *path) {
    hid_t access = spr_h5_file_access(), options = H5Pcreate(H5P_FILE_CREATE), file = H5I_INVALID_HID;
    /* The 1.8 layout checksums its headers, and every reader of the last fifteen years opens it. */
    if (H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18) >= 0 &&
        H5Pset_obj_track_times(options, false) >= 0 &&
        H5Pset_attr_creation_order(options, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED) >= 0)
        file = H5Fcreate(path, H5F_ACC_TRUNC, options, access);
    spr_h5_close(options);
    spr_h5_close(access);
    return file;
}

bool spr_writer_commit(spr_writer *writer, const spr_provenance *provenance, unsigned threads,
                       spr_error *error) {
    const char *temporary = spr_output_begin(writer->path, error);
    if (!temporary) return false;
    errno = 0;
    spr_h5_file file = {.id = create_file(temporary), .threads = threads};
    spr_h5_check(&file, file.id >= 0);
    bool ok = write_rows(writer, &file, error) && (!writer->terms.file || write_terms(writer, &file, error));
    /* On a full disk closing can report success, but flushing does not. */
    if (ok && !file.failed)
        spr_h5_check(&file,
                     write_provenance(writer, &file, provenance) && H5Fflush(file.id, H5F_SCOPE_GLOBAL) >= 0);
    spr_h5_check(&file, file.id >= 0 && H5Fclose(file.id) >= 0);
    for (size_t i = 0; i < file.digests.count; i++) free(file.digests.items[i]);
    free((void *)file.digests.items);
    if (ok && !file.failed) return spr_output_commit(writer->path, error);
    spr_output_abandon();
    return ok && spr_output_failed(writer->path, file.cause, error);
}
