#ifndef LOAN_H
#define LOAN_H

/* The monthly payment that clears `amount` at a yearly `percent`. Aborts without any months. */
double loan_payment(double amount, double percent, long months);

#endif
