#pragma once

#include <vector>

#include "training/split.hpp"

namespace deltaflow {

/// Takes out the rows whose target is no measurement but a placeholder or a slip, such as a price of 999999999.
/// One of them would swamp the loss. What counts as one is judged from the training rows alone.
/// `tables` has the table that each part's rows are from.
void dropWildTargets(const ColumnSpec& target, const ByPart<const Table*>& tables, ByPart<std::vector<Row>>& rows,
                     std::vector<Note>& notes);

}  // namespace deltaflow
