int six = (1 + 2 * 2;
