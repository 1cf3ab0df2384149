import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import sessionScript from './browser/session-main.ts?script'; // oxlint-disable-line import/default -- the build makes it
import tournamentScript from './browser/tournament-main.ts?script'; // oxlint-disable-line import/default -- the build makes it
import bracketStyle from './styles/bracket.css?raw';
import pageStyle from './styles/page.css?raw';
import replayStyle from './styles/replay.css?raw';
import resultStyle from './styles/result.css?raw';

export type Html = ReturnType<typeof html>;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A page's own script and style, and the policy under which only they may run, the script also as a worker. Nothing may be loaded. */
export interface PageBundle {
  script: string;
  style: string;
  policy: string;
}

/** `allowed` adds to the policy, or replaces a part of it. */
export function pageBundle(
  script: string,
  ownStyles: string[],
  allowed: Record<string, string> = {},
): PageBundle {
  const style = [pageStyle, replayStyle, ...ownStyles].join('');
  const sources = {
    'default-src': "'none'",
    'script-src': hashOf(script),
    'style-src': hashOf(style),
    'worker-src': 'blob:',
    'img-src': 'data:',
    'base-uri': "'none'",
    'form-action': "'none'",
    ...allowed,
  };
  const policy = Object.entries(sources).map((directive) => directive.join(' '));
  return { script, style, policy: policy.join('; ') };
}

/** By game. A page with no script has a tournament's style. */
export const RESULT_BUNDLES = {
  battle: pageBundle(tournamentScript, [resultStyle, bracketStyle]),
  session: pageBundle(sessionScript, [resultStyle]),
};

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Ctext y='14' font-size='14'%3E🧙%3C/text%3E%3C/svg%3E";

interface DocumentParts {
  title: string;
  description: string;
  body: Html;
  /** The front page's address, relative to this one. A page that no server hosts has none. */
  home?: string;
  /** For the script. Without it, the page has none. */
  data?: unknown;
  bundle?: PageBundle;
}

export function renderDocument({
  title,
  description,
  body,
  home,
  data,
  bundle = RESULT_BUNDLES.battle,
}: DocumentParts): string {
  const { script, style, policy } = bundle;
  // Built apart from the template, where a formatter's added space would change the hashes.
  const styleElement = raw(`<style>${style}</style>`);
  const json = JSON.stringify(data ?? null).replaceAll('<', '\\u003c');
  const scripts = data
    ? raw(`<script type="application/json" id="data">${json}</script><script>${script}</script>`)
    : '';
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${raw(policy)}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <meta name="referrer" content="no-referrer" />
        <meta name="color-scheme" content="light dark" />
        <meta name="description" content="${description}" />
        <meta property="og:site_name" content="Spellbrawl" />
        <meta property="og:title" content="${title}" />
        <meta property="og:description" content="${description}" />
        <title>${title} · Spellbrawl</title>
        <link rel="icon" href="${ICON}" />
        ${styleElement}
      </head>
      <body>
        <header>
          <p class="brand">${home ? html`<a href="${home}" data-home>Spellbrawl</a>` : 'Spellbrawl'}</p>
          <h1>${title}</h1>
          <p class="quiet">${description}</p>
        </header>
        <main>${body}</main>
        ${scripts}
      </body>
    </html>`;
  // The template is a promise only if one of its parts is.
  return (page as string).toString();
}

/** `resultLink` leads to a result that is there, when what was asked for is not. */
export function renderNotice({
  title,
  detail,
  home,
  resultLink,
}: {
  title: string;
  detail: string;
  home: string;
  resultLink?: string;
}): string {
  const next = resultLink
    ? html`<a href="${resultLink}">Open the result</a>`
    : html`To play a new game, type <code>/help</code> in Discord.`;
  return renderDocument({ title, description: detail, home, body: html`<section><p>${next}</p></section>` });
}
