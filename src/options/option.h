// A row of an option table. The row is an option's only definition: the C interface, the command
// line and the help text are all driven by it.
#ifndef UMBER_OPTIONS_OPTION_H_
#define UMBER_OPTIONS_OPTION_H_

#include <charconv>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "base/split.h"
#include "umber/options.h"

namespace umber::options {

// What an option is given.
struct Value {
  std::string_view text = {};
  // From a command line, this is 1 for a switch, and the position of the choice for `a|b|c`.
  uint32_t number = 1;
  ResourceSlot slot = {};
  std::span<const std::string_view> rest = {};  // Of several values, those after `text`.
};

enum class Scope : uint8_t {
  kAnywhere,
  kWgsl,         // It is an error with HLSL input.
  kCommandLine,  // It does not change the translation, or names a file, so no shader may set it.
};

// An option on a command line.
struct Flag {
  // With one dash, it is DXC's, and implies HLSL input. It is empty if only C has the option.
  std::string_view name = {};
  // Empty for a switch, `a|b` for a choice, and otherwise a placeholder for each value. With
  // `ITEM,...`, the option is applied to each item of a list.
  std::string_view value = {};
  std::string_view help = {};  // Empty if the help leaves it out.
  Scope scope = Scope::kAnywhere;
  std::string_view short_name = {};
  std::string_view refusal = {};  // If it is always an error: why, in words that follow its name.

  bool is_dxcs() const { return name[1] != '-'; }
};

constexpr Flag ForCommand(std::string_view name, std::string_view value = {},
                          std::string_view help = {}, std::string_view short_name = {}) {
  return {name, value, help, Scope::kCommandLine, short_name};
}

// An option in the C interface. Its kind says which setter takes it, and which field of Value.
struct CKey {
  enum Kind : uint8_t { kNone, kNumber, kText, kSlot, kSlotAndNumber };

  Kind kind = kNone;
  uint32_t id = 0;
  uint32_t greatest = 0;
};

constexpr CKey CNumber(uint32_t id, uint32_t greatest = std::numeric_limits<uint32_t>::max()) {
  return {CKey::kNumber, id, greatest};
}
constexpr CKey CSwitch(uint32_t id) { return CNumber(id, 1); }
constexpr CKey CText(uint32_t id) { return {CKey::kText, id}; }
constexpr CKey CSlot(uint32_t id) { return {CKey::kSlot, id}; }

// Both functions return whether the value is acceptable.
template <typename Target>
struct Option {
  Flag flag;
  bool (*apply)(Target&, Value);
  CKey c = {};
  // If it is not null, it turns a command line's words into what C would pass.
  bool (*convert)(Value&) = nullptr;
};

// What rows are written with.

template <typename Number>
bool ParseNumber(std::string_view text, Number& number, int base = 10) {
  const char* end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, number, base);
  return parsed.ec == std::errc() && parsed.ptr == end;
}

// `GROUP.BINDING`.
inline bool ParseSlot(std::string_view text, ResourceSlot& slot) {
  return ParseNumber(TakeUntil(text, '.'), slot.group) && ParseNumber(text, slot.binding);
}

template <typename Field, typename Given>
bool Set(Field& field, Given given) {
  field = static_cast<Field>(given);
  return true;
}

// settings.h adds an overload for the structs that Settings holds.
template <typename Field, typename Owner>
Field& FieldOf(std::derived_from<Owner> auto& target, Field Owner::*field) {
  return target.*field;
}

template <auto kField>
bool SetNumber(auto& target, Value value) {
  return Set(FieldOf(target, kField), value.number);
}

template <auto kField>
bool SetText(auto& target, Value value) {
  return Set(FieldOf(target, kField), value.text);
}

template <auto kField>
bool AddText(auto& target, Value value) {
  FieldOf(target, kField).emplace_back(value.text);
  return true;
}

template <auto kField>
bool AddNumber(auto& target, Value value) {
  FieldOf(target, kField).push_back(value.number);
  return true;
}

inline bool FromDecimal(Value& value) { return ParseNumber(value.text, value.number); }

// For a switch that stands for a number other than 1.
template <auto kNumber>
bool Means(Value& value) {
  return Set(value.number, kNumber);
}

}  // namespace umber::options

#endif  // UMBER_OPTIONS_OPTION_H_
