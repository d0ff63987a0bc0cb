#include "tspec/config.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/path.h"
#include "xdm/document.h"
#include "xml/resolve.h"

enum {
    MEBIBYTE = 1024 * 1024,
    DEFAULT_OUTPUT_LIMIT = 4,
    HIGHEST_OUTPUT_LIMIT = 1024
};

const char *const tspec_stage_names[STAGE_COUNT] = {"check", "compile", "run"};

/* Each of these can come with status 1, and would then pass for a rejection. */
static const char usual_crashes[] =
    "[Ii]nternal compiler error|PLEASE submit a bug report|"
    "(?:ERROR|WARNING|SUMMARY|FATAL): \\w+Sanitizer|:\\d+:\\d+: runtime error: |"
    "Exception in thread \"|An exception has occurred in the compiler|"
    "Error: (?:Could not find or load main class|Unable to access jarfile)|"
    "Traceback \\(most recent call last\\):";

/* The command runs in the scratch folder, where a tool that misses its script may well exit 1. */
static void warn_of_relative_files(const struct tspec_config *config, struct template_words words,
                                   struct value element)
{
    for (size_t i = 1; i < words.count; i++) {
        const char *word = template_constant(&words.items[i]);

        if (word && *word != '/' && path_is_file(heap_adopt(path_join(config->folder, word))))
            diag_warn(node_place(element),
                      "the command runs in a scratch folder; write {config}/%s for the file here",
                      word);
    }
}

static void read_command(struct tspec_config *config, struct value element, struct diag *diag)
{
    const char *statuses = markup_attribute(element, "reject");
    struct text rest = text_of(statuses ? statuses : "1");
    struct text status;

    markup_check(element, "stage reject", "#text", diag);
    struct tspec_command command = {
        markup_choice(element, "stage", TSPEC_STAGES, STAGE_CHECK, diag),
        template_parse_command(element, config->folder, diag),
    };

    while (text_next_word(&rest, &status))
        command.rejects[markup_number(element, status, 1, TSPEC_HIGHEST_STATUS, diag)] = true;
    if (config->commands.count && command.stage <= LIST_LAST(config->commands).stage)
        markup_error(diag, element, "each command needs its own stage, in the order " TSPEC_STAGES);

    warn_of_relative_files(config, command.words, element);
    HEAP_ADD(config->commands, command);
}

static void read_wrapper(struct tspec_config *config, struct value element, struct diag *diag)
{
    markup_check(element, "for file", "#text", diag);
    struct tspec_wrapper wrapper = {markup_required(element, "for", diag),
                                    markup_required(element, "file", diag),
                                    markup_block(node_string(element))};

    if (!wrapper.text.length)
        wrapper.text = TEXT("{fragment}\n");
    if (!text_find(wrapper.text, TEXT("{fragment}")))
        markup_error(diag, element, "the wrapper has no {fragment}");
    LIST_EACH (other, config->wrappers) {
        if (strcmp(other->kind, wrapper.kind) == 0)
            markup_error(diag, element, "there is already a wrapper for %s", wrapper.kind);
    }
    HEAP_ADD(config->wrappers, wrapper);
}

static void read_variable(struct tspec_config *config, struct value element, struct diag *diag)
{
    struct text value = node_attribute_text(element, "value");

    markup_check(element, "name value", "", diag);
    struct tspec_variable variable = {markup_required(element, "name", diag),
                                      .is_removed = !value.data};

    if (strchr(variable.name, '='))
        markup_error(diag, element, "the name of a variable cannot hold '='");
    if (value.data)
        variable.value = template_parse(value, config->folder, element, diag);
    HEAP_ADD(config->variables, variable);
}

static struct regex *read_pattern(struct value element, struct diag *diag)
{
    return tspec_pattern(text_of(markup_required(element, "pattern", diag)), element, diag);
}

static void read_replacement(struct tspec_config *config, struct value element, struct diag *diag)
{
    const char *with = markup_attribute(element, "with");

    markup_check(element, "pattern with", "", diag);
    HEAP_ADD(config->replacements,
             (struct tspec_replacement){read_pattern(element, diag), text_of(with ? with : "")});
}

static void read_crash(struct tspec_config *config, struct value element, struct diag *diag)
{
    markup_check(element, "pattern", "", diag);
    HEAP_ADD(config->crashes, read_pattern(element, diag));
}

static void read_selector(struct tspec_config *config, struct value element, struct diag *diag)
{
    struct tspec_selector selector = {
        markup_is(element, "exclude"), markup_attribute(element, "tag"),
        markup_attribute(element, "path"), markup_attribute(element, "reason")};

    markup_check(element, "tag path reason", "", diag);
    if (!selector.tag && !selector.path)
        markup_error(diag, element, "<%s> needs a tag or a path", node_name(element)->local);
    if (selector.tag && (!*selector.tag || strpbrk(selector.tag, " ,")))
        markup_error(diag, element, "name one tag in each <%s>", node_name(element)->local);

    if (selector.path && text_ends_with(text_of(selector.path), TEXT("/")))
        selector.path = heap_string((struct text){selector.path, strlen(selector.path) - 1});
    if (selector.path && text_starts_with(text_of(selector.path), TEXT("./")))
        selector.path += 2;
    HEAP_ADD(config->selectors, selector);
}

