/* The editable plan of weights and values; xsd-gen-plan(5) describes it. */
#ifndef XTC_INSTANCE_PLAN_H
#define XTC_INSTANCE_PLAN_H

#include <stdio.h>

#include "instance/grammar.h"

void plan_write(const struct grammar *grammar, FILE *stream);

/* Adds what the user has changed. */
bool plan_read(struct supply *supply, const char *path, struct diag *diag);

#endif
