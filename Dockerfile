FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir "/src[postgres]" \
    && useradd --uid 10001 blackjack \
    && install -d -o blackjack -m 700 /app/data

USER 10001
WORKDIR /app
VOLUME /app/data
ENV HEALTH_PORT=8080
HEALTHCHECK --start-period=2m CMD ["python", "-m", "blackjack.host.health_probe"]
ENTRYPOINT ["blackjack-bot"]
