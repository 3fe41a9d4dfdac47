// WMMA. CUDA does not say which elements a lane holds. Here they are those of emu/matrix.h.
#pragma once

#include "cuda_bf16.h"
#include "emu/matrix.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental::precision {
struct EMU_UNSUPPORTED u4;
struct EMU_UNSUPPORTED s4;
struct EMU_UNSUPPORTED b1;
}  // namespace experimental::precision

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  using element_type = T;
  using storage_element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;

  static constexpr bool holds_sums = std::is_same_v<Use, accumulator>;
  static constexpr emu::Element element = std::is_same_v<T, __half>            ? emu::Element::f16
                                          : std::is_same_v<T, __nv_bfloat16>   ? emu::Element::bf16
                                          : std::is_same_v<T, precision::tf32> ? emu::Element::tf32
                                          : std::is_same_v<T, float>           ? emu::Element::f32
                                          : std::is_same_v<T, double>          ? emu::Element::f64
                                          : std::is_same_v<T, signed char>     ? emu::Element::s8
                                          : std::is_same_v<T, unsigned char>   ? emu::Element::u8
                                                                               : emu::Element::s32;
  static_assert(holds_sums ? emu::OneOf<T, __half, float, double, int> && std::is_void_v<Layout>
                           : emu::OneOf<T, __half, __nv_bfloat16, precision::tf32, double,
                                        signed char, unsigned char> &&
                                 emu::OneOf<Layout, row_major, col_major>,
                "WMMA has no fragment of this type and layout");
  static_assert(element == emu::Element::f64 ? M == 8 && N == 8 && K == 4
                : element == emu::Element::tf32 || (element == emu::Element::f32 && K == 8)
                    ? M == 16 && N == 16 && K == 8
                    : K == 16 && M * N == 256 && M >= 8 && N >= 8,
                "WMMA has no fragment of this shape");

  // The second factor is held transposed.
  static constexpr unsigned rows = std::is_same_v<Use, matrix_b> ? N : M;
  static constexpr unsigned distinct = rows * (holds_sums ? N : K) / 32;
  // For old cards' sake, CUDA gives each lane 16 elements of a factor in half.
  static constexpr int num_elements = !holds_sums && element == emu::Element::f16 ? 16 : distinct;
  static constexpr int num_storage_elements = num_elements;

  alignas(8) storage_element_type x[num_elements];
};

template <class Fragment>
void fill_fragment(Fragment& target, const typename Fragment::storage_element_type& value) {
  for (auto& element : target.x) element = value;
}

inline float __float_to_tf32(float value) { return emu::round_to_tf32(value); }

}  // namespace nvcuda::wmma

namespace emu {

// All lanes meet, and the rows must start at multiples of 16 bytes.
template <class T>
void begin_fragment_access(const T* matrix, unsigned stride) {
  warp_gather(WarpOperation::matrix, ~0u, 0);
  require_alignment(matrix, 16);
  require_alignment(matrix + stride, 16);
}

// `transposed`: the rows of the fragment, as it is held, are columns in memory.
template <class Fragment, class T>
T* place_of(unsigned index, T* matrix, size_t stride, bool transposed) {
  const unsigned run = Fragment::holds_sums ? 2 : run_of(Fragment::element);
  const Cell cell = cell_of(Fragment::rows, run, lane_index(), index);
  return matrix + (transposed ? cell.column * stride + cell.row : cell.row * stride + cell.column);
}

// Two neighbours that are moved as one.
template <class T>
struct alignas(2 * sizeof(T)) Neighbours {
  T both[2];
};

template <class Fragment, class T>
void load_fragment(Fragment& target, const T* matrix, size_t stride, bool transposed) {
  begin_fragment_access(matrix, stride);
  if constexpr (sizeof(T) == 2) {
    constexpr unsigned tiles = Fragment::distinct / 2;
    const unsigned lane = lane_index();
    for (unsigned first = 0; first < tiles; first += 4) {
      const Cell corner = cell_of(Fragment::rows, 2, 0, 2 * ((first + lane / 8) % tiles));
      const T* row = matrix + (transposed ? (corner.column + lane % 8) * stride + corner.row
                                          : (corner.row + lane % 8) * stride + corner.column);
      load_tiles(tiles < 4 ? tiles : 4, transposed, row,
                 reinterpret_cast<uint32_t*>(target.x) + first);
    }
  } else {
    for (unsigned index = 0; index < Fragment::distinct; ++index) {
      const T* place = place_of<Fragment>(index, matrix, stride, transposed);
      if (Fragment::holds_sums && !transposed) {
        const Neighbours<T> pair = *reinterpret_cast<const Neighbours<T>*>(place);
        target.x[index++] = pair.both[0];
        target.x[index] = pair.both[1];
      } else {
        target.x[index] = *place;
      }
    }
  }
  for (int index = Fragment::distinct; index < Fragment::num_elements; ++index) {
    target.x[index] = target.x[index - Fragment::distinct];
  }
}

}  // namespace emu

namespace nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout>
  requires(!std::is_same_v<Use, accumulator>)
void load_matrix_sync(
    fragment<Use, M, N, K, T, Layout>& factor,
    const typename fragment<Use, M, N, K, T, Layout>::storage_element_type* matrix,
    unsigned stride) {
  emu::load_fragment(factor, matrix, stride,
                     std::is_same_v<Use, matrix_a> == std::is_same_v<Layout, col_major>);
}

template <int M, int N, int K, class T>
void load_matrix_sync(fragment<accumulator, M, N, K, T>& sums, const T* matrix, unsigned stride,
                      layout_t layout) {
  emu::load_fragment(sums, matrix, stride, layout == mem_col_major);
}

template <int M, int N, int K, class T>
void store_matrix_sync(T* matrix, const fragment<accumulator, M, N, K, T>& sums, unsigned stride,
                       layout_t layout) {
  using Sums = fragment<accumulator, M, N, K, T>;
  emu::begin_fragment_access(matrix, stride);
  for (unsigned index = 0; index < Sums::distinct; ++index) {
    T* place = emu::place_of<Sums>(index, matrix, stride, layout == mem_col_major);
    if (layout == mem_col_major) {
      *place = sums.x[index];
    } else {
      const emu::Neighbours<T> pair = {{sums.x[index], sums.x[++index]}};
      *reinterpret_cast<emu::Neighbours<T>*>(place) = pair;
    }
  }
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
void mma_sync(fragment<accumulator, M, N, K, D>& d,
              const fragment<matrix_a, M, N, K, T, LayoutA>& a,
              const fragment<matrix_b, M, N, K, T, LayoutB>& b,
              const fragment<accumulator, M, N, K, C>& c, bool saturates = false) {
  emu::multiply_add(
      {M, N, K, d.element, a.element, b.element, c.element, saturates && std::is_same_v<D, int>},
      d.x, a.x, b.x, c.x);
}

}  // namespace nvcuda::wmma
