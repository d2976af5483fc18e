struct A { @invariant @location(0) a: f32 }
struct B { @interpolate(flat) a: f32 }
struct C { @location(0) @builtin(position) a: vec4f }
struct D { @location(0) a: mat2x2f }
struct E { @builtin(position) a: vec3f }
struct F { @builtin(primitive_index) a: u32 }
struct G { @location(1) a: f32, @location(1) b: f32 }
struct H { @location(0) @blend_src(0) a: f32 }
