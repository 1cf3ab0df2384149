// A link to the workshop carries a file in its fragment, which a browser never sends to a server.
import { RULESET_NAMES, type RulesetName } from '../../../core/dnd/ruleset.js';

export const MAX_LINKED_BYTES = 30_000;

/** Undefined if the file is too large for a link. */
export function fragmentFor(bytes: Uint8Array, rules?: RulesetName): string | undefined {
  if (bytes.length > MAX_LINKED_BYTES) return undefined;
  const base64 = btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
  // The length shows whether a chat has cut the link short.
  return `#size=${bytes.length}${rules ? `&rules=${rules}` : ''}&file=${base64}`;
}

/** Undefined if the fragment holds no file. */
export function fileInFragment(fragment: string): Uint8Array | 'cut short' | undefined {
  const [, size, base64 = ''] = /^#size=(\d+)(?:&rules=\w*)?(?:&file=([\w-]*))?/.exec(fragment) ?? [];
  if (size === undefined) return undefined;
  const length = Math.ceil((4 * Number(size)) / 3);
  if (base64.length < length) return 'cut short';
  const binary = atob(base64.slice(0, length).replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

export function rulesInFragment(fragment: string): RulesetName | undefined {
  return RULESET_NAMES.find((name) => fragment.includes(`&rules=${name}&`));
}
