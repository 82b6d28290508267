#pragma once

#include "network/network.hpp"
#include "training/batches.hpp"

namespace deltaflow {

/// Watches the real training step. The layers keep every z, a, δ and gradient, so two moments show it all.
class StepObserver {
public:
  virtual ~StepObserver() = default;

  /// After the backward pass, with the parameters still as they were.
  virtual void beforeUpdate(const Network<float>& network, const Batch& batch, float loss) = 0;
  virtual void afterUpdate(const Network<float>& network) = 0;

  /// Asked after each step. If so, the run takes that step back and stops before it.
  [[nodiscard]] virtual bool halts() const noexcept { return false; }
};

}  // namespace deltaflow
