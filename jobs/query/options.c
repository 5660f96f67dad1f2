#include "jobs/query/options.h"

#include <ctype.h>
#include <getopt.h>
#include <pthread.h>

#include "io/plot/sequences.h"
#include "io/text/text.h"
#include "solver/games/registry.h"

enum { MOST_THREADS = 4096, DEFAULT_MAX_TERMS = 1000000000, DEFAULT_CHECKPOINT_SECONDS = 600 };
enum { FIRST_CODE = 256, OPERAND = 1 }; /* what getopt_long returns */
enum { STREAMS = SPR_FOR_SOLVE | SPR_FOR_GRAPHS | SPR_FOR_PRODUCTS, RUNS = SPR_FOR_SEQUENCE | STREAMS };
enum {
    GAMES = SPR_FOR_SOLVE | SPR_FOR_PLAY,
    READERS = STREAMS | SPR_FOR_CONFORM | SPR_FOR_PLAY,
    SELECTORS = RUNS | SPR_FOR_VALUE | SPR_FOR_SHOW,
    COLUMNS = SELECTORS | SPR_FOR_PLOT,
    TABLES = RUNS | SPR_FOR_VALUE | SPR_FOR_SHOW | SPR_FOR_LIST | SPR_FOR_VERIFY | SPR_FOR_MERGE,
    ANY = TABLES | SPR_FOR_HELP | SPR_FOR_SUBMIT | SPR_FOR_PLOT | SPR_FOR_CONFORM | SPR_FOR_PLAY
};

typedef enum value_kind {
    FLAG,
    TEXT,
    LIST,
    WORDS,
    TEXTS,
    COUNT,
    SIZE,
    DURATION,
    RANGES,
    FORMAT,
    SHARD,
    INPUT_FORMAT,
    HEADER,
    ENDS,
    NUMBERING,
    ENCODING,
    OF_GAME /* the game reads it */
} value_kind;

typedef struct option_spec {
    const char *name, *placeholder;
    unsigned commands;
    value_kind kind;
    size_t field;
    const char *summary;
    uint64_t most; /* for counts, which all start at 1 */
    char letter;
} option_spec;

