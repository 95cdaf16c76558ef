ARG BASE=python:3.14-slim

FROM ${BASE} AS wheels
RUN apt-get update && apt-get install -y --no-install-recommends g++
COPY deploy/build_gensim.sh /
RUN python3 -m venv /build && /build_gensim.sh /build/bin/python /wheels

FROM ${BASE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 kljuc \
    && install -d -o kljuc -g kljuc /data /secrets
COPY --from=wheels /wheels /wheels
COPY . /src
# `--build-arg NEURAL=1` adds the neural method and its encoder.
ARG NEURAL=
RUN python3 -m venv /opt/kljuc \
    && /opt/kljuc/bin/pip install --no-cache-dir --constraint /src/constraints.txt \
        /wheels/*.whl "/src${NEURAL:+[neural]}" \
    && /opt/kljuc/bin/pip uninstall --yes pip
ENV PATH=/opt/kljuc/bin:$PATH HOME=/home/kljuc KLJUC_DATA_DIR=/data
USER kljuc
WORKDIR /home/kljuc
# Compile the fast loops now, and not at each start.
RUN python -m kljuc.warm_up
RUN if [ -n "$NEURAL" ]; then kljuc models download; fi
EXPOSE 8000
CMD ["kljuc", "serve", "--host", "0.0.0.0"]
