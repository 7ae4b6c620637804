# The grader and the site: see docs/server.md. The image holds the built-in course's answers.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates libseccomp2 python3-venv tini \
    && rm -rf /var/lib/apt/lists/*

# More libraries for the course's notebooks, as pip takes them.
ARG LIBRARIES
COPY . /tmp/project
RUN python3 -m venv /opt/dimred \
    && /opt/dimred/bin/pip install --no-cache-dir --constraint /tmp/project/constraints.txt /tmp/project ${LIBRARIES} \
    && rm -rf /tmp/project

# Open to any user id, so that `--user` can match the owner of a folder that is mounted.
RUN useradd --uid 1000 --home-dir /cache grader && install --directory --mode 777 /cache /work
ENV PATH=/opt/dimred/bin:$PATH HOME=/cache DIMRED_CACHE=/cache/dimred LANG=C.UTF-8
USER grader
WORKDIR /work
EXPOSE 8000
# tini reaps the processes that notebooks leave behind.
ENTRYPOINT ["tini", "--", "dimred"]
CMD ["--help"]
