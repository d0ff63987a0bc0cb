/* The register of probes, and the news that keeps it alike in all processes. */
#include "probe/probe.h"

#include "base/path.h"
#include "base/uri.h"
#include "xdm/document.h"
#include "xml/resolve.h"

/* News is a series of files, each a URI with its NUL and then tidings, and ends in an empty URI. */
struct tiding {
    uint64_t count;
    uint32_t node; /* 0 after a file's last */
    uint32_t slot;
    uint64_t kind;
};

struct probes *probes_start(void)
{
    expr_pinned |= CREATES_NODES;
    return HEAP_NEW(struct probes, HEAP_TABLE);
}

void probes_stop(void)
{
    expr_pinned &= ~CREATES_NODES;
}

static const char *without_fragment(const char *uri)
{
    return heap_string(text_between(uri, strchrnul(uri, '#')));
}

const char *module_path(const char *uri)
{
    const char *whole = without_fragment(uri);
    const char *path = heap_adopt(uri_to_path(whole));

    if (!path || !path_is_file(path))
        path = heap_adopt(xml_catalog_path(NULL, whole));
    return path ? heap_adopt(path_absolute(path)) : NULL;
}

struct probed_file *probes_file(const struct probes *probes, const char *uri)
{
    const char *path = uri ? module_path(uri) : NULL;

    return path ? table_get(&probes->files, text_of(path)) : NULL;
}

void probes_watch(struct probes *probes, const char *uri)
{
    const char *path = module_path(uri);

    if (path && !table_get(&probes->files, text_of(path)))
        table_put(&probes->files, text_of(path),
                  HEAP_NEW(struct probed_file, without_fragment(uri), path));
}

struct probe *probes_enter(struct probes *probes, struct probed_file *file, struct value node,
                           uint32_t slot, enum probe_kind kind)
{
    if (!file->by_node) {
        file->document = node_root(node);
        file->by_node = HEAP_ARRAY(struct probe *, node.tree->count);
    }
    if (node.size >= file->document.tree->count || node.tree->count != file->document.tree->count)
        command_die("%s changed while it was being tested", file->path);

    struct probe **place = &file->by_node[node.size];

    while (*place && (*place)->slot != slot)
        place = &(*place)->next;
    if (!*place) {
        *place = HEAP_NEW(struct probe, .node = node.size, slot, kind, .number = probes->count++);
        HEAP_ADD(file->probes, *place);
    }
    return *place;
}

static void add_tiding(struct buffer *news, struct tiding tiding)
{
    buffer_add(news, (struct text){(const char *)&tiding, sizeof(tiding)});
}

static void give_news_of(const struct probed_file *file, struct buffer *news)
{
    size_t length_before = news->length;

    LIST_EACH (entry, file->probes) {
        struct probe *probe = *entry;

        if (probe->is_told && !probe->count)
            continue;
        if (news->length == length_before)
            buffer_add(news, (struct text){file->uri, strlen(file->uri) + 1});

        add_tiding(news, (struct tiding){probe->count, probe->node, probe->slot, probe->kind});
        probe->count = 0;
        probe->is_told = true;
    }

    if (news->length > length_before)
        add_tiding(news, (struct tiding){0});
}

void probes_give_news(void *probes, struct buffer *news)
{
    TABLE_EACH (entry, ((const struct probes *)probes)->files)
        give_news_of(entry->value, news);
    buffer_add_char(news, '\0');
}

/* A worker may have compiled a module that this process has not. */
static struct probed_file *file_told_of(struct probes *probes, const char *uri)
{
    struct diag diag = {0};

    TABLE_EACH (entry, probes->files) {
        struct probed_file *file = entry->value;

        if (file->by_node && strcmp(file->uri, uri) == 0)
            return file;
    }

    probes_watch(probes, uri);

    struct probed_file *file = probes_file(probes, uri);

    if (file && !file->by_node)
        file->document = document_parse(
            &(struct xml_source){.uri = file->uri, .trusted = true, .places = true}, &diag);
    if (!file || value_is_empty(file->document))
        command_die("%s changed while it was being tested", uri);
    return file;
}

static struct tiding take_tiding(struct text *rest)
{
    struct tiding tiding;

    memcpy(&tiding, rest->data, sizeof(tiding));
    *rest = text_after(*rest, sizeof(tiding));
    return tiding;
}

void probes_take_news(struct probes *probes, struct text *rest, probe_listener *listen,
                      void *context)
{
    while (rest->length) {
        const char *uri = rest->data;

        *rest = text_after(*rest, strlen(uri) + 1);
        if (!*uri)
            return;

        struct probed_file *file = file_told_of(probes, uri);

        for (struct tiding tiding; (tiding = take_tiding(rest)).node;) {
            struct value node = tree_node(file->document.tree, tiding.node);
            struct probe *probe = probes_enter(probes, file, node, tiding.slot, tiding.kind);

            probe->total += tiding.count;
            probe->is_told = true;
            if (listen && tiding.count)
                listen(context, probe);
        }
    }
}
