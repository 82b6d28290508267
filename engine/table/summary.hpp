#pragma once

#include <string>

#include "table/cells.hpp"
#include "table/table.hpp"

namespace deltaflow {

/// How a table was read: its target and task, and each column's type, role, gaps and distribution.
Json summarise(const Table& table);

/// The file's own cells for some rows of `table`, in the form that `Cells::append` takes.
std::string cellsOfRows(const Cells& cells, const Table& table, Row first, Row count);

}  // namespace deltaflow
