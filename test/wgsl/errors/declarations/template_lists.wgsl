override count: u32;
alias A = array;
alias B = atomic<f32>;
alias C = ptr<function>;
alias D = buffer<4, 4>;
alias E = texture_2d<bool>;
alias F = texture_storage_2d<r32float>;
alias G = rgba8unorm;
var<private> h: array<f32, count + 1>;
