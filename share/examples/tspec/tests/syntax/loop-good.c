int sum(int count)
{
    int total = 0;

    for (int i = 1; i <= count; i++)
        total += i;
    return total;
}
