#pragma once

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace course {

// JSON has no comments, so people write keys such as these in their place.
inline bool is_remark_key(const std::string& key) {
  return key.starts_with('_') || key.starts_with('$') || key == "comment" || key == "note" ||
         key == "description";
}

// A misspelt key would otherwise leave its default in force, unseen.
inline void refuse_unknown_keys(const nlohmann::json& object,
                                const std::vector<std::string>& known) {
  if (!object.is_object()) throw std::runtime_error(object.dump() + " is not a JSON object");
  for (const auto& item : object.items()) {
    if (is_remark_key(item.key()) || std::ranges::count(known, item.key()) != 0) continue;
    throw std::runtime_error(fmt::format(R"(there is no key "{}". Did you mean "{}"?)", item.key(),
                                         sys::closest(item.key(), known)));
  }
}

}  // namespace course