static const struct {
    const char *name;
    void (*read)(struct tspec_config *config, struct value element, struct diag *diag);
} parts[] = {{"command", read_command},     {"wrapper", read_wrapper}, {"env", read_variable},
             {"replace", read_replacement}, {"crash", read_crash},     {"include", read_selector},
             {"exclude", read_selector}};

static void read_root(struct tspec_config *config, struct value root, struct diag *diag)
{
    struct text limit = node_attribute_text(root, "output-limit");

    markup_check_root(root, "testConfig", diag);
    markup_check(root, "tool version output-limit default-crashes",
                 "command wrapper env replace crash include exclude", diag);
    markup_required(root, "tool", diag);
    config->tool = tspec_tool_attribute(root, diag);
    config->output_limit =
        MEBIBYTE * (limit.data ? markup_number(root, limit, 1, HIGHEST_OUTPUT_LIMIT, diag)
                               : DEFAULT_OUTPUT_LIMIT);
    if (!markup_attribute(root, "default-crashes") || markup_flag(root, "default-crashes", diag))
        HEAP_ADD(config->crashes, tspec_pattern(text_of(usual_crashes), root, diag));

    ELEMENT_EACH (child, root) {
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (markup_is(child, parts[i].name))
                parts[i].read(config, child, diag);
        }
    }

    if (!config->commands.count)
        markup_error(diag, root, "there is no <command>");
}

/* From a scratch folder, a relative entry would miss the tool and find another of its name. */
static void anchor_search_path(void)
{
    const char *setting = getenv("PATH");
    char *rest = setting ? heap_string(text_of(setting)) : NULL;
    struct buffer anchored = HEAP_BUFFER;

    for (const char *folder; (folder = strsep(&rest, ":"));)
        buffer_printf(&anchored, "%s%s",
                      *folder == '/' ? folder : heap_adopt(path_absolute(folder)), rest ? ":" : "");
    if (setting)
        setenv("PATH", buffer_string(&anchored), true);
}

bool tspec_config_read(struct tspec_config *config, const char *path, struct diag *diag)
{
    const char *absolute = heap_adopt(path_absolute(path));
    struct value document = document_read_code(path, diag);

    anchor_search_path();
    xml_note_file_read(absolute);
    config->folder = heap_adopt(path_folder(absolute));
    if (!value_is_empty(document))
        read_root(config, node_first_element(document), diag);
    return !diag->message;
}

const struct tspec_command *tspec_judged_command(const struct tspec_config *config,
                                                 const struct tspec_case *description)
{
    if (description->stage == STAGE_UNNAMED)
        return description->is_negative ? config->commands.items : &LIST_LAST(config->commands);

    LIST_EACH (command, config->commands) {
        if (command->stage == description->stage)
            return command;
    }
    return NULL;
}

/* The glob may match any run of whole names in the way from the configuration to the file. */
static bool path_matches(const struct tspec_config *config, const char *glob, const char *path)
{
    const char *way = *glob == '/' ? path : heap_adopt(path_relative(path, config->folder));

    while (fnmatch(glob, way, FNM_PATHNAME | FNM_LEADING_DIR) != 0) {
        const char *slash = strchr(way, '/');

        if (!slash)
            return false;
        way = slash + 1;
    }
    return true;
}

static bool selects(const struct tspec_config *config, const struct tspec_selector *selector,
                    const struct tspec_test *test)
{
    const struct tspec_suite *suite = test->description->suite;

    if (selector->tag && !markup_lists(test->identity.tags, text_of(selector->tag)))
        return false;
    if (!selector->path || path_matches(config, selector->path, suite->path))
        return true;

    LIST_EACH (input, test->description->inputs) {
        const char *name = tspec_input_name(test, input);

        if (name && path_matches(config, selector->path, tspec_path(suite, name)))
            return true;
    }
    return false;
}

static const char *reason_to_exclude(const struct tspec_config *config,
                                     const struct tspec_test *test)
{
    bool has_inclusions = false;
    bool is_included = false;

    LIST_EACH (selector, config->selectors) {
        bool is_selected = selects(config, selector, test);
        const char *subject = selector->tag ? selector->tag : selector->path;

        if (selector->excludes && is_selected)
            return heap_printf("excluded for %s: %s", config->tool,
                               selector->reason ? selector->reason : subject);
        has_inclusions |= !selector->excludes;
        is_included |= is_selected;
    }
    return has_inclusions && !is_included ? heap_printf("not included for %s", config->tool) : NULL;
}

const char *tspec_reason_to_skip(const struct tspec_config *config, const struct tspec_test *test)
{
    const struct tspec_case *description = test->description;

    if (description->skip)
        return description->skip;
    if (!tspec_judged_command(config, description))
        return heap_printf("%s has no %s stage", config->tool,
                           tspec_stage_names[description->stage]);
    return reason_to_exclude(config, test);
}
