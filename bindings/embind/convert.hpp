#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "core/json.hpp"

namespace deltaflow::embind {

/// A JavaScript value whose type bindings/api declares.
EMSCRIPTEN_DECLARE_VAL_TYPE(Document);

/// Packed arrays become typed arrays, and back. Both are copies: a view would die when memory grows.
emscripten::val toJs(const Json& node);
Json fromJs(const emscripten::val& value);

}  // namespace deltaflow::embind

// Lets a bound function take and return Json.
namespace emscripten::internal {

template <>
struct BindingType<deltaflow::Json> {
  using WireType = BindingType<val>::WireType;

  static WireType toWireType(const deltaflow::Json& node, rvp::default_tag tag) {
    return BindingType<val>::toWireType(deltaflow::embind::toJs(node), tag);
  }
  static deltaflow::Json fromWireType(WireType wire) {
    return deltaflow::embind::fromJs(BindingType<val>::fromWireType(wire));
  }
};

template <>
struct TypeID<deltaflow::Json> : TypeID<deltaflow::embind::Document> {};

template <>
struct TypeID<const deltaflow::Json> : TypeID<deltaflow::Json> {};

}  // namespace emscripten::internal
