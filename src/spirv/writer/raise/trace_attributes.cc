#include <algorithm>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/transform/pass_tools.h"
#include "spirv/writer/raise/shader_io.h"

namespace umber::spirv::writer {
namespace {

using core::Body;
using core::FunctionId;

constexpr uint32_t kMaxCallDepth = 64;
constexpr uint32_t kVertices = 3;

// A value or a variable, and the indices of one part of it.
struct Part {
  Value whole;
  std::vector<uint32_t> path = {};
};

// A function, and the call that it is being copied for.
struct Frame {
  const Body& body;
  const Frame* caller = nullptr;
  std::span<const Value> arguments = {};  // In the caller's body.
  uint32_t depth = 0;
};

class Tracer {
 public:
  explicit Tracer(core::PassContext& context)
      : context_(context), module_(context.module), affected_(module_.functions.size()) {}

  void Run() {
    for (const FunctionId id : CalleesFirst(module_)) {
      const core::Function& function = module_.functions[id];
      bool affected = function.features.Intersects(kTraceAttributes.triggers);
      for (uint32_t i = 0; i < function.body.size(); ++i) {
        affected |= function.body.op(i) == Op::kCall && affected_[Index(function.body[i].callee())];
      }
      affected_[Index(id)] = affected;
    }
    std::vector<FunctionId> roots = module_.exports;
    for (const core::EntryPoint& entry : module_.entry_points) roots.push_back(entry.function);
    for (const FunctionId id : roots) {
      const core::Function original = module_.functions[id];
      if (affected_[Index(id)]) module_.functions.Replace(id, Copy(original, {original.body}));
    }
    if (context_.diagnostics.failed()) return;
    module_.live_functions = CalleesFirst(module_);
    if (!per_vertex_.empty()) MakeArrays();
  }

 private:
  // An index that is not constant ends the path, and clears `exact`, which must start true.
  Part Locate(const Body& body, Value pointer, bool& exact) const {
    const auto [root, indices] = ChainOf(body, pointer);
    Part part = {root};
    for (const Value index : indices) {
      exact &= index.is_constant();
      if (exact) part.path.push_back(NumberOf(module_, index));
    }
    return part;
  }

  // What a part of a variable holds, if only one instruction gives it a value.
  std::optional<Part> OnlyWrite(const Body& body, const Part& read) const {
    std::optional<Part> found;
    if (const Value initial = body[read.whole.local()].optional_value())
      found = {initial, read.path};
    for (uint32_t i = read.whole.local() + 1; i < body.size(); ++i) {
      if (module_.InfoOf(body.op(i)).effect != core::Effect::kWrites) continue;
      for (const Value operand : body[i].operands) {
        bool exact = true;
        const Part written = Locate(body, operand, exact);
        const auto [in_written, in_read] = std::ranges::mismatch(written.path, read.path);
        const bool covers = in_written == written.path.end();
        if (written.whole != read.whole || (!covers && in_read != read.path.end())) continue;
        if (found || !covers || !exact || body.op(i) != Op::kStore) return std::nullopt;
        found = {body[i].stored_value(), {in_read, read.path.end()}};
      }
    }
    return found;
  }

  // One step from a value towards where it came from.
  std::optional<Part> SourceOf(const Body& body, Part part) const {
    const Instruction instruction = body[part.whole.local()];
    switch (instruction.op) {
      case Op::kLet: return Part{instruction.operand(), part.path};
      case Op::kExtract:
        for (size_t i = 0; i < instruction.indices().size(); ++i) {
          part.path.insert(part.path.begin() + i, instruction.indices()[i].literal());
        }
        return Part{instruction.base(), part.path};
      case Op::kConstruct:
        if (part.path.empty() ||
            instruction.operands.size() != module_.types[instruction.type].count)
          break;
        return Part{instruction.argument(part.path[0]), {part.path.begin() + 1, part.path.end()}};
      case Op::kLoad: {
        bool exact = true;
        Part read = Locate(body, instruction.pointer(), exact);
        read.path.insert(read.path.end(), part.path.begin(), part.path.end());
        if (!exact) break;
        if (read.whole.is_global()) return read;
        if (body.op(read.whole.local()) == Op::kVar) return OnlyWrite(body, read);
        break;
      }
      default: break;
    }
    return std::nullopt;
  }

  std::optional<Part> FindInput(const Frame* frame, Value value, SourceOffset location) {
    std::optional<Part> part = Part{value};
    while (part && part->whole.is_local()) {
      const Body& body = frame->body;
      if (!context_.Spend(1 + body.size() / 64, location, "tracing attributes"))
        return std::nullopt;
      if (body.op(part->whole.local()) == Op::kParam && frame->caller != nullptr) {
        part->whole = frame->arguments[part->whole.local()];
        frame = frame->caller;
      } else {
        part = SourceOf(body, *part);
      }
    }
    const bool is_input = part && SpaceOf(module_.TypeOfNonLocal(part->whole)) == Space::kInput;
    return is_input ? part : std::nullopt;
  }

