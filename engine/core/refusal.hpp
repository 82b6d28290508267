#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "core/json.hpp"

namespace deltaflow {

/// Something worth telling the user: a stable code, with the names and numbers that the message needs.
/// The engine has no prose; bindings/api/messages words each code.
struct Note {
  std::string code;
  Json details = Json::object();

  [[nodiscard]] Json toJson() const;
};

Json toJson(std::span<const Note> notes);

/// Input that the engine will not take. `what()` is the note as JSON text.
class Refusal : public std::runtime_error {
public:
  explicit Refusal(const std::string& code, const Json& details = Json::object());

  /// The code and details, parsed from `what()`.
  [[nodiscard]] Note note() const;
};

}  // namespace deltaflow
