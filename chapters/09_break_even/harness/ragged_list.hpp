#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "input/table.hpp"

// The offsets of a JSON list of lists: 0, then where each inner list ends. Its elements may be any
// JSON values; they are counted and not kept. The path "-" is standard input. A file with more than
// `limit.rows` lists, or of any other shape, is an InputError.
std::vector<size_t> read_list_offsets(const std::string& path, const course::TableLimit& limit);
