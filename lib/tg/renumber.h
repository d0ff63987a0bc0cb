/* Numbers the titles of a test script, which need not be complete, and changes nothing else. */
#ifndef XTC_TG_RENUMBER_H
#define XTC_TG_RENUMBER_H

#include "base/diag.h"

bool tg_renumber(struct text source, const char *file, struct buffer *out, struct diag *diag);

#endif
