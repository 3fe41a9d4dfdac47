// Complex numbers, as CUDA has them for C.
#pragma once

#include "cuda_runtime.h"

using cuComplex = float2;
using cuFloatComplex = float2;
using cuDoubleComplex = double2;

inline namespace emu_device {

#define EMU_COMPLEX(f, Real, Complex)                                                    \
  inline Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; } \
  inline Real cuCreal##f(Complex a) { return a.x; }                                      \
  inline Real cuCimag##f(Complex a) { return a.y; }                                      \
  inline Real cuCabs##f(Complex a) { return hypot(a.x, a.y); }                           \
  inline Complex cuConj##f(Complex a) { return {a.x, -a.y}; }                            \
  inline Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }      \
  inline Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }      \
  inline Complex cuCmul##f(Complex a, Complex b) {                                       \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                               \
  }                                                                                      \
  inline Complex cuCfma##f(Complex a, Complex b, Complex c) {                            \
    return cuCadd##f(cuCmul##f(a, b), c);                                                \
  }                                                                                      \
  inline Complex cuCdiv##f(Complex a, Complex b) {                                       \
    const Real size = cuCabs##f(b);                                                      \
    return cuCmul##f({a.x / size, a.y / size}, {b.x / size, -b.y / size});               \
  }
EMU_COMPLEX(f, float, cuFloatComplex)
EMU_COMPLEX(, double, cuDoubleComplex)

inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_cuComplex(a.x, a.y); }

}  // namespace emu_device
