#include "oracle/entry.h"

#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/outfile.h"
#include "base/path.h"

#define RULE_FIELD "rule"

enum {
    BLOCK_SIZE = 64 * 1024,
    HEADER_BLOCK_SIZE = 4096,
    LONGEST_HEADER = 1024 * 1024
};

static const char *const field_names[ORACLE_FIELD_COUNT] = {
    "revision", "sha256", "action", "date", "origin", "platform", "note", "variant"};

static bool read_header(struct oracle_entry *entry, struct buffer *header, struct diag *diag)
{
    const char *end;

    while (!(end = text_find(buffer_text(header), TEXT("\n\n")))) {
        char *room = buffer_reserve(header, HEADER_BLOCK_SIZE);
        ssize_t count = input_read(&entry->input, room, HEADER_BLOCK_SIZE, diag);

        if (count < 0)
            return false;
        if (!count || header->length > LONGEST_HEADER)
            return diag_set(diag, FILE_PLACE(entry->input.name),
                            "no blank line ends the header: the file is damaged, or its line ends "
                            "were changed");
        header->length += (size_t)count;
    }

    header->length = (size_t)(end - header->data);
    entry->start = (off_t)header->length + 2;
    return true;
}

static bool parse_field(struct oracle_entry *entry, struct text line, unsigned number)
{
    struct text name;

    if (!text_next_word(&line, &name))
        return false;

    if (text_is(name, RULE_FIELD)) {
        entry->rules_line = entry->rules.length ? entry->rules_line : number;
        buffer_printf(&entry->rules, "%.*s\n", TEXT_ARG(text_trim(line)));
        return true;
    }

    for (size_t i = 0; i < ORACLE_FIELD_COUNT; i++) {
        if (text_is(name, field_names[i]) && !entry->fields[i]) {
            entry->fields[i] = arena_string(&entry->arena, text_trim(line));
            return true;
        }
    }
    return false;
}

static bool parse_header(struct oracle_entry *entry, struct text header, struct diag *diag)
{
    struct place place = {entry->input.name, 1};
    struct text line;

    if (!text_next_line(&header, &line) || !text_is(line, ORACLE_FORMAT))
        return diag_set(diag, place, "expected '" ORACLE_FORMAT "'");

    while (text_next_line(&header, &line)) {
        if (!parse_field(entry, line, ++place.line))
            return diag_set(diag, place, "this is no field of a header, or repeats one");
    }
    return entry->fields[ORACLE_SHA256] || diag_set(diag, place, "the header has no sha256");
}

bool oracle_entry_open(struct oracle_entry *entry, const char *path, struct diag *diag)
{
    struct buffer header = {0};
    bool opened = input_open(&entry->input, path, diag) && read_header(entry, &header, diag) &&
                  parse_header(entry, buffer_text(&header), diag);

    buffer_free(&header);
    return opened;
}

void oracle_entry_set(struct oracle_entry *entry, enum oracle_field field, const char *value)
{
    char *copy = value ? arena_string(&entry->arena, text_of(value)) : NULL;

    for (char *at = copy; at && *at; at++) {
        if ((unsigned char)*at < ' ')
            *at = ' ';
    }
    entry->fields[field] = copy;
}

void oracle_entry_set_rules(struct oracle_entry *entry, struct text rules)
{
    entry->rules.length = 0;
    buffer_add(&entry->rules, rules);
}

