struct Twice { a: f32, a: f32 }
struct Tail { values: array<f32>, count: u32 }
struct Sized { @size(16) values: array<f32> }
struct Small { @size(8) position: vec3f }
struct Loose { @align(4) position: vec3f }
struct Odd { @align(12) value: f32 }
struct Handle { image: texture_2d<f32> }
struct Huge { a: array<f32, 1000000000>, b: array<f32, 1000000000> }
