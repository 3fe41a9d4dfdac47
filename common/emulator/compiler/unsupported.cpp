#include "emulator/compiler/unsupported.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

constexpr std::string_view empty_headers =
    "cublas.h cublasLt.h cublasXt.h nvtx3/nvtx3.hpp nvtx3/nvToolsExtCudaRt.h cufft.h cufftXt.h "
    "cusparse.h cusparse_v2.h cusolverDn.h cusolverSp.h cudnn.h nccl.h nvrtc.h nvml.h npp.h "
    "nppi.h nvjpeg.h cutensor.h cupti.h cuda_fp8.h cuda_fp6.h cuda_fp4.h cuda_awbarrier.h "
    "cuda_occupancy.h cuda_gl_interop.h cudaGL.h cudaTypedefs.h cudaProfiler.h "
    "cuda_texture_types.h texture_types.h texture_fetch_functions.h cuda_surface_types.h "
    "surface_types.h surface_functions.h channel_descriptor.h cuda/semaphore cuda/latch "
    "cuda/annotated_ptr cuda/std/barrier cuda/std/latch cuda/std/semaphore";

constexpr std::string_view unsupported_names =
    "cublas* CUBLAS* curand* CURAND* cufft* CUFFT* cusparse* CUSPARSE* cusolver* CUSOLVER* cudnn* "
    "CUDNN* nccl* nvrtc* nvml* npp* Npp* nvjpeg* cutensor* cupti* nvtx* NVTX* skipahead* "
    "cudaGraph* cudaGL* cudaStreamBeginCapture* cudaStreamUpdateCapture* cudaThreadExchange* "
    "cudaStreamSetAttr* cudaStreamAttr* cudaAccessP* cudaLaunchCooperativeKernelMulti* "
    "cudaLaunchKernelExC cudaLaunchAttr* cudaBindTexture* cudaUnbindTexture* cudaResourceView* "
    "cudaCreateChannelDescHalf* cudaArray* cudaMipmapped* cudaMallocMipmapped* texCubemap* "
    "cudaMemcpy3DPeer* cudaMemcpyToArray* cudaMemcpy2DToArr* cudaIpc* cudaMemPool* cudaMemRange* "
    "cudaDevAttr* cudaLimit* cudaOcc* cudaExternal* cudaMemAllocNode* cudaUserObject* "
    "cudaGetDeviceFlags tex1D* tex2D* tex3D* surf1D* surf2D* surf3D* __nv_* __hcmadd awbarrier* "
    "__mbarrier* __pipeline* __cluster* __cvta* cuInit cuDevice* cuCtx* cuMem* cuModule* "
    "cuLaunch* CUresult CUdevice* CUcontext CUmodule CUfunction CUtensorMap* cudaStreamGet* "
    "cudaDeviceGetP* cudaDeviceGetBy* cudaDeviceGetCache* cudaMemcpyBatch* cudaHostGetFlags "
    "cudaEventRecordWith* cudaFuncAttributeNon* cudaFuncAttributeRequired* cudaInitDevice "
    "cudaCtx* cudaLibrary* cudaGetDriverEntry* __vi* __barrier_sync* __brkpt __prof_trigger "
    "cuGetError* cuStream* cuEvent* CUstream CUevent texture surface binary_semaphore "
    "counting_semaphore latch annotated_ptr access_property "
    // The warp operations without a mask were dropped with compute capability 7.0.
    "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all";

// The first text between two quotes of a kind.
std::string quoted_in(const std::string& line, size_t from, char quote) {
  const size_t open = line.find(quote, from);
  const size_t close = open == std::string::npos ? open : line.find(quote, open + 1);
  return close == std::string::npos ? "" : line.substr(open + 1, close - open - 1);
}

// "T space::f(int) [with T = int]" and "template<class T> struct space::g" give the last name.
std::string declared_in(std::string declaration) {
  declaration.erase(std::min(declaration.find(" [with"), declaration.size()));
  for (size_t close = 0; (close = declaration.find('>')) != std::string::npos;) {
    const size_t open = std::min(declaration.rfind('<', close), close);
    declaration.erase(open, close + 1 - open);
  }
  declaration.erase(std::min(declaration.find('('), declaration.size()));
  return declaration.substr(declaration.rfind(' ') + 1);
}

// What an error says is missing or refused; g++ and clang word it differently.
std::string unsupported_feature(const std::string& line, size_t message) {
  const auto mentions = [&](std::string_view words) {
    return line.find(words, message) != std::string::npos;
  };
  constexpr std::string_view asserted = "not supported by the emulator: ";
  if (mentions(asserted)) {
    std::string feature = line.substr(line.rfind(asserted) + asserted.size());
    std::erase(feature, '"');
    return feature;
  }
  const std::string name = quoted_in(line, message, '\'');
  if (mentions("not supported by the emulator")) return declared_in(name);
  const bool undeclared = mentions("declared") || mentions("not name a") ||
                          mentions("not a member") || mentions("unknown type") ||
                          mentions("no template named") || mentions("no member named") ||
                          mentions("no type named");
  return undeclared && is_among(name, unsupported_names) ? name : "";
}

}  // namespace

void write_empty_headers(const sys::Path& folder) {
  std::istringstream headers{std::string(empty_headers)};
  for (std::string header; headers >> header;) sys::write_file(folder / header, "");
}

std::vector<Refusal> refusals_in_diagnostics(std::string_view diagnostics) {
  std::vector<Refusal> refusals;
  std::istringstream lines{std::string(diagnostics)};
  for (std::string line; std::getline(lines, line);) {
    // Using what EMU_UNSUPPORTED marks is only a warning to the compiler.
    const bool marked = line.find("deprecated: not supported by the emulator") != std::string::npos;
    const std::string label = marked ? "warning: " : "error: ";
    const size_t error = line.find(label);
    if (error == std::string::npos) continue;
    const std::string feature = unsupported_feature(line, error + label.size());
    if (!feature.empty()) refusals.push_back({line.substr(0, line.rfind(':', error)), feature});
  }
  return refusals;
}

}  // namespace emu
