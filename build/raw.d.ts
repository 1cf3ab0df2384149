/** A file's text. Vitest understands `?raw` itself, and options.ts teaches esbuild. */
declare module '*?raw' {
  const text: string;
  export default text;
}
