#include "commands/grade/submissions.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "commands/grade/roster.hpp"
#include "commands/grade/upload_names.hpp"
#include "course/checker.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

CourseNames names_in(const Catalog& catalog) {
  CourseNames names;
  for (const ChapterInfo& chapter : catalog.chapters()) {
    names.chapters.push_back(chapter.name);
    for (const Step& step : chapter.steps) {
      names.step_files.push_back(sys::lower_case(sys::Path(step.file).filename()));
    }
  }
  return names;
}

bool lies_in(const Upload& upload, const std::string& folder) {
  return std::ranges::count(upload.path, sys::Path(folder)) != 0;
}

std::string without_blanks(const std::string& contents) {
  std::string source = sys::without_byte_order_mark(contents);
  std::erase_if(source, [](unsigned char letter) { return letter <= ' '; });
  return source;
}

// Two chapters may have a step of the same name. The folder tells which, or else the function.
std::vector<ChosenStep> steps_meant(const Upload& upload, const Catalog& catalog) {
  if (!sys::lower_case(upload.path.extension()).ends_with(".cu")) return {};
  const std::string file = source_name(upload.path.filename()).file;
  std::vector<ChosenStep> meant = catalog.choose("");
  std::erase_if(meant, [&](const ChosenStep& each) {
    return sys::lower_case(sys::Path(each.step->file).filename()) != file;
  });
  const auto narrow = [&](auto fits) {
    if (std::ranges::any_of(meant, fits)) std::erase_if(meant, std::not_fn(fits));
  };
  narrow([&](const ChosenStep& each) { return lies_in(upload, each.chapter->name); });
  narrow([&](const ChosenStep& each) {
    const std::string& function = each.step->jobs.begin()->second;
    return upload.contents.find(function.substr(0, function.find('<'))) != std::string::npos;
  });
  return meant;
}

// Of several files for one step, the greatest is graded.
auto precedence(const Upload& upload, const ChosenStep& chosen) {
  const bool started = without_blanks(upload.contents) !=
                       without_blanks(sys::read_file(chosen.chapter->skeleton(*chosen.step)));
  uint64_t attachment = 0;
  for (const sys::Path& part : upload.path) {
    if (const std::optional<PlatformName> platform = platform_name(part)) {
      attachment = platform->attachment;
      break;
    }
  }
  return std::tuple(started, attachment, lies_in(upload, "workspace"),
                    source_name(upload.path.filename()).copy, -std::ranges::distance(upload.path));
}

// What a step includes is no longer listed as not graded.
void add_headers(Student& student, const std::vector<const Upload*>& uploads,
                 const std::vector<ChosenStep>& steps) {
  std::set<std::string> taken;
  for (const ChosenStep& chosen : steps) {
    const auto file = student.files.find(chosen.step->id);
    if (file == student.files.end()) continue;
    StepSources gathered = gather_sources(file->second, chosen, uploads);
    student.sources[chosen.step->id] = std::move(gathered.sources);
    for (Unplaced& left : student.unplaced) {
      const auto reason = gathered.reasons.find(left.path);
      if (reason == gathered.reasons.end()) continue;
      left.reason = reason->second;
      if (left.reason.empty()) taken.insert(left.path);
    }
  }
  std::erase_if(student.unplaced, [&](const Unplaced& left) { return taken.contains(left.path); });
}

void place_files(Student& student, const std::vector<const Upload*>& uploads,
                 const Catalog& catalog, const std::vector<ChosenStep>& steps) {
  // A copy of the whole course comes with the published solutions, which are nobody's work.
  const bool holds_course = std::ranges::any_of(uploads, [](const Upload* each) {
    return lies_in(*each, "chapters") || lies_in(*each, "workspace");
  });
  std::vector<const Upload*> includable;
  for (const Upload* upload : uploads) {
    const bool is_published = holds_course && lies_in(*upload, "solutions");
    if (!is_published && is_source_name(upload->path)) includable.push_back(upload);
    const auto leave = [&](const Upload& left, const std::string& reason) {
      student.unplaced.push_back({left.path, reason});
    };
    const std::vector<ChosenStep> meant = steps_meant(*upload, catalog);
    if (!upload->problem.empty()) {
      leave(*upload, upload->problem);
    } else if (meant.empty()) {
      leave(*upload, is_source_name(upload->path) && !is_published
                         ? "no step has a file of this name, and no graded file includes it"
                         : "no step has a file of this name");
    } else if (is_published) {
      leave(*upload, "it is among the course's own solutions");
    } else if (meant.size() > 1) {
      leave(*upload,
            fmt::format("it could be step {} or {}", meant[0].step->id, meant[1].step->id));
    } else if (std::ranges::count(steps, meant[0].step, &ChosenStep::step) == 0) {
      // Every workspace is full of these.
      if (meant[0].step->optional && is_skeleton(meant[0], upload->contents)) continue;
      leave(*upload, fmt::format("step {} is not graded", meant[0].step->id));
    } else if (auto [held, is_first] = student.files.try_emplace(meant[0].step->id, *upload);
               !is_first) {
      Upload other = *upload;
      if (precedence(other, meant[0]) > precedence(held->second, meant[0])) {
        std::swap(other, held->second);
      }
      leave(other, fmt::format("another file is graded for step {}", meant[0].step->id));
    }
  }
  add_headers(student, includable, steps);
}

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
  const CourseNames course = names_in(catalog);
  const std::vector<Upload> uploads = read_uploads(folder_or_zip, is_source_name);
  const Roster roster = find_owners(uploads, course);

  Submissions sorted;
  for (const Upload* stray : roster.strays) {
    sorted.unplaced.push_back(
        {stray->path, stray->problem.empty() ? "it is in no student's folder" : stray->problem});
  }
  std::set<std::string> names;
  std::set<std::string> folders;
  for (const Owner& owner : roster.owners) {
    std::string name = owner.name;
    if (std::ranges::count(roster.owners, name, &Owner::name) > 1) {
      name += fmt::format(" ({})", owner.id.empty() ? owner.place.filename().string() : owner.id);
    }
    name = unused_name(names, as_utf8(name));
    sorted.students.push_back(
        {name, unused_name(folders, file_name_for(name)), owner.id, owner.late});
    place_files(sorted.students.back(), owner.uploads, catalog, steps);
  }
  std::ranges::sort(sorted.students, {}, &Student::name);
  return sorted;
}

Student sort_student(const sys::Path& folder, const Catalog& catalog,
                     const std::vector<ChosenStep>& steps) {
  const std::vector<Upload> uploads = read_uploads(folder, is_source_name);
  std::vector<const Upload*> files;
  for (const Upload& upload : uploads) {
    if (upload.path.has_filename() && upload.path.filename() != ".git") files.push_back(&upload);
  }
  Student student{"student", "student"};
  place_files(student, files, catalog, steps);
  return student;
}

}  // namespace course::grading
