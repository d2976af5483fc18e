halves.wgsl:9:13: error: 'f16' needs DXC and shader model 6.2, but the target is FXC, with shader model 5.1
fn main() { result = turn * vec2h(vec2i(result)) * 0.5; }
            ^^^^^^
