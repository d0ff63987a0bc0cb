/* Finds values: candidates from the most plausible to the least, each checked against the type. */
#include "base/utf8.h"
#include "instance/bounds.h"
#include "instance/domain.h"
#include "instance/words.h"
#include "regex/regex.h"
#include "xml/pattern.h"
#include "xsd/order.h"

enum {
    SPELLING_ATTEMPTS = 240,
    PLAIN_ATTEMPTS = 12, /* before digits are steered, and the choice of characters widens */
    DISPUTES_ALLOWED = 24,
    TYPICAL_ITEMS = 2,
    TYPICAL_STEPS = 3
};

/* libxml2's reading of the patterns of one derivation step. */
struct opinion {
    struct opinion *next;
    struct xml_pattern *pattern;
};

/* What is needed to make and judge the strings of a type with patterns. */
struct spelling {
    struct speller *speller;
    struct opinion *opinions;
};

struct search {
    struct domain *domain;
    size_t number;
    size_t length;
    unsigned broken;
    const struct xsd_value *found;
    const struct xsd_value *disputed; /* valid, though libxml2 thinks otherwise */
    size_t disputes;
};

/* A pattern for the values of a type, which may be too wide; NULL for any text. */
static const char *lexical_pattern(const struct xsd_type *type, bool is_part)
{
    struct buffer pattern = HEAP_BUFFER;

    if (is_part && type->facets.pattern)
        return heap_string(type->facets.pattern->source);
    if (is_part && type->atomic == TYPE_QNAME)
        return words_pattern(TYPE_NCNAME);
    if (type->variety == XSD_ATOMIC)
        return words_pattern(type->atomic);

    if (type->item) {
        const char *item = lexical_pattern(type->item, true);

        return item ? heap_printf("((%s)( (%s))*)?", item, item) : words_pattern(TYPE_TOKEN);
    }

    LIST_EACH (member, type->members) {
        const char *own = lexical_pattern(*member, true);

        if (!own)
            return NULL;
        buffer_printf(&pattern, "%s%s", pattern.length ? "|" : "", own);
    }
    return buffer_string(&pattern);
}

static void release_opinion(void *opinion)
{
    xml_pattern_free(opinion);
}

static struct spelling *spelling_of(const struct domain *domain)
{
    struct table_entry *entry = table_enter(
        &domain->shared->spellings, (struct text){(const char *)&domain->type, sizeof(void *)});

    if (entry->value)
        return entry->value;

    struct spelling *spelling = heap_alloc(sizeof(*spelling));

    entry->value = spelling;
    for (const struct xsd_pattern *step = domain->type->facets.pattern; step;
         step = step->inherited) {
        struct opinion *opinion = HEAP_NEW(struct opinion, spelling->opinions,
                                           xml_pattern_new(heap_string(step->source)));

        heap_on_collect(opinion, release_opinion, opinion->pattern);
        spelling->opinions = opinion;
    }
    return spelling;
}

static const struct speller *speller_of(const struct domain *domain)
{
    struct spelling *spelling = spelling_of(domain);
    LIST(const struct regex_node *) trees = {0};
    struct diag diag = {0};

    if (spelling->speller)
        return spelling->speller;

    const char *lexical = lexical_pattern(domain->type, false);
    struct regex *regex =
        regex_compile(text_of(lexical ? lexical : "[\\s\\S]*"), REGEX_XSD, 0, &diag);

    diag_free(&diag);
    for (const struct xsd_pattern *step = domain->type->facets.pattern; step;
         step = step->inherited)
        HEAP_ADD(trees, regex_tree(step->regex));
    if (regex)
        HEAP_ADD(trees, regex_tree(regex));
    if (!trees.count)
        return NULL;

    spelling->speller = speller_new(trees.items, trees.count);
    xsd_keep_regex(spelling->speller, regex);
    return spelling->speller;
}

static bool is_disputed(const struct domain *domain, const struct xsd_value *value)
{
    size_t digits = 0;

    for (size_t i = 0; i < value->text.length; i++)
        digits += char_is_digit(value->text.data[i]);
    if (digits > DOMAIN_MOST_DIGITS && type_primitive(domain->type->atomic) == TYPE_DECIMAL)
        return true;
    if (!domain->type->facets.pattern)
        return false;

    for (struct opinion *opinion = spelling_of(domain)->opinions; opinion;
         opinion = opinion->next) {
        if (xml_pattern_rejects(opinion->pattern, heap_string(value->text)))
            return true;
    }
    return false;
}

/* Returns whether the search is over. */
static bool offer(struct search *search, struct text text)
{
    if (!text.data || search->found)
        return search->found;

    const struct xsd_value *value = domain_check(search->domain, text);

    if (value->broken != search->broken)
        return false;

    if (value->broken || !is_disputed(search->domain, value))
        search->found = value;
    else if (!search->disputes++)
        search->disputed = value;
    return search->found || search->disputes > DISPUTES_ALLOWED;
}

