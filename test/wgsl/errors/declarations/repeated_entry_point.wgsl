// The first declaration of each name could not be part of a vertex shader.
@group(0) @binding(0) var<storage, read_write> buffer_first: f32;
@vertex fn buffer_first() -> @builtin(position) vec4f { return vec4f(); }

fn function_first() { discard; }
@vertex fn function_first() -> @builtin(position) vec4f { return vec4f(); }
