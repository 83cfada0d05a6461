/* The test harness: main() calls RUN(test) for each case, and returns check_summary(). */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>

#define RUN(test) check_run(#test, test)
/* A failed check is reported and the case goes on; each gives whether it held. */
#define CHECK(condition) check_true(condition, #condition, __FILE__, __LINE__)
#define CHECK_WITHIN(value, low, high) check_within((double)(value), low, high, #value, __FILE__, __LINE__)
#define CHECK_NEAR(value, expected, tolerance) CHECK_WITHIN(value, (expected) - (tolerance), (expected) + (tolerance))
/* For what a case cannot go on without. */
#define REQUIRE(condition) ((condition) ? (void)0 : check_bail_out(#condition, __FILE__, __LINE__))

void check_run(const char *name, void (*test)(void));
bool check_true(bool held, const char *text, const char *file, int line);
bool check_within(double value, double low, double high, const char *text, const char *file, int line);
_Noreturn void check_bail_out(const char *text, const char *file, int line);
int check_summary(void);

#endif
