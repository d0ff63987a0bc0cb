/* The dates of mail and HTTP, by the grammar of fn:parse-ietf-date. */
#ifndef XTC_XDM_IETF_DATE_H
#define XTC_XDM_IETF_DATE_H

#include "xdm/value.h"

/* Gives an xs:dateTime; false when the text is no valid date. */
bool ietf_date_parse(struct text text, struct value *result);

#endif
