/* Makes the descriptor of a game from a program's description of it. */
#include "solver/games/own/own.h"

#include <ctype.h>
#include <link.h>

#include "base/hash.h"
#include "solver/games/own/moves.h"
#include "solver/games/own/plain.h"
#include "solver/games/own/search.h"
#include "solver/search/scores.h"

#define MOST_POSITIONS_FOR_ALL (UINT64_C(1) << 32)

static const spr_own_rules *rules_of(const spr_game *game) { return game->rules->settings; }

/* ---- Positions, parameters and scores ---- */

static bool check_position(const spr_game *game, const char *text, spr_error *error) {
    return spr_own_check_position(rules_of(game), text, error);
}

static bool read_position(const spr_game *game, const spr_graph *graph, const char *text, spr_bytes *position,
                          spr_error *error) {
    return spr_own_read_position(rules_of(game), graph, text, position, error);
}

static bool count_positions(const spr_game *game, const spr_graph *graph, uint64_t *count, spr_error *error) {
    if (!spr_own_has_letters(rules_of(game)))
        return spr_fail(error, SPR_BAD_INPUT, "%s reads its own positions, and cannot list all", game->name);
    *count = spr_own_count_positions(rules_of(game), graph);
    return *count <= MOST_POSITIONS_FOR_ALL ||
           spr_fail(error, SPR_BAD_INPUT,
                    "too large: the limit for all positions is 2^32 of them on one graph");
}

static void write_position(const spr_game *game, const spr_graph *graph, uint64_t number,
                           spr_bytes *position) {
    spr_own_write_position(rules_of(game), graph, number, position);
}

bool spr_own_game_has_letters(const spr_game *game, const char *text, size_t length) {
    if (!game->ruleset || !spr_own_has_letters(rules_of(game))) return false;
    SPR_AUTO_FREE char *copy = spr_copy_text(text, length);
    return check_position(game, copy, &(spr_error){0});
}

static bool read_options(const spr_game *game SPR_UNUSED, const spr_named_texts *given,
                         unsigned costs SPR_UNUSED, void *settings, spr_bytes *normal_form,
                         spr_error *error) {
    if (spr_own_read_parameters(settings, given, error)) return false;
    spr_own_write_parameters(settings, normal_form);
    return true;
}

static spr_cell find_left_score(spr_solver *solver, spr_bytes *text SPR_UNUSED) {
    return spr_cell_integer(spr_solver_score(solver, 0));
}

static spr_cell find_right_score(spr_solver *solver, spr_bytes *text SPR_UNUSED) {
    return spr_cell_integer(-spr_solver_score(solver, 1));
}

static bool reaches(spr_solver *solver, unsigned side, int64_t needed) {
    return needed <= -SPR_MOST_SCORE ||
           (needed <= SPR_MOST_SCORE && solver->search.rules->scoring->reaches(solver, side, needed));
}

static bool left_score_is_at_least(spr_solver *solver, int64_t bound) { return reaches(solver, 0, bound); }

static bool right_score_is_at_least(spr_solver *solver, int64_t bound) {
    return bound <= -SPR_MOST_SCORE || !reaches(solver, 1, spr_needed_by_opponent(bound, 0));
}

static const spr_game_column score_columns[] = {
    {{"left_score", SPR_INTEGER, "Left's final lead over Right if Left starts, with best play"},
     SPR_COST_VALUE,
     .find = find_left_score,
     .is_default = true,
     .is_at_least = left_score_is_at_least},
    {{"right_score", SPR_INTEGER, "Left's final lead if Right starts"},
     SPR_COST_VALUE,
     .find = find_right_score,
     .is_default = true,
     .is_at_least = right_score_is_at_least},
    {.find = NULL}};

/* ---- The descriptor ---- */

/* All that a descriptor points to. */
typedef struct added_game {
    spr_own_rules own;
    spr_rules rules;
    spr_plain_game plain;
    spr_game_options options;
    spr_game_option option_table[SPR_BOARD_PARAMETERS + 1];
} added_game;

