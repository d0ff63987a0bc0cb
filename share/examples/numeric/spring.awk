# A damped spring, integrated in `steps` steps a second (1000).
BEGIN {
    steps = steps ? steps : 1000
    position = 1
    "date" | getline started
    print "# started", started

    print "time position velocity"
    for (step = 0; step <= 5 * steps; step++) {
        if (step % (steps / 4) == 0)
            printf "%.2f %13.6e %13.6e\n", step / steps, position, velocity
        velocity -= (9 * position + 0.5 * velocity) / steps
        position += velocity / steps
    }
}
