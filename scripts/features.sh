# shellcheck shell=bash disable=SC2154
# `scripts/benchmark --features`: each feature beside a plain load of the same CSV, for 3 partitions.

unpack_beside_broker
export XDG_CACHE_HOME=$PWD/cache
make_class_archive
ours="bin/order-producer -b $bootstrap -t TOPIC"

# make_table NAME SCHEMAS GENERATOR ROWS also registers its schemas, under NAME-avsc-value and so on.
make_table() {
  mkdir "$1"
  (cd "$1" && awk -v n="$4" -f "$project/scripts/$3")
  { head -1 "$1/orders.csv" && tail -n +2 "$1/orders.csv" | tac; } >"$1/reversed.csv"
  tail -n +2 "$1/orders.csv" | cut -d, -f1 >"$1/keys"
  for kind in avsc proto json; do
    head -2 "$1/orders.csv" | bin/order-producer -b "$bootstrap" -t "$1-$kind" --create-topic - --format csv --no-key \
      --registry "$registry" --schema "$project/scripts/schemas/$2.$kind" --register-schema -q >/dev/null
  done
}

new_topic() {
  topic=$table-$1-$round
  topics --create --partitions 3
}

# step NAME COMMAND. After it the topic must hold each key once, which round 0 checks.
step() {
  timed "$table-$1" 1 "$2"
  ((round > 0)) || read_back -f '%k\n' | sort | cmp - "$table/keys" >&2 || fail "$table-$1: the topic does not hold each key once"
}

load() {
  new_topic "$1"
  step "$1" "$ours $table/orders.csv --key-field id ${2:-}"
}

echo "Making the tables..." >&2
make_table narrow order orders.awk $((orders / 3))
make_table wide wide wide.awk $((orders / 5))
feed="--load-id TOPIC --per-file --once-per"
for ((round = 0; round <= rounds; round++)); do
  echo "Round $round of $rounds..." >&2
  for table in narrow wide; do
    load plain
    ((round > 0)) || bin/order-producer consume -b "$bootstrap" -t "$topic" -q -o json >"$table/dump.jsonl"
    load id "--load-id TOPIC"
    load feed "$feed key"
    step known "$ours $table/reversed.csv --key-field id $feed key --plan"
    load change "$feed change"
    step unchanged "$ours $table/orders.csv --key-field id $feed change"
    load grouped "--group-into lines=item,quantity"
    load receipts "--receipts $table/receipts.jsonl"
    new_topic restore
    step restore "$ours $table/dump.jsonl --format envelope"
    load json "--registry $registry --schema $table-json-value"
    for kind in avsc proto; do
      load "$kind" "--registry $registry --schema $table-$kind-value"
      step "$kind-consume" "bin/order-producer consume -b $bootstrap -t TOPIC --registry $registry"
    done
    topic="$table-[a-z]*-$round" topics --delete
    rm "$table/receipts.jsonl"
  done
done

for table in narrow wide; do
  printf '\nThe %s table, with %s rows:\n\n' "$table" "$(wc -l <"$table/keys")"
  table_head
  row "$table-plain" "A plain load"
  while IFS='|' read -r name title; do
    row "$table-$name" "$title" "$table-plain" "a plain load"
  done <<'END'
id|--load-id
feed|A feed's first run, with keys
known|A feed's new file whose keys have all been sent, with --plan
change|--once-per change, a first run
unchanged|--once-per change, with nothing changed
grouped|--group-into
receipts|--receipts
restore|Restoring a dump
avsc|CSV to Avro
proto|CSV to Protobuf
json|CSV to JSON Schema
avsc-consume|consume of Avro
proto-consume|consume of Protobuf
END
done
