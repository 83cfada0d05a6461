#include "matting.h"

#include "base/arithmetic.h"
#include "base/conjugate-gradients.h"

#include <string.h>

/* Work goes by chunks of a row, and only by those near unknown pixels. */
enum { SIDE = ER_WINDOW_SIDE, CHUNK = ER_CHUNK, CHUNKS = ER_WINDOW / CHUNK, NEIGHBOURS = 9 };

/* Each neighbourhood has three made-up samples too, one of each colour and this far from the mean, so that colours
 * which differ by less say nothing about alpha. */
enum { SAMPLES = NEIGHBOURS + 3 };
static const float FAINT = 0.0016f;

static bool any_unknown(const float *unknown, int count)
{
    int any = 0;
    for (int i = 0; i < count; i++)
        any |= unknown[i] > 0;
    return any;
}

ER_INLINE int offset_of_neighbour(int neighbour)
{
    return (neighbour / 3 - 1) * SIDE + neighbour % 3 - 1;
}

/* Ties go in reading order over the 5 by 5 pixels around one, from just after its middle. */
ER_INLINE int offset_of_tie(int tie)
{
    return (tie + 3) / 5 * SIDE + (tie + 3) % 5 - 2;
}

ER_INLINE int tie_between(int earlier, int later)
{
    return 5 * (later / 3 - earlier / 3) + later % 3 - earlier % 3 - 1;
}

typedef struct {
    float values[SAMPLES][3][CHUNK];
} Neighbourhoods;

static void take_out_means(ErMatting *matting, int start, Neighbourhoods *restrict around)
{
    for (int c = 0; c < 3; c++) {
        const float *colour = er_plane(&matting->colours[c]) + start;
        float sums[CHUNK] = {0};
        for (int n = 0; n < NEIGHBOURS; n++)
            for (int i = 0; i < CHUNK; i++)
                sums[i] += colour[offset_of_neighbour(n) + i];
        for (int n = 0; n < NEIGHBOURS; n++)
            for (int i = 0; i < CHUNK; i++)
                around->values[n][c][i] = colour[offset_of_neighbour(n) + i] - sums[i] * (1.0f / NEIGHBOURS);
        for (int n = NEIGHBOURS; n < SAMPLES; n++)
            for (int i = 0; i < CHUNK; i++)
                around->values[n][c][i] = n == NEIGHBOURS + c ? FAINT : 0;
    }
}

static void sum_products(const Neighbourhoods *around, int a, int b, float *restrict sums)
{
    memset(sums, 0, sizeof(float[CHUNK]));
    for (int n = 0; n < SAMPLES; n++)
#pragma omp simd
        for (int i = 0; i < CHUNK; i++)
            sums[i] += around->values[n][a][i] * around->values[n][b][i];
}

/* Gram and Schmidt's method. It stands for the inverse of the covariance, which floats would lose to rounding. */
static void whiten(Neighbourhoods *around)
{
    float sums[CHUNK];
    for (int c = 0; c < 3; c++) {
        for (int earlier = 0; earlier < c; earlier++) {
            sum_products(around, earlier, c, sums);
            for (int n = 0; n < SAMPLES; n++)
#pragma omp simd
                for (int i = 0; i < CHUNK; i++)
                    around->values[n][c][i] -= sums[i] * around->values[n][earlier][i];
        }
        sum_products(around, c, c, sums);
        for (int i = 0; i < CHUNK; i++)
            sums[i] = 1 / sqrtf(sums[i]);
        for (int n = 0; n < SAMPLES; n++)
#pragma omp simd
            for (int i = 0; i < CHUNK; i++)
                around->values[n][c][i] *= sums[i];
    }
}

static void tie_chunk(ErMatting *matting, int start)
{
    Neighbourhoods around;
    take_out_means(matting, start, &around);
    whiten(&around);
    float whole[CHUNK]; /* whether the neighbourhood lies within the window */
    for (int i = 0; i < CHUNK; i++)
        whole[i] = (float)((start + i + 1) % SIDE > 1);
    for (int a = 0; a < NEIGHBOURS; a++)
        for (int b = a + 1; b < NEIGHBOURS; b++) {
            float *ties = er_plane(&matting->ties[tie_between(a, b)]) + start + offset_of_neighbour(a);
#pragma omp simd
            for (int i = 0; i < CHUNK; i++)
                ties[i] += whole[i] * (1.0f / NEIGHBOURS + around.values[a][0][i] * around.values[b][0][i] +
                                       around.values[a][1][i] * around.values[b][1][i] +
                                       around.values[a][2][i] * around.values[b][2][i]);
        }
}

