#include "jobs/batch/choice.h"

#include "jobs/batch/sources/generated.h"

#define NO_ROW UINT64_MAX

void spr_choice_write(const spr_choice *choice, spr_bytes *bytes) {
    const uint64_t fields[] = {choice->chunk,       choice->phase,       choice->stride,
                               choice->all_origins, choice->fingerprint, choice->listed.count};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) spr_bytes_put_number(bytes, fields[i]);
    for (size_t i = 0; i < choice->listed.count; i++) spr_bytes_put_number(bytes, choice->listed.items[i]);
}

bool spr_chooser_open(spr_chooser *self, spr_reader chunk, spr_error *error) {
    spr_choice *choice = &self->choice;
    choice->chunk = spr_reader_number(&chunk);
    choice->phase = spr_reader_number(&chunk);
    choice->stride = spr_reader_number(&chunk);
    choice->all_origins = spr_reader_number(&chunk);
    choice->fingerprint = spr_reader_number(&chunk);
    self->counts_piece = false;
    choice->listed.count = self->passed = self->taken = 0;
    for (uint64_t left = spr_reader_number(&chunk); left; left--)
        *SPR_PUSH(&choice->listed) = spr_reader_number(&chunk);
    if ((choice->fingerprint && !spr_generated_agrees(spr_chunk_piece(chunk), choice->fingerprint, error)) ||
        !self->source->open(self->reader, chunk, error))
        return false;
    self->counts_piece = self->source->graphs && choice->stride && !choice->phase;
    return true;
}

bool spr_chooser_has_counted(const spr_chooser *self, uint64_t *graphs) {
    return self->counts_piece && spr_chunk_piece_ended(self->source->graphs(self->reader), graphs);
}

static uint64_t chosen_row(const spr_choice *choice, uint64_t number) {
    if (!choice->stride) return number < choice->listed.count ? choice->listed.items[number] : NO_ROW;
    uint64_t row = 0;
    return __builtin_mul_overflow(number, choice->stride, &row) ||
                   __builtin_add_overflow(row, choice->phase, &row)
               ? NO_ROW
               : row;
}

static bool pass_to(spr_chooser *self, uint64_t row, spr_error *error) {
    uint64_t skipped = 0;
    bool ok = row == self->passed || self->source->skip(self->reader, row - self->passed, &skipped, error);
    self->passed += skipped;
    return ok;
}

bool spr_chooser_skip(spr_chooser *self, uint64_t count, uint64_t *skipped, spr_error *error) {
    const spr_choice *choice = &self->choice;
    uint64_t before = self->taken;
    count = spr_min(count, (choice->stride ? NO_ROW : choice->listed.count) - before);
    bool ok = !count || pass_to(self, spr_min(chosen_row(choice, before + count - 1), NO_ROW - 1) + 1, error);
    if (choice->stride && self->passed > choice->phase)
        self->taken = spr_divide_up(self->passed - choice->phase, choice->stride);
    while (chosen_row(choice, self->taken) < self->passed) self->taken++;
    *skipped = self->taken - before;
    return ok;
}

bool spr_chooser_next(spr_chooser *self, spr_query_row *subject, spr_error *error) {
    uint64_t row = chosen_row(&self->choice, self->taken);
    subject->inputs->graph = NULL;
    if (row != NO_ROW && !pass_to(self, row, error)) return false;
    if (self->passed != row) return true;
    self->passed++;
    self->taken++;
    return self->source->next(self->reader, subject, error);
}
