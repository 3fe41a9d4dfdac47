// No step teaches this: it only holds the sizes of a call of attention.
#pragma once

// Each head has a matrix of queries, one of keys, one of values and one of outputs. All are stored
// row by row, have `head_size` columns, and lie head after head in their arrays.
struct AttentionShape {
  unsigned heads;
  unsigned queries;  // the rows of queries and of outputs in one head
  unsigned keys;     // the rows of keys and of values
  unsigned head_size;
  bool causal;  // the last query sees all keys, the one before it all but the last, and so on
};

constexpr unsigned largest_head_size = 128;
