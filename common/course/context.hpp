// What every command starts from: the installation, its chapters, and whose step files to use.
#pragma once

#include "commands/command_line.hpp"
#include "course/catalog.hpp"

namespace course {

class Context {
 public:
  // `extras` are the folders that --extra names.
  explicit Context(const std::vector<std::string>& extras = {});

  const Installation installation;
  const sys::Path merged;  // see merge_extra; empty without --extra
  const Catalog catalog;

  sys::Path solutions() const {
    return (merged.empty() ? installation.root : merged) / "solutions";
  }
  sys::Path cache() const;

  // The learner's folder. Skeletons that are missing from it are copied in; nothing is replaced.
  sys::Path workspace() const;

  // The folder that --mine, --solutions or --from names. Without any, the learner's, or the
  // solutions if `prefer_solutions` and there are any.
  sys::Path step_folder(const sys::Options& given, bool prefer_solutions) const;

  // By --backend, or else the GPU if one is usable.
  Backend backend(const sys::Options& given) const;
};

}  // namespace course
