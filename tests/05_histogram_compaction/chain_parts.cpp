// The parts in which tiles talk to each other: 5.5a, 5.5b and 5.5c.
#include <numeric>

#include "harness/judge/checks.hpp"

using namespace course;

static const std::string read_back_job = "read back";
static const std::string waiting_job = "starts by waiting";
static const std::string alone_job = "starts alone";
static const std::string windows_job = "starts by windows";
static const std::string replay_alone_job = "replay alone";
static const std::string one_window_job = "replay a window";
static const std::string replay_windows_job = "replay windows";

constexpr unsigned is_pending = 0;
constexpr unsigned has_own_count = 1;
constexpr unsigned is_complete = 2;
constexpr size_t window_tiles = 32;
constexpr size_t small_count = 9;
constexpr size_t huge_count = size_t{1} << 52;  // a thousand of them stay below 2^62
constexpr size_t nowhere = SIZE_MAX;
static const std::string names_of_states =
    "state 0 is pending, 1 is counts_itself, and 2 is counts_all_so_far";

static std::vector<size_t> starts_of(const std::vector<size_t>& counts) {
  std::vector<size_t> starts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), size_t{0});
  return starts;
}

static Problem with_room_for_chain(Problem problem, size_t tiles) {
  problem.call.scratch(mebibyte);
  problem.size = tiles;
  return problem;
}

static MakeProblem statuses_up_to(size_t largest) {
  return [=](size_t tiles, Random& random) {
    const std::vector<unsigned> states =
        random.values(tiles, tiles == 1 ? has_own_count : is_pending, is_complete);
    std::vector<size_t> counts = random.values<size_t>(tiles, 0, largest);
    for (size_t tile = 0; tile < tiles; ++tile) {
      if (states[tile] == is_pending) counts[tile] = 0;
    }
    Problem problem;
    problem.call.input("states", share(states));
    problem.call.input("counts", share(counts));
    problem.call.value("tiles", tiles);
    problem.call.output<unsigned>("states_read", tiles);
    problem.call.output<size_t>("counts_read", tiles);
    problem.note = names_of_states;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("states_read", states, outputs.array<unsigned>("states_read"));
      expect_all_equal("counts_read", counts, outputs.array<size_t>("counts_read"));
    };
    return with_room_for_chain(std::move(problem), tiles);
  };
}

static MakeProblem live_chain(size_t largest) {
  return [=](size_t tiles, Random& random) {
    const std::vector<size_t> counts = random.values<size_t>(tiles, 0, largest);
    Problem problem;
    problem.call.input("counts", share(counts));
    problem.call.value("tiles", tiles);
    problem.call.output<size_t>("starts", tiles);
    problem.verify = [starts = starts_of(counts)](const Outputs& outputs) {
      expect_all_equal("starts", starts, outputs.array<size_t>("starts"));
    };
    return with_room_for_chain(std::move(problem), tiles);
  };
}

// What a look-back meets. Distances are from the tile that looks: 1 is the tile just before it.
struct Distances {
  size_t complete = nowhere;  // the nearest complete tile
  size_t pending = nowhere;   // the nearest pending tile
};

// A chain at one moment. The tile that looks back is the last of `counts`.
struct Scene {
  std::vector<unsigned> states;
  std::vector<size_t> counts;
  size_t before = 0;

  size_t tile() const { return states.size(); }
};

static Scene scene_of(size_t tile, Distances nearest, size_t largest, Random& random) {
  Scene scene = {std::vector(tile, has_own_count), random.values<size_t>(tile + 1, 1, largest)};
  const std::vector<size_t> starts = starts_of(scene.counts);
  scene.before = starts[tile];
  for (size_t earlier = 0; earlier < tile; ++earlier) {
    const size_t distance = tile - earlier;
    if (distance == nearest.pending) {
      scene.states[earlier] = is_pending;
    } else if (distance == nearest.complete ||
               (distance > nearest.complete && random.below(2) == 0)) {
      scene.states[earlier] = is_complete;
      scene.counts[earlier] += starts[earlier];
    }
  }
  return scene;
}

static Problem in_scene(const Scene& scene) {
  Problem problem;
  problem.call.input("states", share(scene.states));
  problem.call.input("counts", share(scene.counts));
  problem.call.value("tile", scene.tile());
  problem.note = names_of_states;
  return problem;
}

static MakeProblem walk_alone(Distances nearest, size_t largest = small_count) {
  return [=](size_t tile, Random& random) {
    const Scene scene = scene_of(tile, nearest, largest, random);
    const bool has_late_tile = nearest.pending <= tile;
    Problem problem = in_scene(scene);
    for (const char* name : {"before", "published_own", "published_all"}) {
      problem.call.output<size_t>(name, 1);
    }
    if (has_late_tile) {
      problem.note += fmt::format("\n  tile {} is late: it publishes only after tile {} has",
                                  tile - nearest.pending, tile);
    }
    problem.verify = [=](const Outputs& outputs) {
      const size_t own = scene.counts.back();
      expect_equal("before", scene.before, outputs.value<size_t>("before"));
      expect_equal("published_all", scene.before + own, outputs.value<size_t>("published_all"));
      if (has_late_tile) expect_equal("published_own", own, outputs.value<size_t>("published_own"));
    };
    return with_room_for_chain(std::move(problem), tile);
  };
}

