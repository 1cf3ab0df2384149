import { html, raw } from 'hono/html';
import credits from '../../CREDITS.md?markdown';
import type { Html } from './document.js';

/** The notices that the SRD's licence asks for, for a page that holds its monsters. */
export function creditsSection(): Html {
  const notices = credits.slice(credits.indexOf('<p>This work includes'));
  return html`<section class="quiet" aria-label="Credits"><details><summary>Credits for the monsters, spells and classes</summary>${raw(notices)}</details></section>`;
}
