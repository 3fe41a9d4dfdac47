// Launching kernels, and asking about them.
#include <cstring>
#include <map>

#include "base/text.hpp"
#include "emulator/api/graphs.hpp"
#include "emulator/fast/fast_launch.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/observer.hpp"

namespace emu {
namespace {

constexpr size_t default_shared_limit = size_t{48} * 1024;

std::map<const void*, size_t>& shared_opt_ins() {
  static auto& bytes = *new std::map<const void*, size_t>;
  return bytes;
}

// A kernel whose address is not known gets the benefit of the doubt.
size_t dynamic_shared_limit(const void* kernel) {
  size_t limit = default_shared_limit;
  for (const auto& [function, bytes] : shared_opt_ins()) {
    if (function == kernel) return bytes;
    if (kernel == nullptr) limit = std::max(limit, bytes);
  }
  return limit;
}

size_t resident_blocks(const Configuration& configuration) {
  return options().multiprocessors() *
         blocks_per_multiprocessor(volume(configuration.block), configuration.shared_bytes);
}

// Empty if all of the grid's blocks can be resident at once.
std::string problem_with_cooperation(const Configuration& configuration) {
  if (!configuration.cooperative) return "";
  const uint64_t blocks = volume(configuration.grid);
  const size_t room = resident_blocks(configuration);
  if (blocks <= room) return "";
  return fmt::format(
      "the cooperative grid has {} blocks, and only {} fit at once: ask "
      "cudaOccupancyMaxActiveBlocksPerMultiprocessor",
      blocks, room);
}

// Empty if there is none.
std::string problem_with(const Configuration& configuration, size_t shared_limit) {
  const dim3 grid = configuration.grid;
  const dim3 block = configuration.block;
  const auto shape = [](dim3 size) { return fmt::format("{} x {} x {}", size.x, size.y, size.z); };
  if (grid.x == 0 || grid.y == 0 || grid.z == 0) {
    return fmt::format("the grid is empty ({}): round its size up, or skip the launch",
                       shape(grid));
  }
  if (grid.x > INT32_MAX || grid.y > 65535 || grid.z > 65535) {
    return fmt::format("the grid is {}, and the most is 2147483647 x 65535 x 65535", shape(grid));
  }
  const double threads = 1.0 * block.x * block.y * block.z;
  if (threads == 0 || threads > 1024 || block.z > 64) {
    return fmt::format("the block is {}, but must have 1 to 1024 threads, 64 at most in z",
                       shape(block));
  }
  if (configuration.shared_bytes > shared_limit) {
    return fmt::format(
        "it asks for {} bytes of shared memory, and has {} unless cudaFuncSetAttribute allows more",
        configuration.shared_bytes, shared_limit);
  }
  return "";
}

// On a GPU, the host's name for a device variable is the address of a mere placeholder.
const Allocation* variable_among_arguments(const BoundKernel& kernel) {
  for (const uintptr_t word : std::span(static_cast<const uintptr_t*>(kernel.closure),
                                        kernel.closure_size / sizeof(uintptr_t))) {
    const Allocation* variable = allocation_at(word);
    if (variable != nullptr && variable->begin == word && !variable->address_taken &&
        (variable->space == Space::variable || variable->space == Space::constant)) {
      return variable;
    }
  }
  return nullptr;
}

cudaError_t error_of(Failure failure) {
  switch (failure) {
    case Failure::illegal_address: return cudaErrorIllegalAddress;
    case Failure::misaligned_address: return cudaErrorMisalignedAddress;
    case Failure::illegal_instruction: return cudaErrorIllegalInstruction;
    case Failure::timeout: return cudaErrorLaunchTimeout;
    case Failure::assertion: return cudaErrorAssert;
    case Failure::trap: return cudaErrorLaunchFailure;
    default: return cudaSuccess;
  }
}

CostliestSites costliest_sites(const std::unordered_map<Site, SiteDemands>& sites) {
  CostliestSites costliest{};
  Limits highest;
  for (const auto& [site, work] : std::map(sites.begin(), sites.end())) {
    const Limits limits = limits_of(work.demands, chosen_card());
    for (size_t bound = 0; bound < costliest.size(); ++bound) {
      if (limits.values[bound] <= highest.values[bound]) continue;
      highest.values[bound] = limits.values[bound];
      costliest[bound] = site;
    }
  }
  return costliest;
}

// A launch, with its own copy of the arguments, until it has run.
class QueuedLaunch {
 public:
  QueuedLaunch(const Configuration& configuration, const BoundKernel& kernel, Stream& stream,
               Site site, size_t shared_limit)
      : arguments_(kernel.closure_size / sizeof(Line) + 1),
        stream_(stream),
        launch_(configuration,
                {kernel.function, kernel.run, arguments_.data(), kernel.closure_size}, site,
                shared_limit, start_operation(stream, "kernel", volume(configuration.grid))) {
    std::memcpy(arguments_.data(), kernel.closure, kernel.closure_size);
  }

