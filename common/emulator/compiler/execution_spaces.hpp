// Finds what nvcc rejects: calls of a host function from device code, the reverse, and a host
// function that reads threadIdx or its kin.
#pragma once

#include <string>
#include <string_view>

namespace emu {

// `call_graph` is what g++ writes for -fcallgraph-info, so overloads and templates are resolved.
// Gives a compiler's error for each such call, or nothing.
std::string calls_across_spaces(std::string_view preprocessed, std::string_view call_graph);

}  // namespace emu
