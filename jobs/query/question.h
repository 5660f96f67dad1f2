/* A question: all that decides an answer, and nothing about how it is computed or where it goes.
 *
 * options.h reads one from a command line or from a result file. A run rewrites it in a normal form, whose
 * text is stored with the answer. Runs share a checkpoint or a merge only if those texts are equal. */
#pragma once

#include "base/quantity.h"
#include "io/formats/options.h"
#include "solver/games/game.h"

/* Commands, as bits for saying which of them take an option. */
enum {
    SPR_FOR_SEQUENCE = 1 << 0,
    SPR_FOR_SHOW = 1 << 1,
    SPR_FOR_LIST = 1 << 2,
    SPR_FOR_HELP = 1 << 3,
    SPR_FOR_SOLVE = 1 << 4,
    SPR_FOR_GRAPHS = 1 << 5,
    SPR_FOR_PRODUCTS = 1 << 6,
    SPR_FOR_VERIFY = 1 << 7,
    SPR_FOR_MERGE = 1 << 8,
    SPR_FOR_SUBMIT = 1 << 9,
    SPR_FOR_VALUE = 1 << 10,
    SPR_FOR_PLOT = 1 << 11,
    SPR_FOR_CONFORM = 1 << 12,
    SPR_FOR_PLAY = 1 << 13,
    SPR_FOR_MOVES = 1 << 14, /* only together with SPR_FOR_SOLVE, since it takes all that `solve` does */
};

typedef SPR_VECTOR(const char *) spr_texts;

enum { SPR_MOST_SHARDS = 100000 };

/* One of several parts of a question, each for a job of its own. A count of 0 means the whole question. */
typedef struct spr_shard {
    uint64_t number, count; /* the number is from 1 */
} spr_shard;

/* "I/N". Arrays may count from 0 or from 1, so 0 stands for N. */
bool spr_shard_parse(const char *text, spr_shard *shard, spr_error *error);

typedef struct spr_question {
    unsigned command;                     /* SPR_FOR_..., or 0 for one that asks no question or is unknown */
    const spr_game *game;                 /* NULL if there is none, or it is unknown */
    const char *command_name, *game_name; /* the second is empty for a command without a game */
    spr_texts operands;                   /* after the game; in the normal form, a file is - */

    /* The options. An absent one is NULL, 0 or empty. */
    spr_read_options reading;
    const char *position, *product, *notation, *columns;
    const char *after;       /* moves, with spaces between them */
    const char *certificate; /* a path; in the normal form, the word FILE */
    uint64_t terms;
    spr_ranges at;
    bool no_terms, simple, numbered, misere;
    const char *build; /* a digest of the rules of a game that a program has added */
    spr_named_texts game_options;
    spr_texts where;
    const char *by, *per;
    uint64_t top, limit;
    spr_shard shard;

    uint32_t key_version; /* in the normal form: of the game whose tables a checkpoint holds */

    /* Of a stored question, the name of an option unknown to this build, and of one with a bad value. */
    const char *unknown, *damaged;
    SPR_VECTOR(char *) kept; /* texts that the fields point to */
} spr_question;

void spr_question_free(spr_question *question);

/* Takes the command, the game and the operands from the words. The options must have been read. */
void spr_question_set_words(spr_question *question, const char *const *words, size_t count);

/* The game as this question plays it: under --misere, its misère form if it has one. */
const spr_game *spr_question_play_of(const spr_question *question, const spr_game *game);

/* Refuses a game that is unknown, or that --misere does not suit. */
bool spr_question_check_game(const spr_question *question, spr_error *error);

/* Begins the normal form of a typed question: all but the operands, the game's options and the tests. */
spr_question spr_question_begin_normal(const spr_question *typed);

/* Empties the bytes, and returns their text, which lasts as long as the question. */
char *spr_question_keep(spr_question *question, spr_bytes *text);

/* Empties the bytes, and adds the words in them as operands. */
void spr_question_add_operands(spr_question *question, spr_bytes *words);

/* Splits " --name value --flag" into the list. A value may hold spaces, so it runs up to the next option. */
void spr_split_options(char *text, spr_named_texts *options);

/* Whether its rows are about positions that moves lead to. */
static inline bool spr_question_plays(const spr_question *question) {
    return question->after || question->command & SPR_FOR_MOVES;
}

/* The options that hold for a game whose columns the question has: its own game's, if both take the same
 * ones. The list is not a copy. */
static inline spr_named_texts spr_options_for_game(const spr_question *question, const spr_game *game) {
    const spr_game_options *own = question->game ? question->game->options : NULL;
    return own && game->options && own->table == game->options->table ? question->game_options
                                                                      : (spr_named_texts){0};
}

/* Whether the answer leaves out some of the rows that meet the tests. */
static inline bool spr_question_selects(const spr_question *question) {
    return question->top || question->limit;
}

/* Whether the answer may lack some of the rows that the question is about. */
static inline bool spr_question_filters(const spr_question *question) {
    return question->where.count || spr_question_selects(question);
}

void spr_question_write(const spr_question *question, spr_bytes *text);

bool spr_question_has_file(const spr_question *question);
