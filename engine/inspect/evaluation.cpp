// How good the model is, and which columns it relies on.
#include <algorithm>
#include <numeric>

#include "inspect/inspector.hpp"

namespace deltaflow {
namespace {

constexpr Index mostPoints = 500;

/// Calls `use` with all the examples or, past `maxRows`, an even sample of them.
template <class Use>
Json withSample(const Examples& examples, Index maxRows, Use use) {
  if (examples.size() == 0) return nullptr;
  if (examples.size() <= maxRows) return use(examples);
  return use(examples.pick(evenlySpaced(examples.size(), std::max<Index>(maxRows, 1))));
}

Json pointsOf(const Examples& examples, const Matrix<double>& predicted, const Matrix<double>& truth, Task task) {
  const auto valueOf = [task](const Matrix<double>& values, Index i) -> double {
    if (task == Task::regression) return values(i, 0);
    const Index label = likeliest(values, i);
    return values(i, label) > 0 ? static_cast<double>(label) : NAN;
  };
  std::vector<Row> rows;
  std::vector<double> guesses;
  std::vector<double> answers;
  for (const Row i : evenlySpaced(examples.size(), mostPoints)) {
    rows.push_back(examples.rows[i]);
    guesses.push_back(valueOf(predicted, static_cast<Index>(i)));
    answers.push_back(valueOf(truth, static_cast<Index>(i)));
  }
  return {{"row", pack(rows)}, {"predicted", pack(guesses)}, {"truth", pack(answers)}};
}

}  // namespace

Matrix<double> Inspector::predict(const Matrix<float>& x) {
  return decodeAll(predictor.outputs(x), run.data().encoder);
}

Json Inspector::evaluate(Part part, Index maxRows) {
  const Encoder& encoder = run.data().encoder;
  predictor.load(run.weights());
  return withSample(run.data().parts[part], maxRows, [&](const Examples& examples) -> Json {
    const Matrix<double> predicted = predict(examples.x);
    const Matrix<double> truth = truthOf(examples, encoder);
    return {{"rows", examples.size()},
            {"score", score(predicted, truth, encoder.task()).toJson()},
            {"points", pointsOf(examples, predicted, truth, encoder.task())}};
  });
}

Json Inspector::baselines(Part part, Index maxRows) {
  const Baselines& fitted = toBeat();
  return withSample(run.data().parts[part], maxRows, [&](const Examples& examples) -> Json {
    const std::optional<Score> linear = fitted.linear(examples);
    return {{"constant", fitted.constant(examples).toJson()}, {"linear", linear ? linear->toJson() : Json()}};
  });
}

Json Inspector::importance() {
  constexpr int repeats = 3;
  const Encoder& encoder = run.data().encoder;
  const LayerShape& first = run.shape().layers.front();
  const ConstView<float> firstWeights(first.weights.in(run.weights()).data(), first.inputs, first.units);
  predictor.load(run.weights());

  // Each column costs `repeats` predictions of the whole sample.
  const double costOfRow =
      repeats * static_cast<double>(encoder.inputs.size()) * static_cast<double>(run.shape().parameterCount());
  const auto maxRows = static_cast<Index>(std::clamp(1e10 / costOfRow, 32.0, 5000.0));
  const Examples& rows = run.data().parts[run.data().heldOut().value_or(Part::training)];
  return withSample(rows, maxRows, [&](const Examples& examples) -> Json {
    const Matrix<double> truth = truthOf(examples, encoder);
    const auto error = [&](const Matrix<float>& x) {
      const Score result = score(predict(x), truth, encoder.task());
      return encoder.task() == Task::regression ? result.rmse : 1 - result.accuracy;
    };
    const double intact = error(examples.x);

    std::vector<std::string> columns;
    std::vector<double> weights;
    std::vector<double> rises;
    std::vector<Index> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(run.config().seed, Purpose::sample);
    Matrix<float> x = examples.x;
    Index offset = 0;
    for (const ColumnEncoder& input : encoder.inputs) {
      // A column's features move together, so that each row still holds a real value of it.
      const auto width = static_cast<Index>(input.width());
      double rise = 0;
      for (int repeat = 0; repeat < repeats; ++repeat) {
        random.shuffle(std::span(order));
        for (Index i = 0; i < x.rows(); ++i)
          x.row(i).segment(offset, width) = examples.x.row(order[i]).segment(offset, width);
        rise += (error(x) - intact) / repeats;
      }
      x.middleCols(offset, width) = examples.x.middleCols(offset, width);
      columns.push_back(input.spec.name);
      weights.push_back(firstWeights.middleRows(offset, width).cast<double>().abs().sum());
      rises.push_back(rise);
      offset += width;
    }
    return {{"columns", columns}, {"weights", pack(weights)}, {"permutation", pack(rises)}};
  });
}

}  // namespace deltaflow