#define FIELD(name) offsetof(spr_options, name)
static const option_spec common[] = {
    {"terms", "N", SPR_FOR_SEQUENCE, COUNT, FIELD(question.terms),
     .summary = "print the values up to n = N instead of periods", .most = SPR_LARGEST_N},
    {"at", "N,N,...", SPR_FOR_SEQUENCE, RANGES, FIELD(question.at),
     .summary = "print the values at just these n, up to 10^18", .most = SPR_LARGEST_N},
    {"max-terms", "N", SPR_FOR_SEQUENCE, COUNT, FIELD(max_terms),
     .summary = "leave a sequence open after N terms (default 10^9)", .most = SPR_LARGEST_N},
    {"no-terms", NULL, SPR_FOR_SEQUENCE, FLAG, FIELD(question.no_terms),
     .summary = "store the periods without the values"},
    {"by-period", NULL, SPR_FOR_SEQUENCE | SPR_FOR_SHOW, FLAG, FIELD(by_period),
     .summary = "with --format latex: set each sequence in rows of one period"},
    {"kernel", "NAME", SPR_FOR_SEQUENCE, TEXT, FIELD(kernel),
     .summary = "avx512, avx2 or portable (default: the fastest here)"},
    {"info", NULL, SPR_FOR_SHOW, FLAG, FIELD(info),
     .summary = "print how the file was made, or how far its run has got"},
    {"figure", "NAME", SPR_FOR_PLOT, TEXT, FIELD(plot.figure),
     .summary = "sequence, table, periods, heatmap, counts, products or thermograph"},
    {"range", "A..B", SPR_FOR_PLOT, TEXT, FIELD(plot.range),
     .summary = "the n to show, or for periods the values of the parameter"},
    {"per-row", "N", SPR_FOR_PLOT, COUNT, FIELD(plot.per_row),
     .summary = "table: the terms in a row (default: 12, or to suit the period)",
     .most = SPR_WIDEST_TERM_TABLE},
    {"title", "TEXT", SPR_FOR_PLOT, TEXT, FIELD(plot.title),
     .summary = "replace the title; an empty one leaves out the heading"},
    {"position", "P", GAMES | SPR_FOR_CONFORM, TEXT, FIELD(question.position),
     .summary = "a letter for each vertex as L..R, the tokens' vertices as 0,3, or all"},
    {"after", "MOVES", GAMES, WORDS, FIELD(question.after),
     .summary = "make these moves first, such as 'L:1 R:4'; it may be repeated"},
    {"misere", NULL, RUNS | SPR_FOR_PLAY, FLAG, FIELD(question.misere),
     .summary = "whoever cannot move wins"},
    {"second", NULL, SPR_FOR_PLAY, FLAG, FIELD(second), .summary = "let sprague make the first move"},
    {"side", "L|R", SPR_FOR_PLAY, TEXT, FIELD(side), .summary = "whose moves you make, in a partizan game"},
    {"numbered", NULL, READERS & ~SPR_FOR_CONFORM & ~SPR_FOR_PRODUCTS, FLAG, FIELD(question.numbered),
     .summary = "call the vertices by their numbers from 0, and not by a file's names"},
    {"certificate", "FILE", SPR_FOR_SOLVE | SPR_FOR_VERIFY, TEXT, FIELD(question.certificate),
     .summary = "a proof of each outcome or Grundy value: solve writes it, and verify reads it"},
    {"notation", "N", STREAMS | SPR_FOR_VALUE, TEXT, FIELD(question.notation),
     .summary = "braces, cgsuite, shared (named subvalues) or full (braces at any size)"},
    {"product", "A,B", SPR_FOR_PRODUCTS, LIST, FIELD(question.product),
     .summary = "names, formulas or all (default: the seven names)"},
    {"columns", "A,B", COLUMNS, LIST, FIELD(question.columns),
     .summary = "the columns, after those that identify a row; gap=edges-grundy makes one"},
    {"where", "TEST", COLUMNS, TEXTS, FIELD(question.where),
     .summary = "keep the rows that meet it, such as 'outcome=P and edges>2*vertices'"},
    {"count-by", "A,B", COLUMNS, LIST, FIELD(count_by),
     .summary = "print these columns and a count instead of rows"},
    {"top", "K", SELECTORS, COUNT, FIELD(question.top),
     .summary = "print only the K rows in which --by is largest", .most = SPR_LARGEST_N},
    {"by", "EXPRESSION", SELECTORS, TEXT, FIELD(question.by),
     .summary = "what --top goes by; with a minus sign, the smallest come first"},
    {"per", "A,B", SELECTORS, LIST, FIELD(question.per),
     .summary = "take --top rows for each value of these columns"},
    {"limit", "N", SELECTORS, COUNT, FIELD(question.limit),
     .summary = "stop after the first N rows that match", .most = SPR_LARGEST_N},
    {"time-each", "T", RUNS | SPR_FOR_VALUE | SPR_FOR_VERIFY, DURATION, FIELD(time_each),
     .summary = "give up on a row after this long, such as 90s, 10m or 2h"},
    {"sample", "N", SPR_FOR_VERIFY, COUNT, FIELD(sample),
     .summary = "how many rows to solve again (default 100000)", .most = SPR_LARGEST_N},
    {"seed", "N", SPR_FOR_VERIFY, COUNT, FIELD(seed), .summary = "choose another sample",
     .most = SPR_LARGEST_N},
    {"simple", NULL, RUNS | SPR_FOR_PLAY, FLAG, FIELD(question.simple),
     .summary = "merge repeated edges, and drop loops and weights"},
    {"input-format", "F", READERS, INPUT_FORMAT, FIELD(question.reading.format),
     .summary = "lines, edges, adjacency, matrix, dimacs, metis, mtx, pd or planar-code"},
    {"header", "KIND", READERS, HEADER, FIELD(question.reading.header),
     .summary = "what the first row of an edge list is: names, counts or none"},
    {"ends", "A,B", READERS, ENDS, FIELD(question.reading.ends),
     .summary = "the columns of an edge list that hold the ends, by name or number"},
    {"vertices", "KIND", READERS, NUMBERING, FIELD(question.reading.vertices),
     .summary = "names, or numbers whose gaps are isolated vertices"},
    {"encoding", "NAME", READERS, ENCODING, FIELD(question.reading.encoding),
     .summary = "of files without a byte-order mark, such as windows-1252 (default UTF-8)"},
    {"allow-empty", NULL, READERS, FLAG, FIELD(question.reading.allow_empty),
     .summary = "accept a file or a pipe that has no graph"},
    {"no-shared-table", NULL, SPR_FOR_SOLVE, FLAG, FIELD(no_shared_table),
     .summary = "ranks keep their transpositions to themselves"},
    {"one-table", NULL, SPR_FOR_SOLVE, FLAG, FIELD(one_table),
     .summary = "make the ranks' tables one for every hard position, whatever the network"},
    {"format", "F", TABLES, FORMAT, FIELD(format),
     .summary =
         "table, tsv, csv, json, latex, dot, graph6 or bfile (default: table on a terminal, else tsv)"},
    {"output", "FILE.h5", RUNS | SPR_FOR_VALUE | SPR_FOR_MERGE | SPR_FOR_PLOT, TEXT, FIELD(output),
     .summary = "write HDF5, and print only the first rows and a summary", .letter = 'o'},
    {"force", NULL, RUNS | SPR_FOR_VALUE | SPR_FOR_MERGE | SPR_FOR_PLOT, FLAG, FIELD(force),
     .summary = "replace the output file, whatever it holds"},
    {"time-limit", "T", RUNS | SPR_FOR_VERIFY, DURATION, FIELD(time_limit),
     .summary = "stop cleanly after this long"},
    {"checkpoint-every", "T", RUNS, DURATION, FIELD(checkpoint_every),
     .summary = "with -o, save the work this often (default 10m)"},
    {"shard", "I/N", RUNS, SHARD, FIELD(question.shard),
     .summary = "do only the Ith of N parts; 'merge' joins their files"},
    {"threads", "N", RUNS | SPR_FOR_PLAY | SPR_FOR_VALUE | SPR_FOR_VERIFY, COUNT, FIELD(threads),
     .summary = "threads for each rank (default: its share of the processors)", .most = MOST_THREADS},
    {"memory", "SIZE", RUNS | SPR_FOR_PLAY | SPR_FOR_VALUE | SPR_FOR_VERIFY, SIZE, FIELD(memory),
     .summary = "memory for each rank, such as 4G (default: 3/4 of its share)"},
    {"estimate", NULL, RUNS, FLAG, FIELD(estimate),
     .summary = "print only what the run would cost, from a trial of under 30 s"},
    {"progress", NULL, RUNS | SPR_FOR_VERIFY, FLAG, FIELD(progress),
     .summary = "report progress from the start, not only on a long run"},
    {"stats", NULL, RUNS, FLAG, FIELD(stats), .summary = "print counters on standard error"},
    {"help", NULL, ANY, FLAG, FIELD(help), .summary = "describe the command", .letter = 'h'},
    {"version", NULL, ANY, FLAG, FIELD(version), .summary = "print the version"},
};

