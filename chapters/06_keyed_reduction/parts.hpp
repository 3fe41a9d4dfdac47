// The host functions that test the parts of steps 3 and 4. Each skeleton has its own already.
//
// Row i of a table is (keys[i], values[i]). All pointers point to device memory, aligned only to
// their element.
#pragma once

#include <cstddef>

// Steps 3a, 3b and 3c. Every key is from 0 to `key_count` - 1, and the rows are in any order. Write
// the sum of each key's values to sums[key], or 0 if it has none.
void sums_by_peers(const int* keys, const double* values, size_t count, size_t key_count,
                   double* sums);
void sums_by_hot_key(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums);
// Each block's cache has `buckets` buckets, from 1 to 1,000.
void sums_by_cache(const int* keys, const double* values, size_t count, size_t key_count,
                   double* sums, unsigned buckets);

// Step 3d. The same sums, but a key may be any int. A row whose key is not from 0 to
// `key_count` - 1 adds to no sum, and `*out_of_range` is 1 if there is such a row, else 0. One
// launch takes `window` keys, which is at least 1.
void sums_by_windows(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums, int* out_of_range, size_t window);

// All that the rows after a stretch need to know of it. Summary{} is that of no rows. A row ends a
// run if the next row has another key, or if it is the table's last row.
struct Summary {
  size_t run_ends;
  double open_sum;  // of the rows after the last end, whose run goes on
};

// Step 4a. `summaries` describes `count` neighbouring stretches, at most 256. Write to before[i]
// the summary of stretches 0 to i - 1 together.
void scan_summaries(const Summary* summaries, size_t count, Summary* before);

// Step 4b. Span s is those of the `span_size` rows from row s * span_size that the table has.
// `span_size` is a multiple of 256, and there are 8 * blocks spans, which cover the table. Write
// the summary of span s to of_warps[s], and that of spans 8 b to 8 b + 7 together to of_blocks[b].
void summarise_rows(const int* keys, const double* values, size_t count, size_t span_size,
                    unsigned blocks, Summary* of_warps, Summary* of_blocks);

// Step 4c. `of_warps` describes 4 * blocks neighbouring spans, and of_blocks[b] describes spans 4 b
// to 4 b + 3 together. Each span s has 32 threads. Write to each of before[32 s] to
// before[32 s + 31] the summary of spans 0 to s - 1 together.
void carry_to_spans(const Summary* of_warps, const Summary* of_blocks, unsigned blocks,
                    Summary* before);
