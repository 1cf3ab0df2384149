// The least that a bot can do: answer a reaction with a fixed message.
import { Client, GatewayIntentBits, Routes } from 'discord.js';

const client = new Client({
  intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessageReactions],
  rest: { api: process.env.DISCORD_API_URL },
});
client.ws.on(
  'MESSAGE_REACTION_ADD',
  ({ channel_id }) =>
    void client.rest.post(Routes.channelMessages(channel_id), { body: { content: 'Round' } }),
);
client.once('clientReady', () => console.log('Ready'));
await client.login(process.env.DISCORD_TOKEN);
