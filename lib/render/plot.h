/* A numeric series as SVG: expected and actual above, their difference below. */
#ifndef XTC_RENDER_PLOT_H
#define XTC_RENDER_PLOT_H

#include "report/report.h"
#include "xml/write.h"

/* Writes an `svg` element for an HTML page, so in no namespace. It needs no style sheet. */
void plot_series(struct xml_writer *xml, const struct report_series *series);

#endif
