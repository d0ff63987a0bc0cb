/* Growing arrays of any type. A zeroed list is empty; free(list.items) releases one. */
#ifndef XTC_BASE_LIST_H
#define XTC_BASE_LIST_H

#include "base/memory.h"

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Appends an item. `list` is evaluated more than once; the item is evaluated first. */
#define LIST_ADD(list, ...) LIST_ADD_WITH(NULL, list, __VA_ARGS__)

#define LIST_ADD_WITH(allocate, list, ...)                                                         \
    do {                                                                                           \
        __typeof__(*(list).items) added_item = (__VA_ARGS__);                                      \
        if ((list).count == (list).capacity) {                                                     \
            (list).capacity = (list).capacity ? 2 * (list).capacity : 4;                           \
            (list).items =                                                                         \
                memory_resize(allocate, (void *)(list).items, (list).count * sizeof(added_item),   \
                              (list).capacity * sizeof(added_item));                               \
        }                                                                                          \
        (list).items[(list).count++] = added_item;                                                 \
    } while (0)

/* Loops with `item` pointing to each item in turn. The list must not grow meanwhile. */
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         item && item < (list).items + (list).count; item++)

#define LIST_LAST(list) ((list).items[(list).count - 1])

struct string_list {
    const char **items;
    size_t count;
    size_t capacity;
};

#endif
