#include "harness/device/local_runner.hpp"

#include <chrono>
#include <list>
#include <stdexcept>

#include "support/limit.hpp"
#include "support/scratch.hpp"

namespace course {

static std::vector<Entry>& registry() {
  static std::vector<Entry> all;
  return all;
}

void register_entry(const Entry& entry) { registry().push_back(entry); }
const std::vector<Entry>& entries() { return registry(); }

double host_time(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

Times repeat_timing(const std::function<double()>& once) {
  constexpr size_t most_repetitions = 51;
  constexpr size_t least_repetitions = 3;
  constexpr double enough_microseconds = 100'000;
  once();
  std::vector<double> times;
  for (double spent = 0; times.size() < most_repetitions &&
                         (times.size() < least_repetitions || spent < enough_microseconds);) {
    spent += times.emplace_back(once());
  }
  std::ranges::sort(times);
  return {.median = times[times.size() / 2],
          .lower_quartile = times[times.size() / 4],
          .upper_quartile = times[times.size() * 3 / 4],
          .repetitions = static_cast<unsigned>(times.size())};
}

// The arrays on the device, and the bytes of each parameter.
struct LocalRunner::Arguments {
  std::list<Buffer> buffers;
  std::vector<std::vector<char>> parameters;

  void add_parameter(const void* value, size_t size) {
    const char* first = static_cast<const char*>(value);
    parameters.emplace_back(first, first + size);
  }

  std::vector<void*> pointers_for(const Entry& entry) {
    if (!std::ranges::equal(parameters, std::span(entry.parameter_sizes, entry.parameter_count), {},
                            &std::vector<char>::size)) {
      throw std::logic_error(
          fmt::format("the call does not fit the parameters of job {}", entry.job));
    }
    std::vector<void*> pointers;
    pointers.reserve(parameters.size());
    for (std::vector<char>& parameter : parameters) pointers.push_back(parameter.data());
    return pointers;
  }
};

LocalRunner::Arguments LocalRunner::place(const Call& call) {
  device_.prepare(call);
  Arguments placed;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Argument& argument = call.arguments[index];
    if (argument.role == Argument::Role::value) {
      placed.add_parameter(argument.contents.get(), argument.bytes);
    } else if (argument.role == Argument::Role::scratch) {
      const bool kept =
          call.keep_scratch && scratch_ && scratch_->argument().bytes >= argument.bytes;
      const Buffer& memory = kept ? *scratch_ : scratch_.emplace(device_, argument, call.bare);
      const Scratch scratch(memory.data(), memory.argument().bytes);
      placed.add_parameter(&scratch, sizeof scratch);
    } else {
      char* array = placed.buffers.emplace_back(device_, argument, call.bare).data();
      placed.add_parameter(static_cast<void*>(&array), sizeof(void*));
      for (size_t member = 0; member < argument.members; ++member) {
        char* column =
            placed.buffers.emplace_back(device_, call.arguments[++index], call.bare).data();
        device_.copy(array + member * sizeof(void*), static_cast<void*>(&column), sizeof(void*));
      }
    }
  }
  device_.wait();
  return placed;
}

// Outputs in host memory must be there when the step returns, not only after the harness waits.
static void fetch_outputs(const std::list<Buffer>& buffers, bool on_host, Outputs& outputs) {
  size_t position = 0;
  for (const Buffer& buffer : buffers) {
    const Argument& argument = buffer.argument();
    if (argument.role != Argument::Role::output) continue;
    if (position == outputs.arrays.size()) outputs.arrays.push_back({argument.name, {}});
    std::vector<char>& bytes = outputs.arrays[position++].second;
    if (argument.placement.on_host() == on_host) buffer.download(bytes);
  }
}

// The emulator takes memory for itself at the first launch, so only a repeated call shows a leak.
static std::string leak_of_repeat(Device& device, const Call& call,
                                  const std::function<void()>& call_step) {
  const size_t free_before = device.free_bytes();
  call_step();
  device.wait();
  device.end_call(call);  // the first call's report has the same findings
  if (device.free_bytes() >= free_before) return "";
  return fmt::format("the step returned without freeing {} bytes of device memory",
                     free_before - device.free_bytes());
}

void LocalRunner::run(const Call& call, const Entry& entry, Arguments& arguments, Reply& reply) {
  const std::vector<void*> pointers = arguments.pointers_for(entry);
  const auto call_step = [&] { entry.call(pointers.data()); };

  // A GPU's driver allocates for itself during a call, so there the difference would mean nothing.
  const bool counts_memory = call.must_free && device_.backend() != Backend::gpu;
  const size_t free_before = counts_memory ? device_.free_bytes() : 0;
  device_.begin_call();
  std::string trouble;
  const double first = host_time([&] {
    call_step();
    fetch_outputs(arguments.buffers, true, reply.outputs);
    trouble = device_.wait();
  });
  reply.report = device_.end_call(call);

  for (const Buffer& buffer : arguments.buffers) {
    if (trouble.empty()) trouble = buffer.damage(call.timing == Timing::none);
  }
  if (trouble.empty() && scratch_) trouble = scratch_->damage(false);
  if (trouble.empty() && counts_memory && device_.free_bytes() < free_before) {
    trouble = leak_of_repeat(device_, call, call_step);
  }
  if (!trouble.empty()) {
    reply.end = Reply::End::faulted;
    reply.message = trouble;
    return;
  }
  fetch_outputs(arguments.buffers, false, reply.outputs);

  if (call.timing == Timing::resident) {
    reply.times = repeat_timing([&] { return device_.time(call_step); });
  } else if (call.timing == Timing::queued || call.timing == Timing::waited) {
    reply.times = repeat_timing([&] {
      const double queueing = host_time(call_step);
      const double waiting = host_time([&] { device_.wait(); });
      return call.timing == Timing::queued ? queueing : queueing + waiting;
    });
  } else if (call.timing == Timing::with_transfers) {
    Outputs fetched = reply.outputs;
    reply.times = repeat_timing([&] {
      return host_time([&] {
        for (const Buffer& buffer : arguments.buffers) {
          if (!buffer.argument().placement.on_host()) buffer.upload();
        }
        call_step();
        fetch_outputs(arguments.buffers, false, fetched);
        device_.wait();
      });
    });
  }
  reply.times.first = first;
}

Reply LocalRunner::call(const Call& call) {
  const auto entry = std::ranges::find(functions_, call.job, &Entry::job);
  if (entry == functions_.end()) throw std::logic_error("the step has no job " + call.job);

  Reply reply;
  try {
    Arguments arguments = place(call);
    run(call, *entry, arguments, reply);
  } catch (const NoRoom& lack) {
    reply.end = Reply::End::no_room;
    reply.message = fmt::format("the device has no room for another {} bytes", lack.bytes);
  } catch (const LimitExceeded& excess) {
    reply.end = Reply::End::refused;
    reply.message = fmt::format("the step takes at most {} {}, not {}", excess.limit, excess.what,
                                excess.given);
  } catch (const ScratchExhausted& lack) {
    reply.end = Reply::End::faulted;
    reply.message = fmt::format(
        "the step asks for {} bytes of scratch memory with {} left. Is a size wrong, or does a "
        "loop take more without end?",
        lack.wanted, lack.left);
  } catch (const std::exception& error) {
    reply.end = Reply::End::crashed;
    reply.message = fmt::format("an exception was thrown: {}", error.what());
  }
  if (reply.end != Reply::End::returned) reply.outputs = {};
  if (reply.end > Reply::End::no_room && !reply.report.has_error())
    reply.report = device_.end_call(call);
  return reply;
}

}  // namespace course
