/* `verify`: rechecks a result file with the plain solvers. */

#include "io/hdf5/checksums.h"
#include "io/hdf5/writer.h"
#include "io/store/origin.h"
#include "jobs/query/command.h"
#include "jobs/verify/common/clauses.h"
#include "jobs/verify/rows/evidence.h"
#include "jobs/verify/rows/rows.h"
#include "jobs/verify/sequences/sequences.h"

static bool has_no_game(const spr_question *question) { return !*question->game_name; }

/* A game that a program adds is checked with that program's rules, even if another build made the file. */
static bool has_plain_solver(const spr_question *question) {
    return question->game && !question->build == !question->game->ruleset;
}

static bool has_plain_engine(const spr_question *question) {
    return has_plain_solver(question) && question->game->plain->has_periods;
}

static bool has_grundy_values(const spr_question *question) {
    return has_plain_solver(question) && question->game->kind == SPR_WITH_GRUNDY_VALUES;
}

static const struct table_check {
    const char *command, *table;
    bool (*knows)(const spr_question *question);
    void (*verify)(spr_verifier *verifier, spr_stored_table *table);
    const char *companion; /* a second table that it checks */
} table_checks[] = {
    {"sequence", "periods", has_plain_engine, spr_verify_periods, "terms"},
    {"sequence", "results", has_grundy_values, spr_verify_values, ""},
    {"sequence", "counts", has_grundy_values, spr_verify_sequence_counts, ""},
    {"solve", "results", has_plain_solver, spr_verify_rows, ""},
    {"solve", "counts", has_plain_solver, spr_verify_row_counts, ""},
    {"moves", "results", has_plain_solver, spr_verify_rows, ""},
    {"moves", "counts", has_plain_solver, spr_verify_row_counts, ""},
    {"graphs", "results", has_no_game, spr_verify_rows, ""},
    {"graphs", "counts", has_no_game, spr_verify_row_counts, ""},
    {"products", "products", has_no_game, spr_verify_rows, ""},
    {"products", "counts", has_no_game, spr_verify_row_counts, ""},
    {"value", "results", has_no_game, spr_verify_rows, ""},
    {"value", "counts", has_no_game, spr_verify_row_counts, ""},
};

/* Tables that hold no answers of their own, so that their checksums are all there is to check. */
static const char *const bookkeeping[] = {SPR_ORIGINS_TABLE, SPR_SUBVALUES_TABLE};

static void check_attributes(spr_verifier *verifier) {
    const char *complete = spr_result_file_fact(verifier->file, "complete");
    const char *unanswered = spr_result_file_fact(verifier->file, "unanswered");
    verifier->unanswered = strtoull(unanswered, NULL, 10);
    if (!*unanswered || unanswered[strspn(unanswered, "0123456789")] || !*verifier->question.command_name)
        spr_file_fault(verifier, "the attribute question or unanswered is missing or damaged");
    else if (strcmp(complete, verifier->unanswered ? "no" : "yes") != 0)
        spr_file_fault(verifier, "the attribute complete is '%.20s', but unanswered is %.20s", complete,
                       unanswered);
}

/* Finds the check of a table. If there is none, reports why and returns NULL. */
static const struct table_check *choose_check(spr_verifier *verifier, const char *table) {
    const spr_question *question = &verifier->question;
    for (const struct table_check *check = table_checks; check < table_checks + SPR_COUNT(table_checks);
         check++) {
        if (strcmp(check->command, question->command_name) != 0 || strcmp(check->table, table) != 0) continue;
        if (question->damaged)
            spr_file_fault(verifier, "the question is damaged at --%s", question->damaged);
        else if (question->unknown)
            spr_report(verifier, SPR_SHORTFALL, "table", "/%s: --%.100s is unknown to verify", table,
                       question->unknown);
        else if (!check->knows(question))
            spr_report(verifier, SPR_SHORTFALL, "table", "/%s: there is no plain solver for %.100s%s", table,
                       question->game_name,
                       question->build ? "; verify it with the program that adds that game" : "");
        else
            return check;
        return NULL;
    }
    spr_report(verifier, SPR_SHORTFALL, "table", "/%.100s of '%.100s' is unknown to verify", table,
               question->command_name);
    return NULL;
}

/* A table may have more columns than the question asks for, and those are checked like any other. */
static bool has_asked_columns(spr_verifier *verifier, spr_schema schema) {
    SPR_AUTO(spr_clauses) clauses = {0};
    if (!spr_verifier_read_clauses(verifier, schema, &clauses)) return false;
    for (size_t i = 0; i < clauses.named.count; i++) {
        const char *name = spr_exprs_column(&clauses.exprs, clauses.named.items[i])->column.name;
        if (spr_schema_place(schema, name) == schema.count)
            return spr_file_fault(verifier, "the column %.100s, which the question asks for, is missing",
                                  name);
    }
    return true;
}

/* A contradicted theorem fails the file, as it failed the run, even if --where has dropped that row. */
static void check_contradictions(spr_verifier *verifier) {
    const char *count = spr_result_file_fact(verifier->file, "contradictions");
    if (*count && strcmp(count, "0") != 0)
        spr_file_fault(verifier,
                       "the attribute contradictions is %.20s, so either that is false or A THEOREM FAILS; "
                       "please report this",
                       count);
}

