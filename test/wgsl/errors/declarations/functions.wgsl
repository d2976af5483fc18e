@must_use fn nothing() {}
fn takes_atomic(a: atomic<u32>) {}
fn returns_pointer() -> ptr<function, i32> {}
fn falls_off(flag: bool) -> i32 {
  if flag { return 1; }
}
fn annotated(@location(0) a: f32) {}
@workgroup_size(1) fn not_compute() {}
@compute fn no_size() {}
@vertex @fragment fn both() {}
@compute @workgroup_size(1u, 2i) fn mixed() {}
@compute @workgroup_size(0) fn empty() {}
@compute @workgroup_size(8) @subgroup_size(8) fn not_enabled() {}
