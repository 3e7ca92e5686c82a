# From the repository's root:
#   docker build -f docker/Dockerfile -t parapet-server .
#   docker build -f docker/Dockerfile -t parapet-tools --target tools .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS server-toolchain
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends \
        gcc libc6-dev cmake ninja-build pkgconf libuv1-dev libenet-dev libmsgpack-dev \
        libjansson-dev libsodium-dev libzstd-dev libwebsockets-dev liblua5.4-dev

FROM server-toolchain AS tools-toolchain
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends \
        libassimp-dev libexpat1-dev zlib1g-dev

FROM server-toolchain AS server-build
COPY . /src
# CMake's own release flags would turn the assertions off.
RUN cmake -S /src -B /src/build -G Ninja -DPARAPET_TESTS=OFF -DPARAPET_TOOLBOX=OFF \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 \
    && cmake --build /src/build --target parapet-server \
    && /src/docker/gather.sh /src/build/bin/parapet-server /image \
    && mkdir /volume

FROM tools-toolchain AS tools-build
COPY --from=server-build /src /src
RUN cmake /src/build -DPARAPET_TOOLBOX=ON \
    && cmake --build /src/build --target parapet \
    && /src/docker/gather.sh /src/build/bin/parapet /image

FROM scratch AS tools
COPY --from=tools-build /image /
COPY --from=tools-build --chown=10001:10001 /src/examples /work/examples
USER 10001:10001
WORKDIR /work
ENV PATH=/usr/bin
ENTRYPOINT ["/usr/bin/parapet"]
CMD ["--help"]

FROM scratch AS server
COPY --from=server-build /image /
# A new named volume takes this folder's owner.
COPY --from=server-build --chown=10001:10001 /volume /replays
USER 10001:10001
ENV PATH=/usr/bin \
    PARAPET_BIND=0.0.0.0 \
    PARAPET_ADMIN=127.0.0.1:7780 \
    PARAPET_LOG=json \
    PARAPET_REPLAY_DIR=/replays \
    PARAPET_RESUME=true
VOLUME /replays
EXPOSE 7777/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["/usr/bin/parapet-server", "--probe"]
# With no shell in between, the server itself gets the signal to stop.
ENTRYPOINT ["/usr/bin/parapet-server"]
