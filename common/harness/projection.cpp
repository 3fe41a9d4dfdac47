#include "harness/projection.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "emulator/control.hpp"

namespace course {
namespace {

using emu::Demand;

WorkPart& part_named(std::vector<WorkPart>& parts, const std::string& name) {
  const auto found = std::ranges::find(parts, name, &WorkPart::name);
  return found != parts.end() ? *found : parts.emplace_back(WorkPart{name});
}

const WorkPart* counterpart(const CountedCall& call, const WorkPart& part) {
  const auto found = std::ranges::find(call.parts, part.name, &WorkPart::name);
  return found != call.parts.end() ? &*found : nullptr;
}

// The same part of a smaller call. If that went another way, the part is taken to grow in
// proportion.
WorkPart smaller_part(const CountedCall& small, const WorkPart& part, double share) {
  if (const WorkPart* same = counterpart(small, part)) return *same;
  WorkPart scaled = part;
  scaled.bytes *= share;
  for (double& demand : scaled.workload.total.values) demand *= share;
  return scaled;
}

double instructions_of(const WorkPart& part) { return part.workload.total[Demand::instructions]; }

const WorkPart& heaviest_part(const CountedCall& call) {
  return *std::ranges::max_element(call.parts, {}, instructions_of);
}

// From the values at two sizes to that at a third.
struct Growth {
  double small_size;
  double large_size;
  double size;

  double ratio() const { return large_size / small_size; }

