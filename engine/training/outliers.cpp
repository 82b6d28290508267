#include "training/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "table/encoder.hpp"

namespace deltaflow {
namespace {

/// Even a long tail, such as that of incomes or insurance claims, has no gap this wide.
constexpr double wildFactor = 100;
constexpr std::size_t fewestRows = 10;

/// How far from their median the values reach, apart from at most one in a hundred that lie beyond a wide gap.
double reachOf(std::vector<double> values, double median) {
  for (double& value : values) value = std::abs(value - median);
  const std::size_t most = std::max<std::size_t>(values.size() / 100, 1);
  std::ranges::partial_sort(values, values.begin() + static_cast<std::ptrdiff_t>(most) + 1, std::greater());
  for (std::size_t beyond = most; beyond > 0; --beyond) {
    if (values[beyond] > 0 && values[beyond - 1] > wildFactor * values[beyond]) return values[beyond];
  }
  return values.front();
}

}  // namespace

void dropWildTargets(const ColumnSpec& target, const ByPart<const Table*>& tables, ByPart<std::vector<Row>>& rows,
                     std::vector<Note>& notes) {
  if (target.type == ColumnType::category || rows.training.size() < fewestRows) return;
  const std::vector<double>& column = columnFor(target, *tables.training).values;
  std::vector<double> values;
  values.reserve(rows.training.size());
  for (const Row row : rows.training) values.push_back(column[row]);
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  const double median = *middle;
  const double limit = wildFactor * reachOf(std::move(values), median);
  if (limit == 0) return;

  for (const Part part : allParts) {
    const std::vector<double>& targets = columnFor(target, *tables[part]).values;
    const auto wild = [&](Row row) { return std::abs(targets[row] - median) > limit; };
    const auto first = std::ranges::find_if(rows[part], wild);
    if (first == rows[part].end()) continue;
    Note note{"wild-target",
              {{"column", target.name},
               {"row", tables[part]->fileRow(*first)},
               {"value", targets[*first]},
               {"median", median}}};
    note.details["rows"] = std::erase_if(rows[part], wild);
    notes.push_back(std::move(note));
  }
}

}  // namespace deltaflow
