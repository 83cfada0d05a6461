/* A file named *-kernels.c is compiled once for each CPU level, and exports one table of functions:
 *
 *     ER_DECLARE_KERNELS(BlurKernels, er_blur_kernels);            in its header
 *     const BlurKernels ER_KERNELS(er_blur_kernels) = {...};       in the file
 *     ER_PICK_KERNELS(job->cpu, er_blur_kernels)->blur_row(...);  in a caller */
#ifndef ER_KERNELS_H
#define ER_KERNELS_H

#include <stddef.h>

#ifndef ER_LEVEL
#define ER_LEVEL baseline
#endif

#define ER_JOIN_NAMES(name, level) name##_##level
#define ER_NAME_AT(name, level) ER_JOIN_NAMES(name, level)
#define ER_KERNELS(name) ER_NAME_AT(name, ER_LEVEL)
#define ER_DECLARE_KERNELS(Type, name) extern const Type name##_baseline, name##_avx2, name##_avx512, name##_dotprod

#ifdef ER_X86_LEVELS
#define ER_PICK_KERNELS(cpu, name) \
    ((cpu) == ER_AVX512 ? &name##_avx512 : (cpu) == ER_AVX2 ? &name##_avx2 : &name##_baseline)
#elif defined(ER_ARM_LEVELS)
#define ER_PICK_KERNELS(cpu, name) ((cpu) == ER_ARM_DOT_PRODUCT ? &name##_dotprod : &name##_baseline)
#else
#define ER_PICK_KERNELS(cpu, name) ((void)(cpu), &name##_baseline)
#endif

/* For a loop whose best shape depends on the registers. */
#ifdef __AVX512BW__
enum { ER_VECTOR_BYTES = 64 };
#else
enum { ER_VECTOR_BYTES = 32 };
#endif

/* For a loop whose constant arguments choose its form. */
#ifdef __GNUC__
#define ER_INLINE static inline __attribute__((always_inline))
#else
#define ER_INLINE static inline
#define __builtin_prefetch(address) ((void)(address))
#endif

/* A tile's rows are too short for the processor to see them coming. */
ER_INLINE void er_prefetch(const void *start, size_t bytes)
{
    for (size_t i = 0; i < bytes; i += 64)
        __builtin_prefetch((const char *)start + i);
}

#endif