/* All the options: those above, and after --notation those of the games. */
static SPR_VECTOR(option_spec) specs;

/* Games may share a name. One that a common option has is left out, and spr_main then refuses the game. */
static void list_game_option(const spr_game *game, const spr_game_option *own) {
    if (spr_names_match(SPR_NAMES("", common), own->name)) return;
    unsigned commands = GAMES | (game->ruleset ? SPR_FOR_CONFORM : 0U);
    option_spec *known = (option_spec *)spr_names_match(
        (spr_names){"", specs.items, specs.count, sizeof *specs.items}, own->name);
    if (!known)
        *SPR_PUSH(&specs) =
            (option_spec){own->name, own->placeholder, commands, OF_GAME, .summary = own->summary};
    if (!known || !game->ruleset) return;
    static SPR_VECTOR(spr_bytes) summaries;
    *SPR_PUSH(&summaries) = spr_bytes_format("%s; %s", known->summary, own->summary);
    known->summary = spr_bytes_text(&summaries.items[summaries.count - 1]);
    known->commands |= commands;
}

static void list_game_options(void) {
    const spr_game *games = spr_games().items;
    for (const spr_game *game = games; game < games + spr_games().count; game++)
        for (const spr_game_option *own = game->options ? game->options->table : NULL; own && own->name;
             own++)
            list_game_option(game, own);
}

