FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[cluster]" \
    && useradd --create-home undercut \
    && install -d -o undercut /data

USER undercut
ENV UNDERCUT_HOST=0.0.0.0 UNDERCUT_DATABASE=sqlite:////data/undercut.db
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["undercut", "serve"]
