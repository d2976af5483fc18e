const a = b;
const b = a + 1;
struct Node { next: Node }
fn even() { odd(); }
fn odd() { even(); }
