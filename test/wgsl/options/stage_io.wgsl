// flags: --spirv-no-16bit-io --spirv-point-size --spirv-depth-range 4
enable f16;
var<immediate> bias: f32;

@vertex fn vs(@location(0) place: vec4h) -> @builtin(position) vec4f { return vec4f(place); }

struct Shaded { @location(0) color: vec4h, @builtin(frag_depth) depth: f32 }

@fragment fn fs() -> Shaded { return Shaded(vec4(1), bias); }
