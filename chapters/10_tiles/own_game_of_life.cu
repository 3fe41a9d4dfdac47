// One generation of the Game of Life, on a board that wraps round.
// TODO: write it. chapters/10_tiles/exercises.hpp says what to compute.
#include "exercises.hpp"

void next_generation(const unsigned char* board, size_t rows, size_t columns, unsigned char* next) {
}
