#include "inspect/check/sample.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/limits.hpp"
#include "core/refusal.hpp"

namespace deltaflow {
namespace {

std::string named(const char* prefix, std::size_t layer, const char* part) {
  return prefix + ("_" + std::to_string(layer)) + "_" + part;
}

/// The shape of an array in the file.
struct Extent {
  Index rows = 1, columns = 1;
  bool present = false, matrix = false;

  Extent(const Json& arrays, const std::string& name) : present(arrays.contains(name)) {
    if (!present) return;
    const Json& shape = arrays[name].at("shape");
    matrix = shape.size() == 2;
    if (!shape.empty()) rows = shape[0].get<Index>();
    if (matrix) columns = shape[1].get<Index>();
  }

  [[nodiscard]] Index size() const noexcept { return rows * columns; }
};

/// A size of 0 stands for one that the file does not tell.
[[noreturn]] void refuseShape(const Json& arrays, const std::string& name, Index rows, Index columns) {
  Json details{{"array", name}, {"expected", {rows, columns}}};
  if (!arrays.contains(name)) throw Refusal("check-array-absent", details);
  details["shape"] = arrays[name]["shape"];
  throw Refusal("check-wrong-shape", details);
}

/// A vector may be flat, or lie either way.
Matrix<double> read(const Json& arrays, const std::string& name, Index rows, Index columns) {
  const Extent extent(arrays, name);
  const bool vector = std::min(rows, columns) == 1 && std::min(extent.rows, extent.columns) == 1;
  const bool fits = extent.rows == rows && extent.columns == columns;
  if (!extent.present || !(fits || vector)) refuseShape(arrays, name, rows, columns);
  const std::vector<double> values = unpack<double>(arrays[name].at("values"));
  if (values.empty() || std::ssize(values) != rows * columns) refuseShape(arrays, name, rows, columns);
  return Matrix<double>::Map(values.data(), rows, columns);
}

bool all(const Matrix<double>& values, bool (*holds)(double)) {
  return std::all_of(values.data(), values.data() + values.size(), holds);
}

Matrix<double> readFinite(const Json& arrays, const std::string& name, Index rows, Index columns) {
  Matrix<double> values = read(arrays, name, rows, columns);
  if (!all(values, [](double v) { return std::isfinite(v); })) throw Refusal("check-not-finite", {{"array", name}});
  return values;
}

bool fitsFloat(const Matrix<double>& values) {
  return all(values, [](double v) { return static_cast<float>(v) == v; });
}

/// Where x and the first layer disagree, and the layer agrees with its own bias, it is x that is wrong.
Index inputsOf(const Json& arrays) {
  const Extent x(arrays, "x");
  const Extent weights(arrays, "layer_0_W");
  const Extent bias(arrays, "layer_0_b");
  if (weights.matrix && weights.columns == bias.size()) return weights.rows;
  if (x.matrix) return x.columns;
  if (weights.matrix) return weights.rows;
  return weights.present ? weights.size() / std::max<Index>(bias.size(), 1) : 0;
}

NetworkShape shapeOf(const Json& arrays, const std::vector<Activation>& activations) {
  std::size_t count = 1;
  for (std::size_t l = 1; l <= limits::layers + 1; ++l) {
    for (const char* prefix : {"layer", "grad", "after"}) {
      if (arrays.contains(named(prefix, l, "W")) || arrays.contains(named(prefix, l, "b"))) count = l + 1;
    }
  }
  if (count > limits::layers + 1) throw Refusal("check-too-deep", {{"limit", limits::layers}});

  NetworkShape shape;
  Index inputs = inputsOf(arrays);
  for (std::size_t l = 0; l < count; ++l) {
    const Extent weights(arrays, named("layer", l, "W"));
    const Extent bias(arrays, named("layer", l, "b"));
    Index units = bias.present ? bias.size() : 0;
    if (weights.matrix && weights.rows == inputs) units = weights.columns;
    if (!weights.present || inputs == 0) refuseShape(arrays, named("layer", l, "W"), inputs, units);
    if (units == 0) refuseShape(arrays, named("layer", l, "b"), 1, 0);
    if (std::int64_t{inputs} * units != weights.size()) refuseShape(arrays, named("layer", l, "W"), inputs, units);
    const bool hidden = l + 1 < count && !activations.empty();
    shape.addLayer(inputs, units, hidden ? activations[std::min(l, activations.size() - 1)] : Activation::linear);
    inputs = units;
  }
  if (activations.size() != 1 && activations.size() != count - 1) {
    throw Refusal("check-activation-count", {{"given", activations.size()}, {"hidden", count - 1}});
  }
  return shape;
}

Matrix<double> readTargets(const Json& arrays, Index rows, Index outputs) {
  const Extent y(arrays, "y");
  if (outputs == 1 || !y.present || y.size() != rows) return readFinite(arrays, "y", rows, outputs);

  const Matrix<double> indices = readFinite(arrays, "y", rows, 1);
  Matrix<double> oneHot = Matrix<double>::Zero(rows, outputs);
  for (Index i = 0; i < rows; ++i) {
    const double index = indices(i, 0);
    if (index != std::floor(index)) refuseShape(arrays, "y", rows, outputs);
    if (index < 0 || index >= static_cast<double>(outputs)) {
      throw Refusal("check-no-such-class", {{"index", index}, {"classes", outputs}});
    }
    oneHot(i, static_cast<Index>(index)) = 1;
  }
  return oneHot;
}

bool holdsClasses(const Matrix<double>& y) {
  for (Index i = 0; i < y.rows(); ++i) {
    double sum = 0;
    for (Index j = 0; j < y.cols(); ++j) sum += y(i, j);
    if (std::abs(sum - 1) > 1e-6) return false;
  }
  return y.cols() > 1 && all(y, [](double v) { return v >= 0; });
}

/// `rate` is 0 when the file has none.
SavedArray readSaved(const Json& arrays, std::size_t l, const char* part, const Block& block, bool fromUpdate,
                     double rate) {
  SavedArray saved;
  saved.before = readFinite(arrays, named("layer", l, part), block.rows, block.columns);
  if (fromUpdate || arrays.contains(named("after", l, part))) {
    saved.after = read(arrays, named("after", l, part), block.rows, block.columns);
  }
  if (fromUpdate) {
    saved.gradient = (saved.before - saved.after) / rate;
    saved.rounding = fitsFloat(saved.after) ? std::numeric_limits<float>::epsilon() / rate
                                            : std::numeric_limits<double>::epsilon() / rate;
  } else {
    saved.gradient = read(arrays, named("grad", l, part), block.rows, block.columns);
    if (saved.after.size() == 0 && rate > 0) saved.after = saved.before - rate * saved.gradient;
  }
  return saved;
}

}  // namespace

Sample::Sample(const Json& arrays, const std::vector<Activation>& activations) : shape(shapeOf(arrays, activations)) {
  const Extent given(arrays, "x");
  const Index inputs = shape.inputs();
  const bool whole = given.present && (given.matrix ? given.columns == inputs : given.size() == inputs);
  const bool vector =
      given.present && std::min(given.rows, given.columns) == 1 && (inputs == 1 || given.size() == inputs);
  if (!whole && !vector) refuseShape(arrays, "x", given.rows == inputs ? given.columns : 0, inputs);
  const Index rows = given.size() / inputs;

  const std::int64_t parameters = shape.parameterCount();
  const std::int64_t mostRows =
      std::min(limits::checkedProducts / parameters, limits::checkedValues / (inputs + shape.totalUnits()));
  if (parameters > limits::checkedValues)
    throw Refusal("too-many-parameters", {{"parameters", parameters}, {"limit", limits::checkedValues}});
  if (rows > mostRows) throw Refusal("check-too-many-rows", {{"rows", rows}, {"limit", mostRows}});

  x = readFinite(arrays, "x", rows, inputs);
  y = readTargets(arrays, rows, shape.outputs());
  classes = holdsClasses(y);

  fromUpdate = !arrays.contains("grad_0_W") && arrays.contains("after_0_W");
  const double rate =
      fromUpdate || arrays.contains("learning_rate") ? readFinite(arrays, "learning_rate", 1, 1)(0, 0) : 0;
  if (fromUpdate && rate <= 0) throw Refusal("check-bad-rate", {{"rate", rate}});

  bool moved = false;
  for (const LayerShape& layer : shape.layers) {
    const std::size_t l = layers.size();
    layers.push_back({readSaved(arrays, l, "W", layer.weights, fromUpdate, rate),
                      readSaved(arrays, l, "b", layer.bias, fromUpdate, rate)});
    precise = precise && !fitsFloat(layers[l].weights.before);
    moved = moved || !all(layers[l].weights.gradient, [](double v) { return v == 0; });
  }
  if (fromUpdate && !moved) throw Refusal("check-forgot-copy");
}

}  // namespace deltaflow
