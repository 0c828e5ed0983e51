# The full image has the compiler that SQLite needs where no binary is published for it.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit --no-fund
RUN npm prune --omit=dev --no-audit --no-fund

FROM node:22-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=2567
WORKDIR /app
COPY --from=build /app/package.json package.json
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN mkdir data && chown node data
# The SQLite database and any backups live here, and must outlive the container.
VOLUME /app/data
USER node
EXPOSE 2567
HEALTHCHECK --interval=5s --start-period=30s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# Not through npm or a shell, so that SIGTERM reaches the server.
ENTRYPOINT ["node", "dist/main.js"]
CMD ["serve"]
