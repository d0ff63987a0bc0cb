/* Binary search. */
#ifndef XTC_BASE_SEARCH_H
#define XTC_BASE_SEARCH_H

#include <stddef.h>

/*
 * For how many values of `index`, a new variable, from 0 up to `count` the condition holds. It
 * holds for some first values and for no later one.
 */
#define COUNT_WHILE(index, count, condition)                                                       \
    __extension__({                                                                                \
        size_t index##_low = 0;                                                                    \
        for (size_t index##_high = (count); index##_low < index##_high;) {                         \
            size_t index = index##_low + (index##_high - index##_low) / 2;                         \
            if (condition)                                                                         \
                index##_low = (index) + 1;                                                         \
            else                                                                                   \
                index##_high = (index);                                                            \
        }                                                                                          \
        index##_low;                                                                               \
    })

#endif
