FROM python:3.13-slim
RUN --mount=type=bind,target=/source pip install --no-cache-dir "/source[postgres]"
RUN useradd --uid 1000 maitre && install -d -o maitre /data
USER maitre
# .env, venues.toml and the SQLite book all live here.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["maitre"]
CMD ["run"]
