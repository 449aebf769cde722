// Files that the bundler loads.

declare module "*.css";
declare module "*.wgsl" {
  const text: string;
  export default text;
}
