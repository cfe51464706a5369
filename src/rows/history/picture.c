/* Numbers are written as integers or by write_money, as printf's decimal point follows the locale
 * of the program that embeds this. */
#include "rows/history/picture.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, LEFT = 96, RIGHT = 920, TOP = 116, BOTTOM = 480, MARGIN = 32 };
enum { NET, ADJUSTED, LINE_COUNT };

/* Blue and orange, which the colour-blind can tell apart too. */
static const char *const colours[LINE_COUNT] = {"#1854a0", "#e07b1a"};

typedef struct {
    const hand_result *results;
    size_t count;
    bool is_in_blinds;
    double totals[LINE_COUNT];
    double lowest, highest, step; /* of the vertical axis */
} chart;

static int compare_times(const void *first, const void *second) {
    const hand_result *one = first;
    const hand_result *other = second;
    if (one->time != other->time) {
        return one->time < other->time ? -1 : 1;
    }
    return (one->hand > other->hand) - (one->hand < other->hand);
}

static double change_at(const chart *plot, size_t index, int which) {
    const hand_result *result = &plot->results[index];
    const money unit = plot->is_in_blinds ? result->big_blind : ONE_UNIT;
    return unit > 0 ? (double)(which == NET ? result->net : result->adjusted) / (double)unit : 0;
}

/* 1, 2 or 5 times a power of ten, so that an axis has up to eight steps. */
static double round_step(double range, double smallest) {
    double step = smallest;
    for (int i = 0; 8 * step < range; i++) {
        step *= i % 3 == 1 ? 2.5 : 2;
    }
    return step;
}

static void measure(chart *plot) {
    for (size_t i = 0; i < plot->count; i++) {
        plot->is_in_blinds |= strcmp(plot->results[i].currency, plot->results[0].currency) != 0;
    }
    for (size_t i = 0; i < plot->count; i++) {
        for (int which = 0; which < LINE_COUNT; which++) {
            plot->totals[which] += change_at(plot, i, which);
            plot->lowest = fmin(plot->lowest, plot->totals[which]);
            plot->highest = fmax(plot->highest, plot->totals[which]);
        }
    }
    plot->step = round_step(plot->highest - plot->lowest, 0.01);
    plot->lowest = floor(plot->lowest / plot->step) * plot->step;
    plot->highest = fmax(ceil(plot->highest / plot->step) * plot->step, plot->lowest + plot->step);
}

static int x_of(const chart *plot, size_t hands) {
    return LEFT + (int)((uint64_t)hands * (RIGHT - LEFT) / plot->count);
}

static int y_of(const chart *plot, double value) {
    return BOTTOM -
           (int)lround((value - plot->lowest) / (plot->highest - plot->lowest) * (BOTTOM - TOP));
}

/* To the hundredth. */
static money_text show_value(double value) {
    const double most = (double)TOO_MUCH_MONEY / ONE_CENT;
    return show_money(llround(fmax(-most, fmin(most, 100 * value))) * ONE_CENT);
}

static void add_xml_text(buffer *out, const char *words) {
    char shown[512];
    hr_text text = hr_text_in(shown, sizeof shown);
    hr_text_add_escaped(&text, words, strlen(words), 40);
    for (span rest = span_of(shown); !is_empty(rest);) {
        if (take(&rest, "\xEF\xBF\xBE") || take(&rest, "\xEF\xBF\xBF")) {
            buffer_add(out, "&#xFFFD;"); /* XML has no place for these two */
        } else {
            buffer_format(out, strchr("<>&", *rest.at) != NULL ? "&#%d;" : "%c", *rest.at);
            rest.at++;
        }
    }
}

static void add_date(buffer *out, const char *before, uint64_t time) {
    const unsigned date = (unsigned)(time / 1000000000);
    buffer_format(out, "%s%u", before, date / 10000);
    for (unsigned place = 100; place > 0 && date / place % 100 != 0; place /= 100) {
        buffer_format(out, "-%02u", date / place % 100);
    }
}