  const Launch& launch() const { return launch_; }

  bool carry_on() {
    if (errors.pending != cudaSuccess) return true;
    const Configuration& configuration = launch_.configuration;
    if (!options().fast) {
      Observer* const watcher =
          std::exchange(observer, configuration.stands_for_library ? nullptr : observer);
      const bool is_done = launch_.run();
      observer = watcher;
      if (!is_done) return false;
    } else if (!run_fast(configuration, launch_.kernel, resident_blocks(configuration),
                         options().cores)) {
      launch_.failure = Failure::trap;
    }
    errors.pending = error_of(launch_.failure);
    if (configuration.stands_for_library) {
      run_log().add_library_call(launch_.site);
      return true;
    }
    LaunchReport& report = launch_.report;
    report.kernel = launch_.operation.name;
    report.blocks = launch_.blocks;
    report.threads = launch_.blocks * volume(configuration.block);
    report.stream = stream_.index;
    streams().extend_span(stream_, report.span);
    timeline().set_launch(launch_.operation, report.workload);
    run_log().add_launch(std::move(report), launch_.site, std::move(launch_.counts),
                         costliest_sites(launch_.meter.sites), stream_.clock);
    return true;
  }

 private:
  struct alignas(128) Line {
    char bytes[128];
  };

  std::vector<Line> arguments_;
  Stream& stream_;
  Launch launch_;
};

std::map<const void*, KernelType>& kernel_types() {
  static auto& types = *new std::map<const void*, KernelType>;
  return types;
}

constinit thread_local Site untyped_launch_site = 0;
constinit thread_local unsigned* asked_bound = nullptr;

// Only the kernel's own first statement knows what its __launch_bounds__ come to.
int most_threads_of(const void* kernel) {
  unsigned bound = 1024;
  if (const auto type = kernel_types().find(kernel); type != kernel_types().end()) {
    asked_bound = &bound;
    type->second.call_with_zeros(kernel);
    asked_bound = nullptr;
  }
  return static_cast<int>(bound);
}

// It must be inlined to see who called the API function.
[[gnu::always_inline]] inline cudaError_t launch_untyped(const Configuration& configuration,
                                                         const void* kernel, void** arguments) {
  const HostLock lock;
  const auto type = kernel_types().find(kernel);
  if (type == kernel_types().end())
    refuse("launching a kernel that became a void* without a cast beside its name");
  untyped_launch_site = host_calls.user_site(address_of(__builtin_return_address(0)));
  return type->second.launch(configuration, kernel, arguments);
}

}  // namespace

void remember_kernel(const void* kernel, KernelType type) {
  const HostLock lock;
  kernel_types()[kernel] = type;
}

bool tell_launch_bound(unsigned most_threads) {
  if (asked_bound != nullptr) *asked_bound = most_threads;
  return asked_bound != nullptr;
}

cudaError_t launch(const Configuration& configuration, const BoundKernel& bound) {
  const Site untyped_site = std::exchange(untyped_launch_site, 0);
  const auto* first = static_cast<const char*>(bound.closure);
  const std::vector<char> arguments(first, first + bound.closure_size);
  return work_call(configuration.stream, cudaGraphNodeTypeKernel, [=](Stream& stream, Site site) {
    if (untyped_site != 0) site = untyped_site;
    const BoundKernel kernel{bound.function, bound.run, arguments.data(), arguments.size()};
    const size_t dynamic_limit = dynamic_shared_limit(kernel.function);
    const auto refuse_launch = [&](const std::string& problem, cudaError_t error) {
      run_log().add({"invalid-launch",
                     Severity::error,
                     "",
                     {problem, "The kernel does not run, and only cudaGetLastError() says so."},
                     {site}});
      return error;
    };
    if (const std::string problem = problem_with(configuration, dynamic_limit); !problem.empty()) {
      return refuse_launch(problem, cudaErrorInvalidValue);
    }
    if (const std::string problem = problem_with_cooperation(configuration); !problem.empty()) {
      return refuse_launch(problem, cudaErrorCooperativeLaunchTooLarge);
    }
    if (errors.pending != cudaSuccess) return cudaSuccess;
    if (const Allocation* variable = variable_among_arguments(kernel)) {
      run_log().add({"host-pointer",
                     Severity::error,
                     variable->name,
                     {"the host passes a device variable's address here, which it does not have",
                      "Name the variable inside the kernel, or use cudaGetSymbolAddress."},
                     {site}});
      errors.pending = cudaErrorIllegalAddress;
      return cudaSuccess;
    }

    const size_t total_limit =
        dynamic_limit == default_shared_limit ? default_shared_limit : max_dynamic_shared_bytes;
    const auto queued =
        std::make_shared<QueuedLaunch>(configuration, kernel, stream, site, total_limit);
    work_queue().add(queued->launch().operation, [queued] { return queued->carry_on(); });
    return queued->launch().failure == Failure::out_of_resources ? cudaErrorInvalidValue
                                                                 : cudaSuccess;
  });
}

}  // namespace emu

