#pragma once

#include "table/cells.hpp"
#include "table/options.hpp"
#include "table/table.hpp"

namespace deltaflow {

/// Decides what the cells mean: the header, each column's type and role, the target and the task.
/// Each decision that a person might not expect leaves a note.
Table readTable(const Cells& cells, const TableOptions& options = {});

enum class Targets : std::uint8_t { required, optional };

/// Reads the columns that a model uses, as they were read in training: inputs, then targets, under the model's names.
/// An optional target that the file lacks is left out.
Table readTableFor(const Cells& cells, const Schema& schema, Targets targets, const TableOptions& options = {});

}  // namespace deltaflow
