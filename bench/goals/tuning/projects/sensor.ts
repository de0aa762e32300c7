import { listing } from './listing';

/** A C temperature logger. Its bugs: the average skips a reading, and Fahrenheit uses integer division. */
export const sensor = () => listing`
=== README.md
# templog

Prints statistics for the Celsius readings given as arguments.
=== Makefile
CFLAGS = -O2

templog: src/main.c src/stats.c src/convert.c
	gcc $(CFLAGS) -o templog src/main.c src/stats.c src/convert.c
=== src/main.c
#include <stdio.h>
#include <stdlib.h>
#include "config.h"
#include "convert.h"
#include "stats.h"

int main(int argc, char **argv) {
    double readings[MAX_READINGS];
    int count = 0;
    for (int i = 1; i < argc && count < MAX_READINGS; i++) {
        readings[count++] = atof(argv[i]);
    }
    double mean = average(readings, count);
    printf("%.1f C %.1f F\n", mean, to_fahrenheit(mean));
    return 0;
}
=== src/config.h
#define MAX_READINGS 64
#define BAUD_RATE 9600
=== src/stats.h
double average(const double *values, int count);
=== src/stats.c
#include "stats.h"

double average(const double *values, int count) {
    double sum = 0;
    for (int i = 1; i < count; i++) {
        sum += values[i];
    }
    return count ? sum / count : 0;
}
=== src/convert.h
double to_fahrenheit(double celsius);
=== src/convert.c
#include "convert.h"

double to_fahrenheit(double celsius) {
    return celsius * (9 / 5) + 32;
}
=== src/main.c.bak
int main(void) { return 0; }
=== samples/greenhouse.csv
time,celsius
06:00,11.5
12:00,27.3
18:00,19.8
`;
