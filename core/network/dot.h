/* The one operation that compilers do not find in plain C: to each 32-bit lane of a sum, add the dot product of four
 * unsigned bytes with that lane's four weights. Weights are within 63 of zero, so two products fit in 16 bits. */
#ifndef ER_NETWORK_DOT_H
#define ER_NETWORK_DOT_H

#include "base/kernels.h"

#include <stdint.h>

/* ER_DOT_CELLS cells at a time keep the registers full. */
#if defined(__AVX512VNNI__)
#include <immintrin.h>
enum { ER_DOT_BYTES = 64, ER_DOT_CELLS = 12 };
#elif defined(__AVX2__)
#include <immintrin.h>
enum { ER_DOT_BYTES = 32, ER_DOT_CELLS = 4 };
#else
enum { ER_DOT_BYTES = 16, ER_DOT_CELLS = 2 };
#endif

typedef int32_t ErLanes __attribute__((vector_size(ER_DOT_BYTES)));

ER_INLINE ErLanes er_add_dot(ErLanes sums, int32_t four_bytes, ErLanes weights)
{
    ErLanes bytes = (ErLanes){0} + four_bytes;
#if defined(__AVX512VNNI__)
    return (ErLanes)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)bytes, (__m512i)weights);
#elif defined(__AVX2__)
    __m256i pairs = _mm256_maddubs_epi16((__m256i)bytes, (__m256i)weights);
    return sums + (ErLanes)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
#else
    /* Shifts take each lane apart into its low and high halves, with their signs. */
    typedef int16_t Halves __attribute__((vector_size(ER_DOT_BYTES)));
    typedef uint16_t UnsignedHalves __attribute__((vector_size(ER_DOT_BYTES)));
    typedef uint32_t UnsignedLanes __attribute__((vector_size(ER_DOT_BYTES)));
    Halves low = ((Halves)bytes & 255) * ((Halves)((UnsignedHalves)weights << 8) >> 8);
    Halves high = (Halves)((UnsignedHalves)bytes >> 8) * ((Halves)weights >> 8);
    ErLanes pairs = (ErLanes)(low + high);
    return sums + ((ErLanes)((UnsignedLanes)pairs << 16) >> 16) + (pairs >> 16);
#endif
}

#endif