static void list_options(void) {
    for (const option_spec *spec = common; spec < common + SPR_COUNT(common); spec++) {
        *SPR_PUSH(&specs) = *spec;
        if (spec->field == FIELD(question.notation)) list_game_options();
    }
}

static spr_names all_options(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_options);
    return (spr_names){"option", specs.items, specs.count, sizeof *specs.items};
}

/* An option such as --columns may be given again, to extend its list. */
static void extend_list(spr_options *options, const char **list, char between, const char *more) {
    spr_bytes joined = {0};
    if (*list) spr_bytes_printf(&joined, "%s%c%s", *list, between, more);
    *list = *list ? spr_question_keep(&options->question, &joined) : more;
}

static bool set_value(spr_options *options, const option_spec *spec, const char *text, spr_error *error) {
    void *field = (char *)options + spec->field;
    *SPR_PUSH(&options->given) = spec->name;
    switch (spec->kind) {
    case FLAG: *(bool *)field = true; return true;
    case TEXT: *(const char **)field = text; return true;
    case LIST: extend_list(options, field, ',', text); return true;
    case WORDS: extend_list(options, field, ' ', text); return true;
    case TEXTS: *SPR_PUSH((spr_texts *)field) = text; return true;
    case DURATION: return spr_parse_duration(text, field, error);
    case COUNT: return spr_parse_count(text, 1, spec->most, field, error);
    case SIZE: return spr_parse_size(text, field, error);
    case RANGES: return spr_parse_ranges(text, 1, spec->most, field, error);
    case SHARD: return spr_shard_parse(text, field, error);
    case FORMAT: return spr_format_find(text, field, error);
    case INPUT_FORMAT: return spr_input_format_find(text, field, error);
    case HEADER: return spr_header_find(text, field, error);
    case NUMBERING: return spr_numbering_find(text, field, error);
    case ENDS: return spr_ends_check(*(const char **)field = text, error);
    case ENCODING: return spr_encoding_check(*(const char **)field = text, error);
    case OF_GAME:
        *SPR_PUSH(&options->question.game_options) = (spr_named_text){spec->name, text ? text : ""};
        return true;
    }
    return false;
}

/* Abbreviations are refused, since each new option could change what one means. */
static const option_spec *find_spec(const char *word, spr_error *error) {
    bool is_long = word[1] == '-';
    for (size_t i = 0; !is_long && i < SPR_COUNT(common); i++)
        if (common[i].letter == word[1] && (common[i].placeholder || !word[2])) return &common[i];
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 1 + is_long, "="), word + 1 + is_long);
    const option_spec *spec = spr_names_find(all_options(), name, error);
    if (spec && is_long && strcmp(spec->name, name) == 0) return spec;
    if (spec) spr_error_set(error, SPR_BAD_INPUT, "write --%s", spec->name);
    spr_error_locate(error, "%s", word);
    return NULL;
}

