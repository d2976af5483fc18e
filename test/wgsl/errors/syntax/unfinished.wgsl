enable f16 subgroups;
diagnostic off;
diagnostic(off derivative_uniformity);
diagnostic(off, 1);
diagnostic(off, vendor.);
diagnostic(off, a b);
alias = f32;
alias A f32;
const a = 1 2;
struct {}
struct B (a: f32);
struct C { a f32 }
struct D { @location a: f32 }
struct E { @interpolate(flat, first, either) a: f32 }
struct F { @interpolate(smoothly) a: f32 }
struct G { @interpolate(flat, last) a: f32 }
fn a {}
fn b(1) {}
fn c(a) {}
fn d(a: i32) {
  _ = (a;
  _ = a[0;
  if a > 0 return;
  for (; a > 0) {}
  for (;; a++ {}
  loop { continuing { break if true } }
  _ = 1 + <a>;
  _ = (a).b < 1 > 2;
}
