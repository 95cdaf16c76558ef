ARG BASE=debian:bookworm-slim
FROM ${BASE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends apertium-apy apertium-hbs-eng cg3 lttoolbox \
    && rm -rf /var/lib/apt/lists/*
COPY . /srv/apertium
ENV LANG=C.UTF-8
USER nobody
EXPOSE 2737
CMD ["/usr/bin/python3", "/srv/apertium/serve.py", "0.0.0.0", "2737"]
