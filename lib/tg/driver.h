/* Writes the driver of a script: a run-time library from share/runtime, and calls into it. */
#ifndef XTC_TG_DRIVER_H
#define XTC_TG_DRIVER_H

#include "tg/script.h"

/* How much a driver says about a case. */
enum tg_mode {
    TG_OFF,
    TG_NUMBERS,
    TG_TITLES,
    TG_FULL
};

#define TG_MODE_COUNT (TG_FULL + 1)

struct tg_settings {
    enum tg_mode passing;
    enum tg_mode failing;
    bool speaks_tap;
    const char *name; /* Ada: of the procedure */
    double timeout;   /* C: in seconds; 0 for none */
};

extern const char *const tg_mode_names[TG_MODE_COUNT];

void tg_write_ada(const struct tg_script *script, const struct tg_settings *settings,
                  struct buffer *out);
void tg_write_c(const struct tg_script *script, const struct tg_settings *settings,
                struct buffer *out);

/* Whether a main procedure can have this name. */
bool tg_is_ada_name(const char *name);

/* For the writers: appends the lines of a chunk, each ending in LF, less its last empty ones. */
void tg_add_lines(struct buffer *out, struct tg_chunk chunk);

#endif
