/* The namespaces of suites, and the version of the compiled form (see xtc-compiled(5)). */
#ifndef XTC_SUITE_NAMES_H
#define XTC_SUITE_NAMES_H

#include "xdm/name.h"

#define COMPILED_VERSION "1"

#define NAMESPACE_SUITE "urn:xtc:suite"
#define NAMESPACE_XTC "http://www.fgeorges.org/xslt/unit-test"
#define NAMESPACE_XSPEC "http://www.jenitennison.com/xslt/xspec"

/* The same, interned. */
#define URI_SUITE (NAME("xtc", NAMESPACE_SUITE, "manifest")->uri)
#define URI_XTC (NAME("t", NAMESPACE_XTC, "suite")->uri)
#define URI_XSPEC (NAME("x", NAMESPACE_XSPEC, "description")->uri)

#define SUITE_NAME(local) NAME("xtc", NAMESPACE_SUITE, local)

#endif
