@grup(0) var<private> a: i32;
@const fn b() {}
@vertex() fn c() {}
@location(0) var<private> d: i32;
@id(1) @id(2) override e: i32;
@id(1, 2) override f: i32;
@compute @workgroup_size() fn g() {}
@size(4) const h = 1;
struct S {
  @interpolate(flat, center) @location(0) a: f32,
  @interpolate(linear, first) @location(1) b: f32,
  @builtin(positon) c: vec4f,
}
struct T { @builtin(position, less) a: vec4f }
struct U { @builtin(frag_depth, nearer) a: f32 }
fn i() { @diagnostic(off, derivative_uniformity) return; }
