#include <emu/dense_product.h>

#include "base/text.hpp"
#include "emulator/api/graphs.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/elements.hpp"
#include "emulator/runtime/races.hpp"

namespace emu {
namespace {

// A matrix as it is stored: so many lines, which are its rows or its columns.
struct Stored : DenseMatrix {
  size_t lines() const { return is_by_rows ? rows : columns; }
  size_t line_length() const { return is_by_rows ? columns : rows; }
  char* line(size_t batch, size_t index) const {
    return static_cast<char*>(const_cast<void*>(first)) +
           (batch * batch_stride + index * stride) * size_of(element);
  }
  size_t line_bytes() const { return line_length() * size_of(element); }
};

// Reports why a product cannot use this matrix, if it cannot.
bool is_usable(const Stored& matrix, char name, int batches, Site site) {
  const auto refuse_matrix = [&](const char* kind, const std::string& problem) {
    run_log().add({kind,
                   Severity::error,
                   "",
                   {fmt::format("cuBLAS is given a matrix {} here {}", name, problem),
                    "cuBLAS takes device memory, and stores a matrix column by column."},
                   {site}});
    return false;
  };
  if (matrix.rows < 0 || matrix.columns < 0 ||
      matrix.stride < std::max<int64_t>(matrix.line_length(), 1)) {
    return refuse_matrix("invalid-launch",
                         fmt::format("with columns of {} elements that are {} apart",
                                     static_cast<int>(matrix.line_length()), matrix.stride));
  }
  if (matrix.rows == 0 || matrix.columns == 0 || batches <= 0) return true;
  const Allocation* array = allocation_at(address_of(matrix.first));
  if (array == nullptr) return refuse_matrix("host-pointer", "that is not in device memory");
  const size_t bytes =
      matrix.line(batches - 1, matrix.lines() - 1) + matrix.line_bytes() - matrix.line(0, 0);
  return array->contains(address_of(matrix.first), bytes) ||
         refuse_matrix(array->freed ? "use-after-free" : "out-of-bounds",
                       array->freed
                           ? "that has been freed"
                           : fmt::format("of {} bytes, but {}", bytes,
                                         describe_bounds(*array, size_of(matrix.element))));
}

// The library is taken to keep the card's units as busy as they can be.
void add_to_timeline(const DenseProduct& product, const Operation& operation) {
  if (!options().count) return;
  const auto bytes_of = [&](const DenseMatrix& matrix) {
    return 1.0 * product.batches * matrix.rows * matrix.columns * size_of(matrix.element);
  };
  const double products =
      1.0 * product.batches * product.c.rows * product.c.columns * product.a.columns;
  Workload workload{.block_size = 1024};
  Demands& demands = workload.total;
  demands[Demand::blocks] = chosen_card().multiprocessors;
  demands[Demand::read_bytes] = bytes_of(product.a) + bytes_of(product.b);
  demands[Demand::written_bytes] = bytes_of(product.c);
  if (size_of(product.a.element) < sizeof(float)) {
    demands[Demand::tensor_products] = products;
  } else {
    demands[product.a.element == Element::f64 ? Demand::double_instructions
                                              : Demand::instructions] = products / lanes_per_warp;
  }
  timeline().set_launch(operation, workload);
}

class Product {
 public:
  Product(const Streams::Started& started, Site site) : started_(started), site_(site) {}

  void compute(const DenseProduct& product, double alpha, double beta, size_t batch) const {
    const Stored c{product.c};
    const size_t rows = c.rows;
    const size_t terms = product.a.columns;
    const std::vector<double> a = by_columns({product.a}, batch);
    const std::vector<double> b = by_columns({product.b}, batch);
    for (size_t column = 0; column < c.lines(); ++column) {
      std::vector<double> sums(rows);
      for (size_t term = 0; term < terms; ++term) {
        add_multiple(sums.data(), b[column * terms + term], &a[term * rows], rows);
      }
      char* line = c.line(batch, column);
      note_access(line, c.line_bytes(), AccessKind::write);
      for (size_t row = 0; row < rows; ++row) {
        // With a beta of 0, c need not be set.
        write_element(
            c.element, line, row,
            alpha * sums[row] + (beta == 0 ? 0 : beta * read_element(c.element, line, row)));
      }
    }
  }

 private:
  std::vector<double> by_columns(const Stored& matrix, size_t batch) const {
    std::vector<double> values(matrix.lines() * matrix.line_length());
    for (size_t index = 0; index < matrix.lines() && !values.empty(); ++index) {
      const char* line = matrix.line(batch, index);
      note_access(line, matrix.line_bytes(), AccessKind::read);
      for (size_t along = 0; along < matrix.line_length(); ++along) {
        values[matrix.is_by_rows ? along * matrix.rows + index : index * matrix.rows + along] =
            read_element(matrix.element, line, along);
      }
    }
    return values;
  }

  void note_access(const void* line, size_t bytes, AccessKind kind) const {
    if (options().fast) return;
    const Allocation& array = *allocation_at(address_of(line));
    check_against_streams(array, {address_of(line), bytes, kind, site_}, started_.past,
                          {.block = started_.operation.first_block, .site = site_, .kind = kind},
                          true);
    if (writes(kind)) array.shadow->set_written(array.shadow_offset(address_of(line)), bytes, true);
  }

  Streams::Started started_;
  Site site_;
};

}  // namespace

cudaError_t queue_product(const DenseProduct& product, Element scalars, const void* alpha,
                          const void* beta, cudaStream_t stream) {
  if (alpha == nullptr || beta == nullptr) return cudaErrorInvalidValue;
  const auto scalar = [&](const void* place) { return read_element(scalars, place, 0); };
  return work_call(stream, cudaGraphNodeTypeKernel,
                   [product, alpha = scalar(alpha), beta = scalar(beta)](Stream& found, Site site) {
                     if (!is_usable({product.a}, 'A', product.batches, site) ||
                         !is_usable({product.b}, 'B', product.batches, site) ||
                         !is_usable({product.c}, 'C', product.batches, site)) {
                       return cudaErrorInvalidValue;
                     }
                     run_log().add_library_call(site);
                     const Streams::Started started = start_operation(found, "cuBLAS", 1);
                     add_to_timeline(product, started.operation);
                     work_queue().add(started.operation, [=] {
                       for (int batch = 0; batch < product.batches && product.c.rows != 0 &&
                                           errors.pending == cudaSuccess;
                            ++batch) {
                         Product(started, site).compute(product, alpha, beta, batch);
                       }
                       return true;
                     });
                     return cudaSuccess;
                   });
}

}  // namespace emu
