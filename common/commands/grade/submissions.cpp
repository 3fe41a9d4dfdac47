#include "commands/grade/submissions.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "commands/grade/owners.hpp"
#include "commands/grade/placer.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

std::string as_utf8(const std::string& bytes) { return nlohmann::json::parse(printable(bytes)); }

// No spaces either, since MOSS does not take them.
std::string file_name_for(const std::string& name) {
  constexpr size_t longest = 100;
  std::string safe = as_utf8(name.substr(0, longest));
  for (char& letter : safe) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x80 && std::isalnum(code) == 0 && (letter != '-' || &letter == safe.data())) {
      letter = '_';
    }
  }
  return safe;
}

std::string unused_name(std::set<std::string>& used, const std::string& wanted) {
  std::string name = wanted;
  for (unsigned number = 2; !used.insert(sys::lower_case(name)).second; ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name;
}

}  // namespace

Submissions sort_class(const sys::Path& folder_or_zip, const Catalog& catalog,
                       const std::vector<ChosenStep>& steps) {
  const StepMatcher matcher(catalog, steps);
  const Download download = read_download(folder_or_zip);
  const auto [owners, strays] = find_owners(download, matcher);

  Submissions sorted;
  for (const Upload* stray : strays) {
    const bool is_readable = stray->problem.empty();
    sorted.unplaced.push_back({stray->path,
                               is_readable ? "it is in no student's folder" : stray->problem,
                               !is_readable || !matcher.matches(*stray).empty()});
  }
  sorted.unplaced = summed_up(sorted.unplaced);
  std::multiset<std::string> wanted;
  for (const Owner& owner : owners) wanted.insert(owner.name.student);
  std::set<std::string> names;
  std::set<std::string> folders;
  for (const auto& [origin, place, uploads] : owners) {
    std::string name = origin.student;
    if (wanted.count(name) > 1) {
      name += fmt::format(" ({})", origin.id.empty() ? place.filename().string() : origin.id);
    }
    name = unused_name(names, as_utf8(name));
    sorted.students.push_back({name, unused_name(folders, file_name_for(name)), origin});
    place_uploads(sorted.students.back(), uploads, matcher);
  }
  std::ranges::sort(sorted.students, {}, &Student::name);
  return sorted;
}

Student sort_student(const sys::Path& folder, const Catalog& catalog,
                     const std::vector<ChosenStep>& steps, Zips zips) {
  const Download download = read_download(folder);
  std::vector<const Upload*> files;
  for (const Upload& upload : download.uploads) {
    if (zips == Zips::ignored && std::ranges::any_of(upload.path, is_zip_name)) continue;
    if (upload.path.has_filename() && upload.path.filename() != ".git") files.push_back(&upload);
  }
  Student student{"student", "student"};
  place_uploads(student, files, StepMatcher(catalog, steps));
  return student;
}

Sources in_one_folder(const Student& student, const std::vector<ChosenStep>& steps) {
  Sources all;
  for (const auto& [chapter, step] : steps) {
    if (student.files.contains(step->id)) all[step->file] = student.files.at(step->id).contents;
  }
  for (const auto& [id, sources] : student.sources) {
    const bool clashes = std::ranges::any_of(sources, [&](const auto& file) {
      return all.contains(file.first) && all.at(file.first) != file.second;
    });
    const sys::Path folder = clashes ? "step-" + id : "";
    for (const auto& [place, contents] : sources) all.emplace(folder / place, contents);
  }
  return all;
}

}  // namespace course::grading
