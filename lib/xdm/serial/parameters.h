/* The table of serialization parameters, for the ways to set them. */
#ifndef XTC_XDM_SERIAL_PARAMETERS_H
#define XTC_XDM_SERIAL_PARAMETERS_H

#include "xdm/serialize.h"

enum parameter_kind {
    PARAMETER_CHOICE,
    PARAMETER_STANDALONE,
    PARAMETER_METHOD,
    PARAMETER_NODE_METHOD,
    PARAMETER_NAMES,

    /* These are kept as strings. */
    PARAMETER_STRING,
    PARAMETER_TOKEN,
    PARAMETER_DECIMAL,
    PARAMETER_ENCODING,
    PARAMETER_PUBLIC_ID,
    PARAMETER_SYSTEM_ID
};

struct parameter {
    const char *name;
    enum parameter_kind kind;
    size_t offset; /* in struct serialization */
};

/* It ends in a NULL name. */
extern const struct parameter serialization_parameters[];

#endif
