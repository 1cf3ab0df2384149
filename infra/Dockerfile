# Nothing is run at build time, so any machine can build this for ARM.
FROM node:24-slim
# The bot's user owns its files, so it can read them whatever the builder's umask was.
COPY --chown=node:node dist /app
USER node
WORKDIR /home/node
CMD ["node", "/app/cli.js", "bot"]
