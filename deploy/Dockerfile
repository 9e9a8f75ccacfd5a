FROM --platform=$BUILDPLATFORM node:24.11.1-bookworm-slim AS node

# The image holds what `make dist` puts in an archive. Go cross-compiles, so no stage needs emulation.
FROM --platform=$BUILDPLATFORM golang:1.27.3-trixie AS build
COPY --from=node /usr/local/ /usr/local/
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN --mount=type=cache,target=/root/.cache/go-build --mount=type=cache,target=/root/.npm \
    make dist PLATFORMS="linux/$TARGETARCH" && \
    mkdir /unpacked /empty && tar --extract --gzip --strip-components=1 --directory /unpacked --file dist/pharos_*.tar.gz

FROM alpine:3.22.2
COPY --from=build /unpacked/pharos /usr/local/bin/pharos
COPY --from=build /unpacked/NOTICES.txt /unpacked/LICEN[CS]E* /usr/share/doc/pharos/
COPY --from=build /unpacked/docs /usr/share/doc/pharos/docs
COPY --from=build --chown=10001:10001 /empty /data
USER 10001:10001
ENV PHAROS_LISTEN=0.0.0.0:8080 PHAROS_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=1m CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["pharos"]
CMD ["serve"]
