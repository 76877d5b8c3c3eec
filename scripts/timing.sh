# shellcheck shell=bash disable=SC2154
# The benchmark's tools: they time a command on the topic $topic in the round $round, and report.

project=$PWD

# Starts the broker and the registry, and goes to a folder that holds the unpacked release.
unpack_beside_broker() {
  build pre-integration-test -Pbenchmark
  start_broker 0 registry
  tar -xzf "$(find target -maxdepth 1 -name 'order-producer-*.tar.gz' -newer pom.xml)" -C "$scratch" --strip-components 1
  cd "$scratch"
  # Kafka's own jars come first, so that the peers do not pay for searching the others.
  tools=$(tr : '\n' <<<"$test_classpath" | sed '/kafka\|slf4j\|jopt/s/^/0/; t; s/^/1/' | sort -s -k1.1,1.1 | cut -c2- | paste -sd:)
  echo "-Xmx512M -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp \"$tools\"" >tools
}

# The first run lets the launcher make its class-data archive.
make_class_archive() {
  bin/order-producer -b "$bootstrap" --sample -q >/dev/null
  for ((i = 0; i < 60; i++)); do compgen -G 'cache/*/*.jsa' >/dev/null || sleep 1; done
}

topics() {
  "$java" -XX:TieredStopAtLevel=1 @tools org.apache.kafka.tools.TopicCommand --bootstrap-server "$bootstrap" --topic "$topic" "$@" >/dev/null
}

read_back() {
  kcat -C -b "$bootstrap" -t "$topic" -e -q -X isolation.level=read_committed -X fetch.wait.max.ms=10 -X queued.min.messages=1000000 "$@"
}

fail() {
  echo "$1" >&2
  exit 1
}

# timed NAME RUNS COMMAND, where TOPIC in COMMAND is the current topic.
timed() {
  sync
  hyperfine --style none --runs "$2" --export-csv run.csv \
    "exec $(type -P time) -f %M -a -o $1.$round.kb ${3//TOPIC/$topic}" </dev/null 2>hyperfine.log || fail "$(cat hyperfine.log)"
  if ((round > 0)); then
    awk -F, 'END { print $(NF - 4) }' run.csv >>"$1.s"
    cat "$1.$round.kb" >>"$1.kb"
  fi
}

median() {
  sort -g "$1" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# row NAME TITLE [PEER PEER_TITLE]
row() {
  [[ -e $1.s ]] || return 0
  printf '| %s | %.2f s | %.2f-%.2f s | %.0f MB | ' "$2" "$(median "$1.s")" "$(sort -g "$1.s" | head -1)" \
    "$(sort -g "$1.s" | tail -1)" "$(sort -g "$1.kb" | awk 'END { print $1 / 1024 }')"
  awk -v a="$(median "$1.s")" -v b="$(median "${3:-$1}.s")" -v peer="${4:-}" 'BEGIN {
    printf "%s |\n", peer ? sprintf("%.2f x %s", a / b, peer) : ""
  }'
}

table_head() {
  printf '| Work | Median | Range | Peak memory | Ratio |\n|---|---|---|---|---|\n'
}