static bool take_option(spr_options *options, int code, const char *word, spr_error *error) {
    const option_spec *spec = find_spec(word, error);
    if (!spec) return false;
    if (code == '?') return spr_fail(error, SPR_BAD_INPUT, "--%s takes no value", spec->name);
    if (code == ':' || (optarg && optarg != word + 2 && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0))
        return spr_fail(error, SPR_BAD_INPUT, "%s needs a value: %s", word, spec->placeholder);
    return set_value(options, spec, optarg, error) ||
           spr_error_locate(error, "--%s '%s'", spec->name, optarg);
}

/* Such as -1/2 or -{1|0}, which no option looks like. */
static bool is_negative_value(const spr_options *options, const char *word) {
    return options->words.count && strcasecmp(*options->words.items, "value") == 0 && *word == '-' &&
           word[1] && word[1] != '-' && (word[1] == 'v' || !islower((unsigned char)word[1]));
}

bool spr_options_parse(spr_options *options, int argc, char **argv, bool on_terminal, spr_error *error) {
    *options = (spr_options){.format = on_terminal ? SPR_FORMAT_TABLE : SPR_FORMAT_TSV,
                             .max_terms = DEFAULT_MAX_TERMS,
                             .checkpoint_every = DEFAULT_CHECKPOINT_SECONDS};
    struct option *known = spr_alloc(all_options().count + 1, sizeof *known);
    for (size_t i = 0; i < specs.count; i++)
        known[i] = (struct option){specs.items[i].name, specs.items[i].placeholder != NULL, NULL,
                                   FIRST_CODE + (int)i};
    opterr = 0;
    optind = 0; /* which also forgets an earlier command line */
    bool ok = true;
    for (int word = 1, code = 0; ok && (code = getopt_long(argc, argv, "-:o:h", known, NULL)) != -1;
         word = optind) {
        if (code == OPERAND) *SPR_PUSH(&options->words) = optarg;
        ok = code == OPERAND || take_option(options, code, argv[word], error);
        while (optind < argc && is_negative_value(options, argv[optind]))
            *SPR_PUSH(&options->words) = argv[optind++];
        if (options->words.count == 1 && strcasecmp(*options->words.items, "submit") == 0)
            break; /* it reads the rest itself */
    }
    while (optind < argc) *SPR_PUSH(&options->words) = argv[optind++];
    spr_question_set_words(&options->question, options->words.items, options->words.count);
    free(known);
    return ok;
}

static void read_stored_option(spr_options *options, spr_named_text stored) {
    spr_question *question = &options->question;
    const option_spec *spec = spr_names_match(all_options(), stored.name);
    bool asks = spec && (spec->kind == OF_GAME || spec->field - FIELD(question) < sizeof *question);
    if (strcmp(stored.name, "build") == 0)
        question->build = stored.text;
    else if (!asks)
        question->unknown = stored.name;
    else if (!set_value(options, spec, stored.text, &(spr_error){0}) && spec->kind != ENCODING)
        question->damaged =
            stored.name; /* an encoding is no fault, though only another machine may know it */
}

void spr_question_read(spr_question *question, const char *text) {
    SPR_AUTO(spr_options) options = {0};
    char *copy = *SPR_PUSH(&options.question.kept) = spr_copy_text(text, strlen(text)), *rest = NULL;
    SPR_AUTO_FREE spr_named_texts stored = {0};
    spr_split_options(copy, &stored);
    for (size_t i = 0; i < stored.count; i++) read_stored_option(&options, stored.items[i]);
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        *SPR_PUSH(&options.words) = word;
    spr_question_set_words(&options.question, options.words.items, options.words.count);
    *question = options.question;
    options.question = (spr_question){0};
}

void spr_options_free(spr_options *options) {
    spr_free_all((void *)options->words.items, (void *)options->given.items);
    spr_question_free(&options->question);
}