  Replacement Refuse(const Rewriter& b, std::string message) {
    if (!context_.diagnostics.failed())
      context_.diagnostics.Error(Span::At(b.location()), std::move(message));
    return kKeep;
  }

  Replacement Reload(Rewriter& b, const Frame& frame, const Instruction& instruction) {
    const std::optional<Part> input =
        FindInput(&frame, frame.body[b.old_position()].operand(), b.location());
    if (!input) return Refuse(b, "this needs one of the shader's inputs, or a plain copy of one");
    if (instruction.op == Op::kAttributeAtVertex) {
      const core::IoAttributes& io = module_.globals[input->whole.global()].io;
      if (io.interpolation != core::Interpolation::kFlat || !io.location) {
        return Refuse(b, "an input that is read at a vertex must be 'nointerpolation'");
      }
      if (!IsPerVertex(input->whole)) per_vertex_.push_back(input->whole.global());
    }
    absl::InlinedVector<Value, 4> indices;
    for (const uint32_t index : input->path) indices.push_back(b.U32(index));
    const Value operands[] = {b.Load(b.Access(input->whole, indices)), instruction.operands.back()};
    return b.Add(instruction.op, instruction.type,
                 std::span(operands, instruction.operands.size()));
  }

  Replacement Specialize(Rewriter& b, const Frame& frame, const Instruction& call) {
    if (!affected_[Index(call.callee())]) return kKeep;
    if (frame.depth == kMaxCallDepth)
      return Refuse(b, "an attribute is passed through too many calls");
    const core::Function callee = module_.functions[call.callee()];
    if (!context_.Spend(callee.body.size(), b.location(), "tracing attributes")) return kKeep;
    const Frame inner = {callee.body, &frame, frame.body[b.old_position()].call_arguments(),
                         frame.depth + 1};
    return b.Call(module_.functions.Add(Copy(callee, inner)), call.call_arguments());
  }

  core::Function Copy(const core::Function& original, const Frame& frame) {
    const core::Features ops = kTraceAttributes.triggers | core::Features{Op::kCall};
    return Rewriter(context_).Copy(original, ops, [&](Rewriter& b, const Instruction& instruction) {
      if (context_.diagnostics.failed()) return kKeep;
      return instruction.op == Op::kCall ? Specialize(b, frame, instruction)
                                         : Reload(b, frame, instruction);
    });
  }

  bool IsPerVertex(Value value) const {
    return value.is_global() && std::ranges::count(per_vertex_, value.global()) != 0;
  }

  static Value AtVertex(Rewriter& b, Value input, Value vertex, std::span<const Value> rest) {
    absl::InlinedVector<Value, 4> indices = {vertex};
    indices.insert(indices.end(), rest.begin(), rest.end());
    return b.Access(input, indices);
  }

  Replacement IndexArray(Rewriter& b, const Instruction& instruction) const {
    if (instruction.op == Op::kAttributeAtVertex) {
      const Instruction first = b.body()[b.body()[instruction.operand().local()].pointer().local()];
      return b.Load(AtVertex(b, first.base(), instruction.rhs(), first.indices().subspan(1)));
    }
    if (!IsPerVertex(instruction.base())) return kKeep;
    const Value pointer = AtVertex(b, instruction.base(), b.U32(0), instruction.indices());
    return instruction.op == Op::kLoad ? b.Load(pointer) : pointer;
  }

  void MakeArrays() {
    // As in DXC, so do the shader's other `nointerpolation` floats.
    for (const GlobalId id : module_.live_globals) {
      const core::Global& global = module_.globals[id];
      const bool is_flat_float = SpaceOf(global.type) == Space::kInput && global.io.location &&
                                 global.io.interpolation == core::Interpolation::kFlat &&
                                 module_.types[Pointee(global.type)].scalar == Scalar::kF32;
      if (is_flat_float && !module_.is_library && !IsPerVertex(id)) per_vertex_.push_back(id);
    }
    for (const GlobalId id : per_vertex_) {
      core::Global& input = module_.globals.Edit(id);
      input.type = WithPointee(input.type, module_.types.Array(Pointee(input.type), kVertices));
      input.io.rate = core::Rate::kVertex;
    }
    Rewriter rewriter(context_);
    for (const FunctionId id : module_.live_functions) {
      rewriter.Rewrite(
          id, {Op::kLoad, Op::kAccess, Op::kAttributeAtVertex},
          [&](Rewriter& b, const Instruction& instruction) { return IndexArray(b, instruction); });
    }
  }

  core::PassContext& context_;
  core::Module& module_;
  std::vector<bool> affected_;  // By function: whether it reaches an Attribute operation.
  std::vector<GlobalId> per_vertex_;
};

}  // namespace

void TraceAttributes(core::PassContext& context) { Tracer(context).Run(); }

}  // namespace umber::spirv::writer
