#include "spirv/writer/debug_info.h"

#include <algorithm>
#include <string>
#include <utility>

namespace umber::spirv::writer {
namespace {

using enum NonSemanticShaderDebugInfo100Instructions;

constexpr size_t kMaxTextBytes = size_t{4} * (kMaxOperands - 4);
constexpr uint32_t kWgslLanguage = 10;  // Newer than the oldest validators, so never in OpSource.
constexpr uint32_t kDwarfVersion = 4;
constexpr uint32_t kNoFlags = 0;

// By Scalar. The abstract ones never occur.
constexpr std::string_view kHlslScalarNames[core::kScalarCount] = {
    "void",    "bool", "uint16_t", "uint", "uint64_t", "int16_t", "int",
    "int64_t", "",     "",         "half", "float",    "double"};
constexpr std::string_view kWgslScalarNames[core::kScalarCount] = {
    "void", "bool", "u16", "u32", "u64", "i16", "i32", "i64", "", "", "f16", "f32", "f64"};

bool IsHlsl(const core::Module& module) { return module.source_language == core::Language::kHlsl; }

// Tools count lines by their line feeds, so every line break must end in one.
std::string WithLineFeeds(std::string_view text, LineBreaks breaks) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [begin, end] = FindLineBreak(text, 0, breaks);
    result += text.substr(0, begin);
    if (begin != end) result += text.substr(begin).starts_with("\r\n") ? "\r\n" : "\n";
    text.remove_prefix(end);
  }
  return result;
}

// Pieces that each fit an instruction. None splits a character, or has a zero byte.
std::vector<std::string> SplitText(std::string_view text) {
  constexpr size_t kLongestCharacter = 4;
  std::vector<std::string> pieces;
  while (!text.empty()) {
    size_t size = std::min(text.size(), kMaxTextBytes);
    while (size < text.size() && size > kMaxTextBytes - kLongestCharacter &&
           (text[size] & 0xc0) == 0x80) {
      --size;
    }
    std::ranges::replace(pieces.emplace_back(text.substr(0, size)), '\0', ' ');
    text.remove_prefix(size);
  }
  return pieces;
}

}  // namespace

void DeclareSourceLanguage(const core::Module& module, Sections& out) {
  if (!IsHlsl(module) || out.source.size() != 0) return;
  out.source.Add(spv::Op::OpSource, {Index(spv::SourceLanguage::HLSL), module.shader_model});
}

DebugInfo::DebugInfo(core::Module& module, const Sources& sources, const DebugOptions& options,
                     Declarations& declarations, Sections& out, Words& code)
    : module_(module),
      options_(options),
      declarations_(declarations),
      out_(out),
      code_(code),
      lines_(sources) {
  if (options.variables) set_ = out_.InstructionSet("NonSemantic.Shader.DebugInfo.100");
  if (options.tool && out_.version() >= SpirvVersion::k1_1) {
    out_.processes.AddWithText(spv::Op::OpModuleProcessed, {},
                               ("umber " + options.command_line).substr(0, kMaxTextBytes));
  }
  if (!options.file_names && !options.text && !options.lines && !options.variables) return;

  Id main_source = 0;
  for (const std::unique_ptr<SourceFile>& file : sources.files()) {
    // The reader's own definitions are in files with names like <this>.
    const bool is_main = file == sources.files().front();
    if (files_.contains(file->name) || (!is_main && file->name.starts_with('<'))) continue;
    const File added =
        AddFile(file->name, options.text ? WithLineFeeds(file->text, sources.line_breaks) : "");
    files_.emplace(file->name, added);
    if (is_main) main_source = added.source;
  }
  if (set_ == 0) return;
  const uint32_t language = IsHlsl(module) ? Index(spv::SourceLanguage::HLSL) : kWgslLanguage;
  unit_ = Declare(NonSemanticShaderDebugInfo100DebugCompilationUnit,
                  {U32(1), U32(kDwarfVersion), main_source, U32(language)});
  expression_ = Declare(NonSemanticShaderDebugInfo100DebugExpression, {});
}

Id DebugInfo::Add(Words& section, Code code, std::span<const Id> operands) {
  out_.CheckLimit(operands.size(), kMaxOperands - 4, "parts in a type");
  const Id void_type = declarations_.Type(core::kVoid);
  uint32_t* words = section.Begin(spv::Op::OpExtInst, operands.size() + 4);
  words[0] = void_type;
  words[1] = out_.NewId();
  words[2] = set_;
  words[3] = code;
  std::ranges::copy(operands, words + 4);
  return words[1];
}