const struct xsd_value *domain_try(struct domain *domain, struct text text, unsigned broken)
{
    struct search search = {domain, .broken = broken};

    offer(&search, text);
    return search.found;
}

static size_t limit_or(const struct domain *domain, enum xsd_facet facet, size_t absent)
{
    const struct xsd_limit *const *limits = domain->type->facets.limits;

    if (limits[FACET_LENGTH])
        return limits[FACET_LENGTH]->count;
    return limits[facet] ? limits[facet]->count : absent;
}

static const struct xsd_pattern *length_patterns(const struct domain *domain)
{
    return type_is_textual(domain->type->atomic) ? domain->type->facets.pattern : NULL;
}

size_t domain_shortest(const struct domain *domain)
{
    size_t length = limit_or(domain, FACET_MIN_LENGTH, 0);

    for (const struct xsd_pattern *step = length_patterns(domain); step; step = step->inherited) {
        if (regex_tree(step->regex)->shortest > length)
            length = regex_tree(step->regex)->shortest;
    }
    return length;
}

size_t domain_longest(const struct domain *domain)
{
    size_t length = limit_or(domain, FACET_MAX_LENGTH, ANY_LENGTH);

    for (const struct xsd_pattern *step = length_patterns(domain); step; step = step->inherited) {
        if (regex_tree(step->regex)->longest < length)
            length = regex_tree(step->regex)->longest;
    }
    return length;
}

/* The length that the search asks for, or else the allowed one that is nearest to `natural`. */
static size_t length_near(const struct search *search, size_t natural)
{
    size_t shortest = limit_or(search->domain, FACET_MIN_LENGTH, 0);
    size_t longest = limit_or(search->domain, FACET_MAX_LENGTH, ANY_LENGTH);

    if (search->length != ANY_LENGTH)
        return search->length;
    return natural < shortest ? shortest : natural > longest ? longest : natural;
}

static bool offer_fitted(struct search *search, struct text text)
{
    enum type type = search->domain->type->atomic;

    if (search->length == ANY_LENGTH && offer(search, text))
        return true;
    if (!xsd_type_has_length(type))
        return false;

    size_t length = length_near(search, utf8_length(text));

    /* Cutting must not lose the number that tells variants apart. */
    if (search->number >= TYPICAL_STEPS && length < text.length)
        text =
            text_of(heap_printf("%c%zu", (char)('a' + search->number % 26), search->number / 26));
    return length <= DOMAIN_LONGEST_VALUE && offer(search, words_of_length(type, text, length));
}

static bool offer_numbers(struct search *search)
{
    const struct xsd_type *type = search->domain->type;
    long steps = (long)search->number;

    if (type_is_numeric(type->atomic) && offer(search, text_of(heap_printf("%ld", steps + 1))))
        return true;

    for (enum xsd_facet bound = FACET_MIN_INCLUSIVE; bound <= FACET_MAX_EXCLUSIVE; bound++) {
        for (unsigned unit = 0; type->facets.limits[bound] && unit < BOUNDS_UNIT_COUNT; unit++) {
            if (offer(search, bounds_step(type, bound, steps + 1, unit)) ||
                offer(search, bounds_step(type, bound, steps, unit)))
                return true;
        }
    }

    for (enum xsd_facet bound = FACET_MIN_INCLUSIVE; bound <= FACET_MAX_EXCLUSIVE; bound++) {
        if (type->facets.limits[bound] && !type->facets.pattern &&
            offer(search, bounds_step(type, bound, 0, 0)))
            return true;
    }
    return type_is_numeric(type->atomic) && offer(search, text_of(heap_printf("%ld", -steps)));
}

static bool offer_atomic(struct search *search)
{
    const struct domain *domain = search->domain;
    enum type type = domain->type->atomic;
    size_t shift =
        type == TYPE_ID || type == TYPE_IDREF || type == TYPE_LANGUAGE ? 0 : domain->turn;

    if (domain->words &&
        offer_fitted(search, words_at(domain->words, domain->turn, search->number)))
        return true;
    if (type_is_textual(type))
        shift %= TYPICAL_STEPS;
    return offer_fitted(search, words_for_type(type, domain->name, search->number + shift)) ||
           offer_numbers(search);
}

/* An item cannot hold white space, so a value that does gives its first word and a number. */
static struct text item_at(struct domain *item, size_t number)
{
    const struct xsd_value *value = domain_variant(item, number);
    struct text rest = (value ? value : item->variants.items[number % item->variants.count])->text;
    struct text word = TEXT("x");

    if (text_next_word(&rest, &word) && !rest.length)
        return word;

    word = text_of(heap_printf("%.*s%zu", TEXT_ARG(word), number + 1));
    return number && domain_check(item, word)->broken ? item_at(item, 0) : word;
}

