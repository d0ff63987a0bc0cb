#include "loan.h"

#include <math.h>
#include <stdlib.h>

double loan_payment(double amount, double percent, long months)
{
    double rate = percent / 1200;

    if (months < 1)
        abort();
    if (rate == 0)
        return amount / (double)months;
    return amount * rate / (1 - pow(1 + rate, (double)-months));
}