static MakeProblem walk_by_windows(Distances nearest, size_t largest = small_count) {
  return [=](size_t tile, Random& random) {
    const Scene scene = scene_of(tile, nearest, largest, random);
    Problem problem = in_scene(scene);
    problem.call.output<size_t>("before", 1);
    problem.note += "\n  this tests count_before";
    if (nearest.pending <= tile) {
      problem.note += fmt::format("; tile {} publishes late", tile - nearest.pending);
    }
    problem.verify = [=](const Outputs& outputs) {
      expect_equal("before", scene.before, outputs.value<size_t>("before"));
    };
    return with_room_for_chain(std::move(problem), tile);
  };
}

struct UsableTiles {
  size_t sum = 0;
  int usable = 0;
  bool complete = false;
};

static UsableTiles window_of(const Scene& scene) {
  UsableTiles window;
  for (size_t distance = 1; distance <= window_tiles; ++distance) {
    if (distance > scene.tile()) return {window.sum, window.usable, true};
    const size_t earlier = scene.tile() - distance;
    if (scene.states[earlier] == is_pending) break;
    window.sum += scene.counts[earlier];
    ++window.usable;
    if (scene.states[earlier] == is_complete) return {window.sum, window.usable, true};
  }
  return window;
}

static MakeProblem one_window(Distances nearest, size_t largest = small_count) {
  return [=](size_t tile, Random& random) {
    Scene scene = scene_of(tile, nearest, largest, random);
    for (size_t earlier = 0; earlier < tile; ++earlier) {
      const bool may_be_pending = tile - earlier > nearest.pending;
      if (may_be_pending && random.below(4) == 0) scene.states[earlier] = is_pending;
    }
    Problem problem = in_scene(scene);
    problem.call.output<size_t>("sum", 1);
    problem.call.output<int>("usable", window_tiles);
    problem.call.output<int>("complete", window_tiles);
    problem.note += fmt::format("\n  this tests read_window(chain, {}); pending tiles stay pending",
                                static_cast<int>(tile) - 1);
    problem.verify = [expected = window_of(scene)](const Outputs& outputs) {
      const auto expect_in_all_lanes = [&](const std::string& name, int value) {
        expect_all_equal(name, std::vector<int>(window_tiles, value), outputs.array<int>(name));
      };
      expect_equal("sum", expected.sum, outputs.value<size_t>("sum"));
      expect_in_all_lanes("complete", expected.complete ? 1 : 0);
      if (!expected.complete) expect_in_all_lanes("usable", expected.usable);
    };
    return with_room_for_chain(std::move(problem), tile);
  };
}

TEST_CASE("statuses that are published and read back") {
  check(read_back_job, {0, 1, 2, 3, 7, 100}, statuses_up_to(small_count));
  check(read_back_job, {20}, statuses_up_to(0));
  check(read_back_job, {20}, statuses_up_to((size_t{1} << 62) - 1));
}

TEST_CASE("one window") {
  check(one_window_job, {0, 1, 2, 5, 31, 32, 33}, one_window({}));
  for (const size_t distance : {1, 2, 4, 31, 32, 33}) {
    check(one_window_job, {distance + 3}, one_window({.complete = distance}));
    check(one_window_job, {distance + 9}, one_window({.pending = distance}));
  }
  check(one_window_job, {8}, one_window({.complete = 4, .pending = 3}));
  check(one_window_job, {8}, one_window({.complete = 3, .pending = 4}));
  check(one_window_job, {40}, one_window({.complete = 20}, huge_count));
}

static void check_walks(const Sizes& tiles, Distances nearest, size_t largest = small_count) {
  check(replay_alone_job, tiles, walk_alone(nearest, largest));
  check(replay_windows_job, tiles, walk_by_windows(nearest, largest));
}

TEST_CASE("no earlier tile is complete") { check_walks({0, 1, 2, 5, 32, 33, 64, 100}, {}); }

TEST_CASE("a complete tile, near or far back") {
  for (const size_t distance : {1, 2, 3, 32, 33, 64, 65, 150}) {
    check_walks({distance, distance + 40}, {.complete = distance});
  }
  check_walks({90}, {.complete = 70}, huge_count);
}

TEST_CASE("a tile on the way is late") {
  for (const size_t distance : {1, 2, 20, 32, 40}) {
    check_walks({distance}, {.pending = distance});
    check_walks({distance + 50}, {.complete = distance + 2, .pending = distance});
  }
}

TEST_CASE("a live chain") {
  for (const std::string& job : {waiting_job, alone_job, windows_job}) {
    check(job, {0, 1, 2, 3, 40}, live_chain(small_count));
    check(job, {5}, live_chain(huge_count));
    // More tiles than the 64 blocks that can run at once.
    check_in_any_block_order(job, {100}, live_chain(small_count));
    check_on_same_scratch(job, {9, 7, 1}, live_chain(small_count));
  }
}

TEST_CASE("the budgets of the parts that look back") {
  check_budget(read_back_job, "a thread for each tile", 256, statuses_up_to(small_count));
  check_budget(replay_alone_job, "a complete tile 3 back", 200, walk_alone({.complete = 3}));
  check_budget(replay_windows_job, "a complete tile 640 back", 700,
               walk_by_windows({.complete = 640}));
}
