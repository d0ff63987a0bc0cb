/* The element syntax summary of XSLT 3.0. */
#include "xslt/syntax/grammar.h"

#define VALIDATION " type validation=strict|lax|preserve|strip"
#define VISIBILITY " visibility=public|private|final|abstract"
#define COMPONENT "component!=template|function|attribute-set|variable|mode|* names!"
#define MODULE "id version! input-type-annotations=preserve|strip|unspecified"
#define SORT_KEY                                                                                   \
    "select lang order~ascending|descending collation case-order~upper-first|lower-first "         \
    "data-type"
#define SERIALIZATION                                                                              \
    " method allow-duplicate-names~boolean build-tree~boolean byte-order-mark~boolean"             \
    " cdata-section-elements doctype-public doctype-system encoding escape-uri-attributes~boolean" \
    " html-version include-content-type~boolean indent~boolean item-separator"                     \
    " json-node-output-method media-type normalization-form omit-xml-declaration~boolean"          \
    " parameter-document standalone suppress-indentation undeclare-prefixes~boolean"               \
    " use-character-maps"

const char standard_attributes[] =
    "default-collation default-mode default-validation=preserve|strip|strict|lax "
    "exclude-result-prefixes"
    " expand-text=boolean extension-element-prefixes use-when version xpath-default-namespace";

