#pragma once

#include <optional>
#include <vector>

#include "training/trainer.hpp"

namespace deltaflow {

/// Tries learning rates side by side. Each gets the same short run: the same starting weights and the same batches,
/// at a constant rate. Only training rows are scored. The dataset must outlive the sweep.
class RateSweep {
public:
  RateSweep(const Dataset& dataset, const Config& config);

  /// The loss after a short run at this rate. Infinite if it overflowed.
  double lossAt(double rate);
  /// Whether a short run at this rate ends far above where it began.
  bool explodesAt(double rate) { return isExploded(lossAt(rate), startLoss); }

  /// Tries the next of 10, 3, 1, 0.3, … that is not above `highest`. False when there is none left worth trying.
  bool advance(double highest = HUGE_VAL);

  /// The lowest rate that gets most of the best one's gain. None if no rate has lowered the loss.
  [[nodiscard]] std::optional<double> suggestion() const;

  /// bindings/api/diagnosis.ts describes it.
  [[nodiscard]] Json toJson() const;

private:
  double loss();

  Config settings;
  Trainer trainer;
  TrainingState start;
  Predictor predictor;
  Examples sample;
  int steps;
  double startLoss;
  int rung = 0;
  /// From the highest rate down.
  std::vector<double> rates, losses;
};

}  // namespace deltaflow
