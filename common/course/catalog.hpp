// The chapters and steps, as the folders have them.
#pragma once

#include "course/installation.hpp"
#include "harness/step.hpp"

namespace course {

// Instructors numbered their own chapters from here on before the course had any, so theirs may
// take the place of the course's. For the same reason, those chapters are off the short path.
constexpr unsigned first_yielding_chapter = 10;

struct ChapterInfo {
  unsigned number = 0;
  std::string name;  // "01_block_max", of its folders and its executable
  sys::Path folder;  // with the lesson, steps.hpp and the skeletons
  sys::Path checks;  // the executable that judges its steps
  std::vector<Step> steps;
  bool is_extra = false;  // --extra adds to it, so its folder and its checks are in the cache

  sys::Path skeleton(const Step& step) const { return folder.parent_path() / step.file; }
  // Such as "main.cpp". An instructor's chapter may keep these files beside its steps.
  sys::Path harness_file(const sys::Path& file) const {
    return exists(folder / file) ? folder / file : folder / "harness" / file;
  }
  bool has_executable() const { return exists(harness_file("main.cpp")); }
  std::string checks_target() const { return checks.filename(); }
};

struct ChosenStep {
  const ChapterInfo* chapter;
  const Step* step;
};

class Catalog {
 public:
  // `merged` is what merge_extra gives, or empty.
  explicit Catalog(const Installation& installation, const sys::Path& merged = {});

  const std::vector<ChapterInfo>& chapters() const { return chapters_; }

  // By "1", "01", "block_max" or "01_block_max". Anything else is a UsageError with a suggestion.
  const ChapterInfo& chapter(const std::string& word) const;

  // "" and "+" are all steps, "1" and "1+" a chapter's, and "1.3" or "step3_sequential.cu" one.
  std::vector<ChosenStep> choose(std::string word) const;

  // Those of them that a mark or an exit status depends on: "" is only the short path, and "1" only
  // the chapter's numbered steps.
  std::vector<ChosenStep> choose_required(const std::string& word) const;

 private:
  std::vector<ChapterInfo> chapters_;
};

}  // namespace course
