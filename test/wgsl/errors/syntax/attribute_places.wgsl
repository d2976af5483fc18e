struct S { @group(0) a: f32 }
@align(4) fn f(@id(1) a: f32) -> @size(4) f32 {
  @must_use { return a; }
}
@binding(0) override o: f32;
