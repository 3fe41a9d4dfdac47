// Holds the estimates against the times in measured/. It takes a few subjects, or those that the
// pattern in COURSE_ESTIMATES matches, and then it renews their points in
// docs/estimate_errors.json.
#include "base/parallel.hpp"
#include "course/checker.hpp"
#include "estimates/subjects.hpp"

namespace course::test {
namespace {

struct Compared {
  std::string card;
  const Subject* subject;
  std::string job;
  size_t size;
  double measured;
  double estimated;
};

void compare(const std::string& card_name, const Subject& subject, const std::vector<Trip>& trips,
             const std::vector<double>& measured, std::vector<Compared>& all) {
  const emu::Card card = emu::card_named(card_name);
  size_t launches = 0;
  for (const Trip& trip : trips) launches += trip.launches.size();
  CHECK_MESSAGE(launches == measured.size(), subject.name,
                " has changed, and has to be measured again");
  if (launches != measured.size()) return;
  auto time = measured.begin();
  for (const Trip& trip : trips) {
    Compared& call = all.emplace_back(Compared{card_name, &subject, trip.job, trip.size, 0, 0});
    for (const emu::Workload& launch : trip.launches) {
      call.measured += *time++;
      call.estimated += estimate(launch, card).microseconds;
    }
  }
}

double median_error(const std::vector<Compared>& all, const std::string& set) {
  std::vector<double> errors;
  for (const Compared& each : all) {
    if (each.subject->set == set) errors.push_back(std::abs(each.estimated / each.measured - 1));
  }
  std::ranges::sort(errors);
  return errors.empty() ? 0 : errors[errors.size() / 2];
}

void check_order(const std::vector<Compared>& all) {
  size_t pairs = 0;
  for (const Compared& slow : all) {
    for (const Compared& fast : all) {
      if (!slow.subject->step || !fast.subject->step || slow.measured < 1.5 * fast.measured ||
          std::tie(slow.card, slow.subject->step->chapter, slow.job, slow.size) !=
              std::tie(fast.card, fast.subject->step->chapter, fast.job, fast.size)) {
        continue;
      }
      ++pairs;
      CHECK_MESSAGE(slow.estimated > fast.estimated, slow.subject->name, " is slower than ",
                    fast.subject->name, " on ", slow.size, " elements");
    }
  }
  MESSAGE(pairs, " pairs of versions differ by 1.5 times or more");
}

using TimesByCard = std::map<std::string, nlohmann::json>;

// The points of other subjects stay, as long as they have a measured time.
void publish(const std::vector<Compared>& all, const TimesByCard& times) {
  const sys::Path file = context().installation.root / "docs/estimate_errors.json";
  std::string lines;
  const auto add = [&](const nlohmann::ordered_json& point) {
    lines += (lines.empty() ? "[\n" : ",\n") + point.dump();
  };
  for (const auto& point : nlohmann::ordered_json::parse(sys::read_file(file))) {
    const std::string name = point.at("name");
    const auto is_renewed = [&](const Compared& each) { return each.subject->name == name; };
    const nlohmann::json& measured = times.at(point.at("card"));
    if (measured.contains(name) && std::ranges::none_of(all, is_renewed)) add(point);
  }
  for (const Compared& each : all) {
    add({{"card", each.card},
         {"set", each.subject->set},
         {"name", each.subject->name},
         {"job", each.job},
         {"size", each.size},
         {"measured_us", std::round(100 * each.measured) / 100},
         {"estimate_us", std::round(100 * each.estimated) / 100}});
  }
  sys::write_file(file, lines + "\n]\n");
}

}  // namespace

TEST_CASE("the estimates are near what Nsight Compute measured") {
  const std::vector<Subject> subjects = chosen_subjects(
      R"(^(unseen/.*|0\.6.*|1\.[34]|1\.4: has.*|2\.fix.*|5\.[12]|6\.3d.*|7\.4|8\.3)$)");
  REQUIRE_FALSE(subjects.empty());
  for (const Subject& each : subjects) {
    if (each.step) context().installation.build(targets_for_checking(*each.step->chapter, false));
  }
  std::vector<std::vector<Trip>> trips(subjects.size());
  sys::in_parallel(subjects.size(), 0,
                   [&](size_t index) { trips[index] = count_on_emulator(subjects[index]); });

  std::vector<Compared> all;
  TimesByCard times;
  for (const std::string card : {"h100", "h200"}) {
    const auto& measured = times[card] = nlohmann::json::parse(sys::read_file(measured_file(card)));
    for (size_t index = 0; index < subjects.size(); ++index) {
      const Subject& subject = subjects[index];
      if (measured.contains(subject.name))
        compare(card, subject, trips[index], measured[subject.name], all);
    }
  }
  REQUIRE_FALSE(all.empty());
  for (const Compared& each : all) {
    if (each.subject->set != "course") continue;
    CHECK_MESSAGE(std::max(each.estimated / each.measured, each.measured / each.estimated) < 3,
                  each.subject->name, " on ", each.size, " elements");
  }
  CHECK(median_error(all, "course") < 0.2);
  CHECK(median_error(all, "tuning") < 0.3);
  CHECK(median_error(all, "unseen") < 0.3);
  check_order(all);
  if (std::getenv("COURSE_ESTIMATES") != nullptr) publish(all, times);
}

}  // namespace course::test
