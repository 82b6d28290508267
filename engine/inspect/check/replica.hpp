#pragma once

#include "inspect/check/mistake.hpp"
#include "inspect/check/sample.hpp"
#include "network/network.hpp"

namespace deltaflow {

/// How a replica departs from exact arithmetic, in the ways that correct code may.
enum class Wobble : std::uint8_t {
  none,
  /// Every value is off by a little, at random, as if rounded.
  rounding,
  /// A z that is within rounding of 0 falls on the other side of ReLU's corner.
  corner,
};

/// A student's network in double precision. It puts the engine's own steps together, rightly or with given
/// mistakes. Training never comes here.
class Replica {
public:
  /// `grain` is the size of a rounding error, relative to the value.
  Replica(const Sample& saved, Wobble kind, double grain, int seed);

  /// The output layer's forward pass, the loss, and that layer's δ.
  void begin(Mistakes mistakes, LossKind loss);
  /// Sends δ back into a hidden layer, from the one after it.
  void sendBackTo(std::size_t l, Mistakes mistakes);

  /// `beforeSlope` builds it from ∂L/∂a in place of δ.
  const View<double>& weightGradient(std::size_t l, bool beforeSlope);
  const View<double>& biasGradient(std::size_t l, bool beforeSlope);

  /// False when it would give the same numbers as an exact replica.
  [[nodiscard]] bool departs() const noexcept { return wobble != Wobble::corner || crossedCorner; }

private:
  void blur(View<double> values, double relative, double absolute) noexcept;
  void crossCorners(Layer<double>& layer) noexcept;
  void applySlope(Layer<double>& layer, const View<double>& gradient, Mistakes mistakes, View<double>& result);
  [[nodiscard]] ConstView<double> inputOf(std::size_t l) const noexcept;

  const Sample& sample;
  Wobble wobble;
  double grain;
  Random random;
  /// Each `begin` draws from here, so that a comparison can be repeated.
  Random afterHiddenLayers = random;
  Network<double> network;
  Matrix<double> x;
  Buffer<double> spare;
  bool crossedCorner = false;
};

}  // namespace deltaflow
