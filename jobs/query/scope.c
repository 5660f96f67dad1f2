#include "jobs/query/scope.h"

#include <ctype.h>

#include "io/expr/words.h"
#include "jobs/query/value_columns.h"
#include "solver/games/registry.h"

static void replace_letter(char *text, char from, char to) {
    for (char *at = text; (at = strchr(at, from));) *at = to;
}

static const spr_game *find_game(const char *name, spr_error *error) {
    SPR_AUTO_FREE char *prefix = spr_copy_text(name, strcspn(name, "."));
    replace_letter(prefix, '_', '-');
    const spr_game *game = spr_names_find(spr_games(), prefix, error);
    if (game) return game;
    replace_letter(error->message, '-', '_');
    const spr_error unknown = *error;
    spr_error_set(error, SPR_BAD_INPUT, "%s (a game has _ for - here, as in graph_nim.grundy)",
                  unknown.message);
    return NULL;
}

const spr_game *spr_game_of_column(const char *name) {
    return strchr(name, '.') && spr_name_length(name) == strlen(name) ? find_game(name, &(spr_error){0})
                                                                      : NULL;
}

/* Another game is solved from its start, so it has only the columns that need none of its moves made. */
static bool suits_other_game(const spr_question *question, const spr_game *game, const spr_column_def *def,
                             spr_error *error) {
    const char *name = def->column.name;
    if (!(spr_setting_of(question->command, question->game) & SPR_IN_ANY) || spr_question_plays(question))
        return spr_fail(error, SPR_BAD_INPUT,
                        "the columns of another game are for solve without --after, graphs and products");
    if (def->settings & SPR_IN_GRAPHS)
        return spr_fail(error, SPR_BAD_INPUT, "%s is of no game; write just that", name);
    bool needs_moves = def->identifies || def->needs_replay || def->lists_moves ||
                       (def->is_moves && game->ruleset) ||
                       (def->names_vertices && def->cost == SPR_COST_FREE);
    return !needs_moves || spr_fail(error, SPR_BAD_INPUT, "for its %s, use 'solve %s'", name, game->name);
}

static bool find(const void *context, const char *name, spr_expr_column *found, spr_bytes *spelling,
                 spr_error *error) {
    const spr_question *question = context;
    const char *dot = strchr(name, '.');
    const spr_game *game = dot ? spr_question_play_of(question, find_game(name, error)) : question->game;
    if (dot && !game) return false;
    bool is_other = game != question->game;
    const spr_column_def *def =
        spr_column_def_find(dot ? dot + 1 : name, is_other ? SPR_FOR_SOLVE : question->command, game, error);
    if (!def || (is_other && !suits_other_game(question, game, def, error))) return false;
    spr_bytes_set(spelling, "%s%s%s", dot ? game->name : "", dot ? "." : "", def->column.name);
    replace_letter((char *)spelling->data, '-', '_');
    *found = (spr_expr_column){def->column,   def->cost,
                               def->is_value, .has_thresholds = def->of_game && def->of_game->is_at_least,
                               .source = def, .game = is_other ? game : NULL};
    found->column.name = spr_bytes_text(spelling);
    return true;
}

static bool spell_word(const char *noun, const char *const *words, spr_bytes *text, spr_error *error) {
    spr_names names = {noun, words, 0, sizeof *words};
    while (words[names.count]) names.count++;
    const char *const *word = spr_names_find(names, spr_bytes_text(text), error);
    if (word) spr_bytes_set(text, "%s", *word);
    return word;
}

/* A game with sides of its own has just their letters. */
static bool spell_outcome(const spr_column_def *def, const spr_game *game, spr_bytes *text,
                          spr_error *error) {
    const char *sides = game && game->rules->sides && *game->rules->sides != 'L' ? game->rules->sides : NULL;
    int letter = text->size == 1 ? toupper(*text->data) : ' ';
    if (strchr("NP", letter) || strchr(sides ? sides : game ? "LRK" : def->letters, letter))
        return *text->data = (uint8_t)letter, true;
    return spr_fail(error, SPR_BAD_INPUT, "%s is %s; here it is never '%.200s'", def->column.name,
                    def->column.summary, spr_bytes_text(text));
}

