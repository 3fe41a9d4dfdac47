// Attention for one query and very many keys.
// TODO: write it. chapters/12_attention/exercises.hpp says what to compute.
#include "exercises.hpp"

void decode(const float* query, const float* keys, const float* values, size_t count, float* output,
            Scratch scratch) {}
