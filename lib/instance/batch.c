/* The manifest and the tests grow in files, so that memory does not grow with the batch. */
#include "instance/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/outfile.h"
#include "base/path.h"
#include "base/spool.h"
#include "bundle/archive.h"
#include "instance/listing.h"
#include "xml/write.h"

/* In a folder, the manifest while it grows: after an interruption it still says what is ours. */
#define UNFINISHED_NAME LISTING_NAME ".part"

struct batch {
    struct batch_options options;
    struct diag *diag;
    struct outfile output;
    struct packer *packer;
    int folder;
    FILE *manifest;
    FILE *tests;
    struct xml_writer *tests_writer;
    struct buffer name;
    struct buffer content;
    struct buffer line;
};

static const char *path_in_folder(const struct batch *batch, const char *name)
{
    return heap_adopt(path_join(batch->options.path, name));
}

static bool fail_in_folder(const struct batch *batch, const char *name, const char *action)
{
    if (errno != EEXIST)
        return diag_set_errno(batch->diag, path_in_folder(batch, name), action);
    return diag_set(
        batch->diag, FILE_PLACE(path_in_folder(batch, name)),
        "this file is in the way, and no manifest lists it; move it, or use another folder");
}

static bool remove_file(const struct batch *batch, const char *name)
{
    return unlinkat(batch->folder, name, 0) == 0 || errno == ENOENT ||
           fail_in_folder(batch, name, "remove");
}

static bool remove_listed(const struct batch *batch, struct text text)
{
    struct listing_line line;
    struct text fault;

    listing_next(&text, &line);

    bool is_ours =
        listing_parse_name(line.fields[1], &fault) || text_is(line.fields[1], LISTING_TESTS_NAME);

    return !is_ours || remove_file(batch, heap_string(line.fields[1]));
}

/* Removes a manifest, if there is one, and the files that it lists. */
static bool remove_previous(const struct batch *batch, const char *name)
{
    FILE *stream = fopen(path_in_folder(batch, name), "re");
    char *line = NULL;
    size_t size = 0;
    bool is_well = true;

    if (!stream)
        return errno == ENOENT || fail_in_folder(batch, name, "read");

    if (getline(&line, &size, stream) < 0 || !listing_is_first_line(text_of(line)))
        is_well = diag_set(batch->diag, FILE_PLACE(path_in_folder(batch, name)),
                           "this is not a manifest of xsd-gen; move it, or use another folder");
    while (is_well && getline(&line, &size, stream) > 0)
        is_well = remove_listed(batch, text_of(line));

    free(line);
    fclose(stream);
    return is_well && remove_file(batch, name);
}

