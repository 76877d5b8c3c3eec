# Writes n orders of 15 mixed columns as orders.csv, with quoted cells and text outside ASCII.
function pick(count) {
  seed = seed * 16807 % 2147483647
  return seed % count
}

BEGIN {
  seed = 7
  names = split("Zoë Müller|José García|佐藤 花子|Ann Lee|Łukasz Żak|Noor Haddad", name, "|")
  cities = split("Köln|São Paulo|\"Washington, D.C.\"|Oslo|東京", city, "|")
  items = split("apple|crème brûlée|\"12\"\" pizza\"|mango|\"nuts, salted\"", item, "|")
  notes = split("|||leave at the door|\"ring twice, then \"\"wait\"\"\"", note, "|")
  print "id,customer,name,email,city,zip,item,quantity,price,weight,paid,status,due,placed,note" > "orders.csv"
  for (i = 0; i < n; i++) {
    printf "order-%08d,%d,%s,c%d@example.com,%s,%05d,%s,%d,%d.%02d,%d.%d,%s,%s,2026-%02d-%02d,2026-%02d-%02dT%02d:%02d:%02dZ,%s\n", \
      i, pick(1000000), name[1 + pick(names)], pick(1000000), city[1 + pick(cities)], pick(100000), \
      item[1 + pick(items)], 1 + pick(20), pick(1000), pick(100), pick(50), pick(10), \
      pick(2) ? "true" : "false", pick(3) ? "open" : "shipped", 1 + pick(12), 1 + pick(28), \
      1 + pick(12), 1 + pick(28), pick(24), pick(60), pick(60), note[1 + pick(notes)] > "orders.csv"
  }
}
