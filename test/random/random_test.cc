// Runs random programs by every route, and compares their buffers with the interpreter's.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

#include "test/execution/harness/program.h"
#include "test/random/generator.h"
#include "test/random/interpreter.h"
#include "test/random/layout.h"
#include "test/random/printer.h"

namespace umber::test::random {
namespace {

constexpr uint32_t kPadding = 0xDEADBEEF;

constexpr struct {
  Route route;
  const char* name;
} kRoutes[] = {{Route::kUnoptimized, "unoptimized"},
               {Route::kOptimized, "optimized"},
               {Route::kHlsl, "through HLSL"},
               {Route::kHlslFxc, "through HLSL for FXC"},
               {Route::kOptimizedHlsl, "through optimized HLSL"},
               {Route::kWgsl, "through WGSL"},
               {Route::kMinifiedWgsl, "through minified WGSL"}};

Words InBuffer(const Variable& buffer, const Lanes& lanes, Language language) {
  const Layout layout = LayOut(*buffer.type, language, buffer.space);
  const std::vector<Scalar> scalars = buffer.type->LaneScalars();
  Words words(layout.size, kPadding);
  for (size_t i = 0; i < lanes.size(); ++i) {
    words[layout.offsets[i]] = scalars[i] == Scalar::kFloat ? Word(static_cast<double>(lanes[i]))
                                                            : Word(static_cast<uint32_t>(lanes[i]));
  }
  return words;
}

testing::AssertionResult Computes(const Tree& tree, Program program, const Lanes& expected) {
  const Buffer storage(InBuffer(*tree.storage, tree.storage_contents, tree.language));
  program.bindings = {Uniform(InBuffer(*tree.uniforms, tree.uniform_contents, tree.language)),
                      Storage(storage)};
  try {
    Dispatch(program);
  } catch (const std::runtime_error& error) {
    return testing::AssertionFailure() << error.what();
  }
  return Holds(storage.Read(), InBuffer(*tree.storage, expected, tree.language));
}

void ExpectOnEveryRoute(const Tree& tree, const Lanes& expected, uint64_t seed) {
  Program program =
      tree.language == Language::kHlsl ? Hlsl(PrintHlsl(tree)) : Program{PrintWgsl(tree)};
  program.validate_ir = false;
  for (const auto& [route, name] : kRoutes) {
    if (route == Route::kHlslFxc && tree.falls_through) continue;  // Umber refuses it.
    program.route = route;
    EXPECT_TRUE(Computes(tree, program, expected)) << "seed " << seed << ", " << name << "\n"
                                                   << program.source;
  }
  program.route = Route::kGlsl;
  for (const Optimization optimization : {Optimization::kOff, Optimization::kOn}) {
    program.options.optimization = optimization;
    EXPECT_TRUE(Computes(tree, program, expected))
        << "seed " << seed << ", through "
        << (optimization == Optimization::kOn ? "optimized " : "") << "GLSL ES\n"
        << program.source;
  }
}

// For a runner outside these tests. The `.words` file has a line for the uniform buffer, and two
// for the storage buffer, before and after. A word is its bits, and an `f` if it is a float.
void Save(const Tree& tree, const Lanes& expected, const std::string& stem) {
  const bool is_hlsl = tree.language == Language::kHlsl;
  const std::string path = stem + (is_hlsl ? ".hlsl" : ".wgsl");
  EXPECT_TRUE(std::ofstream(path) << (is_hlsl ? PrintHlsl(tree) : PrintWgsl(tree))) << path;
  std::ofstream file(path + ".words");
  for (const Words& words : {InBuffer(*tree.uniforms, tree.uniform_contents, tree.language),
                             InBuffer(*tree.storage, tree.storage_contents, tree.language),
                             InBuffer(*tree.storage, expected, tree.language)}) {
    for (const Word word : words) file << word.bits << (word.is_float ? "f " : " ");
    file << '\n';
  }
}

void TestSeed(Language language, uint64_t seed) {
  Dice dice(seed);
  for (;;) {
    Tree tree(language);
    Generator::Fill(tree, dice);
    if (const std::optional<Lanes> expected = Interpret(tree)) {
      const char* folder = std::getenv("UMBER_RANDOM_SAVE");
      if (folder != nullptr) return Save(tree, *expected, folder + ("/" + std::to_string(seed)));
      ExpectOnEveryRoute(tree, *expected, seed);
      return;
    }
  }
}

uint64_t FromEnvironment(const char* name, uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

auto Seeds() {
  const uint64_t first = FromEnvironment("UMBER_RANDOM_SEED", 0);
  return testing::Range(first, first + FromEnvironment("UMBER_RANDOM_COUNT", 12));
}

class RandomProgram : public testing::TestWithParam<uint64_t> {};

TEST_P(RandomProgram, Wgsl) { TestSeed(Language::kWgsl, GetParam()); }
TEST_P(RandomProgram, Hlsl) { TestSeed(Language::kHlsl, GetParam()); }

INSTANTIATE_TEST_SUITE_P(, RandomProgram, Seeds(), testing::PrintToStringParamName());

}  // namespace
}  // namespace umber::test::random
