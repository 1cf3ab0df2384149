import { resolve } from 'node:path';

export const PROJECT_ROOT = resolve(import.meta.dirname, '..');

export function bundleOf(name: 'run' | 'results'): string {
  return resolve(PROJECT_ROOT, 'dist/lambda', name);
}
