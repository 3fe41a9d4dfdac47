// The jobs of chapter 2's parts. Each runs a given kernel that tests your functions alone. All
// pointers are to device memory, aligned only to their element.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/scratch.hpp"

// Step 2.1a. Walks the array with a grid of `blocks` blocks of `threads` threads, where `threads`
// is a multiple of 32. Writes to visits[i] how often element i was visited, which must be once, and
// to seen[i] the value that came with it. *steps_back counts the visits whose index was below that
// of the same thread's visit before, which must be none.
void walk_ints(const int* values, size_t count, unsigned blocks, unsigned threads, int* seen,
               unsigned* visits, unsigned* steps_back);
void walk_bytes(const uint8_t* values, size_t count, unsigned blocks, unsigned threads,
                uint8_t* seen, unsigned* visits, unsigned* steps_back);
void walk_doubles(const double* values, size_t count, unsigned blocks, unsigned threads,
                  double* seen, unsigned* visits, unsigned* steps_back);

// Step 2.2a. Lane i of one warp holds the three words at words[3 * i], and writes those of lane
// i + distance to received[3 * i]. If there is no such lane, it may write anything.
void shuffle_triples(const int* words, unsigned distance, int* received);

// A summary of a sequence. A run is a stretch in which no value is below the one before it, and
// which cannot be made longer: 3 10 | 1 9 | 2 8 | 3 4 has four runs.
struct Summary {
  int first;
  int last;
  int lowest;
  int runs;
};

// Step 2.2a. Each writes the summary of `count` values. The first takes 1 to 32 values and uses one
// warp. The second takes 1 to 1,024 and uses one block, of as many warps as the values need.
void summarise_in_warp(const int* values, unsigned count, Summary* summary);
void summarise_in_block(const int* values, unsigned count, Summary* summary);

// Step 2.2b. Launches two teams of `blocks` blocks of 64 threads. Team t uses tickets[t], which is
// 0 before the launch and must be 0 after it. Every thread stores a 1, and the last block of a team
// adds up the team's ones in ones_seen[t]. told_last[t] counts the threads that were told that
// their block is the last, which must be 64.
void meet_in_teams(unsigned blocks, unsigned* tickets, unsigned* told_last, unsigned* ones_seen,
                   Scratch scratch);

struct Tally {
  long long sum;
  int lowest;
  int highest;
};

// Step 2.2b. Writes the tally of at least one value, in one launch. *finishes counts the threads
// that were handed the total, which must be one. `scratch` has room for a Tally per 32 values, and
// a mebibyte more.
void tally_values(const int* values, size_t count, Tally* tally, unsigned* finishes,
                  Scratch scratch);
