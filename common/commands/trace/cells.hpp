// One side of a picture: the cells that some lanes read, or those that they write.
#pragma once

#include "commands/trace/svg.hpp"
#include "commands/trace/timeline.hpp"

namespace course {

constexpr int row_height = 16;

enum class Side : uint8_t { read, written };

struct CellColumn {
  struct Link {
    unsigned thread;
    int y;
    bool races;
  };

  Drawing drawing;  // its first row is a heading
  std::vector<Link> links;
};

CellColumn draw_cells(const recording::Launch& launch, const Moment& moment, Side side);

}  // namespace course
