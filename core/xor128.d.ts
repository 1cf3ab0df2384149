// seedrandom's index would bundle all seven generators and node:crypto, and its types cover only the index.
declare module 'seedrandom/lib/xor128.js' {
  export default function xor128(
    seed: string,
    options: { state: true },
  ): { state(): Record<'x' | 'y' | 'z' | 'w', number> };
}
