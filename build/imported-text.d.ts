// text-imports.ts says what each of these gives.

declare module '*?raw' {
  const text: string;
  export default text;
}
declare module '*?script' {
  const text: string;
  export default text;
}
declare module '*?markdown' {
  const text: string;
  export default text;
}
