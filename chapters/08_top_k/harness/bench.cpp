#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

// Normal data then have the mean 0 and the standard deviation 1.
static Shared<float> floats(Data data) { return share(data.values(-8.0f, 8.0f)); }

static std::string label_for(size_t k) { return fmt::format("top {} of normal floats", k); }

static void bench_target(Bench& bench, const Shared<float>& values, size_t k,
                         const std::string& peer_job, double ratio) {
  const std::string label = label_for(k);
  const std::string peer_label =
      label + (peer_job == unordered_job ? ", the peer's unsorted" : ", both sorted");
  const auto& steps =
      bench.compare(k <= 32 ? small_k_job : large_k_job, label, top_k_of(values, k));
  const auto& peer = bench.compare(peer_job, peer_label, library_top_k_of(peer_job, values, k));
  bench.target("8.3 against cub_top_k: " + peer_label, peer.microseconds("cub_top_k"),
               steps.microseconds("8.3"), ratio);
}

static void sweep_top(Bench& bench, const std::string& label, const std::string& peer_job,
                      size_t (*k_of)(size_t count), size_t largest_size) {
  const auto own = [=](Data data) { return top_k_of(floats(data), k_of(data.size)); };
  const auto peers = [=](Data data) {
    return library_top_k_of(peer_job, floats(data), k_of(data.size));
  };
  bench.headline(label);
  bench.sweep(label, {"8.3", large_k_job, own}, {"cub_top_k", peer_job, peers}, largest_size);
}

void bench_chapter(Bench& bench) {
  const Shared<float> values = floats(bench.data(1 << 26, Distribution::normal));
  bench.compare(small_k_job, label_for(1), top_k_of(values, 1));
  bench_target(bench, values, 32, unordered_job, 2.0);
  bench_target(bench, values, 10'000, unordered_job, 1.5);
  bench_target(bench, values, 100'000, any_ties_job, 1.0);
  bench_target(bench, values, 1'000'000, any_ties_job, 1.0);

  // With so many winners, sorting everything is the peer to beat.
  const Shared<float> fewer = floats(bench.data(1 << 24, Distribution::normal));
  const size_t quarter = fewer->size() / 4;
  bench.compare(large_k_job, label_for(quarter), top_k_of(fewer, quarter));

  const auto few = [](size_t) { return size_t{32}; };
  const auto many = [](size_t count) { return count / 64; };
  sweep_top(bench, "top 32", unordered_job, few, largest_sweep_size);
  sweep_top(bench, "top 1/64, sorted", any_ties_job, many, 1 << 26);
}
