FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
ENV NODE_ENV=production
# For pages drawn by JavaScript. It runs only where the container lets it have its sandbox.
RUN apt-get update && apt-get install -y --no-install-recommends chromium chromium-sandbox && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/migrations migrations
COPY --from=build /app/skills skills
COPY --from=build /app/server/core/paths.js server/core/
COPY --from=build /app/server/ops/launcher/*.js server/ops/launcher/
RUN mkdir /data && chown node /data
USER node
CMD ["node", "dist/server.js"]
