#include "context.h"

#include <math.h>

ER_INLINE float slope_x(const float *p, int stride)
{
    return ((p[1 - stride] - p[-1 - stride]) + (p[1 + stride] - p[-1 + stride])) * 0.25f + (p[1] - p[-1]) * 0.5f;
}

ER_INLINE float slope_y(const float *p, int stride)
{
    return ((p[stride - 1] - p[-stride - 1]) + (p[stride + 1] - p[-stride + 1])) * 0.25f +
           (p[stride] - p[-stride]) * 0.5f;
}

ER_INLINE float squared_slope(const float *p, int stride)
{
    float dx = slope_x(p, stride), dy = slope_y(p, stride);
    return dx * dx + dy * dy;
}

ER_INLINE float ridge(const float *p, int stride)
{
    return fabsf((p[-1] + p[1]) + (p[-stride] + p[stride]) - 4 * p[0]);
}

ER_INLINE void texture_planes(const float *restrict colours, int count, int stride, int plane_stride,
                              float *restrict busy, float *restrict grain, float *restrict across,
                              float *restrict diagonal)
{
    for (int i = 0; i < count; i++) {
        float xx = 1e-9f, yy = 1e-9f, xy = 0;
        for (int c = 0; c < ER_COLOURS; c++) {
            const float *p = colours + c * plane_stride + i;
            float dx = p[1] - p[-1], dy = p[stride] - p[-stride];
            xx += dx * dx;
            yy += dy * dy;
            xy += dx * dy;
        }
        /* Roots keep one strong edge from drowning the texture around it. */
        busy[i] = sqrtf(sqrtf(xx + yy));
        float weight = busy[i] / (xx + yy);
        across[i] = (xx - yy) * weight;
        diagonal[i] = 2 * xy * weight;
        grain[i] = sqrtf(ridge(colours + i, stride));
    }
}

static void texture(float *pyramid, int count, int stride, int plane_stride)
{
    texture_planes(pyramid, count, stride, plane_stride, pyramid + ER_BUSY * plane_stride,
                   pyramid + ER_GRAIN * plane_stride, pyramid + ER_ACROSS * plane_stride,
                   pyramid + ER_DIAGONAL * plane_stride);
}

/* A loop for each cue keeps the streams few enough to vectorise. */
#define CUE(value) \
    for (int i = 0; i < count; i++) \
        out[i] = (value); \
    out += out_stride

static void cue_planes(const float *restrict in, int count, int stride, int plane_stride, float *restrict out,
                       int out_stride)
{
    const float *blue = in + plane_stride, *red = in + 2 * plane_stride;
    const float *across = in + ER_ACROSS * plane_stride, *diagonal = in + ER_DIAGONAL * plane_stride;
    CUE(sqrtf(sqrtf(squared_slope(in + i, stride))));
    CUE(sqrtf(sqrtf(squared_slope(blue + i, stride))));
    CUE(sqrtf(sqrtf(squared_slope(red + i, stride))));
    CUE(sqrtf(ridge(in + i, stride)));
    CUE(in[ER_BUSY * plane_stride + i]);
    CUE(in[ER_GRAIN * plane_stride + i]);
    CUE(sqrtf(across[i] * across[i] + diagonal[i] * diagonal[i]));
    CUE(sqrtf(squared_slope(across + i, stride) + squared_slope(diagonal + i, stride)));
    CUE(sqrtf(fabsf(blue[i]) + fabsf(red[i])));
    CUE(fabsf(in[i] - 0.5f));
}

static void cues(const float *pyramid, int count, int stride, int plane_stride, ErSamples out)
{
    cue_planes(pyramid, count, stride, plane_stride, out.planes, out.stride);
}

static void surround(const float *restrict in, int count, int stride, float *restrict same, float *restrict blurred,
                     float *restrict slope)
{
    for (int i = 0; i < count; i++) {
        const float *p = in + i;
        float corners = (p[-stride - 1] + p[stride + 1]) + (p[-stride + 1] + p[stride - 1]);
        same[i] = p[0];
        blurred[i] = (corners + ((p[-1] + p[1]) + (p[-stride] + p[stride]))) * 0.125f;
        slope[i] = sqrtf(squared_slope(p, stride));
    }
}

static void surroundings(ErSamples in, int count, int stride, ErSamples out)
{
    for (int c = 0; c < in.depth; c++)
        surround(in.planes + c * in.stride, count, stride, out.planes + c * out.stride,
                 out.planes + (in.depth + c) * out.stride, out.planes + (2 * in.depth + c) * out.stride);
}

static void halve(const float *restrict upper, const float *restrict lower, int count, float *restrict out)
{
    for (int i = 0; i < count; i++)
        out[i] = ((upper[2 * i] + lower[2 * i + 1]) + (upper[2 * i + 1] + lower[2 * i])) * 0.25f;
}

static void double_row(const float *restrict near, const float *restrict far, int count, float *restrict out)
{
    for (int i = 0; i < count; i++) {
        float left = 0.75f * near[i] + 0.25f * far[i], right = 0.75f * near[i + 1] + 0.25f * far[i + 1];
        out[2 * i] = 0.75f * left + 0.25f * right;
        out[2 * i + 1] = 0.25f * left + 0.75f * right;
    }
}

const ErContextKernels ER_KERNELS(er_context_kernels) = {texture, cues, surroundings, halve, double_row};
