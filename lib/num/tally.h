/* One comparison under way: judges pairs of numbers, and counts what differs. */
#ifndef XTC_NUM_TALLY_H
#define XTC_NUM_TALLY_H

#include "num/comma.h"
#include "num/compare.h"

/* The pair with the largest error of one kind. */
struct num_worst {
    long double error;
    struct num_kept expected;
    struct num_kept actual;
    uint64_t line;
    uint64_t column;
};

struct num_tally {
    struct num_scanner expected;
    struct num_scanner actual;
    const struct num_comparison *comparison;
    const struct num_rules *rules;
    struct num_result *result;
    LIST(struct num_kept) peaks; /* by column, when the rules use them */
    struct num_kept joined[2];   /* room for another reading of a pair */

    /* Errors up to either of these pass everywhere. */
    double quiet_absolute;
    double quiet_relative;

    /* The largest errors so far. The first is negative when each pair must be seen. */
    double record_absolute;
    double record_relative;

    uint64_t close_values;
    uint64_t failed_values;
    uint64_t failed_specials; /* of those, the ones with a NaN or an infinity */
    uint64_t doubtful_values; /* and the ones with an ambiguous comma */
    uint64_t last_failed_line;
    uint64_t last_failed_column;
    uint64_t failed_lines;
    uint64_t missing_lines;
    uint64_t extra_lines;
    uint64_t shown;
    struct num_worst worst_absolute;
    struct num_worst worst_relative;
    struct num_worst worst_at_zero;
};

/* Call it once the scanners are open. */
void num_tally_start(struct num_tally *tally);

/* The tolerance at the expected scanner's place. */
const struct num_tolerance *num_tally_tolerance(const struct num_tally *tally);

/* Whether two numbers match, without counting them. */
bool num_tally_accepts(const struct num_tally *tally, const struct num_tolerance *tolerance,
                       const struct num_token *expected, const struct num_token *actual);

/* Whether a comma before two numbers leaves them another reading. */
bool num_tally_doubts(const struct num_tally *tally, const struct num_token *expected,
                      const struct num_token *actual, const char *place, struct num_doubt *doubt);

/* Judges and counts two numbers at the scanners' places. `place` is in the expected view. */
void num_tally_add(struct num_tally *tally, const struct num_tolerance *tolerance,
                   const struct num_token *expected, const struct num_token *actual,
                   const char *place);

/* Counts two NUM_SHORT numbers if nothing more needs to be done with them. */
NUM_INLINE bool num_tally_add_quietly(struct num_tally *tally, const struct num_token *expected,
                                      const struct num_token *actual)
{
    double error = num_gap(expected, actual).size;
    double magnitude = num_magnitude(expected);
    double relative_bound = tally->quiet_relative * magnitude;
    double bound = tally->quiet_absolute > relative_bound ? tally->quiet_absolute : relative_bound;

    if (!((error <= bound) & (error <= tally->record_absolute) &
          (error <= tally->record_relative * magnitude)))
        return false;

    tally->close_values += error > 0;
    return true;
}

/* Counts a line whose text or structure differs, from these two tokens on. */
void num_tally_add_mismatch(struct num_tally *tally, const struct num_token *expected,
                            const struct num_token *actual);

void num_tally_free(struct num_tally *tally);

#endif
