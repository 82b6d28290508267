#pragma once

#include <optional>
#include <string_view>

#include "table/table.hpp"

namespace deltaflow {

/// A cell that holds a date, such as `2024-01-31T10:30`, `31.01.24`, `Jan 31, 2024`, `2024年1月` or `20240131`.
struct Date {
  /// Since 1970. A time of day is the fraction, as the clock showed it: a zone is passed over.
  double days = 0;
  /// The order that the spelling proves, as `31/01/2024` does.
  std::optional<DateOrder> proves = {};
  /// Whether the other order would give another day, as with `01/02/2024`.
  bool ambiguous = false;
};

/// Reads a trimmed cell. `preferred` only settles an ambiguous spelling.
std::optional<Date> parseDate(std::string_view cell, DateOrder preferred = DateOrder::monthFirst);

}  // namespace deltaflow
