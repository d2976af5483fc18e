// The bundler loads shaders as text.
declare module "*.wgsl" {
  const text: string;
  export default text;
}
declare module "*.hlsl" {
  const text: string;
  export default text;
}
