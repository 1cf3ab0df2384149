// Hosts one built bundle as Lambda would: an event in over IPC, its result out.
const { handler } = await import(process.argv[2]);
process.on(
  'message',
  ({ id, event }) => void handler(event, {}).then((result) => process.send({ id, result })),
);