Id DebugInfo::Text(std::string_view text) {
  Id& id = texts_[text];
  if (id == 0) id = out_.String(text.substr(0, std::min(text.find('\0'), kMaxTextBytes)));
  return id;
}

DebugInfo::File DebugInfo::AddFile(std::string_view name, std::string_view text) {
  File file = {Text(name)};
  const std::vector<std::string> pieces = SplitText(text);
  const spv::SourceLanguage language =
      IsHlsl(module_) ? spv::SourceLanguage::HLSL : spv::SourceLanguage::Unknown;
  const uint32_t operands[] = {Index(language), module_.shader_model, file.name};
  if (pieces.empty() || set_ != 0) out_.source.AddSpan(spv::Op::OpSource, operands);
  if (pieces.empty() && set_ != 0) {
    file.source = Declare(NonSemanticShaderDebugInfo100DebugSource, {file.name});
  }
  for (const std::string& piece : pieces) {
    const bool is_first = &piece == pieces.data();
    if (set_ == 0) {
      out_.source.AddWithText(is_first ? spv::Op::OpSource : spv::Op::OpSourceContinued,
                              std::span(operands, is_first ? std::size(operands) : 0), piece);
    } else if (is_first) {
      file.source =
          Declare(NonSemanticShaderDebugInfo100DebugSource, {file.name, out_.String(piece)});
    } else {
      Declare(NonSemanticShaderDebugInfo100DebugSourceContinued, {out_.String(piece)});
    }
  }
  return file;
}

// A line that `#line` has renumbered is not where any text has it, so its file is one without text.
DebugInfo::File DebugInfo::FileOf(const LineTable::Position& position) {
  auto& files = position.renumbered && options_.text ? renumbered_files_ : files_;
  const auto [known, is_new] = files.try_emplace(position.file);
  if (is_new) known->second = AddFile(position.file, {});
  return known->second;
}

DebugInfo::Place DebugInfo::PlaceOf(SourceOffset offset) {
  const LineTable::Position position = lines_.At(offset == kNoOffset ? 0 : offset);
  return {FileOf(position).source, U32(position.line), U32(position.column)};
}

void DebugInfo::BeginFunction(core::FunctionId id, Id definition) {
  block_ = 0;
  if (set_ == 0) return;
  const core::Function& function = module_.functions[id];
  std::vector<Id> signature = {U32(kNoFlags)};
  signature.push_back(function.return_type == core::kVoid ? declarations_.Type(core::kVoid)
                                                          : Type(function.return_type));
  for (uint32_t i = 0; i < function.parameter_count(); ++i) {
    signature.push_back(Type(Pointee(function.body.type(i))));
  }
  const Id type = Add(out_.declarations, NonSemanticShaderDebugInfo100DebugTypeFunction, signature);
  const Id name = Text(module_.symbols[function.name]);
  const auto [source, line, column] = PlaceOf(function.span.begin);
  function_ = Declare(NonSemanticShaderDebugInfo100DebugFunction,
                      {name, type, source, line, column, unit_, name,
                       U32(NonSemanticShaderDebugInfo100FlagIsPublic), line});
  const Id operands[] = {function_, definition};
  Add(code_, NonSemanticShaderDebugInfo100DebugFunctionDefinition, operands);
  for (const core::EntryPoint& entry : module_.entry_points) {
    if (entry.function != id) continue;
    Declare(NonSemanticShaderDebugInfo100DebugEntryPoint,
            {function_, unit_, Text("umber"), Text(options_.command_line)});
  }
}

// A scope and a line last only to the end of their block.
void DebugInfo::Locate(SourceOffset offset, Id block) {
  if (!options_.lines && set_ == 0) return;
  const bool is_new_block = std::exchange(block_, block) != block;
  if (is_new_block) offset_ = kNoOffset;
  if (is_new_block && set_ != 0)
    Add(code_, NonSemanticShaderDebugInfo100DebugScope, {&function_, 1});
  if (offset == kNoOffset || std::exchange(offset_, offset) == offset) return;
  if (set_ != 0) {
    const auto [source, line, column] = PlaceOf(offset);
    const Id operands[] = {source, line, line, column, column};
    Add(code_, NonSemanticShaderDebugInfo100DebugLine, operands);
    return;
  }
  const LineTable::Position position = lines_.At(offset);
  code_.Add(spv::Op::OpLine, {FileOf(position).name, position.line, position.column});
}

