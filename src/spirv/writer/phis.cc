#include "spirv/writer/phis.h"

#include <utility>

namespace umber::spirv::writer {
namespace {

constexpr uint32_t kLoopPhiWords = 7;

Id ValueOrDefault(const Phis::Output& out, uint32_t variable, Id value) {
  if (value != 0) return value;
  const TypeId type = Pointee(out.body.type(variable));
  return out.zeroes ? out.declarations.Zero(type) : out.declarations.Undefined(type);
}

}  // namespace

void Phis::ForEach(const Output& out, core::Flags place, auto visit) const {
  for (const uint32_t variable : variables_) {
    if ((out.body[variable].flags & kContinuing) == place) visit(variable);
  }
}

void Phis::AddEdge(const Output& out, core::Flags place, Id block, bool is_reached) {
  edges_.push_back({place, block, is_reached, static_cast<uint32_t>(values_.size())});
  ForEach(out, place,
          [&](uint32_t variable) { values_.push_back(std::exchange(out.locals[variable], 0)); });
}

void Phis::Join(const Output& out, core::Flags place) {
  std::vector<uint32_t> words;
  uint32_t column = 0;
  ForEach(out, place, [&](uint32_t variable) {
    words.resize(2);
    Id only = 0;
    bool differs = false;
    for (const Edge& edge : edges_) {
      if (edge.place != place) continue;
      words.insert(words.end(), {values_[edge.first_value + column], edge.block});
      if (!edge.is_reached) continue;
      const Id value = words.end()[-2] = ValueOrDefault(out, variable, words.end()[-2]);
      differs |= only != 0 && only != value;
      only = value;
    }
    ++column;
    if (!differs) {
      out.locals[variable] = ValueOrDefault(out, variable, only);
      return;
    }
    for (size_t i = 2; i < words.size(); i += 2) words[i] = ValueOrDefault(out, variable, words[i]);
    words[0] = out.declarations.Type(Pointee(out.body.type(variable)));
    words[1] = out.locals[variable] = out.sections.NewId();
    out.sections.CheckLimit(words.size(), kMaxOperands, "operands in an instruction");
    out.code.AddSpan(spv::Op::OpPhi, words);
  });
}

void Phis::BeginLoop(const Output& out, Id block_before) {
  header_offset_ = out.code.size();
  ForEach(out, kStart, [&](uint32_t variable) {
    const Id initial = ValueOrDefault(out, variable, out.locals[variable]);
    const Id type = out.declarations.Type(Pointee(out.body.type(variable)));
    out.locals[variable] = out.sections.NewId();
    out.code.Add(spv::Op::OpPhi, {type, out.locals[variable], initial, block_before, 0, 0});
  });
}

void Phis::CloseLoop(const Output& out, Id last_block) {
  uint32_t end = header_offset_;
  ForEach(out, kStart, [&](uint32_t variable) {
    end += kLoopPhiWords;
    out.code[end - 2] = out.locals[variable];
    out.code[end - 1] = last_block;
  });
}

}  // namespace umber::spirv::writer
