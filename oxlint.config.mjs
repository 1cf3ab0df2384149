const BELOW_PLAYBACK = [
  'core',
  'functions/store',
  'bot/async',
  'bot/messages',
  'bot/screening',
  'bot/discord',
  'bot/games',
];

/** What each folder may import of ours, beside itself. docs/architecture.md says why. A longer path overrides a shorter. */
const MAY_IMPORT = {
  core: [],
  'core/index.ts': ['core'],
  'core/text': [],
  'core/sampling': [],
  'core/chart': ['core/text'],
  'core/table': ['core/text'],

  'core/wizards/duel': ['core/text', 'core/chart'],
  'core/wizards/commentary': [
    'core/text',
    'core/wizards/duel',
    'core/wizards/tournament',
    'core/wizards/odds',
  ],
  'core/wizards/portrait': ['core/chart', 'core/wizards/duel'],
  'core/wizards/roster': ['core/text', 'core/table', 'core/wizards/duel'],
  'core/wizards/tournament': ['core/text', 'core/chart', 'core/wizards/duel'],
  'core/wizards/odds': [
    'core/text',
    'core/chart',
    'core/sampling',
    'core/wizards/duel',
    'core/wizards/tournament',
    'core/wizards/odds/solver',
  ],
  'core/wizards/odds/solver': ['core/sampling', 'core/wizards/duel'],

  'core/dnd': ['core/text', 'core/chart', 'core/sampling', 'core/dnd/sheet'],
  'core/dnd/sheet': ['core/text', 'core/table'],
  'core/dnd/simple': ['core/text', 'core/chart', 'core/sampling', 'core/table', 'core/dnd/sheet'],
  'core/dnd/fifth': ['core/text', 'core/sampling', 'core/table', 'core/dnd/sheet', 'core/dnd/simple'],

  'core/api': ['core'],

  functions: ['core', 'functions/store'],
  'functions/store': ['core'],
  'functions/threads': [],
  'functions/page': ['core', 'functions/threads'],
  'functions/run': ['core', 'functions/store'],
  'functions/results': ['core', 'functions/store', 'functions/page'],

  bot: ['core', 'functions/store'],
  'bot/app.ts': ['core', 'functions/store', 'bot'],
  'bot/services.ts': ['core', 'functions/store', 'bot'],
  'bot/bot.ts': ['core', 'functions/store', 'bot'],
  'bot/async': [],
  'bot/messages': ['core'],
  'bot/discord': ['core', 'functions/store', 'bot/async', 'bot/messages'],
  'bot/screening': ['core', 'bot/messages'],
  'bot/games': ['core', 'bot/async', 'bot/messages', 'bot/screening'],
  'bot/playback': BELOW_PLAYBACK,
  'bot/members': [...BELOW_PLAYBACK, 'bot/playback'],
  'bot/features': [...BELOW_PLAYBACK, 'bot/playback', 'bot/members'],

  cli: ['core', 'functions', 'bot'],
  infra: ['bot/invite.ts', 'functions/store/folders.ts'],
};

/** The loose files of a top folder, such as core/limits.ts, are for all its subfolders, except these. */
const BELOW_THEIR_PARENT = [
  'functions/store',
  'functions/page',
  'core/wizards/odds/solver',
  'core/dnd/sheet',
];

/** Their own files may import a subfolder only if it is listed for them. */
const HAVE_LOOSE_FILES = ['core', 'core/dnd', 'functions', 'bot'];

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
    (HAVE_LOOSE_FILES.includes(path) && other.startsWith(`${path}/`) && !MAY_IMPORT[path].includes(other));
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
