/* Solves a symmetric, positive definite linear system by conjugate gradients, with its diagonal as the preconditioner.
 * It is inline so that each CPU level of a kernel has its own. */
#ifndef ER_CONJUGATE_GRADIENTS_H
#define ER_CONJUGATE_GRADIENTS_H

#include "kernels.h"

#include <stdbool.h>

/* The unknowns come in chunks. Sums keep a lane for each place in a chunk, so their order is the same for every width
 * of vector. */
enum { ER_CHUNK = 16 };

typedef struct {
    const int *starts; /* of the chunks */
    int count;
    float *values, *residual; /* these two begin as a guess, and what the matrix times that leaves of the right side */
    const float *diagonal;
    float *direction, *product; /* the first begins as zeros */
    float last_error;           /* and this as 0 */
} ErSolver;

/* Sets the product, in each chunk, to the matrix times the direction. */
typedef void (*ErMultiply)(const ErSolver *solver, void *data);

ER_INLINE float er_chunks_dot(const ErSolver *solver, const float *a, const float *b)
{
    float lanes[ER_CHUNK] = {0}, sum = 0;
    for (const int *start = solver->starts; start < solver->starts + solver->count; start++)
#pragma omp simd
        for (int i = 0; i < ER_CHUNK; i++)
            lanes[i] += a[*start + i] * b[*start + i];
    for (int i = 0; i < ER_CHUNK; i++)
        sum += lanes[i];
    return sum;
}

/* Gives false once no step would help. */
ER_INLINE bool er_solver_step(ErSolver *solver, ErMultiply multiply, void *data)
{
    const int *end = solver->starts + solver->count;
    const float *diagonal = solver->diagonal;
    float *values = solver->values, *residual = solver->residual, *direction = solver->direction;
    float *product = solver->product;
    for (const int *start = solver->starts; start < end; start++)
#pragma omp simd
        for (int i = 0; i < ER_CHUNK; i++)
            product[*start + i] = residual[*start + i] / diagonal[*start + i];
    float error = er_chunks_dot(solver, residual, product),
          kept = solver->last_error > 0 ? error / solver->last_error : 0;
    if (error < 1e-6f)
        return false;
    for (const int *start = solver->starts; start < end; start++)
#pragma omp simd
        for (int i = 0; i < ER_CHUNK; i++)
            direction[*start + i] = product[*start + i] + kept * direction[*start + i];
    multiply(solver, data);
    float curvature = er_chunks_dot(solver, direction, product), length = error / curvature;
    if (!(curvature > 0))
        return false;
    for (const int *start = solver->starts; start < end; start++)
#pragma omp simd
        for (int i = 0; i < ER_CHUNK; i++) {
            values[*start + i] += length * direction[*start + i];
            residual[*start + i] -= length * product[*start + i];
        }
    solver->last_error = error;
    return true;
}

#endif
