# shellcheck shell=bash
# Shared by the scripts: builds the project, and runs a throw-away broker until the script exits.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
java="${JAVA_HOME:+$JAVA_HOME/bin/}java"
scratch=$(mktemp -d)
broker_pid=

clean_up() {
  if [[ -n $broker_pid ]]; then
    kill "$broker_pid" 2>/dev/null || true
    wait "$broker_pid" || true
  fi
  rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

# build PHASE [MAVEN ARGUMENT...]
build() {
  echo "Building..." >&2
  mvn --batch-mode --quiet -DskipTests "$@" >"$scratch/build.log" 2>&1 || {
    cat "$scratch/build.log" >&2
    exit 1
  }
}

# start_broker PORT [registry], where port 0 takes a free one. Sets $bootstrap and $registry. The
# launcher has its own deadline.
start_broker() {
  test_classpath="$PWD/target/test-classes:$(cat target/test.classpath)"
  echo "Starting Kafka..." >&2
  mkfifo "$scratch/address"
  "$java" -cp "$test_classpath" dev.orderproducer.testing.ScriptBroker "$@" >"$scratch/address" &
  broker_pid=$!
  # shellcheck disable=SC2034
  read -r bootstrap registry <"$scratch/address"
}
