const a = acos(vec3(0, 1, 1.5));
const b = acosh(0.5);
const c = atanh(1.0);
const d = sqrt(-4.0);
const e = log(0.0);
const f = pow(-2.0, 2.0);
const g = normalize(vec3(0.0));
