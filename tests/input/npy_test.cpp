#include <cmath>
#include <cstdint>

#include "fixture.hpp"
#include "npy_bytes.hpp"

TEST_CASE_FIXTURE(InputFixture, "NumPy's numeric dtypes are read in both byte orders") {
  CHECK(column(npy_bytes<double>("<f8", "(2,)", {0.1, -2})) == Values{0.1, -2});
  CHECK(column(npy_bytes<float>("<f4", "(2,)", {0.1F, -2})) == Values{0.1F, -2});
  CHECK(column(npy_bytes<uint16_t>("<f2", "(3,)", {0xBE00, 1, 0x7C00})) ==
        Values{-1.5, 0x1p-24, INFINITY});
  CHECK(column(npy_bytes<int8_t>("|i1", "(2,)", {-128, 127})) == Values{-128, 127});
  CHECK(column(npy_bytes<uint8_t>("|u1", "(1,)", {255})) == Values{255});
  CHECK(column(npy_bytes<uint8_t>("|b1", "(2,)", {1, 0})) == Values{1, 0});
  CHECK(column(npy_bytes<uint8_t>(">i2", "(2,)", {0xFF, 0xFE, 1, 0})) == Values{-2, 256});
  CHECK(column<int64_t>(npy_bytes<int64_t>("<i8", "(2,)", {INT64_MIN, INT64_MAX})) ==
        std::vector<int64_t>{INT64_MIN, INT64_MAX});
  CHECK(column(npy_bytes<float>("<f4", "(0,)", {})).empty());
}

TEST_CASE_FIXTURE(InputFixture, "a matrix is read and rewritten in either order") {
  for (const bool column_major : {false, true}) {
    const Values items = column_major ? Values{1, 3, 5, 2, 4, 6} : Values{1, 2, 3, 4, 5, 6};
    const course::Table table = open(npy_bytes("<f8", "(3, 2)", items, column_major));
    CHECK(table.matrix<double>().values == Values{1, 2, 3, 4, 5, 6});
    CHECK(table.column<double>("2") == Values{2, 4, 6});
    table.write_rows(std::vector<uint32_t>{2, 0, 1}, folder + "/out.npy");
    CHECK(open(load("out.npy")).matrix<double>().values == Values{5, 6, 1, 2, 3, 4});
  }
}

TEST_CASE_FIXTURE(InputFixture, "64-bit integers in an array sort exactly") {
  const auto saved = npy_bytes<uint64_t>("<u8", "(3,)", {UINT64_MAX, UINT64_MAX - 1, 5});
  CHECK(open(saved).sort_keys("").ranks == std::vector<uint32_t>{2, 1, 0});
}

TEST_CASE_FIXTURE(InputFixture, "an array that cannot be used is refused with the cause") {
  check_mentions(error<float>(npy_bytes<double>("<f8", "(2,)", {1, 1e300})),
                 "row 2: column 1 holds \"1e+300\"");
  check_mentions(error<int32_t>(npy_bytes<double>("<f8", "(1,)", {0.5})), "needs whole numbers");
  check_mentions(error<int32_t>(npy_bytes<int64_t>("<i8", "(1,)", {1LL << 31})),
                 "needs whole numbers");
  check_mentions(error(npy_bytes<float>("<f4", "(3,)", {1, 2})), "promises 3 rows");
  check_mentions(error(npy_bytes<float>("<f4", "(1,)", {1, 2})), "promises 1 row");
  check_mentions(error(npy_bytes<float>("<f4", "(4611686018427387905,)", {1})), "promises");
  check_mentions(error(npy_bytes<float>("<f4", "(1, 1, 1)", {1})), "one or two dimensions");
  check_mentions(error(npy_bytes<float>("<U1", "(1,)", {1})), "dtype \"<U1\"");
  check_mentions(error(npy_bytes<float>("<f4", "(1,)", {1}).substr(0, 40)), "damaged");
  limit.rows = 10;
  check_mentions(error(npy_bytes<float>("<f4", "(1000000000,)", {})), "more than 10 rows");
}
