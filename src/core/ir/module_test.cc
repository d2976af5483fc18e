#include "core/ir/module.h"

#include <gtest/gtest.h>

namespace umber::core {
namespace {

constexpr TypeId kVec3f = VectorType(Scalar::kF32, 3);

TEST(TypesTest, NaturalLayoutIsWgsls) {
  Types types;
  EXPECT_EQ(types[kVec3f].size, 12);
  EXPECT_EQ(types[kVec3f].align, 16);
  EXPECT_EQ(types[MatrixType(Scalar::kF16, 3, 3)].size, 24);
  EXPECT_EQ(types[types.Array(kVec3f, 5)].size, 80);

  Member members[] = {{.type = kF32}, {.type = kVec3f}, {.type = kF16}};
  const TypeId record = types.AddPackedStruct(Symbol::kNone, members);
  EXPECT_EQ(types.Members(record)[2].offset, 28);
  EXPECT_EQ(types[record].size, 32);
  EXPECT_TRUE(types[record].Has(kHasPadding));
  EXPECT_FALSE(types[types.Array(kF32, 3)].Has(kHasPadding));
}

TEST(TypesTest, LayoutIsPartOfAType) {
  Types types;
  EXPECT_EQ(types.Array(kF32, 4), types.Array(kF32, 4, 4));
  EXPECT_NE(types.Array(kF32, 4), types.Array(kF32, 4, 16));
  EXPECT_EQ(types.Matrix(Scalar::kF32, 2, 3, 16, false), MatrixType(Scalar::kF32, 2, 3));
  EXPECT_EQ(types[types.Matrix(Scalar::kF32, 2, 3, 16, true)].size, 48);
}

TEST(TypesTest, LongVectorsAreTightlyPacked) {
  Types types;
  const TypeId floats = types.Vector(Scalar::kF32, 1024);
  EXPECT_EQ(types[floats].size, 4096);
  EXPECT_EQ(types.WithScalar(floats, Scalar::kBool), types.Vector(Scalar::kBool, 1024));
}

TEST(TypesTest, APointerCarriesItsSpaceAndAccess) {
  Types types;
  const TypeId array = types.Array(kVec3f, 0);
  const TypeId pointer = PointerType(Space::kStorage, array, Access::kRead);
  EXPECT_EQ(types[pointer].kind, TypeKind::kPointer);
  EXPECT_EQ(Pointee(pointer), array);
  EXPECT_EQ(WithPointee(pointer, kF32), PointerType(Space::kStorage, kF32, Access::kRead));
}

TEST(ConstantsTest, EqualBitsGiveOneId) {
  Module module;
  Constants& constants = module.constants;
  const ConstId zero = constants.Float(Scalar::kF32, 0.0);
  const ConstId components[] = {zero, zero, zero};
  EXPECT_EQ(constants.Composite(kVec3f, components), constants.Zero(kVec3f));
  EXPECT_EQ(constants.Int(Scalar::kU32, 7), constants.U32(7));
  EXPECT_NE(constants.Int(Scalar::kI32, 7), constants.U32(7));
  EXPECT_FALSE(constants[constants.Float(Scalar::kF32, -0.0)].zero);
}

TEST(ConstantsTest, TheZeroOfAHugeTypeIsSmall) {
  Module module;
  TypeId type = module.types.Array(kF32, 2);
  for (int depth = 0; depth < 28; ++depth) {
    Member members[] = {{.type = type}, {.type = type}};
    type = module.types.AddPackedStruct(Symbol::kNone, members);
  }
  EXPECT_TRUE(module.constants[module.constants.Zero(type)].zero);
  EXPECT_EQ(module.constants.size(), kFixedConstantCount + 30);
}

TEST(ModuleTest, AnOverlayChangesNothingInTheFrozenModule) {
  Module frozen;
  const TypeId shared = frozen.types.Array(kF32, 2);
  const GlobalId global = frozen.AddGlobal({.type = PointerType(Space::kPrivate, shared)});

  Module overlay(&frozen);
  EXPECT_EQ(overlay.types.Array(kF32, 2), shared);
  overlay.globals.Edit(global).initializer = overlay.constants.Zero(overlay.types.Array(kF32, 3));
  EXPECT_TRUE(overlay.globals[global].initializer);
  EXPECT_FALSE(frozen.globals[global].initializer);
  EXPECT_EQ(frozen.types.size() + 1, overlay.types.size());
  EXPECT_EQ(frozen.constants.size(), kFixedConstantCount);
}

}  // namespace
}  // namespace umber::core
