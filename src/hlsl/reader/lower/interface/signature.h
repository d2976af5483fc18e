// A stage's inputs, or its outputs. Structs are flattened, and each part that is left, called an
// element, has a semantic.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_SIGNATURE_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_SIGNATURE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/transform/stage_values.h"
#include "hlsl/reader/lower/folding_builder.h"
#include "hlsl/reader/lower/interface/semantics.h"
#include "hlsl/reader/lower/module_lowering.h"

namespace umber::hlsl::reader {

inline constexpr Modifiers kInterpolations =
    kLinear | kCentroid | kNoInterpolation | kNoPerspective | kSample;

struct Element {
  const Declaration* declaration = nullptr;
  const Type* type = nullptr;
  Modifiers modifiers = 0;  // Its own, or else the interpolation of the struct that it is in.
  SignaturePoint point = SignaturePoint::kVertexIn;
  Semantic semantic = {};
  const SystemValue* meaning = nullptr;
  uint32_t vertices = 0;  // Its variable's count, if that is an array with one for each vertex.
  core::IoAttributes io = {};  // As they are declared.
  bool used = true;

  // Where its scalars start among the clip or cull distances.
  uint32_t first_distance = 0;
  // With packing, each row of an array or matrix has a variable. They are in a row too.
  bool has_row_variables = false;
  // So has each row of an array of structs whose fields are interpolated differently. These
  // describe them.
  std::vector<Element> rows = {};
  // Its variable, once it has one.
  Value value = {};
};

// The elements of one parameter or result.
struct ElementRange {
  const Type* type = nullptr;  // Of one vertex. Null if the range stands for nothing.
  uint32_t first = 0;
  uint32_t count = 0;
  uint32_t vertices = 0;

  explicit operator bool() const { return type != nullptr; }
};

class Signature {
 public:
  Signature(ModuleLowering& module, Space space) : module_(module), space_(space) {}

  // `vertices` is not 0 if there is one value of `type` for each vertex.
  ElementRange Add(const Declaration& declaration, const Type* type, SignaturePoint point,
                   uint32_t vertices = 0, std::optional<uint8_t> stream = {});

  // After the last Add: checks the whole, and assigns locations.
  void Close(bool alphabetical);

  std::span<Element> elements() { return elements_; }
  bool Has(Builtin builtin) const;
  // The elements in a member of a record's IR struct. `whole` has the record's.
  ElementRange FieldRange(ElementRange whole, uint32_t member) const;

  // With no `vertex`, these move every vertex's value, as an array.
  Value Read(FoldingBuilder& b, ElementRange range, Value vertex = {});
  void Write(FoldingBuilder& b, ElementRange range, Value value, Value vertex = {});
  // Writes the part of one element that the indices lead to.
  void WritePart(FoldingBuilder& b, Element& element, Value vertex, std::span<const Value> indices,
                 Value value);

  // An input that has no element.
  Value ReadBuiltin(FoldingBuilder& b, Builtin builtin);

  // Makes a variable for each element that has none yet.
  void MakeVariables();
  std::span<const GlobalId> variables() const { return variables_; }

 private:
  struct Inherited;

  // signature.cc
  void Flatten(const Declaration& declaration, const Type* type, Inherited& inherited);
  void AddElement(const Declaration& declaration, const Type* type, Inherited& inherited);
  bool Interpret(Element& element);
  void ChooseInterpolation(Element& element);
  void CheckDistinct();
  void Error(const Element& element, std::string_view what);

  // locations.cc
  void AssignLocations(bool alphabetical);
  void AssignStatedLocations(std::span<Element* const> elements);
  void PlaceDistances(Builtin builtin);

  // struct_arrays.cc
  bool NeedsRows(const Element& element) const;
  void SplitIntoRows(Element& element);
  void AddRows(Element& next, const Type* type, Modifiers modifiers, std::vector<Element>& rows);

  // stage_variables.cc
  bool Afford(const Element& element);
  TypeId StoredType(const Element& element);
  core::IoAttributes StoredAttributes(const Element& element) const;
  Value VariableOf(Element& element);
  Value AddVariable(Symbol name, TokenId token, TypeId type, core::IoAttributes io);
  Value PointerTo(FoldingBuilder& b, Element& element, Value vertex, uint32_t row = 0);
  Value ReadElement(FoldingBuilder& b, Element& element, Value vertex);
  void WriteElement(FoldingBuilder& b, Element& element, Value vertex, Value value);

  ModuleLowering& module_;
  Space space_;
  std::vector<Element> elements_;
  std::vector<GlobalId> variables_;
  uint32_t distance_counts_[2] = {};  // Clip and cull.
};

// Whether it is made of what cannot be interpolated.
bool IsDiscrete(const Type* type);

// The locations, or Direct3D's rows, that a value takes. It saturates.
uint32_t CountLocations(const Type* type, bool wide_takes_two = true);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_SIGNATURE_H_
