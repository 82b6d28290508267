#pragma once

#include <cstdint>
#include <vector>

#include "table/table.hpp"

namespace deltaflow {

/// Made-up sets with two inputs, so that the whole function that a network learns fits in one picture.
enum class Pattern : std::uint8_t { circle, exclusiveOr, spiral, blobs, curve };
constexpr auto namesOf(Pattern) { return names("circle", "xor", "spiral", "blobs", "curve"); }

struct Generated {
  static constexpr Row mostRows = 100'000;

  /// rows × 2, within ±1 before the noise.
  std::vector<float> x;
  /// A number for the curve, and a class index for the others. The rows are sorted by class, as many files are.
  std::vector<float> y;
  Task task;
};

/// `noise`, from 0 to 1, shakes each point of a class off its place, or the curve's target off its value.
/// Another noise moves the same points, so only the noise changes. Refuses what is out of range.
Generated generate(std::string_view pattern, double noise, double rows, std::uint64_t seed);

}  // namespace deltaflow
