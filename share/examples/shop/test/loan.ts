context #include <math.h>
        #include "loan.h"

define  static double payment;

***** (1) Without interest the amount is shared out
test    payment = loan_payment(1200, 0, 12);
pass    payment == 100

***** (2) One month costs one month's interest
test    payment = loan_payment(1000, 12, 1);
pass    fabs(payment - 1010) < 1e-9

***** (3) A loan lasts at least a month
test    loan_payment(1000, 12, 0);
pass    signal SIGABRT
