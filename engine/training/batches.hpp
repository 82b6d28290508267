#pragma once

#include <span>
#include <vector>

#include "training/dataset.hpp"

namespace deltaflow {

struct Batch {
  ConstView<float> x, y;
};

/// Serves the training rows in each epoch's order. That order depends on the seed and the epoch alone.
class Batches {
public:
  Batches(const Examples& training, const Config& config);

  /// Makes room for batches of this many rows.
  void reserve(Index rows);

  /// The positions of an epoch's rows among the training examples.
  std::span<const Row> order(int epoch) const noexcept;

  /// Valid until the next call.
  Batch take(int epoch, Index first, Index count) noexcept;

private:
  const Examples& examples;
  int seed;
  bool shuffle;
  mutable std::vector<Row> positions;
  mutable int shuffledFor = -1;
  Matrix<float> x, y;
};

}  // namespace deltaflow
