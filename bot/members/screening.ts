// Discord's AutoMod does not read a bot's messages, so names that members choose are checked here. The list is English only.
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import { visiblePart } from '../../core/text/words.js';
import { md } from '../format/markdown.js';

/** Innocent words that hold a listed one. */
const ALLOWED = [
  'shiitake',
  'shitake',
  'fagin',
  'cockatrice',
  'cumulus',
  'cumulonimbus',
  'dickens',
  'penistone',
  'assassin',
];

let matcher: RegExpMatcher | undefined;

export function isOffensive(name: string): boolean {
  if (!matcher) {
    const { blacklistedTerms, whitelistedTerms = [] } = englishDataset.build();
    matcher = new RegExpMatcher({
      blacklistedTerms,
      whitelistedTerms: [...whitelistedTerms, ...ALLOWED],
      ...englishRecommendedTransformers,
    });
  }
  // Invisible characters and styled letters would otherwise get past it.
  return matcher.hasMatch(visiblePart(name.normalize('NFKC')));
}

/** Why the first of these names that looks offensive is refused, in markdown. */
export function whyNotNames(names: string[]): string | undefined {
  const name = names.find(isOffensive);
  return (
    name &&
    md`❌ I cannot use the name "${name}", since it looks offensive. My filter can be wrong: if so, sorry, and please choose another.`
      .markdown
  );
}
