#include "render/plot.h"

#include <math.h>

#define EXPECTED_COLOUR "#3b82f6"
#define ACTUAL_COLOUR "#e07b00"
#define FAILURE_COLOUR "#e5484d"
#define HALF_OPAQUE "80"

enum {
    WIDTH = 640,
    HEIGHT = 272,
    LEFT = 86,
    RIGHT = WIDTH - 8,
    VALUES_TOP = 26,
    VALUES_BOTTOM = 166,
    ERRORS_TOP = 184,
    ERRORS_BOTTOM = 250,
    MARGIN = 5,
    /* Up to this many points are also drawn as dots. */
    FEW_POINTS = 60
};

struct range {
    double low;
    double high;
};

struct panel {
    struct xml_writer *xml;
    const struct report_series *series;
    struct range across;
    struct range up;
    int top;
    int bottom;
};

typedef double reading(const struct report_point *point);

static double x_of(const struct report_point *point)
{
    return point->x;
}

static double expected_of(const struct report_point *point)
{
    return point->expected;
}

static double actual_of(const struct report_point *point)
{
    return point->actual;
}

static double error_of(const struct report_point *point)
{
    return point->actual - point->expected;
}

static struct range widened(struct range range, const struct report_series *series, reading *read)
{
    for (size_t i = 0; i < series->count; i++) {
        double value = read(&series->points[i]);

        if (isfinite(value) && value < range.low)
            range.low = value;
        if (isfinite(value) && value > range.high)
            range.high = value;
    }
    return range;
}

/* In halves, since the width of a range can be beyond a double. */
static int scaled(struct range range, double value, int from, int to)
{
    double width = range.high / 2 - range.low / 2;
    double share = width > 0 ? (value / 2 - range.low / 2) / width : 0.5;

    return (int)(from + share * (to - from) + 0.5);
}

static int across(const struct panel *panel, const struct report_point *point)
{
    return scaled(panel->across, point->x, LEFT + MARGIN, RIGHT - MARGIN);
}

static int up(const struct panel *panel, double value)
{
    return scaled(panel->up, value, panel->bottom - MARGIN, panel->top + MARGIN);
}

/* Frees `path`. */
static void write_path(struct xml_writer *xml, struct buffer *path, const char *colour,
                       const char *width)
{
    if (path->length) {
        xml_write_start(xml, "path");
        xml_write_attribute(xml, "stroke", colour);
        xml_write_attribute(xml, "stroke-width", width);
        xml_write_attribute_text(xml, "d", buffer_text(path));
        xml_write_end(xml);
    }
    buffer_free(path);
}

static void write_label(struct xml_writer *xml, int x, int y, const char *anchor,
                        const char *colour, const char *text)
{
    xml_write_start(xml, "text");
    xml_write_attribute_format(xml, "x", "%d", x);
    xml_write_attribute_format(xml, "y", "%d", y);
    xml_write_attribute(xml, "text-anchor", anchor);
    xml_write_attribute(xml, "fill", colour);
    xml_write_text(xml, text_of(text));
    xml_write_end(xml);
}

static void write_number(struct xml_writer *xml, int x, int y, const char *anchor, int digits,
                         double number)
{
    char text[32];

    snprintf(text, sizeof(text), "%.*g", digits, number);
    if (isfinite(number))
        write_label(xml, x, y, anchor, "currentColor", text);
}

static void write_frame(const struct panel *panel)
{
    struct buffer frame = {0};

    buffer_printf(&frame, "M%d %dH%dV%dH%dz", LEFT, panel->top, RIGHT, panel->bottom, LEFT);
    write_path(panel->xml, &frame, "#8888", "1");

    write_number(panel->xml, LEFT - 6, panel->top + 10, "end", 4, panel->up.high);
    write_number(panel->xml, LEFT - 6, panel->bottom - 1, "end", 4, panel->up.low);
}

