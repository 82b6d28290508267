#pragma once

#include "inspect/check/sample.hpp"

namespace deltaflow {

/// Finds the smallest set of known mistakes that gives a student's gradients. With an automatic loss, targets
/// that are classes are tried with both losses. bindings/api/check.ts describes the result.
Json checkCode(const Sample& sample, LossKind loss);

}  // namespace deltaflow
