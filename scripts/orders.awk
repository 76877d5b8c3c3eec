# Writes the same n orders as lines.txt, orders.jsonl and orders.csv. The generator is Park and
# Miller's with a fixed seed, because rand() differs between awks.
function pick(count) {
  seed = seed * 16807 % 2147483647
  return seed % count
}

BEGIN {
  seed = 1
  items = split("apple banana cherry mango durian lychee papaya quince", item)
  print "id,customer,item,quantity,price,placed" > "orders.csv"
  for (i = 0; i < n; i++) {
    id = sprintf("order-%08d", i)
    customer = sprintf("c-%06d", pick(1000000))
    fruit = item[1 + pick(items)]
    quantity = 1 + pick(20)
    price = sprintf("%d.%02d", pick(100), pick(100))
    placed = sprintf("2026-%02d-%02dT%02d:%02dZ", 1 + pick(12), 1 + pick(28), pick(24), pick(60))
    json = sprintf("{\"id\":\"%s\",\"customer\":\"%s\",\"item\":\"%s\",\"quantity\":\"%d\",\"price\":\"%s\",\"placed\":\"%s\"}", id, customer, fruit, quantity, price, placed)
    print id "\t" json > "lines.txt"
    print json > "orders.jsonl"
    print id "," customer "," fruit "," quantity "," price "," placed > "orders.csv"
  }
}
