import blur from "../../../examples/blur.hlsl";
import gradient from "../../../examples/gradient.wgsl";
import lighting from "../../../examples/lighting.hlsl";
import particles from "../../../examples/particles.wgsl";
import type { State } from "./state.js";

export type Example = Pick<State, "source" | "language" | "args" | "format">;

export const examples = {
  "Lighting (HLSL)": { source: lighting, language: "hlsl", args: "-T ps_6_0", format: "wgsl" },
  "Blur (HLSL)": {
    source: blur,
    language: "hlsl",
    args: "-T cs_6_0 --storage-formats blurred=rgba16float",
    format: "wgsl",
  },
  "Particles (WGSL)": { source: particles, language: "wgsl", args: "", format: "msl" },
  "Gradient (WGSL)": { source: gradient, language: "wgsl", args: "", format: "spvasm" },
} satisfies Record<string, Example>;