void DebugInfo::NoteVariable(const core::Body& body, uint32_t position, Id id) {
  const Op op = body.op(position);
  const TypeId type = body.type(position);
  const bool is_variable = op == Op::kVar || op == Op::kParam;
  if (set_ == 0 || id == 0 || (IsPointer(type) && !is_variable) ||
      module_.types[Pointee(type)].Has(core::kHasHandle | core::kNoValue)) {
    return;
  }
  const auto [source, line, column] = PlaceOf(body.location(position));
  std::vector<Id> description = {Text(module_.symbols[body.name(position)]),
                                 Type(Pointee(type)),
                                 source,
                                 line,
                                 column,
                                 function_,
                                 U32(NonSemanticShaderDebugInfo100FlagIsLocal)};
  if (op == Op::kParam) description.push_back(U32(position + 1));
  const Id operands[] = {
      Add(out_.declarations, NonSemanticShaderDebugInfo100DebugLocalVariable, description), id,
      expression_};
  Add(code_,
      IsPointer(type) ? NonSemanticShaderDebugInfo100DebugDeclare
                      : NonSemanticShaderDebugInfo100DebugValue,
      operands);
}

void DebugInfo::NoteGlobal(const core::Global& global, Id id) {
  // A debugger finds resources, inputs and outputs by reflection.
  const bool is_own = SpaceOf(global.type) <= Space::kWorkgroup;
  if (set_ == 0 || id == 0 || !is_own || global.name == Symbol::kNone) return;
  const Id name = Text(module_.symbols[global.name]);
  const auto [source, line, column] = PlaceOf(global.span.begin);
  Declare(NonSemanticShaderDebugInfo100DebugGlobalVariable,
          {name, Type(Pointee(global.type)), source, line, column, unit_, name, id,
           U32(NonSemanticShaderDebugInfo100FlagIsDefinition)});
}

Id DebugInfo::Type(TypeId type) {
  if (const auto known = types_.find(type); known != types_.end()) return known->second;
  const core::Type info = module_.types[type];
  Id id = 0;
  switch (info.kind) {
    case TypeKind::kScalar: id = ScalarType(info.scalar); break;
    case TypeKind::kAtomic: id = Type(info.element); break;
    case TypeKind::kVector:
      id = Declare(NonSemanticShaderDebugInfo100DebugTypeVector,
                   {Type(info.element), U32(info.count)});
      break;
    case TypeKind::kMatrix:
      id = Declare(
          NonSemanticShaderDebugInfo100DebugTypeMatrix,
          {Type(info.element), U32(info.count), declarations_.Constant(core::ConstId::kTrue)});
      break;
    case TypeKind::kArray:
      id = Declare(NonSemanticShaderDebugInfo100DebugTypeArray,
                   {Type(info.element), U32(std::max(info.count, 1U))});
      break;
    default: id = CompositeType(type); break;
  }
  types_.emplace(type, id);
  return id;
}

Id DebugInfo::ScalarType(Scalar scalar) {
  uint32_t encoding = NonSemanticShaderDebugInfo100Boolean;
  if (IsFloat(scalar)) encoding = NonSemanticShaderDebugInfo100Float;
  if (IsSigned(scalar)) encoding = NonSemanticShaderDebugInfo100Signed;
  if (IsUnsigned(scalar)) encoding = NonSemanticShaderDebugInfo100Unsigned;
  const auto& names = IsHlsl(module_) ? kHlslScalarNames : kWgslScalarNames;
  return Declare(NonSemanticShaderDebugInfo100DebugTypeBasic,
                 {Text(names[Index(scalar)]), U32(BitWidth(scalar)), U32(encoding), U32(kNoFlags)});
}

// A struct, or else something opaque. The IR does not say where a type was declared.
Id DebugInfo::CompositeType(TypeId type) {
  const core::Type info = module_.types[type];
  const bool is_struct = info.kind == TypeKind::kStruct;
  const Id name = Text(is_struct ? module_.symbols[module_.types.StructOf(type).name] : "@opaque");
  const auto [source, line, column] = PlaceOf(kNoOffset);
  const Id flags = U32(NonSemanticShaderDebugInfo100FlagIsPublic);
  std::vector<Id> operands = {name,   U32(NonSemanticShaderDebugInfo100Structure),
                              source, line,
                              column, unit_,
                              name,   U32(8 * info.size),
                              flags};
  for (uint32_t i = 0; is_struct && i < info.count; ++i) {
    const core::Member member = module_.types.Members(type)[i];
    operands.push_back(
        Declare(NonSemanticShaderDebugInfo100DebugTypeMember,
                {Text(module_.symbols[member.name]), Type(member.type), source, line, column,
                 U32(8 * member.offset), U32(8 * module_.types[member.type].size), flags}));
  }
  return Add(out_.declarations, NonSemanticShaderDebugInfo100DebugTypeComposite, operands);
}

}  // namespace umber::spirv::writer
