# property-grader for instructors without Linux. docs/hosted.md says how to use it.
FROM python:3.12-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

# The checkout is only mounted, so the course lies nowhere but inside the installed engine.
RUN --mount=target=/source pip install --no-cache-dir "/source[students]"

ENV GRADER_CACHE=/tmp/property-grader
WORKDIR /class
ENTRYPOINT ["grader"]
CMD ["--help"]
