#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>

namespace deltaflow {

/// Each use of randomness has a stream of its own, so that one never shifts another.
enum class Purpose : std::uint8_t { split, weights, shuffle, dropout, sample };

/// Spreads each bit of `x` over the whole result (the finaliser of SplitMix64).
constexpr std::uint64_t mix(std::uint64_t x) noexcept {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// A stream keyed by seed, purpose and step, so a run can replay from any point with no generator to save.
/// The distributions are written out because the standard library's differ between vendors.
class Random {
public:
  constexpr Random(std::uint64_t seed, Purpose purpose, std::uint64_t step = 0) noexcept
      : state(mix(mix(mix(seed + stride) + static_cast<std::uint64_t>(purpose)) + step)) {}

  constexpr std::uint64_t bits() noexcept { return mix(state += stride); }

  /// Uniform in [0, 1).
  constexpr double uniform() noexcept { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  /// Uniform in [low, high).
  constexpr double uniform(double low, double high) noexcept { return low + (high - low) * uniform(); }

  /// A whole number in [0, count).
  constexpr std::uint32_t below(std::uint32_t count) noexcept {
    return static_cast<std::uint32_t>(((bits() >> 32) * count) >> 32);
  }

  /// Standard normal, by the Box–Muller transform.
  double normal() noexcept {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  /// Fisher–Yates.
  template <class Value>
  constexpr void shuffle(std::span<Value> values) noexcept {
    for (auto left = static_cast<std::uint32_t>(values.size()); left > 1; --left) {
      std::swap(values[left - 1], values[below(left)]);
    }
  }

private:
  static constexpr std::uint64_t stride = 0x9e3779b97f4a7c15;
  std::uint64_t state;
};

}  // namespace deltaflow
