#include "jobs/query/question.h"

#include <inttypes.h>
#include <strings.h>

#include "solver/games/misere.h"
#include "solver/games/own/own.h"
#include "solver/games/registry.h"

bool spr_shard_parse(const char *text, spr_shard *shard, spr_error *error) {
    const char *slash = strchr(text, '/');
    if (!slash) return spr_fail(error, SPR_BAD_INPUT, "write I/N, such as 3/8 for the third of eight");
    SPR_AUTO_FREE char *number = spr_copy_text(text, (size_t)(slash - text));
    bool ok = spr_parse_count(slash + 1, 1, SPR_MOST_SHARDS, &shard->count, error) &&
              spr_parse_count(number, 0, shard->count, &shard->number, error);
    if (!shard->number) shard->number = shard->count;
    return ok;
}

void spr_question_free(spr_question *question) {
    for (size_t i = 0; i < question->kept.count; i++) free(question->kept.items[i]);
    void *lists[] = {(void *)question->kept.items, (void *)question->operands.items, question->at.items,
                     question->game_options.items, (void *)question->where.items};
    for (size_t i = 0; i < SPR_COUNT(lists); i++) free(lists[i]);
}

void spr_question_set_words(spr_question *question, const char *const *words, size_t count) {
    static const struct {
        const char *name;
        unsigned bit;
    } commands[] = {{"solve", SPR_FOR_SOLVE},   {"moves", SPR_FOR_SOLVE | SPR_FOR_MOVES},
                    {"play", SPR_FOR_PLAY},     {"sequence", SPR_FOR_SEQUENCE},
                    {"graphs", SPR_FOR_GRAPHS}, {"products", SPR_FOR_PRODUCTS},
                    {"value", SPR_FOR_VALUE}};
    question->command_name = count ? *words : "";
    for (size_t i = 0; i < SPR_COUNT(commands); i++)
        if (strcasecmp(question->command_name, commands[i].name) == 0)
            question->command = commands[i].bit, question->command_name = commands[i].name;
    bool has_game = question->command & (SPR_FOR_SOLVE | SPR_FOR_SEQUENCE | SPR_FOR_PLAY) && count > 1;
    question->game_name = has_game ? words[1] : "";
    question->game = has_game ? spr_question_play_of(question, spr_names_match(spr_games(), words[1])) : NULL;
    for (size_t i = 1U + has_game; i < count; i++) *SPR_PUSH(&question->operands) = words[i];
}

const spr_game *spr_question_play_of(const spr_question *question, const spr_game *game) {
    return game && question->misere && spr_game_misere(game) ? spr_game_misere(game) : game;
}

bool spr_question_check_game(const spr_question *question, spr_error *error) {
    const spr_game *game = question->game;
    if (!game) return !*question->game_name || spr_names_find(spr_games(), question->game_name, error);
    return !question->misere || game->rules->misere ||
           spr_fail(error, SPR_BAD_INPUT, "--misere is for games that the last move wins, and %s is not one",
                    game->name);
}

char *spr_question_keep(spr_question *question, spr_bytes *text) {
    spr_bytes_text(text);
    char *kept = *SPR_PUSH(&question->kept) = (char *)text->data;
    *text = (spr_bytes){0};
    return kept;
}

void spr_question_add_operands(spr_question *question, spr_bytes *words) {
    char *rest = NULL;
    for (char *word = strtok_r(spr_question_keep(question, words), " ", &rest); word;
         word = strtok_r(NULL, " ", &rest))
        *SPR_PUSH(&question->operands) = word;
}

