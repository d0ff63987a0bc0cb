/* Whole folders of outputs. */
#ifndef XTC_NUM_FOLDER_H
#define XTC_NUM_FOLDER_H

#include "num/output.h"

/* Adds the paths of the files below a folder, relative to it. Free them with path_list_free(). */
bool num_list_files(const char *folder, struct string_list *paths, struct diag *diag);

/* Adds a test for each file in either folder, less those whose path or name a glob excludes. */
void num_compare_folders(const struct num_comparison *comparison,
                         const struct string_list *excluded, struct num_output *output);

#endif
