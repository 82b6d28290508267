#include "table/footer.hpp"

#include <algorithm>
#include <cmath>

#include "table/number.hpp"
#include "table/text.hpp"

namespace deltaflow {
namespace {

constexpr std::string_view totalWords = "total|totals|grand total|sum|summe|gesamt|合计|总计|总和|汇总|合計|總計";
/// These can also be labels: a house in average condition.
constexpr std::string_view statisticWords = "average|avg|mean|median|min|max|count|mittelwert|平均|平均值|均值";
constexpr std::size_t longestFooter = 20;

std::string_view cellAt(const Cells& cells, Row row, std::size_t column) {
  return column < cells.width(row) ? text::trim(cells.split(row)[column]) : std::string_view();
}

std::string labelOf(std::string_view cell) {
  std::string label = text::folded(cell);
  if (label.ends_with(':')) label.pop_back();
  return label;
}

/// `others` are the rest of the table's rows. A word that they have in the same column is an ordinary label.
bool isLabelledTotal(const Cells& cells, const Opening& opening, Row row, std::span<const Row> others) {
  const auto written = cells.split(row);
  const auto saysTotal = [](std::string_view cell) { return text::isListed(labelOf(cell), totalWords); };
  auto found = std::ranges::find_if(written, saysTotal);
  if (found == written.end())
    found = std::ranges::find_if(written, [](auto cell) { return !text::trim(cell).empty(); });
  if (found == written.end()) return false;
  const auto column = static_cast<std::uint32_t>(found - written.begin());
  const std::string label = labelOf(*found);

  const bool hasGaps = opening.shapeOf(row).filled < cells.extent(others.back());
  const bool outOfPlace = opening.holdsNumbers(column) || hasGaps;
  const bool likely = text::isListed(label, statisticWords) || label.starts_with("total ");
  if (!saysTotal(*found) && !(likely && outOfPlace)) return false;
  ColumnWalker walker(cells, others);
  return !std::ranges::contains(walker.at(column), text::trim(*found));
}

bool sumsColumn(const Cells& cells, std::span<const Row> above, std::size_t column, double total, DecimalMark mark) {
  double sum = 0;
  bool anyNegative = false;
  for (const Row row : above) {
    const auto number = parseNumber(cellAt(cells, row, column), mark);
    if (!number) continue;
    sum += number->value;
    anyNegative |= number->value < 0;
    if (!anyNegative && sum > 2 * std::abs(total)) return false;
  }
  return std::abs(sum - total) <= 1e-6 * std::abs(total);
}

/// A row with no label, in which every cell is the sum of its column.
bool isBareTotal(const Cells& cells, const Opening& opening, Row row, std::span<const Row> above) {
  constexpr std::size_t fewestRows = 5;
  const RowShape shape = opening.shapeOf(row);
  if (above.size() < fewestRows || shape.numbers != shape.filled) return false;
  const DecimalMark mark = opening.decimal.value_or(DecimalMark::point);
  const auto written = cells.split(row);
  bool anySum = false;
  for (std::size_t column = 0; column < written.size(); ++column) {
    const auto total = parseNumber(text::trim(written[column]), mark);
    if (!total || total->value == 0) continue;
    if (!sumsColumn(cells, above, column, total->value, mark)) return false;
    anySum = true;
  }
  return anySum;
}

/// Some programs leave out the empty cells that end a row. Then a short last row is nothing special.
bool isCutOff(const Cells& cells, std::uint32_t neededWidth, Row row, std::span<const Row> above) {
  const auto isShort = [&](Row other) { return cells.width(other) < neededWidth; };
  return row + 1 == cells.rows() && isShort(row) && std::ranges::none_of(above, isShort);
}

}  // namespace

void dropFooter(const Cells& cells, const Opening& opening, std::uint32_t neededWidth, std::vector<Row>& rows,
                std::vector<Note>& notes) {
  for (std::size_t dropped = 0; dropped < longestFooter && rows.size() > 1; ++dropped) {
    const Row last = rows.back();
    const auto above = std::span(rows).first(rows.size() - 1);
    const char* code = nullptr;
    if (isLabelledTotal(cells, opening, last, above) || isBareTotal(cells, opening, last, above)) {
      code = "totals-row";
    } else if (opening.isRemark(last) && (opening.shapeOf(last).words > 0 || last > above.back() + 1)) {
      code = "footnote-row";
    } else if (isCutOff(cells, neededWidth, last, above)) {
      code = "cut-off-row";
    } else {
      return;
    }
    notes.push_back({code, {{"row", last + 1}}});
    rows.pop_back();
  }
}

void dropLeadingTotal(const Cells& cells, const Opening& opening, std::vector<Row>& rows, std::vector<Note>& notes) {
  if (rows.size() < 2 || !isLabelledTotal(cells, opening, rows.front(), std::span(rows).subspan(1))) return;
  notes.push_back({"totals-row", {{"row", rows.front() + 1}}});
  rows.erase(rows.begin());
}

bool isSubtotal(const Cells& cells, Row row) {
  std::string_view line = cells.line(row);
  while (line.starts_with(Cells::cellEnd)) line.remove_prefix(1);
  const bool couldBe = line.starts_with('S') || line.starts_with('s') || line.starts_with("小");
  return couldBe && text::isListed(text::folded(line.substr(0, line.find(Cells::cellEnd))), "subtotal|sub-total|小计");
}

}  // namespace deltaflow
