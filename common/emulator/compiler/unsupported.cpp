#include "emulator/compiler/unsupported.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "emulator/compiler/tokens.hpp"

namespace emu {
namespace {

// Beginnings of the parts of a header's path, with spaces between.
constexpr std::string_view unsupported_headers =
    "cub/ cuda_fp16 cuda_bf16 cuda_fp8 mma.h cublas curand cufft cusparse cusolver cudnn nccl.h "
    "nvrtc.h nvml.h npp nvToolsExt nvtx3/ cuComplex.h cuda_pipeline cuda_awbarrier cuda_gl_ "
    "cuda_texture_ cuda_surface_ cuda/barrier cuda/pipeline cuda/semaphore cuda/latch cuda/ptx "
    "memcpy_async thrust/async/ thrust/universal_ cuda_fp4 cuda_fp6 cuda_occupancy.h cuda_egl "
    "cudaGL cupti cutensor nvjpeg texture_fetch_functions.h cuda/annotated_ptr cuda/stream_ref "
    "cuda/std/barrier cuda/std/latch cuda/std/semaphore";

// Beginnings of names.
constexpr std::string_view unsupported_names =
    "cudaGraph cudaStreamBeginCapture cudaStreamEndCapture cudaStreamCapture cudaStreamIsCapturing "
    "cudaStreamAttachMem cudaStreamSetAttr cudaStreamAttr cudaAccessP "
    "cudaLaunchCooperativeKernelMulti "
    "cudaLaunchKernelEx cudaLaunchConfig cudaLaunchAttr cudaTexture cudaCreateTexture "
    "cudaDestroyTexture cudaBindTexture cudaUnbindTexture cudaSurface cudaCreateSurface "
    "cudaResource cudaChannelFormat cudaCreateChannelDesc cudaArray cudaMallocArray cudaFreeArray "
    "cudaMalloc3D cudaMemcpy3D cudaMemset3D cudaExtent cudaPitchedPtr make_cuda cudaMemcpyToArray "
    "cudaMemcpy2DToArr cudaMemcpyPeer cudaDeviceCanAccessPeer cudaDeviceEnableP cudaIpc "
    "cudaMemPool cudaMallocFromPool cudaDeviceGetDefaultMem cudaMemRange cudaDevAttr cudaLimit "
    "cudaChooseDevice cudaOccupancy cudaExternal "
    "cudaUserObject cudaGetDeviceFlags tex1D tex2D tex3D surf1D surf2D surf3D __half half2 __nv_ "
    "nvcuda __pipeline __cluster __isShared __isGlobal __cvta cuInit cuDevice cuCtx cuMem cuModule "
    "cuLaunch CUresult CUdevice CUcontext CUmodule CUfunction cudaStreamGet cudaDeviceGetP "
    "cudaDeviceGetBy cudaDeviceGetCache cudaMemcpyBatch cudaHostGetFlags cudaEventRecordWith "
    "cudaFuncAttributeNon cudaFuncAttributeRequired "
    "cudaInitDevice cudaCtx cudaLibrary cudaGetDriverEntry cudaGridDependency cudaTriggerProg "
    "__vabs __vadd __vavg __vcmp __vhadd __vi __vmax __vmin __vneg __vsad __vset __vsub "
    "__float2half __float2bfloat __isConstant __isLocal __barrier_sync __brkpt __prof_trigger "
    "cuGetError cuStream cuEvent CUstream CUevent";

// Whole names. The warp operations without a mask were dropped with compute capability 7.0.
constexpr std::string_view unsupported_words =
    "cub half texture __shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all";

template <typename Predicate>
bool any_word_of(std::string_view list, Predicate predicate) {
  std::istringstream words{std::string(list)};
  return std::any_of(std::istream_iterator<std::string>(words), {}, predicate);
}

bool is_unsupported_header(const std::string& path) {
  return any_word_of(unsupported_headers, [&](const std::string& part) {
    return ('/' + path).find('/' + part) != std::string::npos;
  });
}

bool is_unsupported_name(const std::string& name) {
  return any_word_of(unsupported_words, [&](const std::string& word) { return name == word; }) ||
         any_word_of(unsupported_names,
                     [&](const std::string& start) { return name.starts_with(start); });
}

// The first text between two quotes of a kind.
std::string quoted_in(const std::string& line, size_t from, char quote) {
  const size_t open = line.find(quote, from);
  const size_t close = open == std::string::npos ? open : line.find(quote, open + 1);
  return close == std::string::npos ? "" : line.substr(open + 1, close - open - 1);
}

// What an error says is missing or refused; g++ and clang word it differently.
std::string unsupported_feature(const std::string& line, size_t message) {
  const auto mentions = [&](const char* words) {
    return line.find(words, message) != std::string::npos;
  };
  std::string name = quoted_in(line, message, '\'');
  if (mentions("not supported by the emulator")) {
    name.erase(std::min(name.find_first_of("(<"), name.size()));
    return name.substr(name.rfind(' ') + 1);
  }
  if (mentions("No such file")) name = line.substr(message, line.find(':', message) - message);
  if (mentions("No such file") || mentions("file not found")) {
    return is_unsupported_header(name) ? '<' + name + '>' : "";
  }
  const bool undeclared = mentions("declared") || mentions("not name a type") ||
                          mentions("unknown type") || mentions("no template named");
  return undeclared && is_unsupported_name(name) ? name : "";
}

}  // namespace

std::vector<Refusal> refusals_in_includes(std::string_view preprocessed) {
  std::vector<Refusal> refusals;
  for (const Inclusion& inclusion : inclusions_in(preprocessed)) {
    const std::string& file = inclusion.file;
    if (!inclusion.is_system || inclusion.by_system || !is_unsupported_header(file)) continue;
    const size_t folder = file.rfind("include/");
    const size_t name = folder == std::string::npos ? 0 : file.find('/', folder) + 1;
    refusals.push_back({inclusion.by, '<' + file.substr(name) + '>'});
  }
  return refusals;
}

std::vector<Refusal> refusals_in_diagnostics(std::string_view diagnostics) {
  std::vector<Refusal> refusals;
  const Refusal all_of_cub{"<cub/...>", "CUB"};
  bool included_by_cub = false;  // without the Toolkit, CUB stops at the first header that it lacks
  std::istringstream lines{std::string(diagnostics)};
  for (std::string line; std::getline(lines, line);) {
    // Using what EMU_UNSUPPORTED marks is only a warning to the compiler.
    const bool marked = line.find("deprecated: not supported by the emulator") != std::string::npos;
    const std::string label = marked ? "warning: " : "error: ";
    const size_t error = line.find(label);
    const bool names_cub = line.find("/cub/") < error;
    if (error == std::string::npos) {
      included_by_cub = included_by_cub || (names_cub && line.find(" from ") != std::string::npos);
      continue;
    }
    if (names_cub) return {all_of_cub};
    const std::string feature = unsupported_feature(line, error + label.size());
    if (feature.empty()) continue;
    if (included_by_cub) return {all_of_cub};
    refusals.push_back({line.substr(0, line.rfind(':', error)), feature});
  }
  return refusals;
}

}  // namespace emu
