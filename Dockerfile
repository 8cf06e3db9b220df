FROM python:3.11-slim AS build
# With "[pipeline]", the image can build lexicons too.
ARG EXTRAS=""
# The scorer is compiled to C when the package is built. The final image has no compiler.
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
COPY . /source
RUN python -m venv /opt/sentiglot \
    && /opt/sentiglot/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source${EXTRAS}"

FROM python:3.11-slim
# The base image has no bytecode for the standard library, and our user could not save any.
RUN python -m compileall -q -x '/(tests?|site-packages)/' /usr/local/lib/python3.11
RUN useradd --uid 10001 --create-home sentiglot && install -d -o sentiglot /data
COPY --from=build /opt/sentiglot /opt/sentiglot
ENV PATH=/opt/sentiglot/bin:$PATH XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["sentiglot", "serve", "--host", "0.0.0.0"]
