#include "base/digest.h"

#include <nettle/base16.h>

void digester_start(struct digester *digester)
{
    sha256_init(&digester->state);
}

void digester_add(struct digester *digester, struct text bytes)
{
    if (bytes.length)
        sha256_update(&digester->state, bytes.length, (const uint8_t *)bytes.data);
}

struct digest digester_finish(struct digester *digester)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    struct digest digest = {0};

    sha256_digest(&digester->state, sizeof(bytes), bytes);
    base16_encode_update(digest.hex, sizeof(bytes), bytes);
    return digest;
}

struct digest digest_of(struct text bytes)
{
    struct digester digester;

    digester_start(&digester);
    digester_add(&digester, bytes);
    return digester_finish(&digester);
}
