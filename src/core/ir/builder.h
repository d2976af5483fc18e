// Appends instructions to a function and keeps its feature set. It checks nothing and evaluates
// nothing. C++ leaves the order of a call's arguments open, so at most one may emit; within
// braces, any may.
#ifndef UMBER_CORE_IR_BUILDER_H_
#define UMBER_CORE_IR_BUILDER_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "core/ir/module.h"

namespace umber::core {

class Builder {
 public:
  Builder(Module& module, Function& function) : module_(module), function_(function) {}
  virtual ~Builder() = default;

  Module& module() const { return module_; }
  Types& types() const { return module_.types; }
  Constants& constants() const { return module_.constants; }
  Function& function() const { return function_; }
  const Body& body() const { return function_.body; }

  // Where the next instructions come from.
  void set_location(SourceOffset location) { location_ = location; }
  SourceOffset location() const { return location_; }

  // The operands must not be a view into the body being built.
  Value Add(Op op, TypeId type, std::span<const Value> operands, Flags flags = 0);
  Value Add(Op op, TypeId type = kVoid, std::initializer_list<Value> operands = {},
            Flags flags = 0) {
    return Add(op, type, std::span(operands), flags);
  }
  // An instruction like `original`, with another opcode.
  Value AddAs(Op op, const Instruction& original) {
    return Add(op, original.type, original.operands, original.flags);
  }

  // Names a local that has no name yet, and returns it. The text must outlive the module.
  Value Name(Value value, Symbol name);
  Value Name(Value value, std::string_view name);

  TypeId TypeOf(Value value) const { return module_.TypeOf(function_.body, value); }
  // The instruction behind a value, if it is a local and has this opcode.
  std::optional<Instruction> Match(Value value, Op op) const;
  // The constant behind a value, looking through Let.
  std::optional<ConstId> AsConstant(Value value) const;

  Value U32(uint32_t number) const { return constants().U32(number); }
  Value I32(int32_t number) const { return constants().Int(Scalar::kI32, number); }
  Value Number(TypeId type, double number) const { return constants().Number(type, number); }
  Value Zero(TypeId type) const { return constants().Zero(type); }

  // These take their result's type from their operands.
  Value Unary(Op op, Value operand) { return Add(op, TypeOf(operand), {operand}); }
  Value Binary(Op op, Value lhs, Value rhs);  // A comparison gives bools.
  Value Select(Value condition, Value if_true, Value if_false);
  Value Extract(Value composite, uint32_t index);
  Value Swizzle(Value vector,
                std::initializer_list<uint32_t> components);  // One component extracts.
  Value Load(Value pointer) { return Add(Op::kLoad, Pointee(TypeOf(pointer)), {pointer}); }
  Value Access(Value pointer, std::span<const Value> indices);  // No index gives the pointer.
  Value Access(Value pointer, Value index) { return Access(pointer, {&index, 1}); }
  Value Call(FunctionId callee, std::span<const Value> arguments);
  Value Call(FunctionId callee, std::initializer_list<Value> arguments) {
    return Call(callee, std::span(arguments));
  }

  // These give the value itself where it has the type already.
  Value Splat(TypeId type, Value value);
  Value Convert(TypeId type, Value value);
  Value Bitcast(TypeId type, Value value);
  // The bits of an i32 or u32 scalar or vector. A scalar constant stays one.
  Value AsUnsigned(Value value);

  Value Param(TypeId type) { return Add(Op::kParam, type); }
  Value Var(TypeId type, Value initial = {});
  void Store(Value pointer, Value value) { Add(Op::kStore, kVoid, {pointer, value}); }
  void Return(Value value = {});

  void If(Value condition) { Add(Op::kIf, kVoid, {condition}); }
  void Else() { Add(Op::kElse); }
  void Yield(Value value) { Add(Op::kYield, kVoid, {value}); }
  Value EndIf(TypeId type = kVoid) { return Add(Op::kEndIf, type); }

  // A loop whose u32 counter runs from `first` while it is below `end`.
  struct CountedLoop {
    Value counter;
    Value index;  // The counter's value in this iteration.
  };
  CountedLoop BeginCountedLoop(Value first, Value end, Flags hint = 0);
  void EndCountedLoop(const CountedLoop& loop, Value step);

  void SetFlags(uint32_t position, Flags flags) { function_.body.code_[position].flags = flags; }
  void AddFlags(uint32_t position, Flags flags) { function_.body.code_[position].flags |= flags; }

  // Drops the instructions from `position` on.
  void Truncate(uint32_t position);
  // Drops one instruction that has no uses. Locals after it move down by one.
  void Erase(uint32_t position);
  // Drops each instruction that has no effect and whose result is unused, and each variable that is
  // only stored to. The remaining locals move down.
  void EraseUnused();

 protected:
  // Sends each instruction with one of these opcodes to AddIntercepted. Null sends none.
  void Intercept(const Features* opcodes) { intercepted_ = opcodes; }
  // A subclass may replace the instruction. This one appends it.
  virtual Value AddIntercepted(const Instruction& instruction) {
    return Append(instruction.op, instruction.type, instruction.operands, instruction.flags);
  }

  Value Append(Op op, TypeId type, std::span<const Value> operands, Flags flags);

 private:
  static Body::Packed Pack(Op op, TypeId type, std::span<const Value> operands, Flags flags);
  Value Push(const Body::Packed& packed);
  bool IsIntercepted(Op op) const { return intercepted_ != nullptr && intercepted_->Has(op); }
  Value AddAny(Op op, TypeId type, std::span<const Value> operands, Flags flags);
  Value AddWithFirst(Op op, TypeId type, Value first, std::span<const Value> rest);

  Module& module_;
  Function& function_;
  SourceOffset location_ = kNoOffset;
  const Features* intercepted_ = nullptr;
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_BUILDER_H_
