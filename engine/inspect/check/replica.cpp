#include "inspect/check/replica.hpp"

#include <algorithm>
#include <cmath>

namespace deltaflow {
namespace {

void copy(const ConstView<double>& from, View<double>& to) noexcept {
  std::copy_n(from.data(), from.size(), to.data());
}

bool hasCorner(Activation f) noexcept { return f == Activation::relu || f == Activation::leakyRelu; }

}  // namespace

Replica::Replica(const Sample& saved, Wobble kind, double size, int seed)
    : sample(saved), wobble(kind), grain(size), random(seed, Purpose::sample), network(saved.shape), x(saved.x) {
  network.setRows(x.rows());
  blur({x.data(), x.rows(), x.cols()}, grain, 0);
  for (std::size_t l = 0; l < network.layers.size(); ++l) {
    Layer<double>& layer = network.layers[l];
    copy(sample.layers[l].weights.before, layer.param.weights);
    copy(sample.layers[l].bias.before, layer.param.bias);
    blur(layer.param.weights, grain, 0);
    blur(layer.param.bias, grain, 0);
    if (l + 1 == network.layers.size()) break;

    layer.forward(inputOf(l), nullptr);
    const Activation f = layer.shape.activation;
    if (hasCorner(f)) crossCorners(layer);
    // A formula with exp(z) ± 1 in it is only as exact as that 1.
    blur(layer.a, grain, hasCorner(f) || f == Activation::linear ? 0 : grain);
  }
  afterHiddenLayers = random;
}

void Replica::begin(Mistakes mistakes, LossKind loss) {
  random = afterHiddenLayers;
  Layer<double>& layer = network.layers.back();
  const ConstView<double> input = inputOf(network.layers.size() - 1);
  if (has(mistakes, Mistake::biasNotAdded)) {
    multiply(input, layer.param.weights, layer.a);
  } else {
    layer.forward(input, nullptr);
  }
  blur(layer.a, grain, 0);
  network.measure({loss}, sample.y);
  // p − y is only as exact as a probability near 1.
  blur(layer.upstream, grain, loss == LossKind::crossEntropy ? grain / static_cast<double>(x.rows()) : 0);
  copy(layer.upstream, layer.delta);
}

void Replica::sendBackTo(std::size_t l, Mistakes mistakes) {
  Layer<double>& layer = network.layers[l];
  Layer<double>& next = network.layers[l + 1];
  const bool wrongLayer = has(mistakes, Mistake::derivativeWrongLayer);

  const ConstView<double> weights = has(mistakes, Mistake::updatedTooEarly)
                                        ? ConstView<double>(sample.layers[l + 1].weights.after)
                                        : ConstView<double>(next.param.weights);
  const View<double>& sent = wrongLayer ? next.upstream : next.delta;
  // NumPy lets W stand for Wᵀ only where it is square.
  if (has(mistakes, Mistake::weightsNotTransposed) && weights.rows() == weights.cols()) {
    multiply(sent, weights, layer.upstream);
  } else {
    multiply(sent, weights.transpose(), layer.upstream);
  }

  if (wrongLayer && l + 2 < network.layers.size()) applySlope(next, layer.upstream, mistakes, layer.upstream);
  applySlope(layer, layer.upstream, mistakes, layer.delta);
}

void Replica::applySlope(Layer<double>& layer, const View<double>& gradient, Mistakes mistakes, View<double>& result) {
  const ActivationFunction<double>& f = layer.activation;
  if (has(mistakes, Mistake::derivativeOmitted)) {
    copy(gradient, result);
  } else if (has(mistakes, Mistake::derivativeOfOutput)) {
    View<double> twice{nullptr, 0, 0};
    holdRows(twice, spare, layer.a.rows(), layer.a.cols());
    f.forward(layer.a, 0, twice);
    f.backward(gradient, layer.a, twice, 0, result);
  } else {
    f.backward(gradient, layer.z, has(mistakes, Mistake::derivativeFormulaOnZ) ? layer.z : layer.a, 0, result);
  }
}

const View<double>& Replica::weightGradient(std::size_t l, bool beforeSlope) {
  Layer<double>& layer = network.layers[l];
  multiply(inputOf(l).transpose(), beforeSlope ? layer.upstream : layer.delta, layer.grad.weights);
  return layer.grad.weights;
}

const View<double>& Replica::biasGradient(std::size_t l, bool beforeSlope) {
  Layer<double>& layer = network.layers[l];
  sumColumns(beforeSlope ? layer.upstream : layer.delta, layer.grad.bias);
  return layer.grad.bias;
}

void Replica::blur(View<double> values, double relative, double absolute) noexcept {
  if (wobble != Wobble::rounding) return;
  for (double& value : std::span(values.data(), values.size())) {
    // Never near 0, or a lucky draw would make a value look more exact than it is.
    const double draw = random.uniform(-0.5, 0.5);
    value += (draw + std::copysign(0.5, draw)) * (relative * std::abs(value) + absolute);
  }
}

void Replica::crossCorners(Layer<double>& layer) noexcept {
  if (wobble != Wobble::corner) return;
  const std::span<double> cells(layer.z.data(), layer.z.size());
  double near = 0;
  for (const double z : cells) near = std::max(near, grain * std::abs(z));
  for (double& z : cells) {
    if (std::abs(z) > near) continue;
    z = z > 0 ? -1e-300 : 1e-300;
    crossedCorner = true;
  }
}

ConstView<double> Replica::inputOf(std::size_t l) const noexcept {
  return l == 0 ? ConstView<double>(x) : ConstView<double>(network.layers[l - 1].a);
}

}  // namespace deltaflow
