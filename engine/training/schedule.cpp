#include "training/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace deltaflow {

double scheduledRate(const Config& config, double from, double to) noexcept {
  const double warmEpochs = config.warmup * config.epochs;
  if (to < warmEpochs) return config.learningRate * to / warmEpochs;

  switch (config.schedule) {
    case Schedule::constant: break;
    case Schedule::step:
      return config.learningRate * std::pow(config.decayFactor, std::floor(from / config.decayEvery));
    case Schedule::cosine: {
      const double share = std::clamp((from - warmEpochs) / (config.epochs - warmEpochs), 0.0, 1.0);
      return config.learningRate * (1 + std::cos(std::numbers::pi * share)) / 2;
    }
  }
  return config.learningRate;
}

}  // namespace deltaflow