bool spr_options_check(const spr_options *options, const char *command, unsigned bit, spr_error *error) {
    for (size_t i = 0; i < options->given.count; i++) {
        const option_spec *spec = spr_names_find(all_options(), options->given.items[i], error);
        if (!(spec->commands & bit))
            return spr_fail(error, SPR_BAD_INPUT, "--%s is not an option of '%s'; see 'sprague help %s'",
                            spec->name, command, command);
        if (spec->field == FIELD(checkpoint_every) && !options->output)
            return spr_fail(error, SPR_BAD_INPUT,
                            "--checkpoint-every needs -o FILE.h5, beside which the work is saved");
    }
    return !options->one_table || !options->no_shared_table ||
           spr_fail(error, SPR_BAD_INPUT, "--one-table cannot be combined with --no-shared-table");
}

static bool suits_selecting(const spr_question *question, spr_error *error) {
    if (question->top && !question->by)
        return spr_fail(error, SPR_BAD_INPUT, "--top needs --by, as in --top 5 --by grundy");
    if (!question->top && (question->by || question->per))
        return spr_fail(error, SPR_BAD_INPUT, "--%s needs --top K", question->by ? "by" : "per");
    if (question->top && question->limit)
        return spr_fail(error, SPR_BAD_INPUT, "give --top or --limit, not both");
    return !question->certificate || !spr_question_selects(question) ||
           spr_fail(error, SPR_BAD_INPUT,
                    "--certificate cannot go with --top or --limit; find the graphs first, and pipe them "
                    "from --format graph6");
}

bool spr_options_suit_rows(const spr_options *options, spr_error *error) {
    const spr_question *question = &options->question;
    const char *rival = options->format == SPR_FORMAT_GRAPH6 ? "--format graph6"
                        : options->format == SPR_FORMAT_DOT  ? "--format dot"
                        : question->columns                  ? "--columns"
                        : question->top                      ? "--top"
                        : question->limit                    ? "--limit"
                                                             : NULL;
    if (options->count_by && rival)
        return spr_fail(error, SPR_BAD_INPUT, "--count-by prints its own columns, and cannot go with %s",
                        rival);
    return suits_selecting(question, error) &&
           (!question->top || options->format != SPR_FORMAT_BFILE ||
            spr_fail(error, SPR_BAD_INPUT, "a b-file has its terms in order, so it cannot go with --top"));
}

bool spr_options_suit_by_period(const spr_options *options, spr_error *error) {
    const spr_question *question = &options->question;
    const struct {
        bool given;
        const char *name;
    } rivals[] = {{question->columns, "--columns"}, {options->count_by, "--count-by"},
                  {question->terms, "--terms"},     {question->at.count, "--at"},
                  {question->top, "--top"},         {question->limit, "--limit"},
                  {options->info, "--info"},        {options->output, "-o; give it to 'show' afterwards"}};
    for (size_t i = 0; options->by_period && i < SPR_COUNT(rivals); i++)
        if (rivals[i].given)
            return spr_fail(error, SPR_BAD_INPUT, "--by-period prints whole sequences, and cannot go with %s",
                            rivals[i].name);
    return !options->by_period || options->format == SPR_FORMAT_LATEX ||
           spr_fail(error, SPR_BAD_INPUT, "--by-period needs --format latex");
}

void spr_option_describe(char letter, const char *name, const char *placeholder, const char *summary,
                         FILE *stream) {
    char usage[64], short_form[8] = "";
    if (letter) snprintf(short_form, sizeof short_form, "-%c, ", letter);
    snprintf(usage, sizeof usage, "%s--%s %s", short_form, name, placeholder ? placeholder : "");
    fprintf(stream, "  %-24s%s\n", usage, summary);
}

void spr_options_describe(unsigned bit, FILE *stream) {
    for (const option_spec *spec = all_options().items; spec < specs.items + specs.count; spec++)
        if (bit == SPR_FOR_PLOT ? spec->commands == bit : spec->commands & bit && spec->commands != ANY)
            spr_option_describe(spec->letter, spec->name, spec->placeholder, spec->summary, stream);
}
