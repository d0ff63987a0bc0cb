/*
 * libxml2's own matcher of XSD patterns. It gives wrong answers, so it judges nothing: it only
 * tells which of several valid strings xmllint will accept as well.
 */
#ifndef XTC_XML_PATTERN_H
#define XTC_XML_PATTERN_H

#include <stdbool.h>

struct xml_pattern;

struct xml_pattern *xml_pattern_new(const char *source);
void xml_pattern_free(struct xml_pattern *pattern);

/* False also when libxml2 cannot compile the pattern, or has once given up on it. */
bool xml_pattern_rejects(struct xml_pattern *pattern, const char *string);

#endif
