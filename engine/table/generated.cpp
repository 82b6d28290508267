#include "table/generated.hpp"

#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace deltaflow {
namespace {

constexpr double turn = 2 * std::numbers::pi;
/// The deviation of an input's shake at full noise.
constexpr double shake = 0.3;

struct Point {
  double x1, x2, y;
};

Point polar(double radius, double angle, double y) { return {radius * std::cos(angle), radius * std::sin(angle), y}; }

/// `share` is how far down the table the row lies. `u` and `v` are uniform draws.
Point place(Pattern pattern, Row row, double share, double u, double v) {
  const double side = std::floor(2 * share);
  switch (pattern) {
    case Pattern::circle: return polar(side > 0 ? 0.7 + 0.3 * u : 0.5 * std::sqrt(u), turn * v, side);
    case Pattern::exclusiveOr: {
      const double sign = row % 2 == 0 ? 1 : -1;
      return {sign * std::lerp(0.06, 1.0, u), sign * (1 - 2 * side) * std::lerp(0.06, 1.0, v), side};
    }
    case Pattern::spiral: {
      const double radius = 0.08 + 0.92 * u;
      return polar(radius, turn * (1.5 * radius + side / 2), side);
    }
    case Pattern::blobs: {
      const double blob = std::floor(3 * share);
      const Point centre = polar(0.6, turn * (blob / 3 + 0.25), blob);
      const Point offset = polar(0.4 * u, turn * v, blob);
      return {centre.x1 + offset.x1, centre.x2 + offset.x2, blob};
    }
    case Pattern::curve: break;
  }
  const double x1 = 2 * u - 1;
  const double x2 = 2 * v - 1;
  return {x1, x2, std::sin(3 * x1) + x2};
}

}  // namespace

Generated generate(std::string_view pattern, double noise, double rows, std::uint64_t seed) {
  const std::optional<Pattern> known = fromName<Pattern>(pattern);
  const bool inRange = noise >= 0 && noise <= 1 && rows >= 1 && rows <= Generated::mostRows;
  if (!known || !inRange) throw Refusal("bad-generated-set", {{"limit", Generated::mostRows}});

  Generated set{.x = {}, .y = {}, .task = known == Pattern::curve ? Task::regression : Task::classification};
  for (Row row = 0; row < static_cast<Row>(rows); ++row) {
    Random random(seed, Purpose::sample, row);
    const double u = random.uniform();
    Point point = place(*known, row, (row + 0.5) / rows, u, random.uniform());
    if (set.task == Task::regression) {
      point.y += noise * random.normal();
    } else {
      point.x1 += noise * shake * random.normal();
      point.x2 += noise * shake * random.normal();
    }
    set.x.push_back(static_cast<float>(point.x1));
    set.x.push_back(static_cast<float>(point.x2));
    set.y.push_back(static_cast<float>(point.y));
  }
  return set;
}

}  // namespace deltaflow
