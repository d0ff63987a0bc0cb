/* Writes what a generator makes: into an archive or a folder, with a manifest, or as text. */
#ifndef XTC_INSTANCE_BATCH_H
#define XTC_INSTANCE_BATCH_H

#include "instance/generator.h"

enum batch_form {
    BATCH_ARCHIVE,
    BATCH_FOLDER,
    BATCH_READABLE, /* each document under a heading */
    BATCH_BARE
};

struct batch_options {
    enum batch_form form;
    const char *path;                      /* of the folder or the file; NULL for stdout */
    const struct grammar_options *grammar; /* these three are only recorded in the manifest */
    const char *plan;
    struct string_list values;
    bool has_tests; /* a tests.xml for tspec-run */
};

/* A folder loses the files of its previous manifest, and no others. */
bool batch_write(struct generator *generator, struct batch_options options, struct diag *diag);

#endif
