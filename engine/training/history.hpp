#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/json.hpp"

namespace deltaflow {

/// One layer, in the first step of an epoch.
struct LayerMeasure {
  float weightNorm = NAN;
  float gradientNorm = NAN;
  /// ‖ΔW‖ ÷ ‖W‖
  float updateRatio = NAN;
};

struct EpochRecord {
  int epoch = 0;
  float trainingLoss = NAN, heldOutLoss = NAN;
  float trainingAccuracy = NAN, heldOutAccuracy = NAN;
  /// Of the epoch's first step.
  float learningRate = NAN;
  std::vector<LayerMeasure> layers;
};

/// A run's curves. Past `capacity` records it keeps every second epoch, then every fourth, and always the latest.
class History {
public:
  static constexpr std::size_t capacity = 1 << 15;

  /// Ignores an epoch that it has passed already, as in a replay.
  void add(const EpochRecord& record);
  void dropAfter(int epoch);

  [[nodiscard]] std::span<const EpochRecord> records() const noexcept { return kept; }

  /// A packed array for each curve, of at most `maxPoints` evenly spaced epochs, the first and last among them.
  [[nodiscard]] Json toJson(std::size_t maxPoints = capacity) const;
  static History fromJson(const Json& document, std::size_t layerCount);

private:
  std::vector<EpochRecord> kept;
  int stride = 1;
};

}  // namespace deltaflow
