FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 GOEXPERIMENT=simd go build -trimpath -tags nodynamic -o /pharos ./cmd/pharos

FROM alpine:3.22
RUN adduser -D -u 10001 pharos && install -d -o pharos /data
COPY --from=build /pharos /usr/local/bin/pharos
USER pharos
ENV PHAROS_LISTEN=0.0.0.0:8080 PHAROS_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["pharos"]
CMD ["serve"]
