#pragma once

#include <vector>

#include "table/encoder.hpp"
#include "training/config.hpp"

namespace deltaflow {

/// For each row learned: the prediction for its first target, or its true class's probability.
struct Learned {
  std::vector<double> before, after;

  [[nodiscard]] Json toJson() const { return {{"before", pack(before)}, {"after", pack(after)}}; }
};

/// One step of plain gradient descent for each row, in order. A refusal leaves the weights as they were.
Learned learnOnline(Weights& weights, const Config& config, const Encoder& encoder, const Matrix<float>& x,
                    const Matrix<float>& y);

}  // namespace deltaflow
