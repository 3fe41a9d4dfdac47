#include "commands/grade/download.hpp"

#include "base/text.hpp"
#include "commands/grade/text_entry.hpp"

namespace course::grading {
namespace {

bool has_extension(const sys::Path& name, const std::set<std::string>& extensions) {
  return extensions.contains(sys::lower_case(name.extension()));
}

// Notepad adds .txt, and some platforms take nothing else.
bool may_hold_code(const std::string& name) {
  return is_source_name(name) || has_extension(name, {".txt", ".c", ".cc", ".cxx"}) ||
         name.ends_with("text.html");
}

// What a compiler would answer with pages of errors, or what is not opened at all.
std::string obstacle_in(const Upload& upload) {
  if (is_archive_name(upload.path)) {
    return cannot_read + "of all archives, only zips are opened";
  }
  const std::string_view text = upload.contents;
  const char* kind = nullptr;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    kind = "UTF-16";
  }
  if (text.starts_with("{\\rtf")) kind = "rich text";
  if (text.starts_with("%PDF")) kind = "PDF";
  if (text.starts_with("PK\3\4")) kind = "a zip or a word processor's document";
  if (kind == nullptr) return "";
  return fmt::format("{}it is saved as {}, and not as plain text in UTF-8", cannot_read, kind);
}

}  // namespace

bool is_source_name(const sys::Path& name) {
  static const std::set<std::string> extensions = {".cu",  ".cuh", ".h",   ".hh",  ".hpp", ".hxx",
                                                   ".inl", ".inc", ".ipp", ".tpp", ".cpp"};
  return has_extension(name, extensions);
}

bool is_archive_name(const sys::Path& name) {
  return has_extension(name, {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"});
}

Download read_download(const sys::Path& folder_or_zip) {
  Download download{read_uploads(folder_or_zip, may_hold_code), {}};
  std::set<std::string> parts;
  for (const Upload& upload : download.uploads)
    parts.insert(upload.path.begin(), upload.path.end());
  download.names = platform_names(parts);

  for (Upload& upload : download.uploads) {
    upload.name = upload.path.filename();
    for (const sys::Path& part : upload.path) {
      const auto named = download.names.find(part);
      if (named == download.names.end()) continue;
      const PlatformName& platform = named->second;
      if (part == upload.name) upload.name = platform.file;
      upload.attachment = platform.attachment;
      upload.is_text_entry = platform.attachment == 0 &&
                             (upload.name == "text.html" || upload.name == "onlinetext.html");
      break;
    }
    if (upload.is_text_entry) upload.contents = code_in_text_entry(upload.contents);
    if (upload.problem.empty()) upload.problem = obstacle_in(upload);
    if (!upload.problem.empty()) upload.contents.clear();
  }
  return download;
}

}  // namespace course::grading
