// Parses text IR's declarations and instructions. It checks no more than it needs to build the
// module: the rest is the validator's job.
#include "test/text_ir/parser.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "core/ir/builder.h"
#include "core/ir/text/syntax.h"
#include "test/text_ir/terms.h"

namespace umber::core::text {
namespace {

class Parser {
 public:
  Parser(const SourceFile& file, Module& module, Diagnostics& diagnostics)
      : module_(module), tokens_(file, diagnostics), terms_(tokens_, module) {}

  bool Parse() {
    constexpr std::string_view kKeywords[] = {"struct", "const",       "override", "global",
                                              "fn",     "entry_point", "export"};
    constexpr void (Parser::*kParsers[])() = {
        &Parser::ParseStruct, &Parser::ParseConstant, &Parser::ParseOverride,
        &Parser::ParseGlobal, &Parser::ParseFunction, &Parser::ParseEntryPoint,
        &Parser::ParseExport,
    };
    DeclareFunctions();
    if (tokens_.AtLineEnd()) tokens_.ExpectLineEnd();
    // It decides how the rest is read.
    if (tokens_.Accept("language")) ParseLanguage();
    while (!tokens_.Peek().empty()) {
      (this->*kParsers[tokens_.Choose<size_t>(kKeywords)])();
      tokens_.ExpectLineEnd();
    }
    return !tokens_.failed();
  }

 private:
  // A call may come before its callee.
  void DeclareFunctions() {
    const std::span<const std::string_view> all = tokens_.all();
    for (size_t i = 1; i < all.size(); ++i) {
      const bool starts_line = i == 1 || all[i - 2] == "\n";
      if (!starts_line || all[i - 1] != "fn" || !all[i].starts_with(kGlobalSigil)) continue;
      terms_.Define(all[i], module_.AddFunction({.name = SourceName(all[i])}));
    }
  }

  std::string_view TakeName(char sigil) {
    const std::string_view name = tokens_.Take();
    if (!name.starts_with(sigil))
      tokens_.Fail(name, std::string("a name that starts with ") + sigil);
    return name;
  }

  // `%x.1` gives `x`, and `%1` no name.
  Symbol SourceName(std::string_view name) {
    if (name.size() < 2 || IsDigit(name[1])) return Symbol::kNone;
    return module_.symbols.Intern(name.substr(1, name.find('.', 1) - 1));
  }

  Symbol ParseWord() {
    const std::string_view word = tokens_.Take();
    if (word.empty() || !std::ranges::all_of(word, IsNameByte)) tokens_.Fail(word, "a name");
    return word == kAbsent ? Symbol::kNone : module_.symbols.Intern(word);
  }

  Symbol ParseString() {
    const std::string_view token = tokens_.Take();
    std::string text;
    if (token.size() < 2 || !token.starts_with('"') || !token.ends_with('"') ||
        !absl::CUnescape({token.data() + 1, token.size() - 2}, &text)) {
      tokens_.Fail(token, "a string");
    }
    return module_.symbols.Intern(text);
  }

  TypeId ParseColonAndType() {
    tokens_.Expect(":");
    return terms_.ParseType();
  }

  Op ParseOp() {
    const std::string_view word = tokens_.Take();
    for (uint32_t i = 0; i < kCoreOpCount + module_.dialect.size(); ++i) {
      if (module_.InfoOf(static_cast<Op>(i)).name == word) return static_cast<Op>(i);
    }
    tokens_.Fail(word, "an operation");
    return Op::kLet;
  }

  bool AtListEnd() const {
    return tokens_.AtLineEnd() || tokens_.Peek() == "[" || tokens_.Peek() == ")";
  }

  std::vector<Value> ParseList() {
    std::vector<Value> values;
    if (AtListEnd()) return values;
    do {
      values.push_back(terms_.ParseValue());
    } while (tokens_.Accept(","));
    return values;
  }

  std::vector<Value> ParseSlots() {
    std::vector<Value> values(kTextureSlotCount);
    do {
      const auto slot = tokens_.Choose<size_t>(kTextureSlots);
      tokens_.Expect(":");
      values[slot] = terms_.ParseValue();
    } while (tokens_.Accept(","));
    return values;
  }

  Flags ParseFlags() {
    Flags flags = 0;
    if (!tokens_.Accept("[")) return flags;
    while (!tokens_.failed() && !tokens_.Accept("]")) flags |= 1 << tokens_.Choose<int>(kFlags);
    return flags;
  }

