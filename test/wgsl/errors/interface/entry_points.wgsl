struct Inner { @location(0) a: f32 }
struct Outer { inner: Inner }

@vertex fn no_position() {}
@fragment fn bare(a: f32) {}
@fragment fn nested(a: Outer) {}
@fragment fn wrong_stage(@builtin(vertex_index) a: u32) {}
@fragment fn twice(@builtin(position) a: vec4f, @builtin(position) b: vec4f) {}
@fragment fn overlap(a: Inner, @location(0) b: f32) {}
@fragment fn integer(@location(0) a: u32) {}
@compute @workgroup_size(1) fn located(@location(0) a: f32, b: u32) {}
@compute @workgroup_size(1) fn result() -> u32 { return 1; }
