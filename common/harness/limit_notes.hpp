// What is added to a step's output when it meets a limit. The grader looks for these lines.
#pragma once

#include <cstddef>
#include <string_view>

namespace course::limit_notes {

inline constexpr size_t most_printed_bytes = 4096;  // in one call

inline constexpr std::string_view memory = "(the system refused a request for memory)\n";
inline constexpr std::string_view processes = "(the system refused a new process or thread)\n";
inline constexpr std::string_view files = "(the system refused to open a file)\n";
inline constexpr std::string_view output = "(the rest of the output is left out)\n";

}  // namespace course::limit_notes