/* The line breaks off at a value that is not finite. */
static void write_curve(const struct panel *panel, reading *read, const char *colour,
                        const char *width, const char *dot_width)
{
    const struct report_series *series = panel->series;
    struct buffer line = {0};
    struct buffer dots = {0};
    int last_x = -1;
    int last_y = -1;

    for (size_t i = 0; i < series->count; i++) {
        double value = read(&series->points[i]);

        if (!isfinite(value)) {
            last_x = -1;
            continue;
        }

        int x = across(panel, &series->points[i]);
        int y = up(panel, value);
        if (x != last_x || y != last_y)
            buffer_printf(&line, last_x < 0 ? "M%d %dh0" : "L%d %d", x, y);
        if (series->count <= FEW_POINTS)
            buffer_printf(&dots, "M%d %dh0", x, y);
        last_x = x;
        last_y = y;
    }

    write_path(panel->xml, &line, colour, width);
    write_path(panel->xml, &dots, colour, dot_width);
}

/* A dot for each failure, or a bar where its error is not a number. */
static void write_failures(const struct panel *panel)
{
    struct buffer dots = {0};
    struct buffer bars = {0};

    for (size_t i = 0; i < panel->series->count; i++) {
        const struct report_point *point = &panel->series->points[i];

        if (point->failed && isfinite(error_of(point)))
            buffer_printf(&dots, "M%d %dh0", across(panel, point), up(panel, error_of(point)));
        else if (point->failed)
            buffer_printf(&bars, "M%d %dV%d", across(panel, point), VALUES_TOP, ERRORS_BOTTOM);
    }

    write_path(panel->xml, &bars, FAILURE_COLOUR, "1");
    write_path(panel->xml, &dots, FAILURE_COLOUR, "7");
}

static void begin_picture(struct xml_writer *xml, const struct report_series *series)
{
    xml_write_start(xml, "svg");
    xml_write_attribute_format(xml, "viewBox", "0 0 %d %d", WIDTH, HEIGHT);
    xml_write_attribute_format(xml, "width", "%d", WIDTH);
    xml_write_attribute(xml, "role", "img");
    xml_write_attribute_format(xml, "aria-label", "%s: expected, actual and error", series->name);
    xml_write_attribute(xml, "fill", "none");
    xml_write_attribute(xml, "font-size", "12");
    xml_write_attribute(xml, "stroke-linecap", "round");
    xml_write_attribute(xml, "stroke-linejoin", "round");

    write_label(xml, LEFT, 16, "start", "currentColor", series->name);
    write_label(xml, RIGHT - 130, 16, "end", EXPECTED_COLOUR, "━ expected");
    write_label(xml, RIGHT - 64, 16, "end", ACTUAL_COLOUR, "─ actual");
    write_label(xml, RIGHT, 16, "end", FAILURE_COLOUR, "● failed");
    write_label(xml, LEFT - 6, (ERRORS_TOP + ERRORS_BOTTOM) / 2 + 4, "end", "currentColor",
                "error");
}

void plot_series(struct xml_writer *xml, const struct report_series *series)
{
    const struct range none = {INFINITY, -INFINITY};
    struct range rows = widened(none, series, x_of);
    struct range values = widened(widened(none, series, expected_of), series, actual_of);
    struct range errors = widened((struct range){0, 0}, series, error_of);
    struct panel above = {xml, series, rows, values, VALUES_TOP, VALUES_BOTTOM};
    struct panel below = {xml, series, rows, errors, ERRORS_TOP, ERRORS_BOTTOM};

    begin_picture(xml, series);
    write_number(xml, LEFT, HEIGHT - 6, "start", 12, rows.low);
    write_number(xml, RIGHT, HEIGHT - 6, "end", 12, rows.high);

    write_frame(&above);
    write_curve(&above, expected_of, EXPECTED_COLOUR HALF_OPAQUE, "5", "9");
    write_curve(&above, actual_of, ACTUAL_COLOUR, "1.5", "4");

    write_frame(&below);
    write_curve(&below, error_of, "currentColor", "1", "3");
    write_failures(&below);
    xml_write_end(xml);
}
