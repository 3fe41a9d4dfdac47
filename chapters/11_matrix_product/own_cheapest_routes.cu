// The cheapest route with one stop.
// TODO: write it. chapters/11_matrix_product/exercises.hpp says what to compute.
#include "exercises.hpp"

void cheapest_routes(const float* first_leg, const float* second_leg, float* cheapest,
                     unsigned origins, unsigned hubs, unsigned destinations) {}
