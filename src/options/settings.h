// The library's options as one object, and the tables that set them.
#ifndef UMBER_OPTIONS_SETTINGS_H_
#define UMBER_OPTIONS_SETTINGS_H_

#include <span>
#include <tuple>

#include "options/option.h"
#include "umber/hlsl.h"
#include "umber/options.h"

namespace umber::options {

// Options come before the language is known, so one that both readers have is set for both.
struct Settings {
  ReadOptions wgsl;
  HlslReadOptions hlsl;
  GenerateOptions generate;
  bool names_shader_model = false;  // If so, a profile does not choose that of HLSL output.
};

using Setting = Option<Settings>;

std::span<const Setting> CommonOptions();
std::span<const Setting> WgslOptions();
std::span<const Setting> HlslInputOptions();
std::span<const Setting> MslOutputOptions();

// Returns false, and changes nothing, if there is no such option or the value is not acceptable.
bool SetFromC(Settings& settings, CKey::Kind kind, uint32_t id, Value value);

// The field, in the one struct of its class.
template <typename Field, typename Owner>
Field& FieldOf(Settings& s, Field Owner::*field) {
  GenerateOptions& g = s.generate;
  const auto owners = std::tie(s.wgsl, s.hlsl, s.hlsl.vulkan, g, g.limits, g.guards, g.hlsl, g.msl,
                               g.glsl, g.wgsl, g.debug);
  return std::get<Owner&>(owners).*field;
}

// The HLSL reader has SPIR-V options of its own.
template <auto kField>
bool SetSpirv(Settings& settings, Value value) {
  return Set(settings.generate.spirv.*kField, value.number) &&
         Set(settings.hlsl.spirv.*kField, value.number);
}

}  // namespace umber::options

#endif  // UMBER_OPTIONS_SETTINGS_H_
