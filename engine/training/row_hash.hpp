#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "table/table.hpp"

namespace deltaflow {

/// Stands for a row's inputs and target, whichever file it is in. Model files hold these, so the recipe is fixed.
using RowHash = std::uint64_t;

std::vector<RowHash> hashRows(const Table& table, const Schema& schema);

/// Those of these rows, out of a whole table's.
std::vector<RowHash> hashesOf(std::span<const Row> rows, std::span<const RowHash> all);

/// For each hash, the position of the first one that equals it.
std::vector<Row> firstOccurrences(std::span<const RowHash> hashes);

}  // namespace deltaflow
