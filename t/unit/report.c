/* Ids, the runner's selection, packing, thinning, line alignment and the XML writer. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "../tap.h"
#include "base/input.h"
#include "render/align.h"
#include "report/ids.h"
#include "report/reader.h"
#include "report/runner.h"
#include "report/series.h"
#include "xml/write.h"

enum {
    TEST_COUNT = 6
};

static struct report_ids ids;
static struct report_test tests[TEST_COUNT];
static char path[] = "/tmp/xtc-report-XXXXXX";

static unsigned random_below(unsigned limit)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % limit;
}

static void check_buffer(struct buffer *actual, const char *expected, const char *title)
{
    tap_text(buffer_text(actual), expected, title);
    buffer_free(actual);
}

static void test_ids(void)
{
    const struct report_group *suite = report_ids_suite(&ids, "./a/../s.xtc", "Suite");
    const struct report_group *group = report_ids_group(&ids, suite, NULL, " a\n b ", NO_PLACE);
    const char *titles[] = {"x", "x~2", "x", NULL, "f[1]"};
    struct buffer seen = {0};

    for (size_t i = 0; i < COUNT_OF(titles); i++)
        tests[i] = report_ids_test(&ids, i < 4 ? group : suite, NULL, titles[i], NO_PLACE);
    tests[5] = report_ids_test(&ids, group, "named", "last", NO_PLACE);

    for (size_t i = 0; i < TEST_COUNT; i++)
        buffer_printf(&seen, "%s\n", tests[i].id);
    check_buffer(&seen,
                 "s.xtc::a b::x\ns.xtc::a b::x~2\ns.xtc::a b::x~3\ns.xtc::a b::~1\ns.xtc::f[1]\n"
                 "s.xtc::named\n",
                 "ids are unique, with ordinals only where needed");
}

/* Appends the numbers of the tests that were selected, and the exit status. */
static void run(struct runner_options options, struct buffer *seen)
{
    options.report = (struct report_options){.output = path, .quiet = true};
    struct runner *runner = runner_start(&options, (struct report_run){0});

    for (size_t i = 0; i < TEST_COUNT; i++) {
        if (runner_select(runner, &tests[i], 1)) {
            buffer_printf(seen, "%zu", i);
            tests[i].status = i == 4 ? STATUS_FAIL : STATUS_PASS;
            runner_add(runner, &tests[i]);
        }
    }
    buffer_printf(seen, "=%d", runner_finish(runner));
}

static void note_rerun(void *seen, const struct report_event *event)
{
    if (event->test && event->test->rerun)
        buffer_add_string(seen, event->test->rerun);
}

static void test_selection(void)
{
    static const char *cases[][2] = {
        {"x", "02=0"},       {"a b", "01235=0"}, {"s.xtc::f[1]", "4=1"},   {"named", "5=0"},
        {"a b > l*", "5=0"}, {"nothing", "=2"},  {"s.xtc::f\\[1]", "4=1"},
    };
    struct buffer seen = {0};
    struct diag diag = {0};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run((struct runner_options){.only = {cases[i], 1}}, &seen);
        check_buffer(&seen, cases[i][1], cases[i][0]);
    }

    report_read((char *[]){path}, 1, note_rerun, &seen);
    check_buffer(&seen, "report --only 's.xtc::f\\[1]' | xtc-text", "a failure gets its command");

    for (unsigned shard = 1; shard <= 4; shard++)
        run((struct runner_options){.shard = shard, .shard_count = 4}, &seen);
    check_buffer(&seen, "04=115=02=03=0", "shards share out the tests");

    run((struct runner_options){.list = true, .shard = 2, .shard_count = 4}, &seen);
    input_read_file(path, &seen, &diag);
    check_buffer(&seen, "=0s.xtc::a b::x~2\ns.xtc::named\n", "a list runs nothing");
}

