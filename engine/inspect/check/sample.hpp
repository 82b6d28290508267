#pragma once

#include <optional>
#include <vector>

#include "core/json.hpp"
#include "network/loss.hpp"
#include "network/shape.hpp"

namespace deltaflow {

/// One of a layer's arrays, W or b, as a student saved it.
struct SavedArray {
  Matrix<double> before;
  /// Saved as such, or else (before − after) / learning rate.
  Matrix<double> gradient;
  /// Empty when the file gives no way to know it.
  Matrix<double> after;
  /// What rounding `after` can have done to a gradient that was derived from it.
  double rounding = 0;
};

struct SavedLayer {
  SavedArray weights, bias;
};

/// One batch through a student's own network, with the gradients that their code gave.
struct Sample {
  NetworkShape shape;
  Matrix<double> x, y;
  std::vector<SavedLayer> layers;
  /// Whether the gradients were derived from an update.
  bool fromUpdate = false;
  /// Whether every row of `y` is a class, or a share for each class.
  bool classes = false;
  /// Whether the code works in float64, going by the digits of its weights.
  bool precise = true;

  /// `arrays` is an object of { shape, values } in float64. One activation serves all hidden layers.
  /// Refuses an array that is absent or misshapen, by its name and with the shape expected.
  Sample(const Json& arrays, const std::vector<Activation>& activations);
};

}  // namespace deltaflow
