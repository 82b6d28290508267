// A libFuzzer target for the parsers of one cell. tests/slow/fuzz.test.ts builds and runs it.
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "table/date.hpp"
#include "table/number.hpp"
#include "table/text.hpp"
#include "table/units.hpp"

using namespace deltaflow;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

/// The preferred mark or order changes the value of an ambiguous cell, and nothing else.
template <class Parsed>
void requireAgreement(const std::optional<Parsed>& one, const std::optional<Parsed>& other, double Parsed::* value) {
  require(one.has_value() == other.has_value());
  if (!one || !other) return;
  require(std::isfinite((*one).*value) && std::isfinite((*other).*value));
  require(one->ambiguous || (*one).*value == (*other).*value);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view cell = text::trim({reinterpret_cast<const char*>(bytes), size});
  requireAgreement(parseNumber(cell, DecimalMark::point), parseNumber(cell, DecimalMark::comma), &Quantity::value);
  requireAgreement(parseDate(cell, DateOrder::dayFirst), parseDate(cell, DateOrder::monthFirst), &Date::days);
  require(Unit(cell).scale > 0 && unitInName(cell).size() <= cell.size());
  require(!text::naturalLess(cell, cell) && labelKey(cell).size() <= cell.size());
  return 0;
}