  IoAttributes ParseIo() {
    IoAttributes io;
    if (tokens_.Accept("builtin")) io.builtin = tokens_.Choose<Builtin>(kBuiltinNames);
    io.location = tokens_.NumberAfter("location");
    io.blend_source = tokens_.NumberAfter("blend_source", UINT8_MAX);
    if (tokens_.Accept("interpolation")) {
      io.interpolation = tokens_.Choose<Interpolation>(kInterpolationNames);
    }
    if (tokens_.Accept("sampling")) io.sampling = tokens_.Choose<Sampling>(kSamplingNames);
    if (tokens_.Accept("depth_mode")) io.depth_mode = tokens_.Choose<DepthMode>(kDepthModeNames);
    io.invariant = tokens_.Accept("invariant");
    io.relaxed_precision = tokens_.Accept("relaxed_precision");
    io.pixel_center = tokens_.Accept("pixel_center");
    io.as_in_direct3d = tokens_.Accept("as_in_direct3d");
    if (tokens_.Accept("rate")) io.rate = tokens_.Choose<Rate>(kRateNames);
    io.component = tokens_.NumberAfter("component", UINT8_MAX);
    io.stream = tokens_.NumberAfter("stream", UINT8_MAX);
    if (tokens_.Accept("semantic")) io.semantic = ParseWord();
    io.spirv_builtin = tokens_.NumberAfter("spirv_builtin");
    return io;
  }

  ResourceAttributes ParseResource() {
    ResourceAttributes resource;
    if (tokens_.Accept("counter")) resource.counter_binding = {tokens_.Number(), tokens_.Number()};
    resource.input_attachment = tokens_.NumberAfter("input_attachment");
    if (tokens_.Accept("format")) resource.format = tokens_.Choose<TexelFormat>(kTexelFormatNames);
    if (tokens_.Accept("coherent")) resource.coherence = tokens_.Choose<Coherence>(kCoherenceNames);
    resource.ordered = tokens_.Accept("ordered");
    resource.aliased = tokens_.Accept("aliased");
    resource.kept = tokens_.Accept("kept");
    resource.open_binding = tokens_.Accept("open_binding");
    resource.as_declared = tokens_.Accept("as_declared");
    resource.combined = tokens_.Accept("combined");
    if (tokens_.Accept("user_type")) resource.user_type = ParseString();
    if (tokens_.Accept("block_name")) resource.block_name = ParseString();
    return resource;
  }

  void ParseLanguage() {
    module_.source_language = tokens_.Choose<Language>(kLanguageNames);
    module_.shader_model = tokens_.NumberAfter("model").value_or(0);
    module_.is_library = tokens_.Accept("library");
    module_.resources_are_values = tokens_.Accept("resources_are_values");
    tokens_.ExpectLineEnd();
  }

  void ParseExport() {
    const Value function = terms_.ParseValue(Value::Kind::kFunction, "a function");
    if (function) module_.exports.push_back(function.function());
  }

  void ParseStruct() {
    const std::string_view name = TakeName(kStructSigil);
    tokens_.Expect("size");
    const uint32_t size = tokens_.Number();
    tokens_.Expect("align");
    const uint32_t align = tokens_.Number(size == 0 ? 0 : 1);
    tokens_.Expect("{");
    std::vector<Member> members;
    while (tokens_.NextInBlock()) {
      Member& member = members.emplace_back(Member{.name = ParseWord()});
      tokens_.Expect(":");
      member.type = terms_.ParseDataType();
      member.offset = tokens_.NumberAfter("offset").value_or(0);
    }
    terms_.Define(name, module_.types.AddStruct({SourceName(name), members}, size, align));
  }

  void ParseConstant() {
    const std::string_view name = TakeName(kConstantSigil);
    tokens_.Expect("=");
    terms_.Define(name, terms_.ParseValue(Value::Kind::kConstant, "a constant"));
  }

  void ParseOverride() {
    const std::string_view name = TakeName(kOverrideSigil);
    Override node = {.type = ParseColonAndType(), .span = tokens_.SpanOf(name)};
    tokens_.Expect("=");
    node.kind = tokens_.Choose<Override::Kind>(kOverrideKinds);
    if (HasOp(node.kind)) node.op = ParseOp();
    tokens_.Expect("(");
    const std::vector<Value> operands = ParseList();
    node.operands = operands;
    tokens_.Expect(")");
    node.id = tokens_.NumberAfter("id");
    node.name = tokens_.AtLineEnd() ? SourceName(name) : ParseString();
    terms_.Define(name, module_.AddOverride(node));
  }

  void ParseGlobal() {
    const std::string_view name = TakeName(kGlobalSigil);
    Global global = {
        .name = SourceName(name), .type = ParseColonAndType(), .span = tokens_.SpanOf(name)};
    if (tokens_.Accept("=")) global.initializer = terms_.ParseValue();
    if (const std::optional<uint32_t> group = tokens_.NumberAfter("group")) {
      tokens_.Expect("binding");
      global.binding = {*group, tokens_.Number()};
    }
    global.resource = ParseResource();
    global.io = ParseIo();
    terms_.Define(name, module_.AddGlobal(global));
  }

