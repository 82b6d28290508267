#include "core/refusal.hpp"

namespace deltaflow {

Json Note::toJson() const { return {{"code", code}, {"details", details}}; }

Json toJson(std::span<const Note> notes) {
  Json list = Json::array();
  for (const Note& note : notes) list.push_back(note.toJson());
  return list;
}

Refusal::Refusal(const std::string& code, const Json& details) : reason(std::make_shared<Note>(code, details)) {}

}  // namespace deltaflow