  // A fixed part, and a part for each element.
  double linear(double small, double large) const {
    const double slope =
        std::clamp((large - small) / (large_size - small_size), 0.0, large / large_size);
    return std::max(0.0, large + slope * (size - large_size));
  }
  // A part for each element, and one that grows as a product of square matrices does.
  double cubic(double small, double large) const {
    if (large <= ratio() * small) return linear(small, large);
    const double steep = std::min(large, (large - ratio() * small) / (1 - 1 / std::sqrt(ratio())));
    return (large - steep) * size / large_size + steep * std::pow(size / large_size, 1.5);
  }
  double power(double small, double large) const {
    const double exponent = std::log(large / small) / std::log(ratio());
    return large * std::pow(size / large_size, std::clamp(exponent, 0.0, 1.0));
  }
  // Levels of a tree grow with the logarithm, and chunks with the size.
  double of_count(double small, double large) const {
    if (large > 2.5 * small) return power(small, large);
    const double steps = std::log(size / large_size) / std::log(ratio());
    return std::max(1.0, large + std::max(0.0, large - small) * steps);
  }
};

// How a demand grows with the size, and with the card.
struct Law {
  using Curve = double (Growth::*)(double small, double large) const;
  Curve usual = &Growth::linear;
  Curve in_product = &Growth::cubic;
  double most_multiprocessors = INFINITY;
};

Law law_of(Demand demand) {
  switch (demand) {
    case Demand::blocks: return {.usual = &Growth::power, .in_product = &Growth::power};
    // The emulator runs a few blocks at a time. A card runs hundreds, and those of a matrix product
    // find each other's rows and columns in the L2 cache.
    case Demand::reused_bytes: return {.in_product = &Growth::linear};
    // A chain through a grid barrier is as long on a hundred multiprocessors as on two.
    case Demand::steps_between_blocks: return {.most_multiprocessors = 2};
    default: return {};
  }
}

double arithmetic_of(const WorkPart& part) {
  return part.workload.total[Demand::operations] + part.workload.total[Demand::tensor_products];
}

// One of the part's launches. `wide` is `large` on two multiprocessors.
emu::Workload mean_launch(const Growth& growth, const WorkPart& small, const WorkPart& large,
                          const WorkPart& wide, double launches, double multiprocessors) {
  const emu::Demands& known = large.workload.total;
  emu::Workload mean = large.workload;
  const bool is_cubic = arithmetic_of(large) > 1.4 * growth.ratio() * arithmetic_of(small) &&
                        large.count == small.count &&
                        known[Demand::blocks] >= 3 * small.workload.total[Demand::blocks];
  for (size_t index = 0; index < known.values.size(); ++index) {
    const Law law = law_of(static_cast<Demand>(index));
    const double grown = std::invoke(is_cubic ? law.in_product : law.usual, growth,
                                     small.workload.total.values[index], known.values[index]);
    const double per_multiprocessor =
        std::max(0.0, wide.workload.total.values[index] - known.values[index]);
    const double others = std::min(multiprocessors, law.most_multiprocessors) - 1;
    mean.total.values[index] = (grown + per_multiprocessor * others) / launches;
  }
  // A few blocks finish a sector while it is in the L2 cache. Thousands push it out between writes.
  mean.total[Demand::reused_bytes] +=
      std::max(0.0, emu::sector_bytes * mean.total[Demand::l2_write_sectors] -
                        mean.total[Demand::written_bytes]);
  double& blocks = mean.total[Demand::blocks];
  blocks = std::max(1.0, std::round(blocks));
  // The busiest block stays as far above the mean as it was.
  for (size_t index = 0; index < known.values.size(); ++index) {
    if (known.values[index] == 0) continue;
    mean.busiest_block.values[index] *=
        mean.total.values[index] / blocks / (known.values[index] / known[Demand::blocks]);
  }
  return mean;
}

}  // namespace

CountedCall counted_call(size_t size, const emu::Report& report) {
  CountedCall call{size};
  for (const emu::LaunchReport& launch : report.launches) {
    WorkPart& part = part_named(call.parts, launch.kernel);
    emu::Workload& all = part.workload;
    // The largest launch stands for the others.
    if (launch.workload.total[Demand::instructions] * part.count >=
        all.total[Demand::instructions]) {
      all = {launch.workload.block_size, launch.workload.shared_bytes, all.total,
             launch.workload.busiest_block};
      for (size_t bound = 0; bound < emu::bound_names.size(); ++bound) {
        const auto& [file, line] = launch.costliest_lines[bound];
        if (line != 0)
          part.costliest_lines[emu::bound_names[bound]] = {std::filesystem::path(file).filename(),
                                                           line};
      }
    }
    all.total += launch.workload.total;
    ++part.count;
  }
  std::set<unsigned> streams;
  for (const emu::TimedWork& work : report.timeline) {
    streams.insert(work.stream);
    if (work.bytes == 0) continue;
    WorkPart& part = part_named(
        call.parts, work.name + ' ' + emu::engine_names[static_cast<size_t>(work.engine)]);
    part.route = work.engine == emu::Engine::kernels ? emu::Route::on_device
                 : work.pinned                       ? emu::Route::pinned
                                                     : emu::Route::pageable;
    part.bytes += static_cast<double>(work.bytes);
    ++part.count;
  }
  call.overlaps = streams.size() > 1;
  return call;
}

ProjectedTime Projection::at(size_t size, const emu::Card& card) const {
  size = std::max(size, calls.front().size);
  auto large = std::ranges::lower_bound(calls, size, {}, &CountedCall::size);
  if (large == calls.end()) --large;
  const bool is_last = std::next(large) == calls.end();
  const CountedCall& small = large == calls.begin() ? *large : *std::prev(large);
  const Growth growth{static_cast<double>(&small == &*large ? small.size / 2 : small.size) + 0.5,
                      static_cast<double>(large->size) + 1, static_cast<double>(size) + 1};

  // The smaller call about filled one multiprocessor.
  const double multiprocessors =
      std::clamp(static_cast<double>(size) / static_cast<double>(std::max<size_t>(small.size, 1)),
                 1.0, card.multiprocessors);

  ProjectedTime time;
  double longest = 0;
  double operations = 0;
  double busy_copying = 0;
  for (const WorkPart& part : large->parts) {
    const WorkPart before = smaller_part(small, part, 1 / growth.ratio());
    const double count = growth.of_count(before.count, part.count);
    emu::Bound bound =
        part.route == emu::Route::on_device ? emu::Bound::memory : emu::Bound::host_link;
    double each = 0;
    if (part.route) {
      each = emu::copy_microseconds(growth.linear(before.bytes, part.bytes) / count, *part.route,
                                    card);
      if (large->overlaps && part.route == emu::Route::pinned) {
        busy_copying = std::max(busy_copying, count * each - (count - 1) * card.copy_us);
      }
    } else {
      const WorkPart* wide = is_last && on_two ? counterpart(*on_two, part) : nullptr;
      const emu::Estimate launch = estimate(
          mean_launch(growth, before, part, wide != nullptr ? *wide : part, count, multiprocessors),
          card);
      each = launch.microseconds;
      bound = launch.limits.largest();
    }
    operations += count;
    if (!large->overlaps || part.route != emu::Route::pinned) time.microseconds += count * each;
    if (count * each <= longest) continue;
    longest = count * each;
    time.bound = bound;
    const auto line = part.costliest_lines.find(name_of(bound));
    time.costliest_line = line != part.costliest_lines.end() ? line->second : emu::Location{};
  }
  // The host must also keep up with queueing the work.
  time.microseconds =
      std::max({time.microseconds, busy_copying, (operations - 1) * card.host_call_us});
  return time;
}

std::optional<Projection> project(const std::string& job, size_t usual_size, bool may_grow,
                                  const CountCall& count) {
  // Sizes grow by four, so that a square matrix keeps its shape. One multiprocessor is enough for
  // them to fill any grid that is sized for the card.
  constexpr size_t first_size = 1 << 12;
  constexpr size_t last_size = 1 << 18;
  constexpr double enough_instructions = 100'000;  // the next size would take seconds
  Projection projection{job};
  std::vector<CountedCall>& calls = projection.calls;
  for (size_t size = first_size; may_grow && size <= last_size; size *= 4) {
    std::optional<CountedCall> call = count(size, 1);
    if (!call || (!calls.empty() && call->size <= calls.back().size)) break;
    if (calls.size() > 2) calls.erase(calls.begin() + 1);
    calls.push_back(std::move(*call));
    if (!projection.scales()) continue;
    usual_size = size;
    // The first sizes may take a way of their own, or fit into one block.
    const WorkPart& heaviest = heaviest_part(calls.back());
    const bool is_typical = counterpart(calls.rbegin()[1], heaviest) != nullptr &&
                            heaviest.workload.total[Demand::blocks] >= 4 * heaviest.count;
    if ((is_typical || size >= last_size / 4) && instructions_of(heaviest) > enough_instructions)
      break;
  }
  if (!projection.scales()) {
    const std::optional<CountedCall> call = count(usual_size, emu::full_card_multiprocessors);
    return call ? std::optional(Projection{job, {*call}}) : std::nullopt;
  }
  const auto has_stopped_growing = [&](const WorkPart& part) {
    const WorkPart* before = counterpart(calls.rbegin()[1], part);
    return before != nullptr &&
           instructions_of(part) > instructions_of(heaviest_part(calls.back())) / 50 &&
           part.workload.total[Demand::blocks] < 3 * before->workload.total[Demand::blocks];
  };
  if (std::ranges::any_of(calls.back().parts, has_stopped_growing))
    projection.on_two = count(usual_size, 2);
  return projection;
}

}  // namespace course