inline namespace emu_device {

using emu::answer, emu::api_call, emu::Site;

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return emu::launch_untyped({grid, block, shared_bytes, stream}, kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  emu::Configuration configuration(grid, block, shared_bytes, stream);
  configuration.cooperative = true;
  return emu::launch_untyped(configuration, kernel, arguments);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return api_call([&](Site) {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      return value >= -1 && value <= 100 ? cudaSuccess : cudaErrorInvalidValue;
    }
    if (static_cast<size_t>(value) > emu::max_dynamic_shared_bytes) return cudaErrorInvalidValue;
    emu::shared_opt_ins()[kernel] = value;
    return cudaSuccess;
  });
}

// Registers and static shared memory are the GPU compiler's to know, and are given as 0.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return api_call([&](Site) {
    cudaFuncAttributes known{};
    known.maxThreadsPerBlock = emu::most_threads_of(kernel);
    known.ptxVersion = known.binaryVersion = 90;
    known.maxDynamicSharedSizeBytes = static_cast<int>(emu::dynamic_shared_limit(kernel));
    known.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    return answer(attributes, known);
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* /*kernel*/, cudaFuncCache /*preference*/) {
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
  return api_call([&](Site) {
    if (block_size <= 0) return cudaErrorInvalidValue;
    // CUDA does not look at __launch_bounds__ here.
    if (block_size > 1024 || shared_bytes > emu::dynamic_shared_limit(kernel)) {
      return answer(blocks, 0);
    }
    return answer(blocks, emu::blocks_per_multiprocessor(block_size, shared_bytes));
  });
}

}  // namespace emu_device