void oracle_entry_stamp(struct oracle_entry *entry, const char *action)
{
    time_t now = time(NULL);
    struct tm parts;
    char date[32];

    strftime(date, sizeof(date), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    oracle_entry_set(entry, ORACLE_DATE, date);
    oracle_entry_set(entry, ORACLE_ACTION, action);
}

bool oracle_entry_create(struct oracle_entry *entry, struct num_data data, const char *origin,
                         struct diag *diag)
{
    struct utsname system;

    if (!num_data_spool(data, &entry->input, diag))
        return false;

    if (uname(&system) == 0) {
        char *platform = xasprintf("%s %s", system.sysname, system.machine);

        oracle_entry_set(entry, ORACLE_PLATFORM, platform);
        free(platform);
    }
    oracle_entry_set(entry, ORACLE_ORIGIN, origin ? origin : entry->input.name);
    return true;
}

unsigned long oracle_entry_revision(const struct oracle_entry *entry)
{
    return entry->fields[ORACLE_REVISION] ? strtoul(entry->fields[ORACLE_REVISION], NULL, 10) : 0;
}

bool oracle_entry_rules(const struct oracle_entry *entry, struct num_rules *rules,
                        struct diag *diag)
{
    return num_rules_parse(rules, buffer_text(&entry->rules),
                           (struct place){entry->input.name, entry->rules_line}, diag);
}

struct num_data oracle_entry_data(const struct oracle_entry *entry)
{
    lseek(entry->input.descriptor, entry->start, SEEK_SET);
    return (struct num_data){.input = &entry->input};
}

/* Passes the output to a stream or else to a digester. */
static bool pour(const struct oracle_entry *entry, FILE *out, struct digester *digester,
                 struct diag *diag)
{
    const struct input *input = oracle_entry_data(entry).input;
    char *block = xmalloc(BLOCK_SIZE);
    ssize_t count;

    while ((count = input_read(input, block, BLOCK_SIZE, diag)) > 0) {
        if (out)
            fwrite(block, 1, (size_t)count, out);
        else
            digester_add(digester, (struct text){block, (size_t)count});
    }
    free(block);
    return count == 0;
}

static bool compute_digest(const struct oracle_entry *entry, struct digest *digest,
                           struct diag *diag)
{
    struct digester digester;

    digester_start(&digester);
    bool read = pour(entry, NULL, &digester, diag);
    *digest = digester_finish(&digester);
    return read;
}

bool oracle_entry_verify(const struct oracle_entry *entry, struct diag *diag)
{
    struct digest digest;

    return compute_digest(entry, &digest, diag) &&
           (strcmp(digest.hex, entry->fields[ORACLE_SHA256]) == 0 ||
            diag_set(diag, FILE_PLACE(entry->input.name),
                     "the content does not have its checksum; restore the file, or replace it "
                     "with 'toracle put --force'"));
}

bool oracle_entry_print(const struct oracle_entry *entry, FILE *out, struct diag *diag)
{
    return pour(entry, out, NULL, diag);
}

static void write_header(const struct oracle_entry *entry, FILE *out)
{
    struct text rules = buffer_text(&entry->rules);
    struct text rule;

    fputs(ORACLE_FORMAT "\n", out);
    for (size_t i = 0; i < ORACLE_FIELD_COUNT; i++) {
        if (entry->fields[i])
            fprintf(out, "%s %s\n", field_names[i], entry->fields[i]);
    }
    while (text_next_line(&rules, &rule))
        fprintf(out, RULE_FIELD " %.*s\n", TEXT_ARG(rule));
    fputc('\n', out);
}

bool oracle_entry_save(struct oracle_entry *entry, const char *path, struct diag *diag)
{
    struct digest digest;
    struct outfile file;

    if (!entry->fields[ORACLE_SHA256]) {
        if (!compute_digest(entry, &digest, diag))
            return false;
        oracle_entry_set(entry, ORACLE_SHA256, digest.hex);
    }

    char *folder = path_folder(path);
    bool opened = path_make_folders(folder, diag) && outfile_open(&file, path, diag);

    free(folder);
    if (!opened)
        return false;

    write_header(entry, file.stream);
    if (oracle_entry_print(entry, file.stream, diag))
        return outfile_commit(&file, diag);

    outfile_abandon(&file);
    return false;
}

void oracle_entry_close(struct oracle_entry *entry)
{
    if (entry->input.name)
        input_close(&entry->input);
    buffer_free(&entry->rules);
    arena_free(&entry->arena);
    *entry = (struct oracle_entry){0};
}
