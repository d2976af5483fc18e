#include "text/printer.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "base/concat.h"

namespace umber::text {
namespace {

size_t EstimateBytes(const core::Module& module) {
  constexpr size_t kBytesPerInstruction = 16;
  size_t bytes = 1024;
  for (const core::FunctionId id : module.live_functions) {
    bytes += kBytesPerInstruction * module.functions[id].body.size();
  }
  return bytes;
}

// Indexed by ResultStruct.
constexpr std::string_view kResultNames[] = {"", "FrexpResult", "ModfResult", "ExchangeResult",
                                             "SparseResult"};

}  // namespace

Printer::Printer(const Syntax& syntax, core::Module& module, const GenerateOptions& options,
                 Diagnostics& diagnostics)
    : syntax_(syntax),
      module_(module),
      options_(options),
      diagnostics_(diagnostics),
      entry_(module.entry_points.front()),
      out_(EstimateBytes(module)),
      declarations_(2048),
      names_(module.symbols, syntax.reservation_of, options.rename_all),
      schedule_(module, syntax.schedule_rules) {
  member_names_.reserve(32);
  blocks_.reserve(16);
  if (options.debug.lines && syntax.has_line_directives) lines_.emplace(diagnostics.sources());
}

bool Printer::PrintModule(std::string& text) {
  // The source's declarations choose their names before any local does.
  const std::vector<core::FunctionId> functions = CalleesFirst(module_);
  if (!function_names_[entry_.function]) NameEntryPoint();
  for (const core::GlobalId id : module_.live_globals) {
    global_names_[id] = NameGlobal(module_.globals[id]);
  }
  for (const core::FunctionId id : functions) {
    if (function_names_[id]) continue;
    function_names_[id] = names_.AddGlobal(module_.functions[id].name, "function");
  }

  DeclareGlobals();
  for (const core::FunctionId id : functions) {
    if (!diagnostics_.failed()) PrintFunction(id);
  }
  if (diagnostics_.failed()) return false;

  const size_t header = out_.size();
  PrintHeader();
  text.clear();
  text.reserve(out_.size() + declarations_.size());
  text.append(out_.From(header)).append(declarations_.From(0));
  text.append(out_.From(0).substr(0, header));
  return true;
}

// A name that the options ask for must come out exactly as they give it.
void Printer::NameEntryPoint() {
  const Name name = function_names_[entry_.function] = names_.AddEntryPoint(entry_.name);
  const std::string& wanted = options_.new_entry_point_name;
  if (wanted.empty()) return;
  if (name.number != 0 || wanted != std::string_view(name.stem, name.stem_size) ||
      absl::ascii_isdigit(wanted[0])) {
    Refuse(Concat("'", wanted, "' cannot be the name of a function in ", syntax_.language));
  }
}

void Printer::PrintFunction(core::FunctionId id) {
  function_ = &module_.functions[id];
  body_ = &function_->body;
  location_ = function_->span.begin;
  schedule_.Plan(id);
  local_names_.assign(body_->size(), Name());
  names_.BeginFunction();

  out_ << '\n';
  PrintSignature(id);
  out_ << " {\n";
  const bool ends_implicitly = function_->return_type == core::kVoid && !implicit_result_ &&
                               body_->op(body_->size() - 1) != core::Op::kKill;
  indent_ = 1;
  PrintPrologue();
  PrintStatements(0, body_->size() - (ends_implicitly ? 1 : 0));
  out_ << "}\n";
  names_.EndScope(0);
}

void Printer::MoveToDeclarations(size_t start) {
  declarations_ << out_.From(start);
  out_.Truncate(start);
}

const Printer::DeclaredType& Printer::DeclareStruct(TypeId type) {
  DeclaredType& declared = types_[type];
  if (declared.name || declared.is_block) return declared;

  // Printing the members' types declares them. They come first, since a member must not hide the
  // name of a type.
  const size_t start = out_.size();
  const core::Struct declaration = module_.types.StructOf(type);
  for (const core::Member& member : declaration.members) {
    if (!IsFixed(member.type)) PrintType(member.type);
  }
  out_.Truncate(start);

  const bool is_result = declaration.result != core::ResultStruct::kNone;
  declared.name = names_.AddStruct(
      is_result ? module_.symbols.InternStable(kResultNames[Index(declaration.result)])
                : declaration.name);
  declared.first_member = static_cast<uint32_t>(member_names_.size());
  names_.BeginStruct();
  for (const core::Member& member : declaration.members) {
    member_names_.push_back(names_.AddMember(member.name));
  }
  PrintStruct(type, declared);
  MoveToDeclarations(start);
  return declared;
}

Name Printer::MemberName(TypeId type, uint32_t index) {
  const uint32_t first = DeclareStruct(type).first_member;
  return member_names_[first + index];
}

void Printer::Refuse(std::string message) {
  if (diagnostics_.failed()) return;
  diagnostics_.Error(location_ != kNoOffset ? Span::At(location_) : entry_.span,
                     std::move(message));
}

void Printer::RefuseUnimplemented(core::Op op) {
  Refuse(Concat("'", module_.InfoOf(op).name, "' is not implemented for this ", syntax_.language,
                " target"));
}

}  // namespace umber::text