const struct syntax syntax_table[ELEMENT_KIND_COUNT] = {
    [XSL_ACCEPT] = {"accept", 0, COMPONENT " visibility!=public|private|final|abstract|hidden", ""},
    [XSL_ACCUMULATOR] = {"accumulator", IS_DECLARATION | DROPS_SPACE,
                         "name! initial-value! as streamable=boolean", "accumulator-rule+"},
    [XSL_ACCUMULATOR_RULE] = {"accumulator-rule", 0, "match! phase=start|end select", "...",
                              "XTSE0010"},
    [XSL_ANALYZE_STRING] = {"analyze-string", IS_INSTRUCTION | DROPS_SPACE, "select! regex! flags",
                            "matching-substring? non-matching-substring? fallback*"},
    [XSL_APPLY_IMPORTS] = {"apply-imports", IS_INSTRUCTION | DROPS_SPACE, "", "with-param*"},
    [XSL_APPLY_TEMPLATES] = {"apply-templates", IS_INSTRUCTION | DROPS_SPACE, "select mode",
                             "sort|with-param*"},
    [XSL_ASSERT] = {"assert", IS_INSTRUCTION, "test! select error-code", "..."},
    [XSL_ATTRIBUTE] = {"attribute", IS_INSTRUCTION, "name! namespace select separator" VALIDATION,
                       "...", "XTSE0840"},
    [XSL_ATTRIBUTE_SET] = {"attribute-set", IS_DECLARATION | DROPS_SPACE,
                           "name! use-attribute-sets streamable=boolean" VISIBILITY, "attribute*"},
    [XSL_BREAK] = {"break", IS_INSTRUCTION, "select", "...", "XTSE3125"},
    [XSL_CALL_TEMPLATE] = {"call-template", IS_INSTRUCTION | DROPS_SPACE, "name!", "with-param*"},
    [XSL_CATCH] = {"catch", 0, "errors select", "...", "XTSE3150"},
    [XSL_CHARACTER_MAP] = {"character-map", IS_DECLARATION | DROPS_SPACE,
                           "name! use-character-maps", "output-character*"},
    [XSL_CHOOSE] = {"choose", IS_INSTRUCTION | DROPS_SPACE, "", "when+ otherwise?"},
    [XSL_COMMENT] = {"comment", IS_INSTRUCTION, "select", "...", "XTSE0940"},
    [XSL_CONTEXT_ITEM] = {"context-item", 0, "as use=required|optional|absent", ""},
    [XSL_COPY] =
        {"copy", IS_INSTRUCTION,
         "select copy-namespaces=boolean inherit-namespaces=boolean use-attribute-sets" VALIDATION,
         "..."},
    [XSL_COPY_OF] = {"copy-of", IS_INSTRUCTION,
                     "select! copy-accumulators=boolean copy-namespaces=boolean" VALIDATION, ""},
    [XSL_DECIMAL_FORMAT] =
        {"decimal-format", IS_DECLARATION,
         "name decimal-separator=char grouping-separator=char infinity minus-sign=char"
         " exponent-separator=char NaN percent=char per-mille=char zero-digit=char digit=char"
         " pattern-separator=char",
         ""},
    [XSL_DOCUMENT] = {"document", IS_INSTRUCTION, VALIDATION, "..."},
    [XSL_ELEMENT] = {"element", IS_INSTRUCTION,
                     "name! namespace inherit-namespaces=boolean use-attribute-sets" VALIDATION,
                     "..."},
    [XSL_EVALUATE] =
        {"evaluate", IS_INSTRUCTION | DROPS_SPACE,
         "xpath! as base-uri with-params context-item namespace-context schema-aware~boolean",
         "with-param|fallback*"},
    [XSL_EXPOSE] = {"expose", IS_DECLARATION,
                    COMPONENT " visibility!=public|private|final|abstract", ""},
    [XSL_FALLBACK] = {"fallback", IS_INSTRUCTION, "", "..."},
    [XSL_FOR_EACH] = {"for-each", IS_INSTRUCTION, "select!", "sort* ..."},
    [XSL_FOR_EACH_GROUP] =
        {"for-each-group", IS_INSTRUCTION,
         "select! group-by group-adjacent group-starting-with group-ending-with composite=boolean"
         " collation",
         "sort* ..."},
    [XSL_FORK] = {"fork", IS_INSTRUCTION | DROPS_SPACE, "", "fallback|sequence|for-each-group*"},
    [XSL_FUNCTION] = {"function", IS_DECLARATION,
                      "name! as streamability override-extension-function=boolean override=boolean"
                      " new-each-time=yes|no|true|false|1|0|maybe cache=boolean" VISIBILITY,
                      "param* ..."},
    [XSL_GLOBAL_CONTEXT_ITEM] = {"global-context-item", IS_DECLARATION,
                                 "as use=required|optional|absent", ""},
    [XSL_IF] = {"if", IS_INSTRUCTION, "test!", "..."},
    [XSL_IMPORT] = {"import", IS_DECLARATION, "href!", ""},
    [XSL_IMPORT_SCHEMA] = {"import-schema", IS_DECLARATION, "namespace schema-location", "..."},
    [XSL_INCLUDE] = {"include", IS_DECLARATION, "href!", ""},
    [XSL_ITERATE] = {"iterate", IS_INSTRUCTION, "select!", "param* on-completion? ..."},
    [XSL_KEY] = {"key", IS_DECLARATION, "name! match! use composite=boolean collation", "..."},
    [XSL_MAP] = {"map", IS_INSTRUCTION, "", "..."},
    [XSL_MAP_ENTRY] = {"map-entry", IS_INSTRUCTION | FALLS_BACK, "key! select", "...", "XTSE3280"},
    [XSL_MATCHING_SUBSTRING] = {"matching-substring", 0, "", "..."},
    [XSL_MERGE] = {"merge", IS_INSTRUCTION | DROPS_SPACE, "",
                   "merge-source+ merge-action fallback*"},
    [XSL_MERGE_ACTION] = {"merge-action", 0, "", "..."},
    [XSL_MERGE_KEY] = {"merge-key", 0, SORT_KEY, "...", "XTSE3200"},
    [XSL_MERGE_SOURCE] =
        {"merge-source", DROPS_SPACE,
         "name=ncname for-each-item for-each-source select! streamable=boolean use-accumulators"
         " sort-before-merge=boolean" VALIDATION,
         "merge-key+"},
    [XSL_MESSAGE] = {"message", IS_INSTRUCTION, "select terminate~boolean error-code", "..."},
    [XSL_MODE] =
        {"mode", IS_DECLARATION | DROPS_SPACE,
         "name streamable=boolean use-accumulators"
         " on-no-match=deep-copy|shallow-copy|deep-skip|shallow-skip|text-only-copy|fail"
         " on-multiple-match=use-last|fail warning-on-no-match=boolean"
         " warning-on-multiple-match=boolean typed=yes|no|true|false|1|0|strict|lax|unspecified"
         " visibility=public|private|final",
         ""},
    [XSL_NAMESPACE] = {"namespace", IS_INSTRUCTION | FALLS_BACK, "name! select", "...", "XTSE0910"},
    [XSL_NAMESPACE_ALIAS] = {"namespace-alias", IS_DECLARATION, "stylesheet-prefix! result-prefix!",
                             ""},
    [XSL_NEXT_ITERATION] = {"next-iteration", IS_INSTRUCTION | DROPS_SPACE, "", "with-param*"},
    [XSL_NEXT_MATCH] = {"next-match", IS_INSTRUCTION | DROPS_SPACE, "", "with-param|fallback*"},
    [XSL_NON_MATCHING_SUBSTRING] = {"non-matching-substring", 0, "", "..."},
    [XSL_NUMBER] =
        {"number", IS_INSTRUCTION,
         "value select level=single|multiple|any count from format lang"
         " letter-value~alphabetic|traditional ordinal start-at grouping-separator grouping-size",
         ""},
    [XSL_ON_COMPLETION] = {"on-completion", 0, "select", "...", "XTSE3125"},
    [XSL_ON_EMPTY] = {"on-empty", IS_INSTRUCTION | FALLS_BACK, "select", "...", "XTSE3185"},
    [XSL_ON_NON_EMPTY] = {"on-non-empty", IS_INSTRUCTION | FALLS_BACK, "select", "...", "XTSE3185"},
    [XSL_OTHERWISE] = {"otherwise", 0, "", "..."},
    [XSL_OUTPUT] = {"output", IS_DECLARATION, "name version" SERIALIZATION, ""},
    [XSL_OUTPUT_CHARACTER] = {"output-character", 0, "character!=char string!", ""},
    [XSL_OVERRIDE] = {"override", DROPS_SPACE, "",
                      "template|function|variable|param|attribute-set*"},
    [XSL_PACKAGE] = {"package", DROPS_SPACE, MODULE " name package-version declared-modes=boolean"},
    [XSL_PARAM] = {"param", IS_DECLARATION,
                   "name! select as required=boolean tunnel=boolean static=boolean", "...",
                   "XTSE0620"},
    [XSL_PERFORM_SORT] = {"perform-sort", IS_INSTRUCTION | FALLS_BACK, "select", "sort+ ...",
                          "XTSE1040"},
    [XSL_PRESERVE_SPACE] = {"preserve-space", IS_DECLARATION, "elements!", ""},
    [XSL_PROCESSING_INSTRUCTION] = {"processing-instruction", IS_INSTRUCTION, "name! select", "...",
                                    "XTSE0880"},
    [XSL_RESULT_DOCUMENT] = {"result-document", IS_INSTRUCTION,
                             "format href output-version" VALIDATION SERIALIZATION, "..."},
    [XSL_SEQUENCE] = {"sequence", IS_INSTRUCTION | FALLS_BACK, "select", "...", "XTSE3185"},
    [XSL_SORT] = {"sort", 0, SORT_KEY " stable~boolean", "...", "XTSE1015"},
    [XSL_SOURCE_DOCUMENT] = {"source-document", IS_INSTRUCTION,
                             "href! streamable=boolean use-accumulators" VALIDATION, "..."},
    [XSL_STRIP_SPACE] = {"strip-space", IS_DECLARATION, "elements!", ""},
    [XSL_STYLESHEET] = {"stylesheet", DROPS_SPACE, MODULE},
    [XSL_TEMPLATE] = {"template", IS_DECLARATION, "match name priority mode as" VISIBILITY,
                      "context-item? param* ..."},
    [XSL_TEXT] = {"text", IS_INSTRUCTION, "disable-output-escaping=boolean", "#text*"},
    [XSL_TRANSFORM] = {"transform", DROPS_SPACE, MODULE},
    [XSL_TRY] = {"try", IS_INSTRUCTION | FALLS_BACK, "select rollback-output=boolean",
                 "... catch catch|fallback*", "XTSE3140"},
    [XSL_USE_PACKAGE] = {"use-package", IS_DECLARATION | DROPS_SPACE, "name! package-version",
                         "accept|override*"},
    [XSL_VALUE_OF] = {"value-of", IS_INSTRUCTION,
                      "select separator disable-output-escaping=boolean", "...", "XTSE0870"},
    [XSL_VARIABLE] = {"variable", IS_INSTRUCTION | IS_DECLARATION,
                      "name! select as static=boolean" VISIBILITY, "...", "XTSE0620"},
    [XSL_WHEN] = {"when", 0, "test!", "..."},
    [XSL_WHERE_POPULATED] = {"where-populated", IS_INSTRUCTION, "", "..."},
    [XSL_WITH_PARAM] = {"with-param", 0, "name! select as tunnel=boolean", "...", "XTSE0620"},

    [LITERAL_ELEMENT] = {"#element", IS_INSTRUCTION,
                         "inherit-namespaces=boolean use-attribute-sets" VALIDATION, "..."},
    [LITERAL_TEXT] = {"#text", IS_INSTRUCTION, "", ""},
    [UNKNOWN_INSTRUCTION] = {"#unknown", IS_INSTRUCTION, "", "fallback*"},
};
