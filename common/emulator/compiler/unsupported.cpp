#include "emulator/compiler/unsupported.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "emulator/report/text.hpp"

namespace emu {
namespace {

// Parts of a header's path.
constexpr std::string_view unsupported_headers[] = {"cub/",
                                                    "cuda_fp16",
                                                    "cuda_bf16",
                                                    "cuda_fp8",
                                                    "mma.h",
                                                    "cublas",
                                                    "curand",
                                                    "cufft",
                                                    "cusparse",
                                                    "cusolver",
                                                    "cudnn",
                                                    "nccl.h",
                                                    "nvrtc.h",
                                                    "nvml.h",
                                                    "npp",
                                                    "nvToolsExt",
                                                    "nvtx3/",
                                                    "cuComplex.h",
                                                    "cuda_pipeline",
                                                    "cuda_awbarrier",
                                                    "cuda_gl_",
                                                    "cuda_texture_",
                                                    "cuda_surface_",
                                                    "cuda/barrier",
                                                    "cuda/pipeline",
                                                    "cuda/semaphore",
                                                    "cuda/latch",
                                                    "cuda/ptx",
                                                    "memcpy_async",
                                                    "thrust/async/",
                                                    "thrust/universal_"};

// Beginnings of names.
constexpr std::string_view unsupported_names[] = {"cudaGraph",
                                                  "cudaStreamBeginCapture",
                                                  "cudaStreamEndCapture",
                                                  "cudaStreamCapture",
                                                  "cudaStreamIsCapturing",
                                                  "cudaStreamAttachMem",
                                                  "cudaStreamSetAttr",
                                                  "cudaStreamAttr",
                                                  "cudaAccessP",
                                                  "cudaLaunchCoop",
                                                  "cudaLaunchKernelEx",
                                                  "cudaLaunchConfig",
                                                  "cudaLaunchAttr",
                                                  "cudaTexture",
                                                  "cudaCreateTexture",
                                                  "cudaDestroyTexture",
                                                  "cudaBindTexture",
                                                  "cudaUnbindTexture",
                                                  "cudaSurface",
                                                  "cudaCreateSurface",
                                                  "cudaResource",
                                                  "cudaChannelFormat",
                                                  "cudaCreateChannelDesc",
                                                  "cudaArray",
                                                  "cudaMallocArray",
                                                  "cudaFreeArray",
                                                  "cudaMalloc3D",
                                                  "cudaMemcpy3D",
                                                  "cudaMemset3D",
                                                  "cudaExtent",
                                                  "cudaPitchedPtr",
                                                  "make_cuda",
                                                  "cudaMemcpyToArray",
                                                  "cudaMemcpy2DToArr",
                                                  "cudaMemcpyPeer",
                                                  "cudaDeviceCanAccessPeer",
                                                  "cudaDeviceEnableP",
                                                  "cudaIpc",
                                                  "cudaMemPool",
                                                  "cudaMallocFromPool",
                                                  "cudaDeviceGetDefaultMem",
                                                  "cudaMemRange",
                                                  "cudaDevAttr",
                                                  "cudaLimit",
                                                  "cudaChooseDevice",
                                                  "cudaOccupancy",
                                                  "cudaSharedMem",
                                                  "cudaDeviceSetSharedMem",
                                                  "cudaExternal",
                                                  "cudaUserObject",
                                                  "cudaGetDeviceFlags",
                                                  "tex1D",
                                                  "tex2D",
                                                  "tex3D",
                                                  "texture",
                                                  "surf1D",
                                                  "surf2D",
                                                  "surf3D",
                                                  "__half",
                                                  "half2",
                                                  "__nv_",
                                                  "nvcuda",
                                                  "__pipeline",
                                                  "__cluster",
                                                  "__isShared",
                                                  "__isGlobal",
                                                  "__cvta",
                                                  "cuInit",
                                                  "cuDevice",
                                                  "cuCtx",
                                                  "cuMem",
                                                  "cuModule",
                                                  "cuLaunch",
                                                  "CUresult",
                                                  "CUdevice",
                                                  "CUcontext",
                                                  "CUmodule",
                                                  "CUfunction"};

bool is_unsupported_header(std::string_view path) {
  return std::ranges::any_of(unsupported_headers, [&](std::string_view part) {
    return text('/', path).find(text('/', part)) != std::string::npos;
  });
}

bool is_unsupported_name(std::string_view name) {
  return name == "cub" || std::ranges::any_of(unsupported_names, [&](std::string_view start) {
           return name.starts_with(start);
         });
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
    name.erase(std::min(name.find('('), name.size()));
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

std::string refusal(std::string_view place, std::string_view feature) {
  return text(place, ": error: the emulator does not support ", feature);
}

std::vector<std::string> refusals_in_includes(std::string_view preprocessed) {
  std::vector<std::string> refusals;
  std::set<std::string> system_headers;
  std::string current;
  for (size_t at = 0; (at = preprocessed.find("\n# ", at)) != std::string_view::npos;) {
    ++at;
    const std::string marker(preprocessed.substr(at, preprocessed.find('\n', at) - at));
    const std::string file = quoted_in(marker, 0, '"');
    if (marker.find("\" 1 3") != std::string::npos) {
      system_headers.insert(file);
      if (!system_headers.contains(current) && is_unsupported_header(file)) {
        const size_t name = file.rfind('/', file.rfind('/') - 1) + 1;
        refusals.push_back(refusal(current, '<' + file.substr(name) + '>'));
      }
    }
    current = file;
  }
  return refusals;
}

std::vector<std::string> refusals_in_diagnostics(std::string_view diagnostics) {
  std::vector<std::string> refusals;
  std::istringstream lines{std::string(diagnostics)};
  for (std::string line; std::getline(lines, line);) {
    const size_t error = line.find("error: ");
    if (error == std::string::npos) continue;
    if (line.find("/cub/") < error) return {refusal("<cub/...>", "CUB")};
    const std::string feature = unsupported_feature(line, error + std::string("error: ").size());
    if (!feature.empty())
      refusals.push_back(refusal(line.substr(0, line.rfind(':', error)), feature));
  }
  return refusals;
}

}  // namespace emu
