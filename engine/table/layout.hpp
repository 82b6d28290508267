#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "table/cells.hpp"
#include "table/options.hpp"

namespace deltaflow {

struct FoundLayout {
  Layout layout;
  /// What was left out or renamed.
  std::vector<Note> notes;
  /// The decimal mark that the file's first rows prove.
  std::optional<DecimalMark> decimal;
};

/// Finds the header and the data rows among titles, blanks, totals and footnotes.
/// `needed` are a model's columns, when the file is read for one.
FoundLayout findLayout(const Cells& cells, const TableOptions& options, std::span<const std::string> needed = {});

/// The position of `name` among `names`. Letter case and the kind of space (or underscore) don't count.
class NameIndex {
public:
  explicit NameIndex(std::span<const std::string> all);
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

private:
  std::vector<std::string> keys;
  std::vector<std::string> looseKeys;
};

}  // namespace deltaflow
