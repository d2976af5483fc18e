const a = 1 # 2;
const b = "text";
const c = 1 × 2;
const __d = 1;