  void ParseInstruction(Builder& builder) {
    builder.set_location(tokens_.SpanOf(tokens_.Peek()).begin);
    std::string_view result;
    TypeId type = kVoid;
    if (tokens_.Peek().starts_with(kLocalSigil)) {
      result = tokens_.Take();
      type = ParseColonAndType();
      tokens_.Expect("=");
    }
    const std::string_view op_name = tokens_.Peek();
    const Op op = ParseOp();
    const OpInfo& info = module_.InfoOf(op);
    const std::vector<Value> operands = HasSlots(info) ? ParseSlots() : ParseList();
    if (info.operand_count != kAny && operands.size() != info.operand_count) {
      return tokens_.Fail(op_name, "an operand count of " + std::to_string(info.operand_count));
    }
    if (op == Op::kCall && operands.empty()) return tokens_.Fail(op_name, "a callee");
    const Value value = builder.Add(op, type, operands, ParseFlags());
    if (!result.empty()) terms_.Define(result, builder.Name(value, SourceName(result)));
  }

  void ParseFunction() {
    const std::string_view name = tokens_.Peek();
    const Value id = terms_.ParseValue(Value::Kind::kFunction, "a function's name");
    if (!id) return;
    Function& function = module_.functions.Edit(id.function());
    function.span = tokens_.SpanOf(name);
    if (tokens_.Accept(":")) function.return_type = terms_.ParseType();
    tokens_.Expect("{");
    Builder builder(module_, function);
    while (tokens_.NextInBlock()) ParseInstruction(builder);
    terms_.ForgetLocals();
  }

  StageValue ParseStageValue() {
    StageValue value = {.name = ParseWord(), .type = ParseColonAndType()};
    value.parameter = tokens_.NumberAfter("parameter").value_or(0);
    value.member = tokens_.NumberAfter("member");
    if (tokens_.Accept("variable"))
      value.variable = terms_.ParseValue(Value::Kind::kGlobal, "a global");
    value.offset = tokens_.NumberAfter("offset").value_or(0);
    value.attributes = ParseIo();
    return value;
  }

  void ParseUses(EntryPoint& entry) {
    const std::string_view first = tokens_.Peek();
    for (const Value use : ParseList()) {
      switch (use.kind()) {
        case Value::Kind::kFunction: entry.functions.push_back(use.function()); break;
        case Value::Kind::kGlobal: entry.globals.push_back(use.global()); break;
        case Value::Kind::kOverride: entry.overrides.push_back(use.override_id()); break;
        default: tokens_.Fail(first, "functions, globals and overrides");
      }
    }
  }

  void ParseEntryPointLine(EntryPoint& entry) {
    if (tokens_.Accept("workgroup_size")) {
      for (size_t i = 0; i < entry.workgroup_size.size(); ++i) {
        if (i != 0) tokens_.Expect(",");
        entry.workgroup_size[i] = terms_.ParseValue();
      }
    } else if (tokens_.Accept("subgroup_size")) {
      entry.subgroup_size = terms_.ParseValue();
    } else if (tokens_.Accept("stage_checked")) {
      entry.stage_checked = true;
    } else if (tokens_.Accept("io_in_globals")) {
      entry.io_form = IoForm::kGlobals;
    } else if (tokens_.Accept("mode")) {
      const auto mode = tokens_.Choose<Mode>(kModeNames);
      entry.modes.push_back({mode, mode >= Mode::kInvocations ? tokens_.Number() : 0});
    } else if (tokens_.Accept("input")) {
      entry.inputs.push_back(ParseStageValue());
    } else if (tokens_.Accept("output")) {
      entry.outputs.push_back(ParseStageValue());
    } else {
      tokens_.Expect("uses");
      ParseUses(entry);
    }
  }

  void ParseEntryPoint() {
    EntryPoint& entry = module_.entry_points.emplace_back();
    entry.span = tokens_.SpanOf(tokens_.Peek());
    entry.name = ParseWord();
    entry.stage = tokens_.Choose<Stage>(kStageNames);
    if (const Value function = terms_.ParseValue(Value::Kind::kFunction, "a function")) {
      entry.function = function.function();
    }
    tokens_.Expect("{");
    while (tokens_.NextInBlock()) ParseEntryPointLine(entry);
  }

  Module& module_;
  Tokens tokens_;
  TermParser terms_;
};

}  // namespace
}  // namespace umber::core::text

namespace umber::core {

bool ParseText(const SourceFile& file, Module& module, Diagnostics& diagnostics) {
  if (!text::Parser(file, module, diagnostics).Parse()) return false;
  module.NoteLongVectors();
  module.IndexEntryPoints();
  return true;
}

}  // namespace umber::core