static int create_file(const struct batch *batch, const char *name)
{
    int descriptor = openat(batch->folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (descriptor < 0)
        fail_in_folder(batch, name, "create");
    return descriptor;
}

static FILE *open_spool(const struct batch *batch, const char *name)
{
    if (batch->options.form != BATCH_FOLDER)
        return spool_open(batch->diag);

    int descriptor = create_file(batch, name);

    return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

static void list(struct batch *batch, struct listing_line line)
{
    batch->line.length = 0;
    listing_add(&batch->line, line);
    fwrite(batch->line.data, 1, batch->line.length, batch->manifest);
    if (batch->options.form == BATCH_FOLDER)
        fflush(batch->manifest);
}

static void list_fact(struct batch *batch, const char *name, const char *value)
{
    if (value)
        list(batch, (struct listing_line){{text_of(name), text_of(value)}});
}

static bool open_target(struct batch *batch)
{
    const char *path = batch->options.path;

    if (batch->options.form == BATCH_FOLDER) {
        if (!path_make_folders(path, batch->diag))
            return false;

        batch->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (batch->folder < 0)
            return diag_set_errno(batch->diag, path, "open");
        return remove_previous(batch, LISTING_NAME) && remove_previous(batch, UNFINISHED_NAME);
    }

    if (!outfile_open(&batch->output, path, batch->diag))
        return false;
    if (batch->options.form != BATCH_ARCHIVE)
        return true;

    batch->packer =
        packer_open(batch->output.stream, path ? archive_format_of_path(path) : NULL, batch->diag);
    return batch->packer;
}

static void list_option(struct batch *batch, const char *name, const char *value)
{
    list(batch, (struct listing_line){
                    {TEXT("option"), text_of(name), value ? text_of(value) : (struct text){0}}});
}

static void list_number(struct batch *batch, const char *name, uint64_t number)
{
    if (number)
        list_option(batch, name, heap_printf("%llu", (unsigned long long)number));
}

/* Those that make the same documents again. */
static void list_options(struct batch *batch, const struct generator *generator)
{
    const struct generator_options *options = &generator->options;

    if (batch->options.grammar->root)
        list_option(batch, "root", batch->options.grammar->root);
    if (options->strategy != STRATEGY_EACH || options->count)
        list_option(batch, "strategy", strategy_names[options->strategy]);
    list_number(batch, "number", options->count);
    list_number(batch, "seed", batch->options.grammar->seed);
    list_number(batch, "max-occurs", batch->options.grammar->max_occurs);

    if (options->wants_invalid && options->wants_valid)
        list_option(batch, "valid", NULL);
    if (options->wants_invalid)
        list_option(batch, "invalid", NULL);
    if (options->shard)
        list_option(batch, "shard", heap_printf("%u/%u", options->shard, options->shard_count));

    if (batch->options.plan)
        list_option(batch, "plan", batch->options.plan);
    LIST_EACH (path, batch->options.values)
        list_option(batch, "values", *path);
}

static bool begin_lists(struct batch *batch, const struct generator *generator)
{
    batch->manifest = open_spool(batch, UNFINISHED_NAME);
    if (!batch->manifest)
        return false;

    fputs(LISTING_FIRST_LINE "\n", batch->manifest);
    list_fact(batch, "schema", generator->grammar->schema->path);
    list_options(batch, generator);
    if (!batch->options.has_tests)
        return true;

    batch->tests = open_spool(batch, LISTING_TESTS_NAME);
    if (!batch->tests)
        return false;

    list_fact(batch, "tests", LISTING_TESTS_NAME);
    batch->tests_writer =
        xml_writer_to_stream(batch->tests, XML_WRITE_DECLARATION | XML_WRITE_INDENT);
    xml_write_start(batch->tests_writer, "tests");
    return true;
}

static void write_test(struct xml_writer *writer, const char *name, const char *fault)
{
    xml_write_start(writer, "testcase");
    xml_write_attribute_text(writer, "id", text_between(name, strrchr(name, '.')));
    xml_write_attribute(writer, "tags", fault ? heap_printf("invalid %s", fault) : "valid");

    xml_write_start(writer, "input");
    xml_write_start(writer, "file");
    xml_write_attribute(writer, "name", name);
    xml_write_end(writer);
    xml_write_end(writer);

    xml_write_start(writer, "output");
    xml_write_attribute(writer, "type", fault ? "negative" : "positive");
    xml_write_end(writer);
    xml_write_end(writer);
}

static void list_instance(struct batch *batch, const struct instance *instance)
{
    struct text name = buffer_text(&batch->name);

    if (instance->fault)
        list(batch, (struct listing_line){
                        {TEXT("invalid"), name, text_of(instance->fault), instance->about}});
    else
        list(batch, (struct listing_line){{TEXT("valid"), name, instance->about}});

    if (batch->tests_writer)
        write_test(batch->tests_writer, batch->name.data, instance->fault);
}

static bool add_to_folder(struct batch *batch, const struct instance *instance)
{
    struct text rest = buffer_text(&batch->content);
    int descriptor = create_file(batch, batch->name.data);
    ssize_t written = 0;

    if (descriptor < 0)
        return false;

    list_instance(batch, instance);
    while (rest.length && (written = write(descriptor, rest.data, rest.length)) > 0)
        rest = text_after(rest, (size_t)written);
    return (close(descriptor) == 0 && !rest.length) ||
           fail_in_folder(batch, batch->name.data, "write");
}

static bool take(void *context, const struct instance *instance)
{
    struct batch *batch = context;
    FILE *stream = batch->output.stream;

    batch->name.length = batch->content.length = 0;
    listing_add_name(&batch->name, instance->number, instance->fault);
    buffer_string(&batch->name);
    if (batch->options.form == BATCH_READABLE)
        buffer_printf(&batch->content, "==> %s <==%s%.*s\n", batch->name.data,
                      instance->fault ? " " : "", instance->fault ? (int)instance->about.length : 0,
                      instance->about.data);
    xsd_node_write(instance->root, &batch->content);

    if (batch->options.form == BATCH_FOLDER)
        return add_to_folder(batch, instance);

    if (batch->packer) {
        list_instance(batch, instance);
        if (!packer_add(batch->packer, batch->name.data, buffer_text(&batch->content), batch->diag))
            return false;
    } else {
        fwrite(batch->content.data, 1, batch->content.length, stream);
    }
    return !ferror(stream) || diag_set_errno(batch->diag, batch->options.path, "write");
}

static bool finish_spool(struct batch *batch, FILE *spool, const char *name)
{
    char block[BUFSIZ];
    size_t size;

    if (!batch->packer)
        return (fflush(spool) == 0 && !ferror(spool)) || fail_in_folder(batch, name, "write");

    uint64_t length = (uint64_t)ftello(spool);

    if (!spool_rewind(spool, batch->diag) ||
        !packer_begin(batch->packer, name, length, false, batch->diag))
        return false;

    while (!feof(spool) && !ferror(spool) && (size = fread(block, 1, sizeof(block), spool)) > 0) {
        if (!packer_write(batch->packer, (struct text){block, size}, batch->diag))
            return false;
    }
    return !ferror(spool) || diag_set_errno(batch->diag, name, "read");
}

static bool finish_lists(struct batch *batch, const struct generator *generator)
{
    struct buffer summary = HEAP_BUFFER;

    LIST_EACH (shortfall, generator->grammar->shortfalls) {
        struct place place = shortfall->place;

        list(batch, (struct listing_line){
                        {TEXT("unsatisfied"),
                         text_of(place.file ? heap_printf("%s:%u", place.file, place.line) : "-"),
                         text_of(shortfall->message)}});
    }

    coverage_summarize(generator->coverage, &summary);
    if (generator->options.wants_valid)
        list_fact(batch, "coverage", buffer_string(&summary));
    list_fact(
        batch, "count",
        heap_printf("%llu", (unsigned long long)generator->valid_count + generator->invalid_count));

    if ((batch->tests && !finish_spool(batch, batch->tests, LISTING_TESTS_NAME)) ||
        !finish_spool(batch, batch->manifest, LISTING_NAME))
        return false;
    return batch->packer ||
           renameat(batch->folder, UNFINISHED_NAME, batch->folder, LISTING_NAME) == 0 ||
           fail_in_folder(batch, LISTING_NAME, "write");
}

static bool close_target(struct batch *batch, bool is_well)
{
    if (batch->manifest)
        fclose(batch->manifest);
    if (batch->tests)
        fclose(batch->tests);
    if (batch->folder >= 0)
        close(batch->folder);

    if (batch->packer && is_well)
        is_well = packer_finish(batch->packer, batch->diag);
    else if (batch->packer)
        packer_abandon(batch->packer);

    if (batch->output.stream && is_well)
        return outfile_commit(&batch->output, batch->diag);
    if (batch->output.stream)
        outfile_abandon(&batch->output);
    return is_well;
}

bool batch_write(struct generator *generator, struct batch_options options, struct diag *diag)
{
    struct batch batch = {options,
                          diag,
                          .folder = -1,
                          .name = HEAP_BUFFER,
                          .content = HEAP_BUFFER,
                          .line = HEAP_BUFFER};
    bool has_lists = options.form == BATCH_ARCHIVE || options.form == BATCH_FOLDER;
    bool is_well = open_target(&batch) && (!has_lists || begin_lists(&batch, generator)) &&
                   generator_run(generator, take, &batch, diag);

    if (batch.tests_writer)
        xml_writer_finish(batch.tests_writer);
    return close_target(&batch, is_well && (!has_lists || finish_lists(&batch, generator)));
}
