// Version 1 of the JSON that docs/reflection.md describes. Later releases add fields.

export type NumberType = "bool" | `${"i" | "u" | "f"}${16 | 32 | 64}`;

export interface Reflection {
  version: 1;
  entry_points: EntryPoint[];
  /** Each field named `type`, other than a constant's, is an index into this list. */
  types: DataType[];
}

export interface EntryPoint {
  name: string;
  output_name: string;
  stage: string;
  inputs: StageVariable[];
  outputs: StageVariable[];
  overrides: PipelineConstant[];
  specialization_constants: PipelineConstant[];
  bindings: Binding[];
  /** Each is an index into `bindings`. */
  texture_sampler_pairs: { texture: number; sampler: number }[];
  immediate_data?: DataBlock;
  shader_records: DataBlock[];
  workgroup?: {
    size: [number, number, number];
    size_ids: (number | null)[];
    bytes: number;
    subgroup_size?: number;
  };
  /** Those that only some formats have. */
  [field: string]: unknown;
}

export interface StageVariable {
  name?: string;
  type: number;
  builtin?: string;
  semantic?: string;
  location?: number;
  component?: number;
  blend_source?: number;
  interpolation: "perspective" | "linear" | "flat";
  sampling: "center" | "centroid" | "sample" | "first" | "either";
}

export interface PipelineConstant {
  name: string;
  id?: number;
  type: NumberType;
  has_default: boolean;
}

export interface Slot {
  group: number;
  binding?: number;
}

export interface Binding extends Slot {
  name: string;
  kind: string;
  access: "read" | "write" | "read_write";
  count: number;
  type?: number;
  minimum_size?: number;
  buffer_class?: string;
  uses_counter?: boolean;
  texture?: {
    dimension: "1d" | "1d_array" | "2d" | "2d_array" | "3d" | "cube" | "cube_array";
    sample_type: "float" | "sint" | "uint" | "depth";
    multisampled: boolean;
    format?: string;
    input_attachment?: number;
  };
  counter?: Slot;
  second_plane?: Slot;
  parameters?: Slot;
}

export interface DataBlock {
  name: string;
  type: number;
  size: number;
}

export type DataType = { size: number } & (
  | { kind: "scalar" | "atomic"; number: NumberType }
  | { kind: "vector"; number: NumberType; count: number }
  | {
      kind: "matrix";
      number: NumberType;
      count: number;
      rows: number;
      row_major: boolean;
      stride: number;
    }
  | { kind: "array"; element: number; count: number; stride: number }
  | { kind: "struct"; name: string; members: { name: string; type: number; offset: number }[] }
  | { kind: "bytes"; count: number }
  | { kind: "opaque" }
);
