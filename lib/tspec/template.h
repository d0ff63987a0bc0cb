/* Words and texts with placeholders, as testConfig.xml(5) lists them. All live in the heap. */
#ifndef XTC_TSPEC_TEMPLATE_H
#define XTC_TSPEC_TEMPLATE_H

#include "xdm/markup.h"

enum placeholder {
    PLACEHOLDER_NONE,
    PLACEHOLDER_FILES,
    PLACEHOLDER_ARGS,
    PLACEHOLDER_FILE,
    PLACEHOLDER_NAME,
    PLACEHOLDER_STEM,
    PLACEHOLDER_FOLDER,
    PLACEHOLDER_SCRATCH
};

struct template_part {
    enum placeholder placeholder;
    const char *literal;
};

struct tspec_template {
    LIST(struct template_part) parts;
};

struct template_words {
    struct tspec_template *items;
    size_t count;
    size_t capacity;
};

/* What the placeholders stand for in one test. */
struct template_values {
    struct string_list files;
    struct string_list arguments;
    const char *folder;
    const char *scratch;
};

/* Reads a text in `element`. {config} and {$VARIABLE} get their values now. */
struct tspec_template template_parse(struct text text, const char *config_folder,
                                     struct value element, struct diag *diag);

/* The same for the element's content, split into words. */
struct template_words template_parse_command(struct value element, const char *config_folder,
                                             struct diag *diag);

bool template_uses(const struct tspec_template *template, enum placeholder placeholder);

/* Its text if that is the same in every test, else NULL. */
const char *template_constant(const struct tspec_template *template);

/* Adds one string, or any number for {files} and {args}. False when it lacks a file. */
bool template_expand(const struct tspec_template *template, const struct template_values *values,
                     struct string_list *out);

/* Replaces {name} and {stem} in the name of an expected file or an oracle. */
const char *template_fill_name(const char *name, const char *input);

/* Replaces each occurrence of a part that is not empty. */
struct text template_replace(struct text text, struct text part, struct text replacement);

#endif