static bool offer_list(struct search *search)
{
    struct domain *item = search->domain->parts.items[0];
    size_t count = length_near(search, domain_holds(item, TYPE_IDREF) ? 1 : TYPICAL_ITEMS);
    struct buffer text = HEAP_BUFFER;

    if (count > DOMAIN_LONGEST_VALUE || !item->samples.count)
        return offer(search, TEXT(""));

    for (size_t i = 0; i < count; i++) {
        buffer_add_repeated(&text, ' ', i > 0);
        buffer_add(&text, item_at(item, search->number + i % DOMAIN_LONGEST_BOUNDARY));
    }
    return offer(search, buffer_text(&text));
}

static bool offer_members(struct search *search)
{
    size_t count = search->domain->parts.count;

    for (size_t i = 0; i < count; i++) {
        struct domain *member = search->domain->parts.items[(search->number + i) % count];
        const struct xsd_value *value = domain_variant(member, search->number / count);

        if (value && offer(search, value->text))
            return true;
    }
    return false;
}

/* From the length of a value to that of its text. */
static void wish_lengths(const struct search *search, struct spelling_wish *wish)
{
    enum type type = search->domain->type->atomic;
    size_t *both[] = {&wish->shortest, &wish->longest};

    *wish = (struct spelling_wish){0, ANY_LENGTH};
    if (!xsd_type_has_length(type))
        return;

    wish->shortest = length_near(search, 0);
    wish->longest = length_near(search, ANY_LENGTH);
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (*both[i] != ANY_LENGTH && !type_is_textual(type))
            *both[i] = type == TYPE_HEX_BINARY ? 2 * *both[i] : (*both[i] + 2) / 3 * 4;
    }
}

/* Later attempts lean towards a bound, or towards small or large numbers. */
static void steer(const struct search *search, size_t attempt, struct spelling_wish *wish)
{
    static const char digits[] = {0, '0', '1', '9'};
    const struct xsd_limit *bound =
        search->domain->type->facets.limits[FACET_MIN_INCLUSIVE + attempt / 4 % 4];
    bool is_plain = attempt < PLAIN_ATTEMPTS;

    wish->favourite_digit = digits[is_plain ? 0 : attempt % COUNT_OF(digits)];
    wish->spread = (unsigned)(attempt + search->number);
    wish->guide = (struct text){0};

    if (bound && !is_plain && bound->literal.text.length)
        wish->guide =
            (struct text){bound->literal.text.data, 1 + attempt / 16 % bound->literal.text.length};
    else if (!search->number && !attempt)
        wish->guide = search->domain->words
                          ? words_at(search->domain->words, search->domain->turn, 0)
                          : words_for_type(search->domain->type->atomic, search->domain->name, 0);
}

static void offer_spelled(struct search *search)
{
    const struct speller *speller = speller_of(search->domain);
    size_t attempts = search->broken ? PLAIN_ATTEMPTS : SPELLING_ATTEMPTS;
    struct spelling_wish wish;

    wish_lengths(search, &wish);
    for (size_t attempt = 0; speller && attempt < attempts; attempt++) {
        struct buffer text = HEAP_BUFFER;

        steer(search, attempt, &wish);
        if (!speller_find(speller, wish, &search->domain->random, &text))
            return;

        if (search->domain->type->atomic == TYPE_QNAME && !search->domain->samples.count)
            prefixes_bind_unknown(search->domain->shared->prefixes, buffer_text(&text));

        size_t items = value_count(domain_check(search->domain, buffer_text(&text))->atoms);
        bool is_wanted = search->length == ANY_LENGTH
                             ? text.length || attempt >= PLAIN_ATTEMPTS
                             : !search->domain->type->item || items == search->length;

        if (is_wanted && offer(search, buffer_text(&text)))
            return;
    }
}

const struct xsd_value *domain_invent(struct domain *domain, size_t number, size_t length,
                                      unsigned broken)
{
    struct search search = {domain, number, length, broken};
    enum xsd_variety variety = domain->type->variety;
    bool is_over = variety == XSD_LIST    ? offer_list(&search)
                   : variety == XSD_UNION ? offer_members(&search)
                                          : offer_atomic(&search);

    if (!is_over && !(broken & 1U << FACET_PATTERN) &&
        (domain->type->facets.pattern || xsd_type_has_length(domain->type->atomic) ||
         (variety == XSD_LIST && !broken && !domain->samples.count)))
        offer_spelled(&search);

    /* Only a type's first value is worth a quarrel with libxml2. */
    return search.found || domain->samples.count ? search.found : search.disputed;
}

const struct xsd_value *domain_at_bound(struct domain *domain, enum xsd_facet bound,
                                        unsigned broken)
{
    struct search search = {domain, .broken = broken};
    bool is_inclusive = bound == FACET_MIN_INCLUSIVE || bound == FACET_MAX_INCLUSIVE;
    long nearest = !is_inclusive - (broken != 0);

    for (long further = 0; further < 2; further++) {
        for (unsigned unit = 0; unit < BOUNDS_UNIT_COUNT; unit++) {
            long steps = broken ? nearest - further : nearest + further;

            if (offer(&search, bounds_step(domain->type, bound, steps, unit)))
                return search.found;
        }
    }
    return search.found;
}
