#pragma once

#include <cstdint>

#include "core/names.hpp"
#include "network/matrix.hpp"

namespace deltaflow {

/// `automatic` stands only in a config: it is MSE for numbers and cross-entropy for classes.
enum class LossKind : std::uint8_t { automatic, mse, mae, huber, crossEntropy };
constexpr auto namesOf(LossKind) { return names("auto", "mse", "mae", "huber", "cross-entropy"); }

/// Losses are means, as PyTorch defines them. So 1/m enters here, and nowhere else in the backward pass.
struct Loss {
  LossKind kind = LossKind::mse;
  double huberDelta = 1;
  double labelSmoothing = 0;

  /// Returns L and writes ∂L/∂output. For cross-entropy, `output` holds logits and `y` is one-hot.
  template <class Scalar>
  Scalar evaluate(const View<Scalar>& output, const ConstView<Scalar>& y, View<Scalar>& gradient) const noexcept;
};

/// The rows whose largest output is their true class.
Index countCorrect(const View<float>& output, const ConstView<float>& y) noexcept;

}  // namespace deltaflow
