enable clip_distances, dual_source_blending;
struct A { @builtin(clip_distances) a: array<f32, 9> }
struct B { @blend_src(0) a: f32 }
struct C { @location(0) @blend_src(0) a: f32 }
struct D { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: vec2f }
struct E { @location(0) @blend_src(2) a: f32 }
struct Blended { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }
@fragment fn main(input: Blended) {}
