// A plot whose two axes are logarithmic.
#pragma once

#include "commands/trace/svg.hpp"

namespace course {

class LogPlot {
 public:
  // It covers the whole powers of ten around `low` and `high`.
  struct Axis {
    std::string title;
    double low;
    double high;
    int length;
  };

  LogPlot(Axis across, Axis up);

  int x(double value) const;
  int y(double value) const;
  double left() const { return across_.low; }
  double right() const { return across_.high; }

  Drawing drawing;

 private:
  Axis across_;
  Axis up_;
};

}  // namespace course
