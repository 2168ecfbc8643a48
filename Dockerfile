# tests/install/container.check.ts runs these commands without Docker. Keep to what it understands.
FROM node:26-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --silent && tar -xzf duebook-*.tgz && cp package-lock.json package/
WORKDIR /source/package
# The optional packages are Next's compiler and image library, which a built site does not load.
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:26-slim
COPY --from=build /source/package /app
RUN mkdir /data && chown node:node /data
USER node
WORKDIR /data
ENV DATA_DIR=/data PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
# With no shell and no npm in between, Docker's SIGTERM reaches Duebook.
ENTRYPOINT ["node", "/app/bin/duebook.mjs"]
CMD ["start"]
