#include "commands/trace/log_plot.hpp"

#include <cmath>

#include "base/text.hpp"

namespace course {

constexpr int plot_left = 64;
constexpr int plot_top = 28;

static int offset_on(const LogPlot::Axis& axis, double value) {
  const double share = std::log(value / axis.low) / std::log(axis.high / axis.low);
  return static_cast<int>(std::lround(axis.length * std::clamp(share, 0.0, 1.0)));
}

LogPlot::LogPlot(Axis across, Axis up) : across_(std::move(across)), up_(std::move(up)) {
  for (Axis* axis : {&across_, &up_}) {
    axis->low = std::pow(10, std::floor(std::log10(axis->low)));
    axis->high = std::max(10 * axis->low, std::pow(10, std::ceil(std::log10(axis->high))));
  }
  const int bottom = y(up_.low);
  drawing.width = x(across_.high) + 32;
  drawing.height = bottom + 40;
  drawing.label(0, 12, up_.title, "strong");
  drawing.label(x(across_.high), bottom + 34, across_.title, "strong end");
  for (int power = 0; across_.low * std::pow(10, power) < 2 * across_.high; ++power) {
    const double value = across_.low * std::pow(10, power);
    drawing.line(x(value), plot_top, x(value), bottom, "frame");
    drawing.label(x(value), bottom + 16, fmt::format("{:.7g}", value), "middle");
  }
  for (int power = 0; up_.low * std::pow(10, power) < 2 * up_.high; ++power) {
    const double value = up_.low * std::pow(10, power);
    drawing.line(plot_left, y(value), x(across_.high), y(value), "frame");
    drawing.label(plot_left - 6, y(value) + 4, fmt::format("{:.7g}", value), "end");
  }
}

int LogPlot::x(double value) const { return plot_left + offset_on(across_, value); }
int LogPlot::y(double value) const { return plot_top + up_.length - offset_on(up_, value); }

}  // namespace course
