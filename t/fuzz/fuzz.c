#include "fuzz.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/utf8.h"
#include "xdm/document.h"
#include "xpath/listing.h"
#include "xpath/text_file.h"
#include "xpath/xpath.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */
bool __real_input_open(struct input *input, const char *operand, struct diag *diag);
bool __wrap_input_open(struct input *input, const char *operand, struct diag *diag);
bool __wrap_input_read_file(const char *path, void *content, struct diag *diag);
bool __wrap_path_list(const char *folder, void *names, struct diag *diag);
bool __wrap_path_make_folders(const char *path, struct diag *diag);
bool __real_outfile_open(void *file, const char *path, struct diag *diag);
bool __wrap_outfile_open(void *file, const char *path, struct diag *diag);
noreturn void __wrap_memory_exhausted(void);

static bool refuse(const char *path, struct diag *diag)
{
    return diag_set(diag, FILE_PLACE(path), "no files while fuzzing");
}

bool __wrap_input_open(struct input *input, const char *operand, struct diag *diag)
{
    return operand ? refuse(operand, diag) : __real_input_open(input, NULL, diag);
}

bool __wrap_input_read_file(const char *path, void *content UNUSED, struct diag *diag)
{
    return refuse(path, diag);
}

bool __wrap_path_list(const char *folder, void *names UNUSED, struct diag *diag)
{
    return refuse(folder, diag);
}

bool __wrap_path_make_folders(const char *path, struct diag *diag)
{
    return refuse(path, diag);
}

bool __wrap_outfile_open(void *file, const char *path, struct diag *diag)
{
    return path ? refuse(path, diag) : __real_outfile_open(file, NULL, diag);
}

/* A command would end here, with a message. */
noreturn void __wrap_memory_exhausted(void)
{
    error_raise_fatal("XPDY0130", "out of memory");
}
/* NOLINTEND(bugprone-reserved-identifier) */

struct text fuzz_take_line(struct text *input)
{
    struct text line = TEXT("");

    text_next_line(input, &line);
    return line;
}

bool fuzz_is_string(struct text input)
{
    return utf8_is_valid(input) && xml_characters_length(input) == input.length;
}

void fuzz_feed_stdin(struct text input)
{
    int file = memfd_create("input", 0);

    if (pwrite(file, input.data, input.length, 0) < 0 || dup2(file, STDIN_FILENO) < 0)
        abort();
    close(file);
}

struct value fuzz_document(void)
{
    static struct value document;
    struct xml_source source = {
        .text = TEXT("<?p d?><doc xmlns:n='urn:n' xml:lang='en'><a id='1'>x <b>2</b><!--c--></a>\n"
                     "<a id='2' n:k='é'><b>3.5</b><n:c/><b/></a></doc>")};

    if (value_is_empty(document))
        document = document_parse(&source, &(struct diag){0});
    return document;
}

struct evaluation {
    const char *expression;
    struct value values[2];
};

static void evaluate(void *argument)
{
    const struct evaluation *evaluation = argument;
    const struct name *names[] = {name_of(NO_NAME, NO_NAME, intern(TEXT("a"))),
                                  name_of(NO_NAME, NO_NAME, intern(TEXT("b")))};
    const struct xpath *xpath =
        xpath_compile(text_of(evaluation->expression), statics_new(), names, COUNT_OF(names));

    listing_write(xpath_evaluate(xpath, run_new(), fuzz_document(), evaluation->values),
                  (struct listing_style){'\n', true}, stdout);
}

void fuzz_evaluate(const char *const *expressions, size_t count, struct text a, struct text b)
{
    for (size_t i = 0; i < count; i++) {
        struct evaluation evaluation = {expressions[i], {value_string(a), value_string(b)}};
        const struct error *error = error_catch(evaluate, &evaluation);

        if (error)
            error_print(error);
    }
}

static void try_input(void *input)
{
    fuzz_one(*(const struct text *)input);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct text input = heap_text((struct text){(const char *)bytes, size});

    error_site = NULL;
    const struct error *error = error_catch(try_input, &input);
    if (error)
        error_print(error);
    return 0;
}
