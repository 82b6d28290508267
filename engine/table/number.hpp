#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "table/table.hpp"

namespace deltaflow {

/// A cell that holds a number, such as `-1.5e3`, `$440,000`, `1.234,5 €` or `335万`. A time, `7:30`, is in hours.
struct Quantity {
  double value = 0;
  /// What stands around the digits, as it was written.
  std::string unit = {};
  /// The decimal mark that the spelling proves: `1,5` and `1.234.567` both prove a comma.
  std::optional<DecimalMark> proves = {};
  /// Whether the other decimal mark would give another value, as with `1,234`.
  bool ambiguous = false;
};

/// Reads a trimmed cell. `preferred` only settles an ambiguous spelling. The value is finite, also as a float.
std::optional<Quantity> parseNumber(std::string_view cell, DecimalMark preferred = DecimalMark::point);

/// The decimal mark that most of some cells prove.
class DecimalVote {
public:
  void add(const Quantity& quantity) {
    if (quantity.proves) lead += quantity.proves == DecimalMark::comma ? 1 : -1;
  }
  [[nodiscard]] std::optional<DecimalMark> winner() const {
    if (lead == 0) return std::nullopt;
    return lead > 0 ? DecimalMark::comma : DecimalMark::point;
  }

private:
  int lead = 0;
};

}  // namespace deltaflow
