FROM python:3.11-slim AS build
# With "[pipeline]", the image can build lexicons too.
ARG EXTRAS=""
COPY . /source
RUN python -m venv /opt/sentiglot \
    && /opt/sentiglot/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source${EXTRAS}" \
    && /opt/sentiglot/bin/python -P -m sentiglot.scoring.warm

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home sentiglot && install -d -o sentiglot /data
COPY --from=build /opt/sentiglot /opt/sentiglot
ENV PATH=/opt/sentiglot/bin:$PATH XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The first start loads the bundled lexicons before it listens.
HEALTHCHECK --interval=15s --timeout=5s --start-period=180s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["sentiglot", "serve", "--host", "0.0.0.0"]