spr_question spr_question_begin_normal(const spr_question *typed) {
    spr_question normal = {typed->command,
                           typed->game,
                           typed->command_name,
                           typed->game ? typed->game->name : "",
                           .position = typed->position,
                           .after =
                               typed->after && typed->after[strspn(typed->after, " ")] ? typed->after : NULL,
                           .certificate = typed->certificate ? "FILE" : NULL,
                           .terms = typed->terms,
                           .no_terms = typed->no_terms,
                           .simple = typed->simple && typed->command != SPR_FOR_PRODUCTS,
                           .misere = typed->misere,
                           .top = typed->top,
                           .limit = typed->limit,
                           .shard = typed->shard,
                           .key_version = typed->game ? typed->game->key_version : 0};
    for (size_t i = 0; i < typed->at.count; i++) *SPR_PUSH(&normal.at) = typed->at.items[i];
    if (typed->game && typed->game->ruleset) {
        spr_bytes build = spr_bytes_format("%016" PRIx64, spr_game_build(typed->game));
        normal.build = spr_question_keep(&normal, &build);
    }
    return normal;
}

/* Ends the text at the separator, and returns what follows that; or an empty text if there is none. */
static char *cut(char *text, const char *separator) {
    char *end = strstr(text, separator);
    if (!end) return text + strlen(text);
    *end = '\0';
    return end + strlen(separator);
}

void spr_split_options(char *text, spr_named_texts *options) {
    for (char *name = cut(text, " --"), *next = NULL; *name; name = next) {
        next = cut(name, " --");
        *SPR_PUSH(options) = (spr_named_text){name, cut(name, " ")};
    }
}

static void put_option(spr_bytes *text, const char *name, const char *value) {
    if (value) spr_bytes_printf(text, " --%s%s%s", name, *value ? " " : "", value);
}

/* The order is that of release 1.0.0, whose checkpoints must still match. */
void spr_question_write(const spr_question *question, spr_bytes *text) {
    spr_bytes_printf(text, "%s%s%s", question->command_name, *question->game_name ? " " : "",
                     question->game_name);
    for (size_t i = 0; i < question->operands.count; i++)
        spr_bytes_printf(text, " %s", question->operands.items[i]);
    spr_read_options_describe(&question->reading, text);
    if (question->position) spr_bytes_printf(text, " --position %s", question->position);
    put_option(text, "after", question->after);
    put_option(text, "numbered", question->numbered ? "" : NULL);
    put_option(text, "certificate", question->certificate);
    put_option(text, "product", question->product);
    if (question->terms) spr_bytes_printf(text, " --terms %" PRIu64, question->terms);
    put_option(text, "no-terms", question->no_terms ? "" : NULL);
    for (size_t i = 0; i < question->at.count; i++) {
        spr_range range = question->at.items[i];
        spr_bytes_printf(text, "%s%" PRIu64, i ? "," : " --at ", range.first);
        if (range.last > range.first)
            spr_bytes_printf(text, "..%" PRIu64 ":%" PRIu64, range.last, range.step);
    }
    put_option(text, "simple", question->simple ? "" : NULL);
    put_option(text, "misere", question->misere ? "" : NULL);
    put_option(text, "build", question->build);
    for (size_t i = 0; i < question->game_options.count; i++)
        put_option(text, question->game_options.items[i].name, question->game_options.items[i].text);
    put_option(text, "notation", question->notation);
    for (size_t i = 0; i < question->where.count; i++)
        spr_bytes_printf(text, "%s%s", i ? "," : " --where ", question->where.items[i]);
    put_option(text, "columns", question->columns);
    if (question->top) spr_bytes_printf(text, " --top %" PRIu64, question->top);
    put_option(text, "by", question->by);
    put_option(text, "per", question->per);
    if (question->limit) spr_bytes_printf(text, " --limit %" PRIu64, question->limit);
    if (question->shard.count)
        spr_bytes_printf(text, " --shard %" PRIu64 "/%" PRIu64, question->shard.number,
                         question->shard.count);
}

bool spr_question_has_file(const spr_question *question) {
    for (size_t i = 0; i < question->operands.count; i++)
        if (strcmp(question->operands.items[i], "-") == 0) return true;
    return false;
}
