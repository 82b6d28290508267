#include "core/refusal.hpp"

namespace deltaflow {

Json Note::toJson() const { return {{"code", code}, {"details", details}}; }

Json toJson(std::span<const Note> notes) {
  Json list = Json::array();
  for (const Note& note : notes) list.push_back(note.toJson());
  return list;
}

// Details may quote a cell that was cut in the middle of a character, hence the replacement.
Refusal::Refusal(const std::string& code, const Json& details)
    : std::runtime_error(Note{code, details}.toJson().dump(-1, ' ', false, Json::error_handler_t::replace)) {}

Note Refusal::note() const {
  const Json parsed = Json::parse(what());
  return {parsed.at("code"), parsed.at("details")};
}

}  // namespace deltaflow
