/* Turns the XML of one report into events. Most callers want report/reader.h. */
#ifndef XTC_REPORT_PARSE_H
#define XTC_REPORT_PARSE_H

#include "report/report.h"
#include "xml/parse.h"

enum report_parse_outcome {
    REPORT_WHOLE,
    REPORT_NO_XML,    /* it broke off before any element */
    REPORT_MALFORMED, /* it broke off later */
    REPORT_INVALID    /* well-formed so far, but not our format */
};

/* A run that has begun gets its REPORT_RUN_END in any case. The source needs a name. */
enum report_parse_outcome report_parse(const struct xml_source *source, report_handler *handler,
                                       void *context, struct diag *diag);

#endif