static void tie(ErMatting *matting)
{
    memset(matting->ties, 0, sizeof matting->ties);
    for (int start = SIDE; start < ER_WINDOW - SIDE; start += CHUNK) {
        const float *unknown = er_plane(&matting->unknown) + start - 1;
        if (any_unknown(unknown - SIDE, CHUNK + 2) || any_unknown(unknown, CHUNK + 2) ||
            any_unknown(unknown + SIDE, CHUNK + 2))
            tie_chunk(matting, start);
    }
}

/* The system's matrix times the values, in a chunk. */
static void multiply(ErMatting *matting, int start, const float *values, float *restrict out)
{
    const float *own = values + start, *pull = er_plane(&matting->pull) + start;
    const float *unknown = er_plane(&matting->unknown) + start;
#pragma omp simd
    for (int i = 0; i < CHUNK; i++) {
        float sum = pull[i] * own[i];
#pragma GCC unroll 12
        for (int t = 0; t < ER_TIES; t++) {
            const float *ties = er_plane(&matting->ties[t]) + start;
            int offset = offset_of_tie(t);
            sum += ties[i] * (own[i] - own[i + offset]) + ties[i - offset] * (own[i] - own[i - offset]);
        }
        out[i] = sum * unknown[i];
    }
}

static void start_chunk(ErMatting *matting, int start)
{
    float *diagonal = er_plane(&matting->diagonal) + start, *residual = er_plane(&matting->residual) + start;
    const float *pull = er_plane(&matting->pull) + start, *prior = er_plane(&matting->prior) + start;
    multiply(matting, start, er_plane(&matting->alpha), residual);
    for (int i = 0; i < CHUNK; i++) {
        residual[i] = pull[i] * prior[i] * er_plane(&matting->unknown)[start + i] - residual[i];
        diagonal[i] = pull[i] + 1e-3f;
    }
    for (int t = 0; t < ER_TIES; t++) {
        const float *ties = er_plane(&matting->ties[t]) + start;
#pragma omp simd
        for (int i = 0; i < CHUNK; i++)
            diagonal[i] += ties[i] + ties[i - offset_of_tie(t)];
    }
}

static void multiply_direction(const ErSolver *solver, void *matting)
{
    for (const int *start = solver->starts; start < solver->starts + solver->count; start++)
        multiply(matting, *start, solver->direction, solver->product + *start);
}

static void solve(ErMatting *matting, int steps)
{
    int starts[CHUNKS];
    ErSolver solver = {starts,
                       .values = er_plane(&matting->alpha),
                       .residual = er_plane(&matting->residual),
                       .diagonal = er_plane(&matting->diagonal),
                       .direction = er_plane(&matting->direction),
                       .product = er_plane(&matting->product)};
    for (int start = 0; start < ER_WINDOW; start += CHUNK)
        if (any_unknown(er_plane(&matting->unknown) + start, CHUNK))
            start_chunk(matting, starts[solver.count++] = start);
    memset(solver.direction, 0, sizeof(float[ER_WINDOW]));
    while (steps > 0 && er_solver_step(&solver, multiply_direction, matting))
        steps--;
}

static void matte(ErMatting *matting, int steps, float firmness)
{
    float *alpha = er_plane(&matting->alpha), *prior = er_plane(&matting->prior), *pull = er_plane(&matting->pull);
    tie(matting);
    solve(matting, steps);
    for (int i = 0; i < ER_WINDOW; i++) {
        float lean = 2 * er_stretch_alpha(alpha[i], 1) - 1, more = firmness * lean * lean * lean * lean;
        prior[i] = (pull[i] * prior[i] + more * er_stretch_alpha(alpha[i], 1.3f)) / (pull[i] + more);
        pull[i] += more;
    }
    solve(matting, steps / 3);
}

const ErMattingKernels ER_KERNELS(er_matting_kernels) = {matte};
