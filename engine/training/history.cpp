#include "training/history.hpp"

#include <algorithm>
#include <array>

#include "core/refusal.hpp"

namespace deltaflow {
namespace {

template <class Record>
struct Curve {
  const char* key;
  float Record::* value;
};

constexpr std::array<Curve<EpochRecord>, 5> runCurves{{{"trainingLoss", &EpochRecord::trainingLoss},
                                                       {"heldOutLoss", &EpochRecord::heldOutLoss},
                                                       {"trainingAccuracy", &EpochRecord::trainingAccuracy},
                                                       {"heldOutAccuracy", &EpochRecord::heldOutAccuracy},
                                                       {"learningRate", &EpochRecord::learningRate}}};

constexpr std::array<Curve<LayerMeasure>, 3> layerCurves{{{"weightNorm", &LayerMeasure::weightNorm},
                                                          {"gradientNorm", &LayerMeasure::gradientNorm},
                                                          {"updateRatio", &LayerMeasure::updateRatio}}};

}  // namespace

void History::add(const EpochRecord& record) {
  if (!kept.empty() && record.epoch <= kept.back().epoch) return;
  const auto offGrid = [this](const EpochRecord& old) { return old.epoch % stride != 0; };
  if (!kept.empty() && offGrid(kept.back())) kept.pop_back();
  while (kept.size() >= capacity) {
    stride *= 2;
    std::erase_if(kept, offGrid);
  }
  kept.push_back(record);
}

void History::dropAfter(int epoch) {
  std::erase_if(kept, [epoch](const EpochRecord& record) { return record.epoch > epoch; });
}

Json History::toJson(std::size_t maxPoints) const {
  // A power of two, so that the points already drawn stay in place while a run grows.
  std::size_t step = 1;
  while (kept.size() > 1 && (kept.size() - 2) / step + 2 > std::max<std::size_t>(maxPoints, 2)) step *= 2;
  const auto curve = [&](auto valueOf) {
    std::vector<float> values;
    for (std::size_t i = 0; i + 1 < kept.size(); i += step) values.push_back(valueOf(kept[i]));
    if (!kept.empty()) values.push_back(valueOf(kept.back()));
    return pack(values);
  };

  Json document = {{"epoch", curve([](const EpochRecord& r) { return static_cast<float>(r.epoch); })}};
  for (const auto& [key, value] : runCurves) document[key] = curve([&](const EpochRecord& r) { return r.*value; });
  document["layers"] = Json::array();
  for (std::size_t l = 0; !kept.empty() && l < kept.front().layers.size(); ++l) {
    for (const auto& [key, value] : layerCurves) {
      document["layers"][l][key] = curve([&](const EpochRecord& r) { return r.layers[l].*value; });
    }
  }
  return document;
}

History History::fromJson(const Json& document, std::size_t layerCount) {
  const auto require = [](bool sound) {
    if (!sound) throw Refusal("model-damaged", {{"part", "history"}});
  };
  History history;
  const std::vector<float> epochs = unpack<float>(document.at("epoch"));
  require(epochs.size() <= capacity);
  for (const float epoch : epochs) {
    require(epoch >= 0 && epoch < 1e9F &&
            (history.kept.empty() || static_cast<int>(epoch) > history.kept.back().epoch));
    history.kept.push_back({.epoch = static_cast<int>(epoch), .layers = std::vector<LayerMeasure>(layerCount)});
  }
  if (epochs.size() > 2) history.stride = history.kept[1].epoch - history.kept[0].epoch;

  const auto read = [&](const Json& packed, auto fieldOf) {
    const std::vector<float> values = unpack<float>(packed);
    require(values.size() == epochs.size());
    for (std::size_t i = 0; i < values.size(); ++i) fieldOf(history.kept[i]) = values[i];
  };
  for (const auto& [key, value] : runCurves) read(document.at(key), [&](EpochRecord& r) -> float& { return r.*value; });
  for (std::size_t l = 0; !epochs.empty() && l < layerCount; ++l) {
    for (const auto& [key, value] : layerCurves) {
      read(document.at("layers").at(l).at(key), [&](EpochRecord& r) -> float& { return r.layers[l].*value; });
    }
  }
  return history;
}

}  // namespace deltaflow
