/* Questions asked from inside a program, through jobs/api/ask.h. */
#include "jobs/api/ask.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

enum { MOST_COLUMNS = 32 };

/* A sink that spells out the shown columns with their types, and then the rows, each ended by a semicolon. */
typedef struct transcript {
    size_t shown[MOST_COLUMNS], shown_count;
    spr_bytes text;
} transcript;

static bool begin(void *context, spr_schema schema, const size_t *shown, size_t count, spr_error *error) {
    static const char *const types[] = {[SPR_LABEL] = "label",
                                        [SPR_TEXT] = "text",
                                        [SPR_INTEGER] = "integer",
                                        [SPR_BOOLEAN] = "boolean",
                                        [SPR_FRACTION] = "fraction"};
    transcript *self = context;
    for (size_t i = 0; i < count && i < MOST_COLUMNS; i++) {
        const spr_column *column = &schema.columns[self->shown[self->shown_count++] = shown[i]];
        spr_bytes_printf(&self->text, "%s:%s%c", column->name, types[column->type],
                         i + 1 < count ? ' ' : ';');
    }
    return schema.count <= MOST_COLUMNS || spr_fail(error, SPR_FAILED, "too many columns");
}

static bool add(void *context, spr_row_batch batch, spr_error *error) {
    transcript *self = context;
    for (uint64_t row = 0; row < batch.count; row++) {
        spr_cell cells[MOST_COLUMNS];
        spr_row_read(batch.schema, &batch.rows, cells);
        for (size_t i = 0; i < self->shown_count; i++) {
            spr_cell_print(&cells[self->shown[i]], batch.schema.columns[self->shown[i]].type, &self->text);
            spr_bytes_put_char(&self->text, i + 1 < self->shown_count ? ' ' : ';');
        }
    }
    return (!batch.rows.left && !batch.rows.overrun) || spr_fail(error, SPR_FAILED, "a batch is miscounted");
}

/* All the questions share one, and so its tables. */
static spr_host *host(void) {
    static spr_host *only;
    return only ? only : (only = spr_host_create());
}

#define WORDS(...) (const char *const[]){__VA_ARGS__}, SPR_COUNT(((const char *const[]){__VA_ARGS__}))

static void check(const char *const *words, size_t count, spr_status status, const char *rows) {
    transcript seen = {0};
    spr_error error = {0};
    bool ok = spr_ask(host(), words, count, &(spr_row_sink){&seen, begin, .add = add}, &error);
    CHECK_THAT((ok ? SPR_OK : error.status) == status, "%s: %s", *words, error.message);
    CHECK_TEXT(spr_bytes_text(&seen.text), rows);
    spr_bytes_free(&seen.text);
}

TEST(one_question_after_another_gives_typed_rows) {
    check(WORDS("solve", "graph-nim", "path(1..3)"), SPR_OK,
          "graph:label grundy:integer outcome:text;path(1) 0 P;path(2) 1 N;path(3) 2 N;");
    check(WORDS("solve", "graph-nim", "path(1..5)", "--count-by", "grundy"), SPR_OK,
          "grundy:integer count:integer;0 1;1 2;2 1;3 1;");
    check(WORDS("sequence", "graph-nim", "path(n)"), SPR_OK,
          "family:label start:integer period:integer saltus:integer status:label;path(n) 72 12 0 proved;");
    check(WORDS("value", "{1|0}+*", "--columns", "value,mean"), SPR_OK,
          "expression:label value:text mean:fraction;{1|0}+* {1*|*} 1/2;");
}

TEST(unanswered_rows_arrive_and_then_the_question_fails) {
    check(WORDS("solve", "distance", "path(2..3)", "--columns", "least_span", "--max-span", "2"),
          SPR_UNANSWERED, "graph:label least_span:integer;path(2) 2;path(3) ?;");
}

TEST(bad_words_and_options_for_printing_are_refused) {
    check(WORDS("solve", "no-such-game", "path(2)"), SPR_BAD_INPUT, "");
    check(WORDS("solve", "snort"), SPR_BAD_INPUT, "");
    check(WORDS("solve", "snort", "path(2)", "--no-such-option"), SPR_BAD_INPUT, "");
    check(WORDS("list", "games"), SPR_BAD_INPUT, "");
    check(WORDS("solve", "snort", "path(2)", "--format", "csv"), SPR_BAD_INPUT, "");
}

static bool refuse(void *calls, spr_row_batch batch SPR_UNUSED, spr_error *error) {
    ++*(unsigned *)calls;
    return spr_fail(error, SPR_FAILED, "the sink is full");
}

TEST(a_sink_that_fails_ends_the_run_with_its_error) {
    unsigned calls = 0;
    spr_error error = {0};
    CHECK(!spr_ask(host(), WORDS("graphs", "graphs(8)"), &(spr_row_sink){&calls, .add = refuse}, &error));
    CHECK(error.status == SPR_FAILED && calls == 1);
    CHECK_CONTAINS(error.message, "the sink is full");
    check(WORDS("solve", "snort", "path(2)", "--columns", "outcome"), SPR_OK,
          "graph:label position:label outcome:text;path(2) .. N;");
}
