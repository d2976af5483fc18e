"""Shaders of any size, for each way in which an input can grow."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Shader:
    text: str
    includes: dict[str, str] = field(default_factory=dict)


@dataclass
class Growth:
    name: str
    count: int  # For the smaller shader. Ten times as many must fit SPIR-V's own limits.
    wgsl: Callable[[int], Shader] | None
    hlsl: Callable[[int], Shader] | None


def each(count: int, pattern: str, first: int = 0) -> str:
    """A line for each number, which replaces `#`. The one before it replaces `^`."""
    numbers = range(first, count)
    return "".join(pattern.replace("#", str(i)).replace("^", str(i - 1)) + "\n" for i in numbers)


def wgsl(declarations: str, body: str) -> Shader:
    return Shader(
        f"@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n{declarations}"
        f"@compute @workgroup_size(1) fn main() {{\nvar x = data[0];\n{body}data[1] = x;\n}}\n"
    )


def hlsl(declarations: str, body: str) -> Shader:
    return Shader(
        f"RWStructuredBuffer<uint> data : register(u0);\n{declarations}"
        f"[numthreads(1, 1, 1)] void main() {{\nuint x = data[0];\n{body}data[1] = x;\n}}\n"
    )


def alike(name: str, count: int, body: Callable[[int], str]) -> Growth:
    return Growth(name, count, lambda n: wgsl("", body(n)), lambda n: hlsl("", body(n)))


def else_if_arms(count: int) -> str:
    # SPIR-V nests each arm, and allows 1,023 levels, so there are many chains.
    return ("if (x == 0) { x = 1; }\n" + each(count, "else if (x == #) { x = data[#]; }", 1)) * 50


def with_includes(count: int) -> Shader:
    shader = hlsl("".join(f'#include "h{i}.h"\n' for i in range(count)), each(count, "x += f#(x);"))
    shader.includes["common.h"] = "#pragma once\nstatic const uint common = 3;\n"
    for i in range(count):
        text = f'#pragma once\n#include "common.h"\nuint f{i}(uint x) {{ return x * common; }}\n'
        shader.includes[f"h{i}.h"] = text
    return shader


def library(count: int) -> Shader:
    entry = '[shader("compute")] [numthreads(1, 1, 1)] void e#() { data[#] = #; }'
    return Shader("// lib\nRWStructuredBuffer<uint> data : register(u0);\n" + each(count, entry))


GROWTHS = [
    Growth(
        "functions",
        3000,
        lambda n: wgsl(each(n, "fn f#(x: u32) -> u32 { return x * #; }"), each(n, "x += f#(x);")),
        lambda n: hlsl(each(n, "uint f#(uint x) { return x * #; }"), each(n, "x += f#(x);")),
    ),
    alike("statements", 5000, lambda n: each(n, "x = x * 3 + data[x & #];")),
    Growth(
        "locals",
        4000,
        lambda n: wgsl("", each(n, "var v# = x + #;") + each(n, "if x > # { x += v#; }")),
        lambda n: hlsl("", each(n, "uint v# = x + #;") + each(n, "if (x > #) { x += v#; }")),
    ),
    Growth(
        "struct members",
        1600,
        lambda n: wgsl(
            "struct S {\n" + each(n, "m#: u32,") + "}\n@group(0) @binding(1) var<storage> s: S;\n",
            "let copy = s;\n" + each(n, "x += copy.m# + s.m#;"),
        ),
        lambda n: hlsl(
            "struct S {\n" + each(n, "uint m#;") + "};\nStructuredBuffer<S> s : register(t1);\n",
            "S copy = s[0];\n" + each(n, "x += copy.m# + s[x].m#;"),
        ),
    ),
    Growth(
        "constants",
        5000,
        lambda n: wgsl("const c0 = 1u;\n" + each(n, "const c# = c^ + 3;", 1), each(n, "x += c#;")),
        lambda n: hlsl(
            "static const uint c0 = 1;\n" + each(n, "static const uint c# = c^ + 3;", 1),
            each(n, "x += c#;"),
        ),
    ),
    alike("else if arms", 100, else_if_arms),
    alike(
        "case arms",
        1600,
        lambda n: "switch (x) {\n"
        + each(n, "case #: { x = data[#]; break; }")
        + "default: { break; }\n}\n",
    ),
    Growth(
        "call depth",
        3000,
        lambda n: wgsl(
            "alias P = ptr<storage, array<u32>, read_write>;\n"
            + "fn f0(p: P, x: u32) -> u32 { return p[x]; }\n"
            + each(n, "fn f#(p: P, x: u32) -> u32 { return f^(p, x + #); }", 1),
            f"x = f{n - 1}(&data, x);\n",
        ),
        lambda n: hlsl(
            "uint f0(RWStructuredBuffer<uint> p, uint x) { return p[x]; }\n"
            + each(n, "uint f#(RWStructuredBuffer<uint> p, uint x) { return f^(p, x + #); }", 1),
            f"x = f{n - 1}(data, x);\n",
        ),
    ),
    Growth(
        "entry points",
        1000,
        lambda n: wgsl(each(n, "@compute @workgroup_size(1) fn e#() { data[#] = #; }"), ""),
        library,
    ),
    Growth(
        "macros",
        5000,
        None,
        lambda n: hlsl(
            "".join(f"#define M{i}(a) ((a) + {i})\n" for i in range(n)), each(n, "x = M#(x);")
        ),
    ),
    Growth("includes", 1000, None, with_includes),
    Growth(
        "template instances",
        2000,
        None,
        lambda n: hlsl(
            "template <uint N> struct Box { uint v; uint get() { return v + N; } };\n"
            "template <uint N> uint f(uint x) { Box<N> b = {x}; return b.get(); }\n",
            each(n, "x += f<#>(x);"),
        ),
    ),
]
