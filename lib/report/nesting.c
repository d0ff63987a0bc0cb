#include "report/nesting.h"

#include <stdlib.h>

static void leave_down_to(struct nesting *nesting, size_t depth)
{
    while (nesting->open.count > depth) {
        free(nesting->open.items[--nesting->open.count]);
        nesting->leave(nesting->context, nesting->open.count);
    }
}

static const char *key_of(struct nesting *nesting, const struct report_group *group)
{
    nesting->key.length = 0;
    buffer_add_string(&nesting->key, group->id ? group->id : "");
    buffer_add_char(&nesting->key, '\n');
    buffer_add_string(&nesting->key, group->title ? group->title : "");
    return buffer_string(&nesting->key);
}

/* Returns the number of groups from the suite down to this one. */
static size_t reach(struct nesting *nesting, const struct report_group *group)
{
    size_t depth = group->parent ? reach(nesting, group->parent) : 0;
    const char *key = key_of(nesting, group);

    if (depth >= nesting->open.count || strcmp(nesting->open.items[depth], key) != 0) {
        leave_down_to(nesting, depth);
        LIST_ADD(nesting->open, xstrdup(key));
        nesting->enter(nesting->context, group, depth);
    }
    return depth + 1;
}

void nesting_move(struct nesting *nesting, const struct report_group *group)
{
    leave_down_to(nesting, group ? reach(nesting, group) : 0);
    if (group)
        return;

    free(nesting->open.items);
    nesting->open.items = NULL;
    nesting->open.capacity = 0;
    buffer_free(&nesting->key);
}
