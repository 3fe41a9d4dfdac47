// The exercises of chapter 11.
//
// All matrices are stored row by row. Any size may be 0, and none is above 2^30. All pointers are
// to device memory, aligned only to their element.
#pragma once

// Step 11.fix: outputs[s][n] = max(0, biases[n] + the sum of inputs[s][f] * weights[n][f] over all
// f), for each sample s, neuron n and feature f. The numbers are finite, and the sums are made in
// float.
void dense_layer(const float* inputs, const float* weights, const float* biases, float* outputs,
                 unsigned samples, unsigned features, unsigned neurons);

// Step 11.fast: y = matrix * x, where x has `columns` values and y has `rows`. The sums are made in
// float, in any order.
void matrix_times_vector(const float* matrix, const float* x, float* y, unsigned rows,
                         unsigned columns);

// Step 11.own: cheapest[o][d] is the least first_leg[o][h] + second_leg[h][d] over all hubs h, for
// each origin o and destination d. A price is a finite float of either sign, or INFINITY where
// there is no flight. With no hubs, every result is INFINITY.
void cheapest_routes(const float* first_leg, const float* second_leg, float* cheapest,
                     unsigned origins, unsigned hubs, unsigned destinations);