static const spr_game_options *options_of(added_game *self) {
    const spr_board_game *game = &self->own.game;
    for (unsigned i = 0; i < self->own.parameter_count; i++) {
        const spr_parameter *given = &game->parameters[i];
        spr_bytes summary = spr_bytes_format("%s: %s%s%d to %d (default %d)", game->name,
                                             given->summary ? given->summary : "", given->summary ? ", " : "",
                                             given->least, given->most, given->usual);
        self->option_table[i] = (spr_game_option){given->name, "N", spr_bytes_text(&summary)};
    }
    self->options =
        (spr_game_options){game->name, self->option_table, sizeof self->own, .read = read_options};
    return self->own.parameter_count ? &self->options : NULL;
}

static spr_game describe(const spr_own_rules *given) {
    static const spr_position_syntax syntax = {check_position, read_position, count_positions,
                                               write_position};
    added_game *self = SPR_NEW(added_game, .own = *given);
    const spr_own_rules *own = &self->own;
    self->rules = spr_own_search_rules(own);
    self->plain = spr_plain_own_game(own);
    return (spr_game){own->game.name,
                      own->game.summary ? own->game.summary : "",
                      own->is_impartial ? SPR_WITH_GRUNDY_VALUES
                      : own->has_values ? SPR_WITH_CANONICAL_FORMS
                      : own->is_scored  ? SPR_WITH_SCORES
                                        : SPR_WITH_OUTCOMES,
                      &self->rules,
                      &self->plain,
                      &spr_own_move_rules,
                      SPR_MULTIGRAPHS_REFUSED,
                      .takes_digraphs = own->game.directed,
                      .positions = spr_own_has_positions(own) ? &syntax : NULL,
                      .options = options_of(self),
                      .columns = own->is_scored ? score_columns : NULL,
                      .ruleset = &own->on_states,
                      .to_misere = spr_own_last_move_wins(own) ? spr_own_to_misere : NULL};
}

/* ---- A program's description ---- */

