#pragma once

#include <optional>

#include "training/observer.hpp"

namespace deltaflow {

bool allFinite(std::span<const float> values) noexcept;

/// Finds the first layer of a step with a number that is not finite. Too slow for every step, so a run
/// that has gone wrong replays its last steps under it.
class OverflowFinder : public StepObserver {
public:
  void beforeUpdate(const Network<float>& network, const Batch& batch, float loss) override;
  void afterUpdate(const Network<float>& network) override;

  std::optional<std::size_t> layer;
  /// Whether it was in the forward pass: then the weights were already too large to predict with.
  bool forward = false;
};

}  // namespace deltaflow
