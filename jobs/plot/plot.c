/* `plot`: picks a figure for a result file, and writes it as SVG. */
#include <errno.h>
#include <strings.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "io/plot/thermograph.h"
#include "io/store/output_file.h"
#include "jobs/plot/figures.h"
#include "jobs/query/command.h"

enum { RANGE = 1 << 0, PER_ROW = 1 << 1, COLUMNS = 1 << 2, COUNT_BY = 1 << 3 };
enum { SEQUENCE, TABLE, PERIODS, HEATMAP, COUNTS, PRODUCTS, THERMOGRAPH };

typedef struct figure {
    const char *name;
    bool (*draw)(spr_plot *plot, spr_error *error);
    unsigned options; /* which of the figure-specific options it accepts */
} figure;

static const figure figures[] = {
    [SEQUENCE] = {"sequence", spr_plot_sequence, RANGE},
    [TABLE] = {"table", spr_plot_table, RANGE | PER_ROW},
    [PERIODS] = {"periods", spr_plot_periods, RANGE | COLUMNS},
    [HEATMAP] = {"heatmap", spr_plot_heat_map, RANGE},
    [COUNTS] = {"counts", spr_plot_counts, COUNT_BY},
    [PRODUCTS] = {"products", spr_plot_products, COLUMNS},
    [THERMOGRAPH] = {"thermograph", spr_plot_thermographs, 0},
};

static bool has_few_rows(spr_plot *plot) {
    spr_walk walk = {.most = SPR_MOST_THERMOGRAPHS + 1};
    return spr_plot_walk(plot, &walk, &(spr_error){0}) && walk.kept < walk.most;
}

/* An option that only one figure heeds asks for that figure. */
static const figure *natural_figure(spr_plot *plot) {
    static const figure families = {"sequence", spr_plot_families, RANGE};
    const spr_options *options = plot->options;
    if (options->count_by || spr_plot_column(plot, spr_count_column.name, SPR_INTEGER) != SPR_NO_COLUMN)
        return &figures[COUNTS];
    if (options->plot.per_row) return &figures[TABLE];
    if (spr_plot_has_periods(plot) && options->question.columns) return &figures[PERIODS];
    if (spr_plot_has_periods(plot) || spr_plot_has_terms(plot)) return &families;
    if (spr_plot_has_products(plot)) return &figures[PRODUCTS];
    return &figures[spr_plot_has_values(plot) && has_few_rows(plot) ? THERMOGRAPH : COUNTS];
}

static bool check_options(const figure *chosen, const spr_options *options, spr_error *error) {
    static const char *const names[] = {"range", "per-row", "columns", "count-by"};
    const bool given[] = {options->plot.range, options->plot.per_row, options->question.columns,
                          options->count_by};
    for (unsigned i = 0; i < SPR_COUNT(names); i++)
        if (given[i] && !(chosen->options >> i & 1))
            return spr_fail(error, SPR_BAD_INPUT,
                            "--%s does not apply to the figure '%s'; see 'sprague help plot'", names[i],
                            chosen->name);
    return true;
}

static bool draw(const spr_invocation *call, const figure *chosen, spr_bytes *svg, spr_error *error) {
    spr_plot plot;
    bool ok = spr_plot_open(&plot, call->operands[0], call->options, error);
    if (ok && !chosen) chosen = natural_figure(&plot);
    ok = ok && check_options(chosen, call->options, error) && chosen->draw(&plot, error);
    if (ok) spr_plot_note_selection(&plot, chosen != &figures[COUNTS]);
    if (ok) spr_page_finish(&plot.page, spr_result_file_fact(plot.file, "question"), svg);
    spr_plot_close(&plot);
    return ok;
}

static bool names_another_format(const char *path) {
    static const char *const endings[] = {".h5", ".hdf5", ".png", ".pdf", ".eps", ".ps", ".jpg", ".jpeg"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < SPR_COUNT(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0) return true;
    return false;
}

/* Whether its first element is svg, after any declarations and comments. */
static bool holds_svg(const char *path) {
    char head[4096] = "";
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    head[fread(head, 1, sizeof head - 1, stream)] = '\0';
    fclose(stream);
    const char *at = head + strspn(head, "\xef\xbb\xbf \t\r\n");
    if (*at != '<') return false;
    while (at && (at[1] == '?' || at[1] == '!')) at = strchr(at + 1, '<');
    return at && strncmp(at, "<svg", 4) == 0;
}

/* The file that a figure may be written to under this name, which the caller frees. Unless `force` is set, it
 * replaces only another SVG file. */
static char *figure_target(const char *path, bool force, spr_error *error) {
    if (names_another_format(path)) {
        spr_error_set(error, SPR_BAD_INPUT,
                      "a figure is SVG, and '%.400s' is a name for another format; write -o FILE.svg, which "
                      "rsvg-convert turns into PDF or PNG",
                      path);
        return NULL;
    }
    bool occupied = false;
    char *target = spr_output_check(path, &occupied, error);
    if (!target || !occupied || force || holds_svg(target)) return target;
    spr_error_set(error, SPR_BAD_INPUT,
                  "'%.400s' exists and is not an SVG file; choose another name, or add --force to replace it",
                  path);
    free(target);
    return NULL;
}

static bool run(const spr_invocation *call, spr_error *error) {
    const spr_options *options = call->options;
    const figure *chosen = NULL;
    if (options->plot.figure) {
        chosen = spr_names_find(SPR_NAMES("figure", figures), options->plot.figure, error);
        if (!chosen) return spr_error_locate(error, "--figure");
    }
    SPR_AUTO_FREE char *target = NULL;
    if (options->output && strcmp(options->output, "-") != 0) {
        target = figure_target(options->output, options->force, error);
        if (!target) return false;
    }
    SPR_AUTO(spr_bytes) svg = {0};
    bool ok = draw(call, chosen, &svg, error);
    if (ok && target)
        ok = spr_output_write(target, &svg, error);
    else if (ok && fwrite(svg.data, svg.size, 1, stdout) != 1)
        ok = spr_fail(error, SPR_FAILED, "cannot write the figure: %s", strerror(errno));
    return ok;
}

void spr_plot_options_describe(FILE *stream) {
    spr_option_describe(0, "where", "TEST", "draw the rows that meet it", stream);
    spr_option_describe(0, "columns", "A", "periods, products: the column to draw", stream);
    spr_option_describe(0, "count-by", "A,B", "counts: the columns to count", stream);
    spr_option_describe('o', "output", "FILE.svg", "write here instead of to standard output", stream);
    spr_option_describe(0, "force", NULL, "replace the output file even if it is not SVG", stream);
}

const spr_command spr_plot_command = {
    .name = "plot",
    .usage = "FILE.h5 [-o FILE.svg]",
    .summary = "draw a result file as an SVG figure",
    .details =
        "Draws the figure that suits the file, or the one that --figure names: sequence (the terms, with "
        "the\n"
        "start and period marked), table (the terms in rows, with the exceptions marked), periods (against "
        "the\n"
        "parameter that varies), heatmap (the terms of many families), counts, products or thermograph.\n"
        "Large data is binned, and the figure says how.\n\n"
        "Examples:\n"
        "  sprague plot periods.h5 -o periods.svg\n"
        "  sprague plot periods.h5 --where 'family=tadpole(n,3)' --figure table -o table.svg\n"
        "  sprague plot periods.h5 --figure heatmap --range 1..200 -o terms.svg\n"
        "  sprague plot periods.h5 --count-by period -o counts.svg",
    .fewest = 1,
    .most = 1,
    .bit = SPR_FOR_PLOT,
    .run = run,
};
