// The options of MSL output.
#include "base/id.h"
#include "base/split.h"
#include "options/settings.h"
#include "umber/umber_c.h"

namespace umber::options {
namespace {

static_assert(UMBER_MSL_3_2 == Index(MslVersion::k3_2));

// `GROUP.BINDING=bINDEX`, or with `t` or `s`.
bool AddMslBinding(Settings& settings, Value value) {
  constexpr std::string_view kTableLetters = "bts";
  MslBinding binding;
  if (!ParseSlot(TakeUntil(value.text, '='), binding.slot) || value.text.empty()) return false;
  const size_t table = kTableLetters.find(value.text[0]);
  if (table == std::string_view::npos || !ParseNumber(value.text.substr(1), binding.index))
    return false;
  binding.table = static_cast<MslTable>(table);
  settings.generate.msl.bindings.push_back(binding);
  return true;
}

// `GROUP=INDEX`.
bool AddArgumentBuffer(Settings& settings, Value value) {
  MslArgumentBuffer buffer;
  if (!ParseNumber(TakeUntil(value.text, '='), buffer.group) ||
      !ParseNumber(value.text, buffer.index))
    return false;
  settings.generate.msl.argument_buffers.push_back(buffer);
  return true;
}

// `LOCATION=FORMAT:BUFFER:OFFSET:STRIDE`, and then perhaps `:instance`.
bool AddVertexAttribute(Settings& settings, Value value) {
  MslVertexAttribute attribute;
  if (!ParseNumber(TakeUntil(value.text, '='), attribute.location)) return false;
  attribute.format = TakeUntil(value.text, ':');
  for (uint32_t* number : {&attribute.buffer, &attribute.offset, &attribute.stride}) {
    if (!ParseNumber(TakeUntil(value.text, ':'), *number)) return false;
  }
  attribute.per_instance = value.text == "instance";
  if (!attribute.per_instance && !value.text.empty()) return false;
  settings.generate.msl.vertex_attributes.push_back(attribute);
  return true;
}

constexpr Setting kMslOptions[] = {
    {{"--msl-version", "2.2|2.3|2.4|3.0|3.1|3.2", "The version of MSL output; by default 3.0"},
     SetNumber<&MslOptions::version>,
     CNumber(UMBER_OPTION_MSL_VERSION, UMBER_MSL_3_2)},
    {{"--msl-bindings", "SLOT=INDEX,...", "Give resources indices such as b2, t0 or s1"},
     AddMslBinding,
     CText(UMBER_OPTION_MSL_ADD_BINDING)},
    {{"--msl-argument-buffers", "GROUP=NUMBER,...",
      "Put these groups in argument buffers at these indices"},
     AddArgumentBuffer,
     CText(UMBER_OPTION_MSL_ADD_ARGUMENT_BUFFER)},
    {{"--msl-immediate-buffer", "NUMBER", "The buffer index of immediate data or push constants"},
     SetNumber<&MslOptions::immediate_buffer>,
     CNumber(UMBER_OPTION_MSL_IMMEDIATE_BUFFER),
     FromDecimal},
    {{"--msl-sizes-buffer", "NUMBER", "The buffer index of the buffers' sizes; by default 30"},
     SetNumber<&MslOptions::sizes_buffer>,
     CNumber(UMBER_OPTION_MSL_SIZES_BUFFER),
     FromDecimal},
    {{"--msl-vertex-attributes", "LOCATION=LAYOUT,...",
      "Read vertex inputs from buffers: FORMAT:BUFFER:OFFSET:STRIDE[:instance]"},
     AddVertexAttribute,
     CText(UMBER_OPTION_MSL_ADD_VERTEX_ATTRIBUTE)},
    {{"--msl-sample-mask", "NUMBER", "Cover only these samples"},
     SetNumber<&MslOptions::sample_mask>,
     CNumber(UMBER_OPTION_MSL_SAMPLE_MASK),
     FromDecimal},
    {{"--msl-point-size", "", "Write a point size of 1"},
     SetNumber<&MslOptions::point_size>,
     CSwitch(UMBER_OPTION_MSL_POINT_SIZE)},
};

}  // namespace

std::span<const Setting> MslOutputOptions() { return kMslOptions; }

}  // namespace umber::options
