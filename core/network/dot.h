/* The one operation that compilers do not find in plain C: to each 32-bit lane of a sum, add the dot product of some
 * unsigned bytes with that lane's weights. A vector holds four weights in each lane.
 *
 * Of 16 weights in a row, the first two of each four are a bundle, and so are the last two. A bundle's weights of one
 * sign add up to 128 at most, so its sum fits in 16 bits, where processors without a dot product are quickest. */
#ifndef ER_NETWORK_DOT_H
#define ER_NETWORK_DOT_H

#include "base/kernels.h"

#include <stdint.h>
#include <string.h>

/* A step takes ER_DOT_FOURS vectors of weights, and takes ER_DOT_ZERO off each byte first. ER_DOT_CELLS cells by
 * ER_DOT_ABREAST vectors of sums keep the registers full. A cell's bytes are loaded once for ER_DOT_TAPS windows. */
#if defined(__AVX512VNNI__)
#include <immintrin.h>
enum { ER_DOT_BYTES = 64, ER_DOT_FOURS = 1, ER_DOT_CELLS = 14, ER_DOT_ABREAST = 1, ER_DOT_TAPS = 3, ER_DOT_ZERO = 0 };
#elif defined(__AVX2__)
#include <immintrin.h>
enum { ER_DOT_BYTES = 32, ER_DOT_FOURS = 4, ER_DOT_CELLS = 8, ER_DOT_ABREAST = 1, ER_DOT_TAPS = 1, ER_DOT_ZERO = 0 };
#elif defined(__ARM_FEATURE_DOTPROD)
#include <arm_neon.h>
enum { ER_DOT_BYTES = 16, ER_DOT_FOURS = 4, ER_DOT_CELLS = 4, ER_DOT_ABREAST = 4, ER_DOT_TAPS = 1, ER_DOT_ZERO = 128 };
#else
enum { ER_DOT_BYTES = 16, ER_DOT_FOURS = 4, ER_DOT_CELLS = 4, ER_DOT_ABREAST = 4, ER_DOT_TAPS = 1, ER_DOT_ZERO = 0 };
#endif

typedef int32_t ErLanes __attribute__((vector_size(ER_DOT_BYTES)));
typedef int16_t ErHalfLanes __attribute__((vector_size(ER_DOT_BYTES)));

/* The same four bytes in every lane. */
ER_INLINE ErLanes er_spread(const uint8_t *bytes)
{
    int32_t four;
    memcpy(&four, bytes, sizeof four);
    return (ErLanes){0} + four;
}

ER_INLINE ErLanes er_add_dot(ErLanes sums, const uint8_t bytes[4 * ER_DOT_FOURS], const ErLanes weights[ER_DOT_FOURS])
{
#if defined(__AVX512VNNI__)
    return (ErLanes)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)er_spread(bytes), (__m512i)weights[0]);
#elif defined(__AVX2__)
    ErHalfLanes bundles = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        bundles += (ErHalfLanes)_mm256_maddubs_epi16((__m256i)er_spread(bytes + 4 * i), (__m256i)weights[i]);
    return sums + (ErLanes)_mm256_madd_epi16((__m256i)bundles, _mm256_set1_epi16(1));
#elif defined(__ARM_FEATURE_DOTPROD)
    /* Both factors must be signed. */
    int8x16_t centred = (int8x16_t)(vld1q_u8(bytes) ^ ER_DOT_ZERO);
    int32x4_t total = vdotq_laneq_s32((int32x4_t)sums, (int8x16_t)weights[0], centred, 0);
    total = vdotq_laneq_s32(total, (int8x16_t)weights[1], centred, 1);
    total = vdotq_laneq_s32(total, (int8x16_t)weights[2], centred, 2);
    return (ErLanes)vdotq_laneq_s32(total, (int8x16_t)weights[3], centred, 3);
#else
    /* Shifts take each lane apart into its low and high halves, with their signs. */
    typedef uint16_t UnsignedHalves __attribute__((vector_size(ER_DOT_BYTES)));
    typedef uint32_t UnsignedLanes __attribute__((vector_size(ER_DOT_BYTES)));
    ErHalfLanes bundles = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        UnsignedHalves four = (UnsignedHalves)er_spread(bytes + 4 * i);
        bundles += (ErHalfLanes)(four & 255) * ((ErHalfLanes)((UnsignedHalves)weights[i] << 8) >> 8);
        bundles += (ErHalfLanes)(four >> 8) * ((ErHalfLanes)weights[i] >> 8);
    }
    return sums + ((ErLanes)((UnsignedLanes)bundles << 16) >> 16) + ((ErLanes)bundles >> 16);
#endif
}

#endif
