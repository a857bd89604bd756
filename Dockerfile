FROM python:3.11-slim AS build
RUN python -m venv /opt/croupier
COPY . /source
RUN /opt/croupier/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-create-home croupier
COPY --from=build /opt/croupier /opt/croupier
ENV PATH=/opt/croupier/bin:$PATH HOME=/tmp PYTHONUNBUFFERED=1
# pg_dump and pg_restore, for `croupier backup`: the container cannot fetch them once it runs.
ENV XDG_CACHE_HOME=/var/cache
RUN python -c "import asyncio; from croupier.runtime.embedded.programs import POSTGRES, installed; asyncio.run(installed(POSTGRES))"
USER 10001:10001
# From here, `secrets/NAME` in the settings means /run/secrets/NAME, as it does beside `.env`.
WORKDIR /run
CMD ["croupier", "--help"]
