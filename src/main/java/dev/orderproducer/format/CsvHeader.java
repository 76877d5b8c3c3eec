package dev.orderproducer.format;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The header row of a CSV file.
 *
 * @param names as typed; a blank one marks a column that must stay empty
 * @param keyColumn -1 for orders without a key
 */
record CsvHeader(char separator, long line, List<String> names, int keyColumn) {

  static CsvHeader of(char separator, CsvRecord row, ReadOptions options) throws BadInput {
    long line = row.getStartingLineNumber();
    List<String> names = row.getFields();
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!name.isBlank() && !seen.add(name)) {
        throw new BadInput(line, "the column name '" + name + "' is repeated; rename one");
      }
    }
    if (options.noKey()) {
      return new CsvHeader(separator, line, names, -1);
    }
    if (options.keyField() == null) {
      throw new BadInput(line, KeyField.askForOne("columns", names));
    }
    return new CsvHeader(
        separator, line, names, keyColumn(new KeyField(options.keyField()), names, line));
  }

  private static int keyColumn(KeyField key, List<String> names, long line) throws BadInput {
    List<String> alike = names.stream().filter(key::resembles).toList();
    if (alike.isEmpty()) {
      throw new BadInput(
          line, "no column '" + key.name() + "'; give --key-field one of " + KeyField.list(names));
    }
    int column = names.indexOf(alike.size() == 1 ? alike.get(0) : key.name());
    if (column < 0) {
      throw new BadInput(
          line, "--key-field fits the columns " + KeyField.list(alike) + "; spell one exactly");
    }
    return column;
  }
}
