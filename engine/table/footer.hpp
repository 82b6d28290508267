#pragma once

#include <vector>

#include "table/header.hpp"

namespace deltaflow {

/// Takes footnotes, totals and a cut-off row from the end of `rows`, with a note for each.
/// A last row with fewer than `neededWidth` cells is cut off.
void dropFooter(const Cells& cells, const Opening& opening, std::uint32_t neededWidth, std::vector<Row>& rows,
                std::vector<Note>& notes);

/// Statistical offices and pivot tables put the totals first.
void dropLeadingTotal(const Cells& cells, const Opening& opening, std::vector<Row>& rows, std::vector<Note>& notes);

/// Whether a row says that it is a subtotal. These stand anywhere in a table.
bool isSubtotal(const Cells& cells, Row row);

}  // namespace deltaflow
