#include "commands/grade/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <memory>
#include <optional>

#include "base/options.hpp"
#include "base/text.hpp"

namespace course::grading {
namespace {

constexpr size_t largest_source = size_t{256} << 10;
constexpr size_t largest_student_zip = size_t{128} << 20;  // packed, and what is unpacked of it
constexpr size_t most_entries_per_student = 50'000;
constexpr size_t deepest_zip = 3;
constexpr size_t longest_path = 1024;

using ArchivePointer = std::unique_ptr<archive, decltype(&archive_free)>;
using ReadUpTo = std::function<std::string(size_t bytes)>;

// What is left to one student's zip, together with the zips inside it.
struct Allowance {
  size_t bytes = largest_student_zip;
  size_t entries = 0;  // seen so far
};

std::string trouble_with(archive* zip) {
  const char* cause = archive_error_string(zip);
  return cause != nullptr ? cause : "it is damaged";
}

ArchivePointer zip_reader() {
  ArchivePointer zip(archive_read_new(), archive_free);
  archive_read_support_format_zip_seekable(zip.get());
  return zip;
}

template <typename Read>
std::string read_up_to(size_t bytes, Read read) {
  std::string contents;
  char buffer[1 << 16];
  while (contents.size() < bytes) {
    const size_t got = read(buffer, std::min(sizeof buffer, bytes - contents.size()));
    if (got == 0) break;
    contents.append(buffer, got);
  }
  return contents;
}

bool is_litter(const sys::Path& path) {
  return std::ranges::any_of(path, [](const std::string& part) {
    return part == "__MACOSX" || part == ".DS_Store" || part == "Thumbs.db" ||
           part.starts_with("._");
  });
}

class UploadReader {
 public:
  explicit UploadReader(const WantsFile& wants) : wants_(wants) {}

  void read_folder(const sys::Path& folder, const sys::Path& place) {
    std::error_code error;
    std::filesystem::directory_iterator entries(folder, error);
    if (error) return refuse(place, error.message());
    if (!place.empty()) uploads.push_back({place / ""});
    for (const auto& entry : entries) {
      const sys::Path path = place / entry.path().filename();
      if (is_set_aside(path)) continue;
      const std::filesystem::file_status status = entry.symlink_status(error);
      if (is_directory(status)) {
        read_folder(entry, path);
        continue;
      }
      add_file(path, is_regular_file(status), nullptr, [&](size_t bytes) {
        std::ifstream file(entry.path(), std::ios::binary);
        if (!file) throw std::runtime_error("it cannot be opened");
        return read_up_to(bytes,
                          [&](char* into, size_t size) { return file.read(into, size).gcount(); });
      });
    }
  }

