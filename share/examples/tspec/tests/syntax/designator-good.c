struct point {
    int x;
    int y;
};

const struct point above = {.y = 1};
