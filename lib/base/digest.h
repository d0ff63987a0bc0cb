/* SHA-256, in lower-case hexadecimal. */
#ifndef XTC_BASE_DIGEST_H
#define XTC_BASE_DIGEST_H

#include <nettle/sha2.h>

#include "base/diag.h"

enum {
    DIGEST_LENGTH = 2 * SHA256_DIGEST_SIZE
};

struct digest {
    char hex[DIGEST_LENGTH + 1];
};

struct digester {
    struct sha256_ctx state;
};

void digester_start(struct digester *digester);
void digester_add(struct digester *digester, struct text bytes);
struct digest digester_finish(struct digester *digester);

struct digest digest_of(struct text bytes);

#endif
