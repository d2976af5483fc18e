#include "api/c/options.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "umber/workarounds.h"

namespace {

using umber::options::CKey;

umber_status SetOption(umber_options* target, CKey::Kind kind, uint32_t id,
                       umber::options::Value value) {
  return SetFromC(*target, kind, id, value) ? UMBER_OK : UMBER_BAD_INPUT;
}

bool IsRegisterClass(char c) { return std::string_view("bstu").find(c) != std::string_view::npos; }

}  // namespace

umber_options* umber_options_create() { return new umber_options; }

umber_options* umber_options_copy(const umber_options* options) {
  return new umber_options(*options);
}

void umber_options_destroy(umber_options* options) { delete options; }

umber_status umber_options_set_number(umber_options* options, uint32_t option, uint32_t value) {
  return SetOption(options, CKey::kNumber, option, {.number = value});
}

umber_status umber_options_set_text(umber_options* options, uint32_t option, const char* text) {
  if (text == nullptr) return UMBER_BAD_INPUT;
  return SetOption(options, CKey::kText, option, {.text = text});
}

umber_status umber_options_set_binding(umber_options* options, uint32_t option, uint32_t set,
                                       uint32_t binding) {
  return SetOption(options, CKey::kSlot, option, {.slot = {set, binding}});
}

umber_status umber_options_add_buffer_constant(umber_options* options, uint32_t option,
                                               uint32_t group, uint32_t binding, uint32_t offset) {
  return SetOption(options, CKey::kSlotAndNumber, option,
                   {.number = offset, .slot = {group, binding}});
}

void umber_options_add_vulkan_workarounds(umber_options* options, uint32_t vendor_id,
                                          uint32_t device_id, uint32_t driver_id,
                                          uint32_t driver_version) {
  for (const std::string& name :
       umber::WorkaroundsFor({vendor_id, device_id, driver_id, driver_version})) {
    options->generate.workarounds.push_back(name);
  }
}

umber_status umber_options_shift_registers(umber_options* options, char register_class,
                                           int64_t space, int32_t shift) {
  if (!IsRegisterClass(register_class) || space < UMBER_NONE || space > UINT32_MAX) {
    return UMBER_BAD_INPUT;
  }
  umber::RegisterShift rule = {.register_class = register_class, .shift = shift};
  if (space != UMBER_NONE) rule.space = static_cast<uint32_t>(space);
  options->hlsl.vulkan.shifts.push_back(rule);
  return UMBER_OK;
}

umber_status umber_options_bind_register(umber_options* options, char register_class,
                                         uint32_t number, uint32_t space, uint32_t set,
                                         uint32_t binding) {
  if (!IsRegisterClass(register_class)) return UMBER_BAD_INPUT;
  options->hlsl.vulkan.register_bindings.push_back({register_class, number, space, {set, binding}});
  return UMBER_OK;
}

umber_status umber_options_map_binding(umber_options* options, uint32_t part, uint32_t group,
                                       uint32_t binding, uint32_t to_group, uint32_t to_binding) {
  if (part > UMBER_PART_PARAMETERS) return UMBER_BAD_INPUT;
  std::vector<umber::BindingMapping>& map = options->generate.bindings;
  const umber::ResourceSlot from = {group, binding};
  const umber::ResourceSlot to = {to_group, to_binding};
  auto row = std::ranges::find(map, from, &umber::BindingMapping::from);
  if (row == map.end()) row = map.insert(row, {from, from});
  if (part == UMBER_PART_RESOURCE) row->to = to;
  if (part == UMBER_PART_SECOND_PLANE) row->second_plane = to;
  if (part == UMBER_PART_PARAMETERS) row->parameters = to;
  return UMBER_OK;
}

void umber_options_set_override(umber_options* options, const char* key, double value) {
  std::vector<umber::OverrideValue>& overrides = options->generate.overrides;
  std::erase_if(overrides, [&](const umber::OverrideValue& each) { return each.key == key; });
  overrides.push_back({key, value});
}

void umber_options_set_include_loader(umber_options* options, umber_include_loader loader,
                                      void* context) {
  options->hlsl.load_include = nullptr;
  if (loader == nullptr) return;
  options->hlsl.load_include = [=](const std::string& path) -> std::optional<std::string> {
    const char* bytes = nullptr;
    size_t size = 0;
    if (!loader(context, path.c_str(), &bytes, &size)) return std::nullopt;
    return std::string(std::string_view(bytes, size));
  };
}
