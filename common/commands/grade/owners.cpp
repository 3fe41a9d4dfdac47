#include "commands/grade/owners.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace course::grading {
namespace {

// A file, a folder or a zip.
struct Node {
  std::map<std::string, Node> children;
  std::vector<const Upload*> uploads;  // all at or below it
  std::set<std::string> steps;         // likewise: those that they are handed in for
  bool is_folder = false;
};

std::string without_archive_endings(sys::Path name) {
  while (is_archive_name(name)) name = name.stem();
  return name;
}

class OwnerFinder {
 public:
  OwnerFinder(const Download& download, const StepMatcher& matcher)
      : names_(download.names), matcher_(matcher) {}

  // The children of `node` are students, or else sections that hold students.
  void split(const Node& node, const sys::Path& place) {
    size_t with_work = 0;
    size_t like_sections = 0;
    for (const auto& [name, child] : node.children) {
      if (!child.is_folder || child.steps.empty()) continue;
      ++with_work;
      like_sections += holds_several_students(child);
    }
    // It takes half of them, so that one student's old/ and new/ do not become two students.
    const bool sections = like_sections > 0 && 2 * like_sections >= with_work;
    const bool wrapper = std::ranges::count_if(node.children, [](auto& child) {
                           return child.second.is_folder;
                         }) == 1;

    for (const auto& [name, child] : node.children) {
      if (names_.contains(name)) {
        add({names_.at(name), place}, child);
      } else if (is_course_part(name) || !(child.is_folder || is_archive_name(name))) {
        found.strays.insert(found.strays.end(), child.uploads.begin(), child.uploads.end());
      } else if (((sections || wrapper) && !child.steps.empty() && !is_one_student(child)) ||
                 is_download(child)) {
        split(child, place / name);
      } else {
        add({{"", without_archive_endings(name), ""}, place}, child);
      }
    }
  }

  Ownership found;

 private:
  bool is_course_part(const std::string& name) const {
    return is_course_folder(name) || matcher_.is_chapter(name);
  }

  bool is_work(const std::string& name, const Node& node) const {
    return !names_.contains(name) &&
           (is_course_part(name) || (!node.is_folder && !node.steps.empty()));
  }

  // Whatever its students handed in, and whatever lies beside it.
  bool is_download(const Node& node) const {
    size_t named = 0;
    for (const auto& [name, child] : node.children) {
      if (!names_.contains(name) && !child.steps.empty()) return false;
      named += names_.contains(name);
    }
    return named > 1 && 2 * named > node.children.size();
  }

  // A stray step file among the students' folders does not make the class one student.
  bool is_one_student(const Node& node) const {
    return std::ranges::any_of(node.children,
                               [&](auto& child) { return is_work(child.first, child.second); }) &&
           !holds_several_students(node);
  }

  bool holds_several_students(const Node& node) const {
    std::set<std::string> seen;
    std::vector<const Node*> with_work;
    for (const auto& [name, child] : node.children) {
      if (child.steps.empty()) continue;
      if (names_.contains(name)) return true;
      if (is_course_part(name)) return false;
      if (!child.is_folder) continue;
      with_work.push_back(&child);
      for (const std::string& step : child.steps) {
        if (!seen.insert(step).second) return true;
      }
    }
    return with_work.size() == 1 && holds_several_students(*with_work.front());
  }

  // A platform's id holds in all folders, such as those of a first and a late download.
  void add(const Owner& owner, const Node& node) {
    const PlatformName& name = owner.name;
    const auto [index, is_new] = indices_.try_emplace(
        {name.student, name.id, name.id.empty() ? owner.place : ""}, found.owners.size());
    if (is_new) found.owners.push_back(owner);
    Owner& known = found.owners[index->second];
    known.name.late = known.name.late || name.late;
    known.name.attachment = std::max(known.name.attachment, name.attachment);
    known.uploads.insert(known.uploads.end(), node.uploads.begin(), node.uploads.end());
  }

  const std::map<std::string, PlatformName>& names_;
  const StepMatcher& matcher_;
  std::map<std::tuple<std::string, std::string, sys::Path>, size_t> indices_;  // of the owners
};

// Empty for a file that is no sign of a student.
std::string step_of(const Upload& upload, const StepMatcher& matcher) {
  if (const auto named = matcher.by_name(upload); !named.empty()) return named[0].step->id;
  if (const auto found = matcher.matches(upload); !found.empty()) return found[0].chosen.step->id;
  return upload.is_text_entry ? "a text entry" : "";
}

}  // namespace

Ownership find_owners(const Download& download, const StepMatcher& matcher) {
  Node top;
  for (const Upload& upload : download.uploads) {
    const std::string name = upload.path.filename();
    const std::string step = step_of(upload, matcher);
    Node* node = &top;
    for (const sys::Path& part : upload.path) {
      node->is_folder = true;
      if (part.empty()) break;
      node = &node->children[part];
      if (!name.empty() && name != ".git") node->uploads.push_back(&upload);
      if (!step.empty()) node->steps.insert(step);
    }
  }
  OwnerFinder finder(download, matcher);
  finder.split(top, "");
  return std::move(finder.found);
}

}  // namespace course::grading