  // The class's own zip has no allowance.
  void read_zip(archive* zip, const sys::Path& place, Allowance* allowance) {
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip, &entry)) != ARCHIVE_EOF;) {
      if (status < ARCHIVE_WARN) throw std::runtime_error(trouble_with(zip));
      if (allowance != nullptr && ++allowance->entries > most_entries_per_student) {
        throw std::runtime_error(
            fmt::format("it has more than {} entries", most_entries_per_student));
      }
      const char* name = archive_entry_pathname(entry);
      const sys::Path inner = sys::Path(name != nullptr ? name : "").lexically_normal();
      if (inner == ".") continue;
      if (inner.empty() || inner.is_absolute() || *inner.begin() == "..") {
        std::string shown = inner.string().substr(0, longest_path);
        std::ranges::replace(shown, '/', '|');
        refuse(place / fmt::format("({})", shown), "its name leads out of its zip");
        continue;
      }
      const sys::Path path = place / inner;
      if (is_set_aside(path)) continue;
      if (archive_entry_filetype(entry) == AE_IFDIR) {
        uploads.push_back({path / ""});
        continue;
      }
      add_file(path, archive_entry_filetype(entry) == AE_IFREG, allowance, [&](size_t bytes) {
        return read_up_to(bytes, [&](char* into, size_t size) {
          const la_ssize_t got = archive_read_data(zip, into, size);
          if (got < 0) throw std::runtime_error(trouble_with(zip));
          return got;
        });
      });
    }
  }

  std::vector<Upload> uploads;

 private:
  void refuse(const sys::Path& path, const std::string& why) {
    uploads.push_back({path, "", cannot_read + why});
  }

  bool is_set_aside(const sys::Path& path) {
    if (path.native().size() > longest_path) {
      refuse(path.native().substr(0, longest_path) + "...", "its path is too long");
      return true;
    }
    sys::Path leading;
    for (const sys::Path& part : path) {
      leading /= part;
      if (part != ".git") continue;
      if (uploads.empty() || uploads.back().path != leading) uploads.push_back({leading});
      return true;
    }
    return is_litter(path);
  }

  static std::string read_within(size_t limit, Allowance* allowance, const ReadUpTo& read) {
    const size_t room = allowance != nullptr ? std::min(limit, allowance->bytes) : limit;
    std::string contents = read(room + 1);
    if (allowance != nullptr) allowance->bytes -= std::min(contents.size(), room);
    if (contents.size() <= room) return contents;
    throw std::runtime_error(room == limit ? fmt::format("it is larger than {} KiB", limit >> 10)
                                           : fmt::format("its zip unpacks to more than {} MiB",
                                                         largest_student_zip >> 20));
  }

  void add_file(const sys::Path& path, bool is_regular, Allowance* allowance,
                const ReadUpTo& read) {
    if (!is_regular) return refuse(path, "it is a link or a special file");
    try {
      if (!is_zip_name(path)) {
        const bool wanted = wants_(path.filename());
        uploads.push_back({path, wanted ? read_within(largest_source, allowance, read) : ""});
        return;
      }
      if (static_cast<size_t>(std::ranges::count_if(path, is_zip_name)) > deepest_zip) {
        throw std::runtime_error(fmt::format("zips are opened only {} deep", deepest_zip));
      }
      const std::string bytes = read_within(largest_student_zip, allowance, read);
      const ArchivePointer zip = zip_reader();
      if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        throw std::runtime_error(trouble_with(zip.get()));
      }
      Allowance fresh;
      uploads.push_back({path / ""});
      read_zip(zip.get(), path, allowance != nullptr ? allowance : &fresh);
    } catch (const std::runtime_error& error) {
      refuse(path, error.what());
    }
  }

  const WantsFile& wants_;
};

}  // namespace

bool is_zip_name(const sys::Path& path) { return sys::lower_case(path.extension()) == ".zip"; }

std::vector<Upload> read_uploads(const sys::Path& folder_or_zip, const WantsFile& wants) {
  UploadReader reader(wants);
  if (std::filesystem::is_directory(folder_or_zip)) {
    reader.read_folder(folder_or_zip, "");
  } else {
    const ArchivePointer zip = zip_reader();
    if (archive_read_open_filename(zip.get(), folder_or_zip.c_str(), 1 << 16) != ARCHIVE_OK) {
      throw sys::UsageError(fmt::format("\"{}\" is neither a folder nor a zip: {}",
                                        folder_or_zip.string(), trouble_with(zip.get())));
    }
    reader.read_zip(zip.get(), "", nullptr);
  }
  std::ranges::sort(reader.uploads, {}, &Upload::path);
  return std::move(reader.uploads);
}

void write_zip(const sys::Path& zip, const std::map<sys::Path, std::string>& files) {
  std::string bytes;
  const auto append = [](archive*, void* to, const void* more, size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
  };
  const ArchivePointer writer(archive_write_new(), archive_free);
  const auto require = [&](bool succeeded) {
    if (succeeded) return;
    throw std::runtime_error(
        fmt::format("cannot write \"{}\": {}", zip.string(), trouble_with(writer.get())));
  };
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  require(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr) == ARCHIVE_OK);
  for (const auto& [name, contents] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (contents.starts_with("#!") ? 0755 : 0644));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size()));
    require(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
    require(archive_write_data(writer.get(), contents.data(), contents.size()) >= 0);
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  sys::write_file(zip, bytes);
}

}  // namespace course::grading
