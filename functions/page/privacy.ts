import { html, raw } from 'hono/html';
import policy from '../../docs/privacy.md?markdown';
import { renderDocument } from './document.js';

export function renderPrivacy(contact: string | undefined): string {
  const reach = contact
    ? html`To reach whoever runs this bot: ${contact}`
    : html`Whoever runs this bot has set no contact. Ask a moderator of your server.`;
  return renderDocument({
    title: 'Privacy',
    description: 'What Spellbrawl stores, who can see it, and how to have it deleted.',
    home: './',
    body: html`<section class="prose">${raw(policy.replace(/<h1>.*<\/h1>/, ''))}<h2>Contact</h2><p>${reach}</p></section>`,
  });
}
