/* Every path.
test is no keyword in here. */
error_handling continue // a comment
context #include <stdlib.h>
define  static int count;
        static int *volatile nowhere;
code    count = 5;
***** (1) "Größe" ??/ #1
define  int sum;
prepare count++;
test    sum = count + 1;
pass    --sum == 6 // a comment
***** isolated
test    count++;
pass    =>, count == 7
cleanup printf("%d %s\n", tg_failed(), tg_taken_path());
***** crash
test    count = 9;
        abort();
pass    signal sigabrt, count == 9
cleanup printf("%d\n", tg_passed() && tg_path_was("signal SIGABRT"));
***** unexpected crash
test    raise(SIGSEGV);
pass    =>
***** exit
test    count = 8; exit(3);
pass    exit 3, count == 8
***** exit 0 is no return
test    exit(0);
pass    => -- a comment
***** missing
test    nowhere = NULL;
pass    exit EXIT_FAILURE
pass    signal SIGSEGV
***** sudden
test    _exit(4);
pass    exit 4
***** too sudden
test    raise(SIGKILL);
pass    signal SIGKILL, count == 5
***** prepare
prepare exit(0);
test    puts("must not run");
pass    =>
code    count = 0; abort();
***** result
test    count++;
pass    raise(SIGTERM) == 0
***** cleanup
test    count++;
pass    count == 6
cleanup abort();
