#include "check.h"

#include <stdio.h>
#include <stdlib.h>

static int cases, failed_cases, failed_checks;

void check_run(const char *name, void (*test)(void))
{
    failed_checks = 0;
    test();
    failed_cases += failed_checks > 0;
    printf("%s %d - %s\n", failed_checks ? "not ok" : "ok", ++cases, name);
    fflush(stdout);
}

static bool worth_reporting(bool held)
{
    return !held && ++failed_checks <= 10;
}

bool check_true(bool held, const char *text, const char *file, int line)
{
    if (worth_reporting(held))
        printf("# %s:%d: %s is false\n", file, line, text);
    return held;
}

bool check_within(double value, double low, double high, const char *text, const char *file, int line)
{
    bool held = value >= low && value <= high;
    if (worth_reporting(held))
        printf("# %s:%d: %s is %g, not from %g to %g\n", file, line, text, value, low, high);
    return held;
}

void check_bail_out(const char *text, const char *file, int line)
{
    printf("Bail out! %s:%d: %s is false\n", file, line, text);
    exit(EXIT_FAILURE);
}

int check_summary(void)
{
    printf("1..%d\n", cases);
    return failed_cases ? EXIT_FAILURE : EXIT_SUCCESS;
}
