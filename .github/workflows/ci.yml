name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    name: JDK ${{ matrix.java }} ${{ matrix.profile }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - java: 17
            profile: -Pci
          - java: 25
            profile: -Pci
          - java: 27
          - java: 17
            profile: -Pci,containers
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn --batch-mode --no-transfer-progress verify ${{ matrix.profile }}

  image:
    name: The image runs the sample
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn --batch-mode --no-transfer-progress -DskipTests package
      - run: docker build -t order-producer .
      - run: docker compose up --wait
      - run: docker run --rm --read-only --network host order-producer --bootstrap localhost:9092
      - name: Read the sample back with Kafka's own consumer
        run: |
          docker compose exec -T kafka /opt/kafka/bin/kafka-console-consumer.sh \
            --bootstrap-server localhost:9092 --topic orders --from-beginning \
            --isolation-level read_committed --max-messages 2 --timeout-ms 60000 > seen.txt
          printf 'apple\nbanana\n' | diff - seen.txt