static void test_packing(void)
{
    struct report_point point = {1, 2, 3, true};
    struct report_test test = tests[0];
    struct buffer bytes = {0};
    struct buffer seen = {0};
    struct arena arena = {0};
    char output[] = "a\0b";

    test.outputs = (struct report_items){&(struct report_item){"stdout", {output, 3}}, 1};
    test.series = &(struct report_series){"column", &point, 1, 1};
    test.series_count = 1;
    test.expected.text = TEXT("");
    report_test_pack(&test, &bytes);
    report_test_pack(&test, &bytes);
    output[2] = '!';
    point.actual = 0;

    for (struct text rest = buffer_text(&bytes); report_test_unpack(&rest, &test, &arena);) {
        xml_add_legible(&seen, report_item_text(test.outputs, "stdout"));
        buffer_printf(&seen, " %s %g %d%d;", report_suite_of(&test)->title,
                      test.series->points->actual, !test.expected.text.data,
                      !test.actual.text.data);
    }
    check_buffer(&seen, "a␀b Suite 3 01;a␀b Suite 3 01;", "packed tests are whole copies");
    buffer_free(&bytes);
    arena_free(&arena);
}

static void test_thinning(void)
{
    struct series_thinner thinner = {0};
    unsigned found = 0;
    bool in_order = true;

    for (int i = 0; i < 1000000; i++) {
        double value = i == 333333 ? -9 : random_below(100) / 100.0;
        double actual = i == 500001 ? NAN : i == 777777 ? value + 1e-9 : value;

        series_add(&thinner, (struct report_point){i, value, actual, i == 900009});
    }

    struct report_series series = series_result(&thinner, "column");
    for (size_t i = 0; i < series.count; i++) {
        double x = series.points[i].x;

        found += x == 333333 || x == 500001 || x == 777777 || x == 900009;
        in_order = in_order && (!i || series.points[i - 1].x < x);
    }
    tap_check(found == 4 && in_order && series.count <= 3584 && series.total == 1000000,
              "thinning keeps a peak, a NaN, the largest error and a failure");
    series_free(&thinner);
}

static size_t longest_common(const line_list *left, const line_list *right)
{
    size_t lengths[16][16] = {0};

    for (size_t i = 0; i < left->count; i++) {
        for (size_t j = 0; j < right->count; j++) {
            size_t without =
                lengths[i][j + 1] > lengths[i + 1][j] ? lengths[i][j + 1] : lengths[i + 1][j];

            lengths[i + 1][j + 1] =
                text_equal(left->items[i].text, right->items[j].text) ? lengths[i][j] + 1 : without;
        }
    }
    return lengths[left->count][right->count];
}

static bool aligns_random_lines(void)
{
    line_list sides[2] = {0};
    struct buffer common[2] = {0};

    for (size_t side = 0; side < 2; side++) {
        for (unsigned count = random_below(16); count; count--)
            LIST_ADD(sides[side], (struct aligned_line){{&"abc"[random_below(3)], 1}});
    }

    align_lines(&sides[0], &sides[1]);
    for (size_t side = 0; side < 2; side++) {
        LIST_EACH (line, sides[side])
            buffer_add(&common[side], line->common ? line->text : TEXT(""));
    }

    bool right = text_equal(buffer_text(&common[0]), buffer_text(&common[1])) &&
                 common[0].length == longest_common(&sides[0], &sides[1]);
    for (size_t side = 0; side < 2; side++) {
        free(sides[side].items);
        buffer_free(&common[side]);
    }
    return right;
}

static void test_alignment(void)
{
    bool right = true;

    for (int i = 0; right && i < 5000; i++)
        right = aligns_random_lines();
    tap_check(right, "aligned lines are a longest common subsequence");
}

static void test_xml_writer(void)
{
    struct buffer out = {0};
    struct xml_writer *xml = xml_writer_to_buffer(&out, 0);

    xml_write_start(xml, "a");
    xml_write_attribute(xml, "b", "\"<\n\t");
    xml_write_text(xml, TEXT("]]>&\r\0\033\xFF\xEF\xBF\xBE\xED\xA0\x80é"));
    xml_write_comment(xml, TEXT("--a-"));
    xml_write_instruction(xml, "p", TEXT("?>"));
    xml_writer_finish(xml);
    check_buffer(
        &out,
        "<a b=\"&quot;&lt;&#10;&#9;\">]]&gt;&amp;&#13;␀␛\\xFF\\xEF\\xBF\\xBE\\xED\\xA0\\x80é"
        "<!--- -a- --><?p ? >?></a>\n",
        "any bytes stay well-formed text");
}

int main(void)
{
    close(mkstemp(path));

    test_ids();
    test_selection();
    test_packing();
    test_thinning();
    test_alignment();
    test_xml_writer();

    unlink(path);
    report_ids_free(&ids);
    return tap_finish();
}