static void draw_heading(const chart *plot, const char *player, buffer *out) {
    buffer_format(out, "<text x=\"%d\" y=\"40\" font-size=\"20\" font-weight=\"bold\">Winnings of ",
                  MARGIN);
    add_xml_text(out, player);
    buffer_format(out, "</text>\n<text x=\"%d\" y=\"62\" font-size=\"13\" fill=\"#555\">", MARGIN);
    buffer_add_number(out, plot->count);
    buffer_add(out, plot->count == 1 ? " hand" : " hands");
    if (plot->results[0].time != 0) {
        add_date(out, " from ", plot->results[0].time);
        add_date(out, " to ", plot->results[plot->count - 1].time);
    }
    const char *currency = plot->results[0].currency;
    buffer_add(out, ", in ");
    add_xml_text(out, plot->is_in_blinds ? "big blinds" : *currency != '\0' ? currency : "chips");
    buffer_add(out, "</text>\n");
}

static void draw_legend(const chart *plot, buffer *out) {
    static const char *const names[LINE_COUNT] = {"Net", "Adjusted for all-in luck"};
    static const int places[LINE_COUNT] = {MARGIN, 250};
    for (int which = 0; which < LINE_COUNT; which++) {
        buffer_format(out,
                      "<rect x=\"%d\" y=\"84\" width=\"20\" height=\"4\" fill=\"%s\"/>"
                      "<text x=\"%d\" y=\"91\" font-size=\"14\">%s: %s</text>\n",
                      places[which], colours[which], places[which] + 28, names[which],
                      show_value(plot->totals[which]).text);
    }
    buffer_format(out,
                  "<text x=\"%d\" y=\"91\" font-size=\"14\" text-anchor=\"end\">Luck: %s</text>\n",
                  RIGHT, show_value(plot->totals[NET] - plot->totals[ADJUSTED]).text);
}

static void draw_axes(const chart *plot, buffer *out) {
    buffer_add(out, "<g font-size=\"12\" fill=\"#555\" text-anchor=\"end\">\n");
    const int last = (int)lround(plot->highest / plot->step);
    for (int i = (int)lround(plot->lowest / plot->step); i <= last; i++) {
        const int y = y_of(plot, i * plot->step);
        buffer_format(out,
                      "<path d=\"M%d %dH%d\" stroke=\"%s\"/><text x=\"%d\" y=\"%d\">%s</text>\n",
                      LEFT, y, RIGHT, i == 0 ? "#888" : "#e4e4e4", LEFT - 8, y + 4,
                      show_value(i * plot->step).text);
    }
    buffer_add(out, "</g>\n<g font-size=\"12\" fill=\"#555\" text-anchor=\"middle\">\n");
    const size_t step = (size_t)round_step((double)plot->count, 1);
    for (size_t hands = 0; hands <= plot->count; hands += step) {
        buffer_format(out, "<text x=\"%d\" y=\"%d\">", x_of(plot, hands), BOTTOM + 20);
        buffer_add_number(out, hands);
        buffer_add(out, "</text>\n");
    }
    buffer_format(out, "<text x=\"%d\" y=\"%d\">Hands</text>\n</g>\n", (LEFT + RIGHT) / 2,
                  BOTTOM + 42);
}

/* Of the hands that share a column of pixels, only the extremes and the last can be seen. */
static void draw_line(const chart *plot, int which, buffer *out) {
    buffer_format(out,
                  "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"1.6\" "
                  "stroke-linejoin=\"round\" points=\"%d,%d",
                  colours[which], LEFT, y_of(plot, 0));
    double total = 0;
    for (size_t i = 0; i < plot->count;) {
        const int x = x_of(plot, i + 1);
        const size_t first = i;
        double lowest = INFINITY;
        double highest = -INFINITY;
        for (; i < plot->count && x_of(plot, i + 1) == x; i++) {
            total += change_at(plot, i, which);
            lowest = fmin(lowest, total);
            highest = fmax(highest, total);
        }
        if (i > first + 1) {
            buffer_format(out, " %d,%d %d,%d", x, y_of(plot, lowest), x, y_of(plot, highest));
        }
        buffer_format(out, " %d,%d", x, y_of(plot, total));
    }
    buffer_add(out, "\"/>\n");
}

void draw_luck(const char *player, hand_result *results, size_t count, buffer *out) {
    qsort(results, count, sizeof *results, compare_times);
    chart plot = {.results = results, .count = count};
    measure(&plot);
    buffer_format(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\">\n"
                  "<title>A player's net winnings, and the same adjusted for all-in luck</title>\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  WIDTH, HEIGHT, WIDTH, HEIGHT);
    draw_heading(&plot, player, out);
    draw_legend(&plot, out);
    draw_axes(&plot, out);
    draw_line(&plot, ADJUSTED, out);
    draw_line(&plot, NET, out);
    buffer_add(out, "</svg>\n");
}
