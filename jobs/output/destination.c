#include "jobs/output/destination.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>

#include "base/clock.h"
#include "base/files.h"
#include "io/store/output_file.h"
#include "jobs/output/stored_table.h"
#include "partition/runtime/checkpoint.h"

enum { SUMMARY_ROWS = 10 };
#define OR_FORCE "choose another output, or replace it with --force"

static void write_time(char text[32]) {
    time_t now = time(NULL);
    struct tm parts;
    strftime(text, 32, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
}

static bool read_digest(const spr_destination *self, spr_bytes *digest, spr_error *error) {
    return !self->topic->digest || self->topic->digest(self->topic->context, self->path, digest, error);
}

static bool refuse_earlier_file(spr_error *error) {
    const spr_error cause = *error;
    return spr_fail(error, SPR_BAD_INPUT, "%.900s; " OR_FORCE, cause.message);
}

static bool inspect_earlier_file(spr_destination *self, spr_error *error) {
    self->earlier = spr_result_file_open(self->path, error);
    if (!self->earlier) return refuse_earlier_file(error);
    const char *question = spr_result_file_fact(self->earlier, "question");
    if (strcmp(question, self->question) != 0)
        return spr_fail(error, SPR_BAD_INPUT, "'%.400s' answers another question (%.400s); " OR_FORCE,
                        self->path, question);
    SPR_AUTO(spr_bytes) digest = {0};
    bool same = read_digest(self, &digest, error) &&
                (strcmp(spr_result_file_fact(self->earlier, "input"), spr_bytes_text(&digest)) == 0 ||
                 spr_fail(error, SPR_BAD_INPUT, "'%.400s' was made from other input; " OR_FORCE, self->path));
    self->answered_before = same && strcmp(spr_result_file_fact(self->earlier, "complete"), "yes") == 0;
    return same;
}

static bool begins_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool is_work(const char *name, void *context SPR_UNUSED) {
    return begins_with(name, SPR_PIECE_PREFIX) || begins_with(name, SPR_CACHE_PREFIX) ||
           strcmp(name, SPR_UNFINISHED_RESULT) == 0;
}

static bool note_cache(const char *name, void *found) {
    *(bool *)found |= begins_with(name, SPR_CACHE_PREFIX);
    return false;
}

/* A run that goes on from a checkpoint stores the columns that the checkpoint has. */
static void create_writer(spr_destination *self) {
    if (self->writer) spr_writer_destroy(self->writer);
    const spr_table_spec *table = self->topic->table;
    uint64_t saved = self->journal.summary.columns ? self->journal.summary.columns : table->first_stored;
    self->schema = table->schema;
    if (self->journal.pieces && saved) self->schema.count = spr_min(saved, table->schema.count);
    self->writer =
        spr_writer_create(&self->journal, table->name, self->schema, self->shown, self->topic->with_terms);
}

bool spr_destination_restart(spr_destination *self, spr_error *error) {
    self->journal.pieces = 0;
    self->resumed = self->keeps_work = false;
    self->began = spr_now();
    write_time(self->started);
    create_writer(self);
    return spr_folder_sweep(self->journal.folder, is_work, NULL) ||
           spr_write_failed(self->journal.folder, errno, error);
}

static bool resume(spr_destination *self, spr_error *error) {
    spr_journal *journal = &self->journal;
    self->began = spr_now();
    write_time(self->started);
    if (journal->pieces) {
        self->began -= (double)journal->summary.milliseconds / 1000;
        snprintf(self->started, sizeof self->started, "%s", journal->summary.started);
    }
    self->resumed = journal->pieces;
    spr_folder_sweep(journal->folder, note_cache, &self->resumed);
    self->keeps_work = self->resumed;
    create_writer(self);
    return spr_journal_trim(journal, error) && spr_writer_resume(self->writer, error);
}

/* Decides whether this run only retries the unanswered rows of the earlier file. A stopped run that was
 * solving all the rows goes on doing that. */
static bool choose_basis(spr_destination *self, bool has_work, spr_error *error) {
    bool taken = false,
         offered = self->earlier && self->topic->retry && !(has_work && !*self->journal.summary.basis);
    if (offered && !self->topic->retry(self->topic->context, self->earlier, &taken, error)) return false;
    self->basis = taken ? spr_result_file_fact(self->earlier, "checksum") : "";
    return true;
}

/* --force spares the work on the same question, or a job that has it would begin again whenever requeued. */
static bool take_up_work(spr_destination *self, spr_error *error) {
    spr_journal *journal = &self->journal;
    if (!spr_journal_open(journal, spr_bytes_text(&self->folder), !self->call->checking, error)) return false;
    bool foreign = journal->pieces && strcmp(journal->summary.question, self->question) != 0;
    if (journal->pieces && !foreign && self->topic->afresh && !self->call->options->force)
        return spr_fail(error, SPR_BAD_INPUT, "'%.400s' holds the work of a stopped run; " OR_FORCE,
                        journal->folder);
    if (foreign && !self->call->options->force)
        return spr_fail(error, SPR_BAD_INPUT,
                        "'%.400s' holds the work on another question (%.400s); " OR_FORCE, journal->folder,
                        journal->summary.question);
    if (self->call->checking) return true;
    if (self->answered_before) return spr_destination_restart(self, error);
    if (!choose_basis(self, journal->pieces && !foreign, error)) return false;
    bool stale = foreign || self->topic->afresh ||
                 (journal->pieces && strcmp(journal->summary.basis, self->basis) != 0);
    return stale ? spr_destination_restart(self, error) : resume(self, error);
}

bool spr_destination_open(spr_destination *self, const spr_invocation *call, const spr_topic *topic,
                          const char *question, const char *shown, spr_error *error) {
    *self = (spr_destination){
        call, topic, question, shown, .schema = topic->table->schema, .basis = "", .keeps_work = true};
    bool occupied = false;
    self->path = spr_output_check(call->options->output, &occupied, error);
    if (!self->path) return false;
    spr_bytes_printf(&self->folder, "%s" SPR_CHECKPOINT_SUFFIX, self->path);
    /* Probing a file forks, which is safe only before the lock or MPI has started a thread. */
    if (occupied && !call->options->force && !spr_world_has_mpi(call->world) &&
        !spr_result_file_probe(self->path, error))
        return refuse_earlier_file(error);
    self->lock = spr_lock_take(spr_bytes_text(&self->folder), error);
    return self->lock && (!occupied || call->options->force || inspect_earlier_file(self, error)) &&
           take_up_work(self, error);
}

void spr_destination_close(spr_destination *self) {
    if (self->writer) spr_writer_destroy(self->writer);
    if (self->earlier) spr_result_file_close(self->earlier);
    bool own = self->lock && spr_lock_is_kept(self->lock, &(spr_error){0});
    self->journal.open_piece.unfinished &= own;
    spr_journal_close(&self->journal);
    if (own && !self->keeps_work) spr_folder_sweep(spr_bytes_text(&self->folder), is_work, NULL);
    spr_lock_release(self->lock);
    spr_bytes_free(&self->folder);
    free(self->path);
}

bool spr_destination_save(spr_destination *self, const spr_bytes *mark, const char *progress,
                          spr_error *error) {
    char now[32];
    write_time(now);
    const spr_summary summary = {self->question,
                                 self->basis,
                                 self->call->command_line,
                                 self->started,
                                 now,
                                 progress,
                                 (uint64_t)(1000 * (spr_now() - self->began)),
                                 self->schema.count};
    bool ok = spr_lock_is_kept(self->lock, error) && spr_writer_save(self->writer, error) &&
              spr_journal_add(&self->journal, SPR_BLOCK_MARK, spr_reader_of(mark), error) &&
              spr_journal_seal(&self->journal, &summary, error);
    self->keeps_work |= ok;
    return ok;
}

static bool write_file(spr_destination *self, spr_provenance provenance, unsigned threads, spr_error *error) {
    if (self->earlier &&
        provenance.unanswered > strtoll(spr_result_file_fact(self->earlier, "unanswered"), NULL, 10)) {
        spr_note("'%s' is kept as it was, since an earlier run answered more rows", self->path);
        return true;
    }
    char finished[32];
    write_time(finished);
    const char *job = getenv("SLURM_JOB_ID");
    SPR_AUTO(spr_bytes) digest = {0};
    bool ok = spr_lock_is_kept(self->lock, error) && read_digest(self, &digest, error);
    provenance.version = SPR_VERSION;
    provenance.command = self->call->command_line;
    provenance.question = self->question;
    provenance.input = digest.size ? spr_bytes_text(&digest) : NULL;
    provenance.started = provenance.started ? provenance.started : self->started;
    provenance.finished = finished;
    provenance.slurm_job = job ? job : "";
    provenance.seconds += spr_now() - self->began;
    /* A signal may stop the writing, unless this run had nothing else to do: then it would never finish. */
    const char *before = self->journal.summary.progress;
    bool halts = self->keeps_work && !(before && strcmp(before, SPR_ALL_ROWS) == 0);
    return ok && spr_writer_commit(self->writer, self->path, &provenance, threads, halts, error);
}

static void print_summary(const spr_destination *self, const spr_result_file *file, uint64_t rows) {
    spr_format format = self->call->options->format;
    const char *unanswered = spr_result_file_fact(file, "unanswered");
    /* The other formats have no comments, and stay readable by a program. */
    FILE *stream = format == SPR_FORMAT_TABLE || format == SPR_FORMAT_TSV ? stdout : stderr;
    fprintf(stream, "# %" PRIu64 " row%s %sin %s, ", rows, rows == 1 ? "" : "s",
            self->answered_before ? "already " : "", self->path);
    if (strcmp(unanswered, "0") == 0)
        fputs("all answered", stream);
    else
        fprintf(stream, "%s unanswered", unanswered);
    fputs(rows > SUMMARY_ROWS ? "; 'sprague show' prints them all\n" : "\n", stream);
}

/* Reading the file back also shows that it opens. */
static bool summarise(const spr_destination *self, spr_error *error) {
    spr_result_file *file = spr_result_file_open(self->path, error);
    if (!file) return false;
    spr_stored_table *table = spr_stored_table_open(file, NULL, error);
    bool ok = table && spr_print_stored(file, table, &(spr_options){.format = self->call->options->format},
                                        SUMMARY_ROWS, error);
    if (ok) print_summary(self, file, spr_stored_table_rows(table));
    if (ok && *spr_result_file_fact(file, "contradictions"))
        ok = spr_fail(error, SPR_FAILED, "A THEOREM FAILS in some rows of '%.400s'; please report this",
                      self->path);
    if (table) spr_stored_table_close(table);
    spr_result_file_close(file);
    return ok;
}

bool spr_destination_finish(spr_destination *self, spr_provenance provenance, unsigned threads,
                            spr_error *error) {
    if (!self->answered_before && !write_file(self, provenance, threads, error)) return false;
    self->keeps_work = false;
    return self->call->sink || summarise(self, error);
}
