#include <cmath>

#include "fixture.hpp"
#include "npy_bytes.hpp"

using course::FloatMatrix;

namespace {

class MatrixFixture : public InputFixture {
 public:
  FloatMatrix matrix(const std::string& bytes) { return open(bytes).whole_matrix(); }

  std::string written(const FloatMatrix& result, const std::string& name = "out.csv") const {
    write_matrix(folder + "/" + name, result.rows, result.columns, result.values, result.format);
    return load(name);
  }
};

}  // namespace

TEST_CASE_FIXTURE(MatrixFixture, "a matrix is written as it was read") {
  for (const std::string text :
       {"1,2,3\n4,5,6\n", "a;b\n1,5;2,0\n-3,25;4,0\n", "1.5\t2.0\nnan\t-inf\n", "1 2 3\n",
        "7\n8\n9\n", "5\n", "# x y\n1 2\n3 4\n", "\"a, \"\"b\"\"\",c\n1,2\n", "a,b\n", "",
        "a,b\n\"1,5\",\"2,0\"\n", "1e-30,0.1,3.4e+38\n"}) {
    CAPTURE(text);
    CHECK(written(matrix(text)) == text);
  }
}

TEST_CASE_FIXTURE(MatrixFixture, "a matrix has the shape of its file") {
  CHECK(matrix("1 2 3\n").shape() == "1 x 3");
  CHECK(matrix("1\n2\n3\n").shape() == "3 x 1");
  CHECK(matrix("a,b\n").shape() == "0 x 2");
  CHECK(matrix("").shape() == "0 x 0");
  CHECK(matrix(npy_bytes<float>("<f4", "(0, 5)", {})).shape() == "0 x 5");
  CHECK(matrix(npy_bytes<float>("<f4", "(5, 0)", {})).shape() == "5 x 0");
  CHECK(matrix(npy_bytes<float>("<f4", "(2,)", {1, 2})).shape() == "2 x 1");
  const std::vector<float> long_row(1'000'001);  // more cells than a line of text may have
  CHECK(matrix(npy_bytes("<f4", "(1, 1000001)", long_row)).values == long_row);
  limit.rows = 4;
  check_mentions(error_from([&] { matrix(npy_bytes<float>("<f4", "(5, 0)", {})); }), "4 rows");
}

TEST_CASE_FIXTURE(MatrixFixture, "labels are left out of a matrix, with a note") {
  CHECK(written(matrix("city,a,b\nOslo,1,2\nLima,3,4\n")) == "a,b\n1,2\n3,4\n");
  check_mentions(notes.str(), "left out 1 column of labels: \"city\"");
  CHECK(written(matrix(",a,b\n0,5,6\n1,7,8\n")) == "a,b\n5,6\n7,8\n");
}

TEST_CASE_FIXTURE(MatrixFixture, "a matrix with a gap or a word is refused") {
  const auto error_of = [&](const std::string& text) { return error_from([&] { matrix(text); }); };
  check_mentions(error_of("1,2,3\n4,,6\n"), ":2: column 2 has an empty cell");
  check_mentions(error_of("1,,3\n4,,6\n"), ":1: column 2 has an empty cell");
  check_mentions(error_of("1,2,3\n4,5,6\n7,8\n"), ":3:");
  check_mentions(error_of("a,b\n1,2\n3,x\n4,y\n"), ":3: column \"b\" holds \"x\"");
  check_mentions(error_of("a,b\nx,y\n"), "no column holds plain numbers");
}

TEST_CASE_FIXTURE(MatrixFixture, "a .npy matrix is written as float32 in C order") {
  const FloatMatrix fortran = matrix(npy_bytes<double>("<f8", "(2, 3)", {1, 4, 2, 5, 3, 6}, true));
  CHECK(written(fortran) == npy_bytes<float>("<f4", "(2, 3)", {1, 2, 3, 4, 5, 6}));
  for (const std::string& bytes :
       {npy_bytes<float>("<f4", "(2,)", {1, 2}), npy_bytes<float>("<f4", "(5, 0)", {})}) {
    CHECK(written(matrix(bytes)) == bytes);
  }
}

TEST_CASE_FIXTURE(MatrixFixture, "a column that becomes a row gets a delimiter that suits") {
  const auto as_row = [&](const std::string& text, const std::string& name) {
    FloatMatrix row = matrix(text);
    std::swap(row.rows, row.columns);
    row.format.header.clear();
    return written(row, name);
  };
  CHECK(as_row("1\n2\n", "out.csv") == "1,2\n");
  CHECK(as_row("x\n1,5\n2,25\n", "out.csv") == "1,5;2,25\n");
  CHECK(as_row("1\n2\n", "out.tsv") == "1\t2\n");
  CHECK(as_row("1\n2\n", "out.txt") == "1 2\n");
}

TEST_CASE_FIXTURE(MatrixFixture, "a first row of 0 and 1 reads back as data") {
  const FloatMatrix result{2, 2, {0, 1, 0.5f, 2.5f}};
  CHECK(matrix(written(result)).values == result.values);
}
