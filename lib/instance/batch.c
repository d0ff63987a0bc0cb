/* The manifest and the tests grow in files, so that memory does not grow with the batch. */
#include "instance/batch.h"

#include <inttypes.h>

#include "base/spool.h"
#include "bundle/archive.h"
#include "instance/folder.h"
#include "instance/listing.h"
#include "xml/write.h"

struct batch {
    struct batch_options options;
    struct diag *diag;
    struct outfile output;
    struct packer *packer;
    struct folder folder;
    FILE *manifest;
    FILE *tests;               /* a spool, or the stream of `tests_file` */
    struct outfile tests_file; /* in a folder */
    struct xml_writer *tests_writer;
    struct buffer name;
    struct buffer content;
    struct buffer line;
};

static void list(struct batch *batch, struct listing_line line)
{
    batch->line.length = 0;
    listing_add(&batch->line, line);
    fwrite(batch->line.data, 1, batch->line.length, batch->manifest);
}

static void list_fact(struct batch *batch, const char *name, const char *value)
{
    if (value)
        list(batch, (struct listing_line){{text_of(name), text_of(value)}});
}

static bool open_target(struct batch *batch)
{
    const char *path = batch->options.path;

    if (batch->options.form == BATCH_FOLDER)
        return folder_open(&batch->folder, path, batch->diag);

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
        list_option(batch, name, heap_printf("%" PRIu64, number));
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

static bool begin_tests(struct batch *batch)
{
    if (batch->packer)
        batch->tests = spool_open(batch->diag);
    else if (folder_create(&batch->folder, LISTING_TESTS_NAME, &batch->tests_file))
        batch->tests = batch->tests_file.stream;
    if (!batch->tests)
        return false;

    list_fact(batch, "tests", LISTING_TESTS_NAME);
    batch->tests_writer =
        xml_writer_to_stream(batch->tests, XML_WRITE_DECLARATION | XML_WRITE_INDENT);
    xml_write_start(batch->tests_writer, "tests");
    return true;
}

static bool begin_lists(struct batch *batch, const struct generator *generator)
{
    batch->manifest =
        batch->packer ? spool_open(batch->diag) : folder_begin_manifest(&batch->folder);
    if (!batch->manifest)
        return false;

    fputs(LISTING_FIRST_LINE "\n", batch->manifest);
    list_fact(batch, "schema", generator->grammar->schema->path);
    list_options(batch, generator);
    return !batch->options.has_tests || begin_tests(batch);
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
    struct outfile file;

    if (!folder_create(&batch->folder, batch->name.data, &file))
        return false;

    list_instance(batch, instance);
    fwrite(batch->content.data, 1, batch->content.length, file.stream);
    if (folder_flush_manifest(&batch->folder, batch->manifest))
        return outfile_commit(&file, batch->diag);

    outfile_abandon(&file);
    return false;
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

static bool pack_spool(struct batch *batch, FILE *spool, const char *name)
{
    char block[BUFSIZ];
    size_t size;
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
    list_fact(batch, "count",
              heap_printf("%" PRIu64, generator->valid_count + generator->invalid_count));

    if (batch->packer)
        return (!batch->tests || pack_spool(batch, batch->tests, LISTING_TESTS_NAME)) &&
               pack_spool(batch, batch->manifest, LISTING_NAME);
    return (!batch->tests || outfile_commit(&batch->tests_file, batch->diag)) &&
           folder_finish_manifest(&batch->folder, batch->manifest);
}

static bool close_target(struct batch *batch, bool is_well)
{
    if (batch->manifest)
        fclose(batch->manifest);
    if (batch->tests && batch->packer)
        fclose(batch->tests);
    if (batch->tests_file.stream)
        outfile_abandon(&batch->tests_file);
    folder_close(&batch->folder);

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
    struct batch batch = {options, diag, .name = HEAP_BUFFER, .content = HEAP_BUFFER,
                          .line = HEAP_BUFFER};
    bool has_lists = options.form == BATCH_ARCHIVE || options.form == BATCH_FOLDER;
    bool is_well = open_target(&batch) && (!has_lists || begin_lists(&batch, generator)) &&
                   generator_run(generator, take, &batch, diag);

    if (batch.tests_writer)
        xml_writer_finish(batch.tests_writer);
    return close_target(&batch, is_well && (!has_lists || finish_lists(&batch, generator)));
}
