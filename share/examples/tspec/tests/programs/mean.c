#include <stdio.h>

int main(void)
{
    double total = 0;
    double value;
    int count = 0;

    for (; scanf("%lf", &value) == 1; count++)
        total += value;

    if (!count) {
        fputs("no numbers\n", stderr);
        return 3;
    }
    printf("mean %f\n", total / count);
    return 0;
}
