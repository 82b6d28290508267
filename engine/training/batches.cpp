#include "training/batches.hpp"

#include <algorithm>
#include <numeric>

#include "core/random.hpp"

namespace deltaflow {

Batches::Batches(const Examples& training, const Config& config)
    : examples(training), seed(config.seed), shuffle(config.shuffle), positions(training.size()) {
  std::iota(positions.begin(), positions.end(), 0);
}

void Batches::reserve(Index rows) {
  if (!shuffle) return;
  x.resize(rows, examples.x.cols());
  y.resize(rows, examples.y.cols());
}

std::span<const Row> Batches::order(int epoch) const noexcept {
  if (shuffle && epoch != shuffledFor) {
    std::iota(positions.begin(), positions.end(), 0);
    Random(seed, Purpose::shuffle, epoch).shuffle(std::span(positions));
    shuffledFor = epoch;
  }
  return positions;
}

Batch Batches::take(int epoch, Index first, Index count) noexcept {
  if (!shuffle) return {rowsOf(examples.x, first, count), rowsOf(examples.y, first, count)};

  const std::span<const Row> chosen = order(epoch).subspan(first, count);
  for (Index i = 0; i < count; ++i) {
    const auto position = static_cast<Index>(chosen[i]);
    x.row(i) = examples.x.row(position);
    y.row(i) = examples.y.row(position);
  }
  return {rowsOf(x, 0, count), rowsOf(y, 0, count)};
}

}  // namespace deltaflow
