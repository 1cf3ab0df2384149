# Nothing is run at build time, so any machine can build this for ARM.
FROM node:24-slim
COPY dist /app
USER node
CMD ["node", "/app/cli.js", "bot"]
