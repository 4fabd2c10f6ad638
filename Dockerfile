# The bridge alone, for a client in a container. UNTESTED: this image has never been built. See docs/clients.md.
FROM rust:1.95-bookworm AS build
COPY . /source
RUN cargo install --locked --path /source/mcp-bridge --root /installed

FROM debian:bookworm-slim
COPY --from=build /installed/bin/unity-mcp /usr/local/bin/
RUN useradd --create-home bridge
USER bridge
ENTRYPOINT ["unity-mcp"]
