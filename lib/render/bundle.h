/* Files and reports as a bundle. Reports bring their renderings and the files they refer to. */
#ifndef XTC_RENDER_BUNDLE_H
#define XTC_RENDER_BUNDLE_H

#include "bundle/archive.h"
#include "report/verdict.h"

/* Bundles the operands, or stdin, to -o or stdout, and returns the exit status. */
int render_bundle(struct operands operands, const struct archive_format *format,
                  const struct report_options *options);

#endif
