#include "problems.hpp"

#include "reference.hpp"

using namespace course;

// Completes a problem whose call has its inputs already. No job leaves a choice of how to round,
// so there is no tolerance.
static Problem with_output(Problem problem, const std::string& name, std::vector<float> answer,
                           Placement placement) {
  problem.call.output<float>(name, answer.size(), placement);
  problem.size = answer.size();
  for (const Argument& argument : problem.call.arguments) {
    if (argument.role != Argument::Role::value) problem.least_bytes += argument.bytes;
  }
  problem.verify = [name, expected = share(std::move(answer))](const Outputs& outputs) {
    expect_all_equal(name, *expected, outputs.array<float>(name));
  };
  return problem;
}

static Problem with_vectors(std::vector<float> left, std::vector<float> right,
                            Placement placement) {
  const size_t count = left.size();
  Problem problem;
  problem.call.input("left", share(std::move(left)), placement);
  problem.call.input("right", share(std::move(right)), placement);
  problem.call.value("count", count);
  return problem;
}

Problem sums_of(std::vector<float> left, std::vector<float> right, Placement placement) {
  std::vector<float> sums = reference_sums(left, right);
  return with_output(with_vectors(std::move(left), std::move(right), placement), "sums",
                     std::move(sums), placement);
}

static void expect_launch_error(const Outputs& outputs) {
  // CUDA 13 gives the first of these for too large a block, and CUDA 12 the second.
  constexpr int invalid_value = 1;
  constexpr int invalid_configuration = 9;
  const int status = outputs.value<int>("status");
  if (status == invalid_value || status == invalid_configuration) return;
  throw Mismatch{fmt::format("status: expected the launch's error, got {}", status)};
}

Problem host_sums_of(std::vector<float> left, std::vector<float> right, unsigned block_size) {
  constexpr Placement host = {.pageable = true};
  std::vector<float> sums = reference_sums(left, right);
  Problem problem = with_vectors(std::move(left), std::move(right), host);
  problem.call.value("block_size", block_size);
  problem = with_output(std::move(problem), "sums", std::move(sums), host);
  problem.call.output<int>("status", 1, host);
  problem.call.must_free = true;
  if (block_size > largest_block) {
    problem.provokes = "invalid-launch";
    problem.note = "this launch fails on purpose: put its error in *status, and free the arrays";
    problem.verify = expect_launch_error;
  } else {
    problem.verify = [verify_sums = problem.verify](const Outputs& outputs) {
      expect_equal("status", 0, outputs.value<int>("status"));
      verify_sums(outputs);
    };
  }
  return problem;
}

Problem flip_of(std::vector<float> image, unsigned width, unsigned height, Placement placement) {
  std::vector<float> flipped = reference_flip(image, width, height);
  Problem problem;
  problem.call.input("image", share(std::move(image)), placement);
  problem.call.value("width", width);
  problem.call.value("height", height);
  return with_output(std::move(problem), "flipped", std::move(flipped), placement);
}

Problem square_flip_of(std::vector<float> values) {
  const auto side = static_cast<size_t>(std::ceil(std::sqrt(values.size())));
  const size_t width = std::clamp<size_t>(side, 1, longest_side);
  const size_t height = std::min(values.size() / width, width);
  values.resize(width * height);
  return flip_of(std::move(values), width, height);
}

Problem reversal_of(std::vector<float> values, Placement placement) {
  constexpr size_t tile_size = 256;
  std::vector<float> reversed = reference_reverse(values, tile_size);
  Problem problem;
  problem.call.input("values", share(std::move(values)), placement);
  problem.call.value("count", reversed.size());
  return with_output(std::move(problem), "reversed", std::move(reversed), placement);
}

// Completes a problem whose call has its values already.
static Problem with_total(Problem problem, size_t count, float threshold, uint64_t expected) {
  problem.call.value("count", count);
  problem.call.value("threshold", threshold);
  problem.call.output<uint64_t>("total", 1);
  problem.size = count;
  problem.least_bytes = count * sizeof(float);
  problem.verify = [expected](const Outputs& outputs) {
    expect_equal("total", expected, outputs.value<uint64_t>("total"));
  };
  return problem;
}

Problem count_of(std::vector<float> values, float threshold, Placement placement) {
  const Shared<float> input = share(std::move(values));
  Problem problem;
  problem.call.input("values", input, placement);
  return with_total(std::move(problem), input->size(), threshold,
                    reference_count(*input, threshold));
}

Problem count_of_repeated(std::vector<float> pattern, size_t count, float threshold) {
  const size_t total = count / pattern.size() * reference_count(pattern, threshold) +
                       reference_count(std::span(pattern).first(count % pattern.size()), threshold);
  Problem problem;
  problem.call.repeated_input("values", share(std::move(pattern)), count);
  return with_total(std::move(problem), count, threshold, total);
}
