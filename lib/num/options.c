#include "num/options.h"

enum {
    MOST_OWN_OPTIONS = 24
};

struct setting {
    const char *name;
    const char *value;
};

static LIST(struct setting) settings;
static struct string_list files;

static const char *note_setting(const char *argument, void *name)
{
    LIST_ADD(settings, (struct setting){name, argument});
    return NULL;
}

const struct command_option *num_options_table(const struct command_option *own, bool only_reading)
{
    static struct command_option table[NUM_RULE_COUNT + MOST_OWN_OPTIONS + 2];
    struct command_option *row = table;

    for (const struct num_rule *rule = num_rule_table; rule < num_rule_table + NUM_RULE_COUNT;
         rule++) {
        if (rule->is_for_reading || !only_reading)
            *row++ = (struct command_option){rule->letter,          rule->name,
                                             rule->argument,        rule->help,
                                             .parse = note_setting, .target = (void *)rule->name};
    }

    *row++ =
        (struct command_option){0, "rules", "FILE", "read such rules from FILE", .strings = &files};
    while (own->name)
        *row++ = *own++;
    return table;
}

bool num_options_given(void)
{
    return settings.count || files.count;
}

bool num_options_apply(struct num_rules *rules, struct diag *diag)
{
    LIST_EACH (path, files) {
        if (!num_rules_read(rules, *path, diag))
            return false;
    }
    LIST_EACH (setting, settings) {
        if (!num_rules_add(rules, setting->name, setting->value, diag))
            return false;
    }
    return num_rules_check(rules, diag);
}
