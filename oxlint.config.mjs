const BELOW_PLAYBACK = ['core', 'functions/store', 'bot/async', 'bot/format', 'bot/discord', 'bot/games'];

/** What each folder may import of ours, beside itself. docs/architecture.md says why. A longer path overrides a shorter. */
const MAY_IMPORT = {
  core: [],
  'core/index.ts': ['core'],
  'core/text': [],
  'core/sampling': [],
  'core/chart': ['core/text'],
  'core/duel': ['core/text', 'core/chart'],
  'core/table': ['core/text'],
  'core/sheet': ['core/text', 'core/table'],
  'core/party': ['core/text', 'core/chart', 'core/sampling', 'core/table', 'core/sheet'],
  'core/encounter': ['core/text', 'core/sampling', 'core/table', 'core/sheet', 'core/party'],
  'core/portrait': ['core/duel'],
  'core/roster': ['core/text', 'core/table', 'core/duel'],
  'core/tournament': ['core/text', 'core/chart', 'core/duel'],
  'core/odds': [
    'core/text',
    'core/chart',
    'core/sampling',
    'core/duel',
    'core/tournament',
    'core/odds/solver',
  ],
  'core/odds/solver': ['core/sampling', 'core/duel'],
  'core/api': ['core'],

  functions: ['core', 'functions/store'],
  'functions/store': ['core'],
  'functions/page': ['core'],
  'functions/run': ['core', 'functions/store'],
  'functions/results': ['core', 'functions/store', 'functions/page'],

  bot: ['core', 'functions/store'],
  'bot/app.ts': ['core', 'functions/store', 'bot'],
  'bot/bot.ts': ['core', 'functions/store', 'bot'],
  'bot/async': [],
  'bot/format': ['core'],
  'bot/discord': ['core', 'functions/store', 'bot/async', 'bot/format'],
  'bot/games': ['core', 'bot/async', 'bot/format'],
  'bot/playback': BELOW_PLAYBACK,
  'bot/members': [...BELOW_PLAYBACK, 'bot/playback'],
  'bot/features': [...BELOW_PLAYBACK, 'bot/playback', 'bot/members'],

  cli: ['core', 'functions', 'bot'],
  infra: ['bot/invite.ts'],
};

/** The loose files of a top folder, such as core/limits.ts, are for all its subfolders, except these. */
const BELOW_THEIR_PARENT = ['functions/store', 'functions/page', 'core/odds/solver'];

const LIBRARIES_BARRED = {
  core: ['@aws-sdk/*', 'discord.js', 'hono', 'hono/*'],
  functions: ['discord.js'],
};

const isInside = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const FOLDERS = [...Object.keys(MAY_IMPORT), 'test'];

function importRule(path) {
  const allowed = [path, ...MAY_IMPORT[path]];
  const [top] = path.split('/');
  const isBarred = (other) =>
    !allowed.some((folder) => isInside(other, folder) || isInside(folder, other)) ||
    (path === top && other.startsWith(`${top}/`) && !MAY_IMPORT[path].includes(other));
  // Imports are relative, so a folder of one's own top folder is known by its last name alone.
  const pattern = (other) => {
    const name = other.startsWith(`${top}/`) ? other.split('/').at(-1) : other;
    return name.endsWith('.ts') ? `**/${name.replace('.ts', '.js')}` : `**/${name}/**`;
  };
  const barred = FOLDERS.filter(
    (other) =>
      isBarred(other) ||
      (other.endsWith('.ts') && other !== path && isInside(other, top) && !path.endsWith('.ts')),
  );
  const group = [
    ...barred.map(pattern),
    ...(BELOW_THEIR_PARENT.includes(path) ? ['../*.js'] : []),
    ...(LIBRARIES_BARRED[top] ?? []),
  ];
  const message = `${path} may import only: ${MAY_IMPORT[path].join(', ') || 'itself'}.`;
  return {
    files: [path.endsWith('.ts') ? path : `${path}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
  };
}

export default {
  plugins: ['typescript', 'import', 'oxc', 'unicorn', 'vitest'],
  categories: { correctness: 'error' },
  ignorePatterns: ['dist', 'cdk.out'],
  rules: {
    eqeqeq: 'error',
    'vitest/expect-expect': ['error', { assertFunctionNames: ['expect', 'expect*'] }],
    'import/no-cycle': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/no-unsafe-argument': 'error',
    'typescript/no-unsafe-assignment': 'error',
    'typescript/no-unsafe-member-access': 'error',
    'typescript/no-unsafe-return': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
  },
  overrides: [
    ...Object.keys(MAY_IMPORT).map(importRule),
    {
      files: ['core/**'],
      rules: {
        'import/no-nodejs-modules': 'error',
        'no-restricted-globals': [
          'error',
          'process',
          'Buffer',
          'Date',
          'performance',
          'fetch',
          'crypto',
          'console',
          'setTimeout',
          'document',
          'window',
        ],
        'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
      },
    },
    {
      files: ['test/**', '*.mjs'],
      rules: {
        'typescript/explicit-function-return-type': 'off',
        'typescript/no-unsafe-argument': 'off',
        'typescript/no-unsafe-assignment': 'off',
        'typescript/no-unsafe-member-access': 'off',
        'typescript/no-unsafe-return': 'off',
      },
    },
  ],
};
