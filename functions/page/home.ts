import { html } from 'hono/html';
import { renderDocument } from './document.js';

export function renderHome(): string {
  return renderDocument({
    title: 'Tournaments of wizards, in Discord',
    description: 'Spellbrawl is a Discord bot. This site holds the results of its games.',
    body: html`<section class="prose">
      <ul>
        <li><code>/duel</code> challenges a friend. You are each given a wizard.</li>
        <li><code>/tournament</code> opens a sign-up. Everyone taps Join, and a champion is crowned in twenty minutes.</li>
        <li><code>/battle</code> and <code>/session</code> play your own files of wizards, or of D&amp;D characters.</li>
      </ul>
      <p>Each game ends with a link to its page here, which replays every round. Results are not listed, so you need that link.</p>
      <p><a href="workshop">The workshop</a> lets you write a file, see its odds and play it here, without Discord.</p>
      <p><a href="privacy">Privacy</a></p>
    </section>`,
  });
}
