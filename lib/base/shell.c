#include "base/shell.h"

void shell_add_word(struct buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789%+,-./:=@_";

    if (*word && !word[strspn(word, plain)]) {
        buffer_add_string(out, word);
        return;
    }

    buffer_add_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add_string(out, "'\\''");
        else
            buffer_add_char(out, *word);
    }
    buffer_add_char(out, '\'');
}

void shell_add_words(struct buffer *out, char *const *words)
{
    for (char *const *word = words; *word; word++) {
        if (word != words)
            buffer_add_char(out, ' ');
        shell_add_word(out, *word);
    }
}
