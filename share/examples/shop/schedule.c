/* Prints the interest and the debt that is left, month by month. */
#include <stdio.h>
#include <stdlib.h>

#include "loan.h"

int main(int argc, char **argv)
{
    long months = argc == 4 ? strtol(argv[3], NULL, 10) : 0;

    if (months < 1) {
        fputs("usage: schedule AMOUNT PERCENT MONTHS\n", stderr);
        return 1;
    }

    double debt = strtod(argv[1], NULL);
    double percent = strtod(argv[2], NULL);
    double payment = loan_payment(debt, percent, months);

    puts("month interest debt");
    for (long month = 1; month <= months; month++) {
        double interest = debt * percent / 1200;

        debt += interest - payment;
        printf("%ld %.6f %.6f\n", month, interest, debt);
    }
    return 0;
}