/* Text runs on to the next `and` or `or`, so a mistyped one would make it swallow the following test. */
static bool ends_rightly(const spr_column_def *def, const char *text, spr_error *error) {
    static const char *const none[] = {"none"};
    if (!def || (!def->names_vertices && !def->is_code)) return true;
    bool runs_on = def->is_code ? strchr(text, ' ') != NULL : strpbrk(text, "&|<>!") != NULL,
         is_like_none = !def->is_code && strcmp(text, *none) != 0 &&
                        ((strncmp(text, *none, strlen(*none)) == 0 && strchr(" ,", text[strlen(*none)])) ||
                         (strlen(text) >= strlen(*none) && spr_names_nearest(SPR_NAMES("word", none), text)));
    return (!runs_on && !is_like_none) ||
           spr_fail(
               error, SPR_BAD_INPUT,
               "%s is never '%.60s'; tests are joined by 'and' and 'or', and odd text goes in double quotes",
               def->column.name, text);
}

/* Any text may be a move or the name of a link, but one that is nearly a column's name is a slip. */
static bool is_no_slip(const char *text, spr_error *error) {
    enum { SHORTEST = 5 };
    if (spr_name_length(text) != strlen(text) || strlen(text) < SHORTEST) return true;
    const char *stem = strchr(text, '.') ? strchr(text, '.') + 1 : text,
               *nearest = spr_names_nearest(spr_column_defs(), stem);
    if (!nearest && stem == text) return true;
    if (!nearest && !spr_game_of_column(text)) return true;
    return spr_fail(error, SPR_BAD_INPUT,
                    "'%.60s' is no column of text here%s%s; if it is text, put it in double quotes", text,
                    nearest ? ", but is like " : "", nearest ? nearest : "");
}

static bool admit(const void *context, const spr_expr_column *column, spr_bytes *text, bool is_quoted,
                  spr_error *error) {
    const spr_column_def *def = column->source;
    if (!text) return true;
    const spr_question *question = context; /* NULL for rows that come whole */
    const spr_game *game = column->game ? column->game : question ? question->game : NULL;
    if (def && def->letters) return spell_outcome(def, game, text, error);
    if (def && def->words) return spell_word(def->column.name, def->words, text, error);
    SPR_AUTO_FREE char *given = spr_copy_text(spr_bytes_text(text), text->size);
    spr_speller *spell = !def ? NULL : def->is_value && !def->spell ? spr_spell_value : def->spell;
    if (game && game->ruleset && strcmp(column->column.name, "position") == 0) return true; /* any text */
    if (spell) text->size = 0;
    return (!spell || spell(given, text, error)) &&
           (is_quoted || column->is_value || (is_no_slip(given, error) && ends_rightly(def, given, error)));
}

spr_expr_scope spr_question_scope(const spr_question *question) {
    return (spr_expr_scope){question, find, admit};
}

static bool admit_whole(const void *context, const spr_expr_column *column, spr_bytes *text, bool is_quoted,
                        spr_error *error) {
    static const char *const statuses[] = {"proved", "open", NULL};
    spr_expr_column known = *column;
    if (!known.source)
        known.source = spr_names_match(spr_column_defs(), spr_column_stem(column->column.name));
    if (known.source && ((const spr_column_def *)known.source)->is_value)
        return spr_fail(error, SPR_BAD_INPUT,
                        "a stored value is only text; test it in the run that finds it");
    if (text && strcmp(column->column.name, "status") == 0)
        return spell_word("status", statuses, text, error);
    return admit(context, &known, text, is_quoted, error);
}

spr_expr_scope spr_whole_rows_scope(void) { return (spr_expr_scope){.admit = admit_whole}; }