static bool check_name(const char *name, const char *of, spr_error *error) {
    if (!name) name = "";
    return (*name >= 'a' && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")]) ||
           spr_fail(error, SPR_FAILED,
                    "the name of a %s is lower-case letters, digits and hyphens, from a letter on; '%.100s' "
                    "is not",
                    of, name);
}

bool spr_own_game_on_states(const spr_ruleset *given, spr_game *game, spr_error *error) {
    if (!check_name(given->name, "game", error)) return false;
    if (!given->moves || given->kind > SPR_MISERE)
        return spr_fail(error, SPR_FAILED, "the game %s needs its moves and its kind", given->name);
    bool misere = given->kind == SPR_MISERE;
    *game = describe(&(spr_own_rules){*given,
                                      {given->name, given->summary, .most_vertices = SPR_STATE_VERTICES},
                                      .is_impartial = given->kind <= SPR_IMPARTIAL_SUM,
                                      .is_sum = given->kind == SPR_IMPARTIAL_SUM,
                                      .has_final_moves = given->kind > SPR_IMPARTIAL_SUM,
                                      .wins_when_stuck = {misere, misere},
                                      .sides = "LR"});
    return true;
}

/* Returns what is wrong with them, or NULL. */
static const char *fault_of_letters(const char *letters) {
    if (!letters) return NULL;
    for (const char *at = letters; *at; at++)
        if ((!isalnum((unsigned char)*at) && *at != '.') || strchr(at + 1, *at))
            return "its letters must be different letters, digits or dots";
    if (strpbrk(letters, "aA") && strpbrk(letters, "lL")) return "its letters must not spell the word all";
    return *letters ? NULL : "its letters must not be empty";
}

static const char *fault_of(const spr_own_rules *rules) {
    const spr_board_game *game = &rules->game;
    if (game->read_position && spr_own_has_letters(rules)) return "it has both letters and 'read_position'";
    if (game->most_vertices > SPR_BOARD_VERTICES) return "its 'most_vertices' is above SPR_BOARD_VERTICES";
    if (game->ground && !rules->is_sum) return "it has a ground, and is no sum";
    const char *fault = fault_of_letters(game->vertex_letters);
    return fault ? fault : fault_of_letters(game->edge_letters);
}

static bool take_parameters(spr_own_rules *rules, spr_error *error) {
    const spr_parameter *all = rules->game.parameters;
    for (const spr_parameter *one = all; one < all + SPR_BOARD_PARAMETERS && one->name; one++) {
        if (!check_name(one->name, "parameter", error)) return false;
        if (one->usual < one->least || one->usual > one->most)
            return spr_fail(error, SPR_FAILED, "the usual value of --%s is not from %d to %d", one->name,
                            one->least, one->most);
        for (const spr_parameter *other = all; other < one; other++)
            if (strcmp(other->name, one->name) == 0)
                return spr_fail(error, SPR_FAILED, "there are two parameters called %s", one->name);
        rules->parameters[rules->parameter_count++] = one->usual;
    }
    return true;
}

bool spr_own_game_on_boards(const spr_board_game *given, spr_game *game, spr_error *error) {
    static const spr_own_rules of_kind[] = {
        [SPR_BOARD_IMPARTIAL] = {.is_impartial = true},
        [SPR_BOARD_IMPARTIAL_SUM] = {.is_impartial = true, .is_sum = true},
        [SPR_BOARD_PARTIZAN] = {.has_values = true},
        [SPR_BOARD_PARTIZAN_SUM] = {.has_values = true, .is_sum = true},
        [SPR_BOARD_FINAL_MOVES] = {.has_final_moves = true},
        [SPR_BOARD_MAKER_BREAKER] = {.has_final_moves = true,
                                     .wins_when_stuck = {false, true},
                                     .sides = "MB"},
        [SPR_BOARD_SCORED] = {.is_scored = true}};
    if (!check_name(given->name, "game", error)) return false;
    if (!given->moves || given->kind >= SPR_COUNT(of_kind))
        return spr_fail(error, SPR_FAILED, "the game %s needs its moves and its kind", given->name);
    spr_own_rules rules = of_kind[given->kind];
    rules.game = *given;
    if (!rules.sides) rules.sides = "LR";
    if (!given->most_vertices) rules.game.most_vertices = SPR_BOARD_VERTICES;
    if (fault_of(&rules))
        return spr_fail(error, SPR_FAILED, "the game %s: %s", given->name, fault_of(&rules));
    if (!take_parameters(&rules, error)) return spr_error_locate(error, "the game %s", given->name);
    *game = describe(&rules);
    return true;
}

/* ---- The build ---- */

typedef struct code_digest {
    uintptr_t address;
    uint64_t digest;
} code_digest;

/* The linker's build id is a note, and covers the data too. */
static int digest_object(struct dl_phdr_info *object, size_t size SPR_UNUSED, void *context) {
    code_digest *self = context;
    const ElfW(Phdr) *end = object->dlpi_phdr + object->dlpi_phnum;
    bool holds = false;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < end; part++)
        holds |=
            part->p_type == PT_LOAD && self->address - (object->dlpi_addr + part->p_vaddr) < part->p_memsz;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; holds && part < end; part++) {
        if (part->p_type != PT_NOTE && (part->p_type != PT_LOAD || !(part->p_flags & PF_X))) continue;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        self->digest = XXH3_64bits_withSeed((const void *)(object->dlpi_addr + part->p_vaddr), part->p_filesz,
                                            self->digest);
    }
    return holds;
}

/* A digest of the instructions and the build id of the program or library that holds the game's code. */
uint64_t spr_game_build(const spr_game *game) {
    if (!game->ruleset) return 0;
    const spr_own_rules *rules = rules_of(game);
    code_digest self = {.address = rules->game.moves ? (uintptr_t)rules->game.moves
                                                     : (uintptr_t)rules->on_states.moves};
    dl_iterate_phdr(digest_object, &self);
    return self.digest;
}
