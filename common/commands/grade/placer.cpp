#include "commands/grade/placer.hpp"

#include "base/text.hpp"
#include "commands/grade/download.hpp"
#include "course/checker.hpp"

namespace course::grading {
namespace {

struct Candidate {
  const Upload* upload;
  Claim claim;
};

// Of several files for one step, the greatest is graded.
auto precedence(const Candidate& candidate, const ChosenStep& chosen) {
  const Upload& upload = *candidate.upload;
  return std::tuple(!is_untouched(chosen, upload.contents), candidate.claim, !upload.is_text_entry,
                    upload.attachment, lies_in(upload, "workspace"), source_name(upload.name).copy,
                    -std::ranges::distance(upload.path));
}

class Placer {
 public:
  Placer(Student& student, const StepMatcher& matcher) : student_(student), matcher_(matcher) {}

  void place(const std::vector<const Upload*>& uploads) {
    holds_course_ = std::ranges::any_of(uploads, [](const Upload* each) {
      return lies_in(*each, "chapters") || lies_in(*each, "workspace");
    });
    for (const Upload* upload : uploads) consider(*upload);
    for (const ChosenStep& chosen : matcher_.graded()) choose_file(chosen);
    std::vector<Unplaced> unplaced;
    for (auto& [path, left] : left_) {
      // Whoever handed in nothing that is recognised has meant something by it.
      left.may_be_work = left.may_be_work || student_.files.empty();
      if (!used_.contains(path)) unplaced.push_back(left);
    }
    student_.unplaced = summed_up(unplaced);
  }

 private:
  // A copy of the whole course comes with the published solutions and the tests' other versions of
  // each step, which are nobody's work.
  bool is_published(const Upload& upload) const {
    return holds_course_ && lies_in(upload, "solutions");
  }
  bool came_with_course(const Upload& upload) const {
    return holds_course_ && !lies_in(upload, "workspace") &&
           std::ranges::any_of(
               std::array{"solutions", "chapters", "tests", "common", "benchmarks", "build"},
               [&](const char* folder) { return lies_in(upload, folder); });
  }

  void leave(const Upload& upload, const std::string& reason, bool may_be_work = false) {
    left_[upload.path] = {upload.path, reason, may_be_work && !came_with_course(upload)};
  }

  void consider(const Upload& upload) {
    const std::vector<ChosenStep> named = matcher_.by_name(upload);
    if (is_published(upload)) return leave(upload, "it is among the course's own solutions");
    if (is_source_name(upload.path)) includable_.push_back(&upload);
    if (!upload.problem.empty()) {
      leave(upload, upload.problem, named.empty());
      for (const ChosenStep& each : named) student_.unreadable[each.step->id] = left_[upload.path];
      return;
    }
    std::vector<Match> matches = matcher_.matches(upload);
    if (came_with_course(upload)) {
      std::erase_if(matches, [](const Match& each) { return each.claim != Claim::name; });
    }
    for (const auto& [chosen, claim] : matches)
      candidates_[chosen.step].push_back({&upload, claim});

    if (!matches.empty()) {
      leave(upload,
            fmt::format("another file is graded for step {}", matches.back().chosen.step->id));
    } else if (named.size() > 1) {
      leave(upload, fmt::format("it could be step {} or {}", named[0].step->id, named[1].step->id),
            true);
    } else if (named.size() == 1) {
      // Every workspace is full of these.
      if (named[0].step->optional && is_untouched(named[0], upload.contents)) return;
      leave(upload, fmt::format("step {} is not graded", named[0].step->id));
    } else if (upload.is_text_entry) {
      leave(upload, "it is a text entry, and defines no graded step's function");
    } else if (is_source_name(upload.path)) {
      leave(upload,
            "no step has a file of this name, it defines no graded step's function, and no graded "
            "file includes it",
            sys::lower_case(upload.name).ends_with(".cu"));
    } else {
      leave(upload, "no step has a file of this name");
    }
  }

  void choose_file(const ChosenStep& chosen) {
    const std::vector<Candidate>& candidates = candidates_[chosen.step];
    if (candidates.empty()) return;
    const std::string& id = chosen.step->id;
    const Candidate best =
        std::ranges::max(candidates, {}, [&](auto& each) { return precedence(each, chosen); });
    StepSources gathered = gather_sources(*best.upload, chosen, includable_);
    student_.files[id] = *best.upload;
    student_.sources[id] = std::move(gathered.sources);
    used_.insert(best.upload->path);
    for (const auto& [path, reason] : gathered.reasons) {
      if (reason.empty()) used_.insert(path);
      left_[path] = {path, reason};
    }
    if (gathered.unreadable != nullptr) student_.unreadable[id] = left_[gathered.unreadable->path];

    for (const auto& [other, claim] : candidates) {
      const bool is_settled =
          best.claim == Claim::name && (claim == Claim::name || !matcher_.by_name(*other).empty());
      if (is_settled || other->contents == best.upload->contents ||
          gathered.reasons.contains(other->path) || is_untouched(chosen, other->contents)) {
        continue;
      }
      student_.rivals[id] = other->path;
    }
  }

  Student& student_;
  const StepMatcher& matcher_;
  bool holds_course_ = false;
  std::vector<const Upload*> includable_;
  std::map<const Step*, std::vector<Candidate>> candidates_;
  std::map<sys::Path, Unplaced> left_;  // what to say of each upload, unless it is among `used_`
  std::set<sys::Path> used_;
};

}  // namespace

std::vector<Unplaced> summed_up(const std::vector<Unplaced>& files) {
  constexpr size_t most_alike = 10;
  std::map<std::string, std::vector<Unplaced>> by_reason;
  for (const Unplaced& file : files) by_reason[file.reason].push_back(file);
  std::vector<Unplaced> lines;
  for (auto& [reason, alike] : by_reason) {
    if (alike.size() > most_alike) {
      std::ranges::stable_partition(alike, &Unplaced::may_be_work);
      alike[0].path += fmt::format(" and {} more files", alike.size() - 1);
      alike.resize(1);
    }
    lines.insert(lines.end(), alike.begin(), alike.end());
  }
  std::ranges::sort(lines, {}, &Unplaced::path);
  return lines;
}

void place_uploads(Student& student, const std::vector<const Upload*>& uploads,
                   const StepMatcher& matcher) {
  Placer(student, matcher).place(uploads);
}

}  // namespace course::grading
