/* The parts of a script that hold more than code: settings, exception lists and pass clauses. */
#ifndef XTC_TG_PHRASE_H
#define XTC_TG_PHRASE_H

#include "tg/script.h"

/* The first line that holds more than white space and comments, or 0. */
unsigned tg_first_line_of_code(const struct tg_script *script, const struct tg_part *part);

bool tg_parse_handling(struct tg_script *script, const struct tg_part *part, bool *stops,
                       struct diag *diag);
bool tg_parse_exceptions(struct tg_script *script, const struct tg_part *part, struct diag *diag);

/* Blanks the path out of the part's chunk. */
bool tg_parse_clause(struct tg_script *script, const struct tg_part *part, struct tg_clause *clause,
                     struct diag *diag);

#endif
