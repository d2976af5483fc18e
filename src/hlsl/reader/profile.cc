#include "hlsl/reader/profile.h"

#include <algorithm>

namespace umber::hlsl::reader {

std::optional<Profile> ParseProfile(std::string_view text) {
  const std::string_view prefix = text.substr(0, text.find('_'));
  const std::string_view model = text.substr(prefix.size());
  const auto* stage = std::ranges::find(kProfileStages, prefix, &ProfileStage::prefix);
  if (stage != std::end(kProfileStages) && model == "_6_10") return Profile{stage->kind, 6, 10};
  if (stage == std::end(kProfileStages) || model.size() != 4 || model[1] < '4' || model[1] > '6' ||
      model[2] != '_' || model[3] < '0' || model[3] > '9') {
    return std::nullopt;
  }
  // DXC takes any model before 6.0 as 6.0.
  return Profile{stage->kind, 6, static_cast<uint8_t>(model[1] == '6' ? model[3] - '0' : 0)};
}

}  // namespace umber::hlsl::reader
