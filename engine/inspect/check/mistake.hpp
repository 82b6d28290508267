#pragma once

#include <cstdint>

#include "core/names.hpp"

namespace deltaflow {

/// Where several give the same numbers, the earliest is named first.
enum class Mistake : std::uint8_t {
  batchDividedTwice,
  batchNotAveraged,
  derivativeOmitted,
  derivativeOfOutput,
  derivativeFormulaOnZ,
  derivativeWrongLayer,
  derivativeMissingFromWeightGradient,
  weightsNotTransposed,
  updatedTooEarly,
  biasNotAdded,
  signFlipped,
};
constexpr auto namesOf(Mistake) {
  return names("batch-divided-twice", "batch-not-averaged", "derivative-omitted", "derivative-of-output",
               "derivative-formula-on-z", "derivative-wrong-layer", "derivative-missing-from-weight-gradient",
               "weights-not-transposed", "updated-too-early", "bias-not-added", "sign-flipped");
}

/// A set of mistakes, with a bit for each.
using Mistakes = unsigned;

constexpr Mistakes only(Mistake mistake) noexcept { return 1U << static_cast<unsigned>(mistake); }
constexpr bool has(Mistakes set, Mistake mistake) noexcept { return (set & only(mistake)) != 0; }

}  // namespace deltaflow
