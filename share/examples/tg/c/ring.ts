// tg-gen ring.ts -o test_ring.c && cc test_ring.c ring.c -o test_ring && ./test_ring

context #include "ring.h"

define  static struct ring ring;

// Each case gets its own copy of what a code part leaves.
code    ring = ring_make(2);

***** (1) Items leave in the order in which they came
define  int item;
prepare ring_push(&ring, 7);
        ring_push(&ring, 8);
test    item = ring_pop(&ring);
pass    item == 7 && ring.count == 1

***** (2) A full ring drops its oldest item
prepare ring_push(&ring, 1);
        ring_push(&ring, 2);
test    ring_push(&ring, 3);
pass    ring.count == 2 && ring_pop(&ring) == 2

***** (3) An empty ring has nothing to give
test    ring_pop(&ring);
pass    signal SIGABRT

***** (4) A ring needs room
test    ring_make(0);
pass    exit 2

code    ring_free(&ring);
