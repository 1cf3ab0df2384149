// seedrandom's index would bundle all seven generators and node:crypto, and its types cover only the index.
declare module 'seedrandom/lib/xor128.js' {
  export default function xor128(seed: string): { int32: () => number };
}
