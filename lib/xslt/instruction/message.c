/* xsl:message and xsl:assert (XSLT 3.0, 23.1 and 23.2). */
#include "xdm/serialize.h"
#include "xslt/instruction/instructions.h"

enum {
    MESSAGE_CONTENT,
    MESSAGE_TERMINATE,
    MESSAGE_CODE,
    MESSAGE_TEST
};

struct message {
    struct expr expr;
    const struct statics *statics;
    const struct name *default_code;
};

/* What cannot be the child of a document is shown as text. */
static void add_item(struct output *output, struct value item)
{
    if (item_kind(item) & (KINDS_CALLABLE | NODE_KIND(NODE_ATTRIBUTE) | NODE_KIND(NODE_NAMESPACE)))
        item = value_string(serialize(
            item, &(struct serialization){METHOD_ADAPTIVE, .omit_xml_declaration = CHOICE_YES,
                                          .yields_characters = true}));
    output_item(output, item);
}

/* An error in the content becomes the message. */
static struct value make_document(const struct message *message, const struct context *context)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct value items = expr_value(message->expr.operands[MESSAGE_CONTENT], context);
        struct output output;

        output_start_sequence(&output);
        output_open_document(&output, message->statics->base_uri);
        VALUE_EACH (item, items)
            add_item(&output, item);
        output_close(&output);
        error_untrap(&trap);
        return output.items;
    }

    if (!error_is_recoverable(trap.error) || error_is(trap.error, "XTMM9000"))
        error_throw(trap.error);
    return document_of_text(text_of(heap_printf("error %s in a message: %s",
                                                error_code_text(trap.error), trap.error->message)),
                            NULL);
}

static const struct name *code_of(const struct message *message, const struct context *context)
{
    const struct expr *avt = message->expr.operands[MESSAGE_CODE];
    const struct name *code = NULL;

    if (avt && scope_resolve_eqname(message->statics->scope, avt_text(avt, context), NO_NAME,
                                    &code) == NAME_RESOLVED)
        return code;
    return message->default_code;
}

static void print_message(const struct xslt_message *message)
{
    struct serialization parameters = {METHOD_XML, .omit_xml_declaration = CHOICE_YES,
                                       .yields_characters = true};
    bool is_plain = value_is_empty(node_first_element(message->document));
    struct text text =
        is_plain ? node_string(message->document) : serialize(message->document, &parameters);

    fprintf(stderr, "%.*s\n", TEXT_ARG(text));
}

/* One that terminates, and is only text, is shown by its error. */
static void send(const struct message *message, const struct context *context, bool terminates)
{
    const struct xslt_handlers *handlers = &transformation_of(context)->settings.handlers;
    struct xslt_message sent = {make_document(message, context), code_of(message, context),
                                terminates, message->expr.site};

    if (handlers->message)
        handlers->message(handlers->user, &sent);
    else if (!terminates || !value_is_empty(node_first_element(sent.document)))
        print_message(&sent);
    if (!terminates)
        return;

    struct text text = text_trim(node_string(sent.document));
    expr_blame(&message->expr);
    struct error *error = error_new(
        sent.code, text.length ? heap_string(text) : "the stylesheet has ended the transformation");
    error->value = sent.document;
    error_throw(error);
}

static struct value message_value(const struct expr *expr, const struct context *context)
{
    send((const struct message *)expr, context,
         avt_flag(expr->operands[MESSAGE_TERMINATE], context));
    return VALUE_EMPTY;
}

static bool assertion_holds(const struct expr *test, const struct context *context)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        bool holds = expr_test(test, context);

        error_untrap(&trap);
        return holds;
    }

    if (!error_is_recoverable(trap.error))
        error_throw(trap.error);
    return false;
}

static struct value assert_value(const struct expr *expr, const struct context *context)
{
    if (!assertion_holds(expr->operands[MESSAGE_TEST], context))
        send((const struct message *)expr, context, true);
    return VALUE_EMPTY;
}

static struct expr *make_message(const struct expr_class *class, const struct element *element,
                                 struct compiler compiler, const struct name *code)
{
    struct expr *select = compile_xpath(element, "select", compiler);
    struct expr *content = compile_content(element, compiler);

    if (select)
        content = EXPR_WITH(&sequence_class, element_site(element), select, content);

    struct message *message = INSTRUCTION(
        struct message, class, element, content, compile_avt(element, "terminate", compiler),
        compile_avt(element, "error-code", compiler), compile_xpath(element, "test", compiler));
    message->statics = element->statics;
    message->default_code = code;
    return &message->expr;
}

static unsigned message_role(UNUSED const struct expr *expr, size_t operand)
{
    return operand == MESSAGE_TEST ? ROLE_GUARDED : 0;
}

struct expr *compile_message(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:message", {message_value}, HAS_EFFECTS | USES_RUN, .infer = infer_nothing};

    return make_message(&class, element, compiler, NAME("err", URI_ERR, "XTMM9000"));
}

struct expr *compile_assert(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {"xsl:assert",
                                            {assert_value},
                                            HAS_EFFECTS | USES_RUN,
                                            .role = message_role,
                                            .infer = infer_nothing};
    struct expr *assertion =
        make_message(&class, element, compiler, NAME("err", URI_ERR, "XTMM9001"));

    return element_package(element)->stylesheet->options.checks_assertions
               ? assertion
               : compile_nothing(element);
}
