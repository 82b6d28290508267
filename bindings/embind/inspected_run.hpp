#pragma once

#include <algorithm>
#include <limits>

#include "deltaflow.hpp"

namespace deltaflow::embind {

/// JavaScript counts in doubles.
template <class Whole>
Whole whole(double number) {
  constexpr double most = std::min<double>(static_cast<double>(std::numeric_limits<Whole>::max()), 0x1p53);
  return number > 0 ? static_cast<Whole>(std::min(number, most)) : 0;
}

/// JavaScript sees a run and its inspector as one object.
struct InspectedRun {
  template <class... Arguments>
  explicit InspectedRun(const Arguments&... arguments) : run(arguments...) {}

  Run run;
  Inspector inspector{run};
};

}  // namespace deltaflow::embind
