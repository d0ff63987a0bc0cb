/* How much an output holds, less what the rules ignore. XML is counted by its outline. */
#ifndef XTC_NUM_CENSUS_H
#define XTC_NUM_CENSUS_H

#include "num/rules.h"
#include "num/source.h"

struct num_census {
    uint64_t lines;   /* that are not blank */
    uint64_t columns; /* words and numbers */
    uint64_t numbers;
    uint64_t nans;
    bool ends_inside_line;
};

bool num_take_census(const struct num_rules *rules, struct num_data data, struct num_census *census,
                     struct diag *diag);

#endif
