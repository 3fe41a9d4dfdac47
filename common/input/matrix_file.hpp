// A whole matrix of floats from the user's file, and a result written in that file's format.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace course {

struct MatrixFormat {
  bool is_npy = false;
  bool is_vector = false;  // a NumPy array of one dimension
  char delimiter = ',';    // '\n' for one number a line
  char decimal = '.';
  std::vector<std::string> header = {};  // a name for each column, or empty
  bool header_is_comment = false;        // as numpy.savetxt writes it
};

struct FloatMatrix {
  size_t rows = 0;
  size_t columns = 0;
  std::vector<float> values = {};  // row by row
  MatrixFormat format = {};

  std::string shape() const;  // "3 x 4"
};

// The file appears whole or not at all. The format's header must fit `columns`, or be empty.
void write_matrix(const std::string& path, size_t rows, size_t columns,
                  std::span<const float> values, const MatrixFormat& format);

}  // namespace course
