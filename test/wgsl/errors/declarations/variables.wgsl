var a: i32;
var<function> b: i32;
var<workgroup> c = 1;
var<private, read> d: i32;
var<uniform> e: f32;
@group(0) @binding(0) var<private> f: f32;
@group(0) @binding(1) var<storage, write> g: f32;
@group(0) @binding(2) var<storage> h: atomic<u32>;
@group(0) @binding(3) var<uniform> i: bool;
@group(0) @binding(4) var<uniform> j: array<f32>;
var<private> k: sampler;
var<immediate> l: array<f32, 4>;
override n: u32;
var<private> m: array<f32, n>;
var<private> o: buffer<16>;
var<read> p: i32;
var<private> q = r;
var<private> r: i32;
@group(-1) @binding(0.5) var s: sampler;

fn main() {
  var<private> t: i32;
  var u = &r;
  var v;
}
