// Trains natively on a job that comes as JSON, so that tests/api can hold this build against WebAssembly and PyTorch.
#include <iostream>

#include "deltaflow.hpp"

using namespace deltaflow;

int main() try {
  const Json job = Json::parse(std::cin);
  const auto floats = [](const Json& list) { return list.get<std::vector<float>>(); };
  const Task task = job.at("task") == "classification" ? Task::classification : Task::regression;
  const auto table =
      std::make_shared<Table>(Table::fromArrays(floats(job.at("x")), floats(job.at("y")), job.at("rows"), task));
  Json start = Json::object();
  for (const auto& [name, values] : job.at("start").items()) start[name] = pack(floats(values));

  Run run({table}, Config().with(job.at("config")), start);
  run.advance();

  Json result = {{"predictions", run.model().predict(*table).values}};
  for (const EpochRecord& record : run.history().records().subspan(1)) result["losses"].push_back(record.trainingLoss);
  for (const auto& [name, block] : run.shape().arrays()) {
    const auto values = block.in(run.weights());
    result["end"][name] = std::vector(values.begin(), values.end());
  }
  std::cout << result;
} catch (const std::exception& error) {
  std::cerr << error.what();
  return 1;
}
