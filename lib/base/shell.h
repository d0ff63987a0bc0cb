/* Command lines for people to paste into sh. */
#ifndef XTC_BASE_SHELL_H
#define XTC_BASE_SHELL_H

#include "base/buffer.h"

/* Appends a word, or a NULL-ended list of them between spaces, quoted for sh where needed. */
void shell_add_word(struct buffer *out, const char *word);
void shell_add_words(struct buffer *out, char *const *words);

#endif
