// Appended to the chapter's own steps.hpp.
void max_one_warp(const float* values, size_t count, float* maximum, Scratch scratch);
