#include "table/roles.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "table/column_name.hpp"

namespace deltaflow::roles {
namespace {

bool allWhole(const Column& column) {
  return std::ranges::all_of(column.values,
                             [](double value) { return std::isnan(value) || value == std::floor(value); });
}

/// The number of different values, or `most + 1` if there are more than `most`.
std::size_t countDistinct(const Column& column, std::size_t most) {
  std::vector<double> distinct;
  for (const double value : column.values) {
    if (!std::isnan(value) && !std::ranges::contains(distinct, value)) distinct.push_back(value);
    if (distinct.size() > most) break;
  }
  return distinct.size();
}

/// Compares the values themselves: a computed deviation is not quite zero for a column of 14.62s.
bool isConstant(const Column& column) {
  // A label beside blanks is a tick box.
  if (column.spec.type == ColumnType::category) return column.levels.size() == 1 && column.missing == 0;
  double first = NAN;
  for (const double value : column.values) {
    if (std::isnan(first)) first = value;
    if (std::abs(value - first) > 1e-14 * std::abs(first)) return false;
  }
  return true;
}

/// Counts up or down by one. Row numbers that start at 0 or 1 may skip a few, where rows were deleted.
bool isSequence(const Column& column) {
  const auto& values = column.values;
  if (column.spec.type != ColumnType::number || values.size() < 5 || column.missing > 0) return false;
  const double step = values[1] > values[0] ? 1 : -1;
  const auto turnsBack = [step](double a, double b) { return (b - a) * step < 1; };
  if (std::ranges::adjacent_find(values, turnsBack) != values.end() || !allWhole(column)) return false;
  const double skipped = std::abs(values.back() - values.front()) + 1 - static_cast<double>(values.size());
  return skipped == 0 ||
         (values.front() >= 0 && values.front() <= 2 && skipped * 3 <= static_cast<double>(values.size()));
}

/// Whether target ÷ (other × third ^ power) is the same in nine rows of ten, to within `tolerance`.
bool keepsRatio(const Column& target, const Column& other, const Column& third, double power, double tolerance) {
  std::vector<double> ratios;
  std::size_t jumps = 0;
  for (std::size_t i = 0; i < target.values.size(); i += target.values.size() / 200 + 1) {
    const double ratio =
        std::log(target.values[i] / other.values[i]) - (power == 0 ? 0 : power * std::log(third.values[i]));
    if (!std::isfinite(ratio)) continue;
    if (!ratios.empty() && std::abs(ratio - ratios.back()) > 2 * tolerance) ++jumps;
    ratios.push_back(ratio);
    // Unrelated columns show it at once, and a wide table has very many pairs of them.
    if (jumps > 3 + ratios.size() / 3) return false;
  }
  if (ratios.size() < 5) return false;
  std::ranges::sort(ratios);
  const std::size_t tail = ratios.size() / 20;
  return ratios[ratios.size() - 1 - tail] - ratios[tail] <= 2 * tolerance;
}

/// Whether one column is named as a logarithm, and is that of the other, to any base.
bool isLogarithmOf(const Column& logarithm, const Column& plain) {
  if (!ColumnName(logarithm.spec.name).isLogarithm()) return false;
  Column logged = plain;
  for (double& value : logged.values) value = std::log(value);
  return keepsRatio(logarithm, logged, logged, 0, 0.001);
}

}  // namespace

std::string_view whyUseless(const Column& column, Row rows, bool unnamed) {
  if (column.missing == rows) return "empty-column";
  if (unnamed && column.missing > rows - rows / 5) return "margin-notes";
  const ColumnName name(column.spec.name);
  const bool isText = column.spec.type == ColumnType::text;
  if (!isText && isConstant(column)) return "constant";
  const bool couldIdentify = column.spec.type != ColumnType::date && column.spec.unit.empty() && allWhole(column);
  if (couldIdentify && name.isIdentifier() && !holdsGroupCodes(column)) return "identifier";
  if (isText) return column.reason == "mixed-cells" ? "mixed-cells" : "free-text";
  if (couldIdentify && !name.isTime() && !name.isPrice() && isSequence(column)) return "row-number";
  // The index that pandas writes, after its rows were shuffled or filtered.
  unnamed = unnamed && column.spec.name == "column_1";
  const std::size_t looked = std::min<std::size_t>(rows - 1, 1000);
  return unnamed && couldIdentify && countDistinct(column, looked) > looked ? "row-number" : "";
}

bool holdsGroupCodes(const Column& column) {
  constexpr std::size_t mostGroups = 50;
  if (column.spec.type == ColumnType::text || column.spec.type == ColumnType::date) return false;
  if (!ColumnName(column.spec.name).isIdentifier() || !allWhole(column)) return false;
  const std::size_t groups = countDistinct(column, mostGroups);
  return groups <= mostGroups && groups * 5 <= column.values.size() - column.missing;
}

bool isTickBox(const Column& column) {
  const auto isTickOrBlank = [](double value) { return value == 1 || std::isnan(value); };
  const bool hasBoth = column.missing > 0 && column.missing < column.values.size();
  return hasBoth && std::ranges::all_of(column.values, isTickOrBlank);
}

Column* guessTarget(std::span<Column* const> candidates) {
  const auto isCalled = [](std::string_view letter) {
    return [letter](const Column* column) { return labelKey(column->spec.name) == letter; };
  };
  // Beside x, y is a coordinate.
  const bool hasX = std::ranges::any_of(candidates, isCalled("x"));
  Column* best = nullptr;
  int bestRank = -1;
  for (Column* column : candidates) {
    const int named = !hasX && isCalled("y")(column) ? 1 : ColumnName(column->spec.name).targetRank();
    const bool sparse = named == 0 && column->missing > column->values.size() / 2;
    const bool lastResort = sparse || column->spec.type == ColumnType::date || column->reason == "postcode";
    const int rank = lastResort ? -1 : named;
    if (rank < bestRank) continue;
    best = column;
    bestRank = rank;
  }
  return best;
}

bool holdsClasses(const Column& target) {
  constexpr std::size_t mostClasses = 10;
  if (ColumnName(target.spec.name).isPrice() || !allWhole(target)) return false;
  const std::size_t classes = countDistinct(target, mostClasses);
  return classes <= mostClasses && classes * 2 <= target.values.size() - target.missing;
}

bool restates(const Column& other, const Column& target, const Table& table) {
  const auto isNumber = [](const Column& column) { return column.spec.type == ColumnType::number; };
  if (!isNumber(other) || !isNumber(target) || !ColumnName(other.spec.name).isPrice()) return false;
  if (isLogarithmOf(other, target) || isLogarithmOf(target, other)) return true;
  // An asking price comes close to the price paid, so only a nearly exact multiple counts.
  if (keepsRatio(target, other, other, 0, 0.001)) return true;
  if (keepsRatio(target, other, other, 0, 0.05)) return false;
  return std::ranges::any_of(table.columns, [&](const Column& third) {
    if (&third == &other || &third == &target || !isNumber(third)) return false;
    return keepsRatio(target, other, third, 1, 0.02) || keepsRatio(target, other, third, -1, 0.02);
  });
}

}  // namespace deltaflow::roles
