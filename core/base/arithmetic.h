/* Functions that vectorise, and unlike libm's give the same bits on every machine. */
#ifndef ER_ARITHMETIC_H
#define ER_ARITHMETIC_H

#include "job.h"
#include "kernels.h"

#include <math.h>

typedef union {
    float value;
    int32_t bits;
} ErFloatBits;

/* A choice in a form that no compiler turns into a branch. */
ER_INLINE float er_either(bool condition, float if_true, float if_false)
{
    ErFloatBits first = {.value = if_true}, second = {.value = if_false};
    int32_t mask = -(int32_t)condition;
    first.bits = (first.bits & mask) | (second.bits & ~mask);
    return first.value;
}

ER_INLINE float er_if(bool condition, float value)
{
    return er_either(condition, value, 0);
}

/* Within 1e-6, for normal numbers; finite for zero. */
ER_INLINE float er_logarithm(float x)
{
    const int32_t root_of_half = 0x3f3504f3;
    ErFloatBits number = {.value = x};
    int32_t exponent = ((number.bits - root_of_half + (127 << 23)) >> 23) - 127;
    number.bits -= exponent * (1 << 23);
    float z = (number.value - 1) / (number.value + 1), square = z * z;
    return (float)exponent * 0.69314718f + z * (2 + square * (2.0f / 3 + square * (2.0f / 5 + square * (2.0f / 7))));
}

/* exp(-x) for x of 0 or more, within 1e-5 of its value; it falls no further after x = 40. */
ER_INLINE float er_decay(float x)
{
    float power = ER_MIN(x, 40) * 1.44269504f;
    int32_t whole = (int32_t)(power + 0.5f);
    float rest = ((float)whole - power) * 0.69314718f;
    ErFloatBits scale = {.bits = (127 - whole) << 23};
    return scale.value * (1 + rest * (1 + rest * (0.5f + rest * (1.0f / 6 + rest * (1.0f / 24 + rest / 120)))));
}

/* The probability that has these log-odds. */
ER_INLINE float er_logistic(float odds)
{
    float lesser = er_decay(fabsf(odds));
    return er_either(odds > 0, 1, lesser) / (1 + lesser);
}

/* A Gaussian's taps from the centre out to `radius`, which sum to 1 over both sides. */
static inline void er_gaussian_taps(float sigma, int radius, float *taps)
{
    float sum = taps[0] = 1;
    for (int i = 1; i <= radius; i++) {
        taps[i] = er_decay((float)(i * i) / (2 * sigma * sigma));
        sum += 2 * taps[i];
    }
    for (int i = 0; i <= radius; i++)
        taps[i] /= sum;
}

static inline int er_compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

#endif
