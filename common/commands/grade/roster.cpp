#include "commands/grade/roster.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "commands/grade/upload_names.hpp"

namespace course::grading {
namespace {

// A file, a folder or a zip.
struct Node {
  std::map<std::string, Node> children;
  std::vector<const Upload*> uploads;  // all at or below it
  std::set<std::string> step_files;    // likewise
  bool is_folder = false;
};

class OwnerFinder {
 public:
  explicit OwnerFinder(const CourseNames& course) : course_(course) {}

  // The children of `node` are students, or else sections that hold students.
  void split(const Node& node, const sys::Path& place) {
    size_t with_work = 0;
    size_t like_sections = 0;
    for (const auto& [name, child] : node.children) {
      if (!child.is_folder || child.step_files.empty()) continue;
      ++with_work;
      like_sections += holds_several_students(child);
    }
    // It takes half of them, so that one student's old/ and new/ do not become two students.
    const bool sections = like_sections > 0 && 2 * like_sections >= with_work;
    const bool wrapper = std::ranges::count_if(node.children, [](auto& child) {
                           return child.second.is_folder;
                         }) == 1;

    for (const auto& [name, child] : node.children) {
      if (const std::optional<PlatformName> platform = platform_name(name)) {
        add({platform->student, platform->id, platform->late, place}, child);
      } else if (is_course_part(name) || !(child.is_folder || is_zip_name(name))) {
        roster.strays.insert(roster.strays.end(), child.uploads.begin(), child.uploads.end());
      } else if ((sections || wrapper) && !child.step_files.empty() && !is_one_student(child)) {
        split(child, place / name);
      } else {
        add({.name = is_zip_name(name) ? sys::Path(name).stem().string() : name, .place = place},
            child);
      }
    }
  }

  Roster roster;

 private:
  bool is_course_part(const std::string& name) const {
    return is_course_folder(name) || std::ranges::count(course_.chapters, name) != 0;
  }

  bool is_work(const std::string& name) const {
    return !platform_name(name) && (is_course_part(name) || course_.is_step_file(name));
  }

  // A stray step file among the students' folders does not make the class one student.
  bool is_one_student(const Node& node) const {
    return std::ranges::any_of(node.children, [&](auto& child) { return is_work(child.first); }) &&
           !holds_several_students(node);
  }

  bool holds_several_students(const Node& node) const {
    std::set<std::string> seen;
    std::vector<const Node*> with_work;
    for (const auto& [name, child] : node.children) {
      if (child.step_files.empty()) continue;
      if (platform_name(name)) return true;
      if (is_course_part(name)) return false;
      if (!child.is_folder) continue;
      with_work.push_back(&child);
      for (const std::string& file : child.step_files) {
        if (!seen.insert(file).second) return true;
      }
    }
    return with_work.size() == 1 && holds_several_students(*with_work.front());
  }

  void add(const Owner& owner, const Node& node) {
    auto known = std::ranges::find_if(roster.owners, [&](const Owner& each) {
      return each.name == owner.name && each.id == owner.id && each.place == owner.place;
    });
    if (known == roster.owners.end()) known = roster.owners.insert(known, owner);
    known->late = known->late || owner.late;
    known->uploads.insert(known->uploads.end(), node.uploads.begin(), node.uploads.end());
  }

  const CourseNames& course_;
};

}  // namespace

bool CourseNames::is_step_file(const std::string& name) const {
  return sys::lower_case(name).ends_with(".cu") &&
         std::ranges::count(step_files, source_name(name).file) != 0;
}

Roster find_owners(const std::vector<Upload>& uploads, const CourseNames& course) {
  Node top;
  for (const Upload& upload : uploads) {
    const std::string name = upload.path.filename();
    const std::string step_file = course.is_step_file(name) ? source_name(name).file : "";
    Node* node = &top;
    for (const sys::Path& part : upload.path) {
      node->is_folder = true;
      if (part.empty()) break;
      node = &node->children[part];
      if (!name.empty() && name != ".git") node->uploads.push_back(&upload);
      if (!step_file.empty()) node->step_files.insert(step_file);
    }
  }
  OwnerFinder finder(course);
  finder.split(top, "");
  return std::move(finder.roster);
}

}  // namespace course::grading
