// The closing exercises of chapter 7.
//
// An `order` lists the source rows: order[i] is the row that belongs in place i. Rows with equal
// keys stay as they came. There are fewer than 2^30 rows, and there may be none.
//
// All pointers are to device memory, aligned only to their element. Inputs must not change.
// `scratch` has room for 128 bytes a row and a mebibyte more, and holds garbage.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// 7.fix. The readings come in batches of `batch_size`, and the last batch may be short. Sort each
// batch alone, coldest first: a batch's part of `order` lists that batch's rows, numbered as in the
// whole array. A reading may be any short.
constexpr unsigned batch_size = 256;
void order_batches(const short* readings, size_t count, unsigned* order);

// 7.fast. Write the order by date, earliest first. Years run from `first_year` to `last_year`,
// months from 1 to 12, and days from 1 to 31 in every month.
constexpr int first_year = 1970;
constexpr int last_year = 2097;
void order_dates(const int* years, const int* months, const int* days, size_t rows, unsigned* order,
                 Scratch scratch);

// 7.own. Row i is the pair of senders[i] and receivers[i], which may be any ints. A row is kept if
// no earlier row holds the same pair. Write the numbers of the kept rows to `kept_rows`, in
// ascending order, and how many they are to *kept_count. `kept_rows` has room for `rows` numbers,
// and those after the kept ones may be left with any value.
void unique_rows(const int* senders, const int* receivers, size_t rows, unsigned* kept_rows,
                 unsigned* kept_count, Scratch scratch);