static void check_tables(spr_verifier *verifier, const spr_checksums *sums) {
    const char *name = spr_result_file_fact(verifier->file, "table");
    spr_stored_table *table = spr_verifier_open(verifier, name);
    if (!table) return;
    const struct table_check *check = choose_check(verifier, name);
    if (check && has_asked_columns(verifier, spr_stored_table_schema(table))) check->verify(verifier, table);
    spr_stored_table_close(table);
    const char *companion = check && !verifier->question.no_terms ? check->companion : "";
    for (size_t i = 0; i < sums->members.count; i++) {
        const char *other = sums->members.items[i];
        bool covered = strcmp(other, name) == 0 || strcmp(other, companion) == 0;
        for (size_t j = 0; j < SPR_COUNT(bookkeeping); j++) covered |= strcmp(other, bookkeeping[j]) == 0;
        if (!covered) spr_report(verifier, SPR_SHORTFALL, "table", "/%.100s is unknown to verify", other);
    }
}

static bool print_report(const spr_verifier *verifier, spr_error *error) {
    spr_schema schema = spr_report_schema();
    spr_printer *printer = spr_printer_create(stdout, verifier->options->format, schema, NULL, schema.count);
    SPR_AUTO_FREE spr_cell *cells = spr_alloc(schema.count, sizeof *cells);
    bool ok = true;
    for (spr_reader lines = spr_reader_of(&verifier->report); ok && lines.left;) {
        spr_row_read(schema, &lines, cells);
        ok = spr_printer_add(printer, cells, error);
    }
    return spr_printer_finish(printer, error) && ok;
}

/* Data that differ from their checksum are checked all the same, since that can name the row. */
static bool check_file(spr_verifier *verifier, const char *path, const spr_checksums *sums,
                       spr_error *error) {
    if (*sums->unreadable)
        return spr_fail(error, SPR_FAILED, "'%.400s' is damaged: cannot read %.200s", path, sums->unreadable);
    const char *mismatch = sums->mismatch;
    if (!*mismatch)
        spr_report(verifier, SPR_PASSED, "checksums", "%" PRIu64 " dataset%s, %" PRIu64 " byte%s",
                   sums->datasets, spr_plural(sums->datasets), sums->bytes, spr_plural(sums->bytes));
    check_attributes(verifier);
    check_tables(verifier, sums);
    spr_report_certificate(verifier);
    check_contradictions(verifier);
    spr_progress_clear(&verifier->progress);
    if (!print_report(verifier, error)) return false;
    if (*mismatch || !spr_has_no_fault(verifier))
        return spr_fail(error, SPR_FAILED, "'%.200s' is wrong: %s%s%s", path, verifier->fault,
                        *mismatch && *verifier->fault ? "; and " : "", mismatch);
    return !*verifier->shortfall ||
           spr_fail(error, SPR_UNANSWERED, "no fault was found in '%.200s', but not all could be checked: %s",
                    path, verifier->shortfall);
}

static bool verify(const spr_invocation *call, spr_team *team, const spr_checksums *sums, spr_error *error) {
    spr_verifier verifier = {.options = call->options,
                             .team = team,
                             .file = spr_result_file_open(call->operands[0], error),
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .wrong_row = SPR_NO_FAULT};
    if (!verifier.file) return false;
    spr_progress_init(&verifier.progress, call->options->progress ? 0 : -1);
    spr_question_read(&verifier.question, spr_result_file_fact(verifier.file, "question"));
    verifier.game = verifier.question.game ? verifier.question.game->plain : NULL;
    bool ok = spr_read_certificate(&verifier, error) && check_file(&verifier, call->operands[0], sums, error);
    spr_key_set_free(&verifier.certified);
    spr_free_all(verifier.proved.items, verifier.is_used);
    spr_question_free(&verifier.question);
    spr_bytes_free(&verifier.report);
    spr_result_file_close(verifier.file);
    return ok;
}

/* Every rank must call spr_team_init, but only rank 0 checks the file. */
static bool run(const spr_invocation *call, spr_error *error) {
    if (call->checking) return true; /* the file may be one that another job has yet to write */
    SPR_AUTO(spr_team) team = {0};
    spr_team_init(&team, call->world, (unsigned)call->options->threads, call->options->memory);
    SPR_AUTO(spr_checksums) sums = {0};
    return team.rank ||
           (spr_format_suits(call->options->format, spr_report_schema(), error) &&
            spr_checksums_recompute(call->operands[0], &sums, error) && verify(call, &team, &sums, error));
}

const spr_command spr_verify_command = {
    .name = "verify",
    .usage = "FILE.h5",
    .summary = "recheck a result file with plain, separate solvers",
    .details =
        "Recomputes the checksums, proves the periods again, checks every witness, and solves a sample of "
        "the\n"
        "rows again. It says what it could not check. On a fault it names the first wrong row and exits with "
        "1.\n"
        "If it could not check answers that it set out to check, it exits with 3.\n"
        "A mirror strategy, or a proof in --certificate, serves for a row that is too hard to solve again.\n"
        "Without --time-limit, it solves rows for at most 2 minutes and proves periods for at most 10.\n\n"
        "Examples:\n"
        "  sprague verify periods.h5\n"
        "  sprague verify trees.h5 --sample 1000 --seed 7 --time-limit 30s",
    .fewest = 1,
    .most = 1,
    .bit = SPR_FOR_VERIFY,
    .collective = true,
    .run = run,
};
