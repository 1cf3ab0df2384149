/** A file's text. Vitest understands `?raw` itself, and options.ts teaches esbuild. */
declare module '*?raw' {
  const text: string;
  export default text;
}

/** A file's bundle for a browser, as text. options.ts teaches esbuild, and vitest.config.ts teaches Vitest. */
declare module '*?script' {
  const text: string;
  export default text;
}
